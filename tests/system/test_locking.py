import threading

import pytest

from uiv_tasks.system.locking import holding


def test_a_lock_has_one_holder_though_its_file_and_folder_come_and_go(tmp_path):
    lock, tally = tmp_path / "locks/one.lock", tmp_path / "tally"
    tally.write_text("0")

    def add():
        for _ in range(100):
            with holding(lock):
                tally.write_text(str(int(tally.read_text()) + 1))

    threads = [threading.Thread(target=add) for _ in range(6)]
    for act in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            act(thread)
    assert (tally.read_text(), list(tmp_path.iterdir())) == ("600", [tally])


def test_a_wait_is_told_once_and_can_run_out(tmp_path):
    lock, told = tmp_path / "locks/one.lock", []
    with holding(lock), pytest.raises(TimeoutError), holding(lock, lambda: told.append(1), timeout=0.1):
        pass
    assert told == [1]


def test_a_link_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "locks").symlink_to(tmp_path)
    with pytest.raises(PermissionError), holding(tmp_path / "locks/one.lock"):
        pass
