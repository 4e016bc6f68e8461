from concurrent.futures import ThreadPoolExecutor

import pytest

from uiv_tasks.workspace import layout
from uiv_tasks.workspace.files import replacing, write_whole


def test_claims_at_once_never_share_an_iteration(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        claimed = list(pool.map(layout.claim, [tmp_path / "item"] * 40))
    assert sorted(iteration.number for iteration in claimed) == list(range(1, 41))


def test_iterations_are_counted_by_number(tmp_path):
    for name in ("iteration-9", "iteration-10", "iteration-11", "iteration-12 copy", "ar"):
        (tmp_path / name).mkdir()
    (tmp_path / "iteration-10/actual.png").touch()
    assert layout.latest(tmp_path).number == 10
    assert layout.upcoming(tmp_path).number == 12
    assert not layout.upcoming(tmp_path).path.exists()


def test_a_reader_never_meets_half_a_file(tmp_path):
    path, versions = tmp_path / "file", [bytes([n]) * 200_000 for n in range(20)]
    write_whole(path, versions[0])
    with ThreadPoolExecutor(2) as pool:
        writes = [pool.submit(write_whole, path, version) for version in versions]
        assert all(path.read_bytes() in versions for _ in range(50))
    assert not any(write.exception() for write in writes)


def test_a_failed_write_leaves_no_draft(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(OSError):
        write_whole(tmp_path / "taken", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_an_error_in_writing_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as caught, replacing(tmp_path / "icon.png") as draft:
        draft.read_bytes()
    assert caught.value.filename == str(tmp_path / "icon.png")
