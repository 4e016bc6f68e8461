import os

import pytest

from uiv_tasks.recipe.sources import pattern_fault, source_hashes
from uiv_tasks.workspace import fingerprint, remembered


@pytest.fixture
def root(project):
    """With files that are old enough to be remembered."""
    project.write("src/a/one.css", "one")
    last = project.write("src/two.css", "two")
    while not remembered._is_settled(remembered._stamp(last.stat()), remembered.time.time_ns()):
        pass
    return project.root


def test_unchanged_sources_are_listed_and_read_once(root, monkeypatch):
    first = source_hashes(root, ["src/**"])
    monkeypatch.setattr(os, "scandir", None)
    monkeypatch.setattr(fingerprint, "of_file", None)
    assert source_hashes(root, ["src/**"]) == first
    assert source_hashes(root, ["src/a/"]) == first[:1]
    assert pattern_fault(root, "src/*.css") is None


def test_every_change_is_seen(root):
    def rewrite(text):
        before = one.stat()
        one.write_text(text)
        os.utime(one, ns=(before.st_atime_ns, before.st_mtime_ns))

    one, target = root / "src/a/one.css", root / "target"
    seen = [source_hashes(root, ["src/**"])]
    for change in (
        lambda: rewrite("uno"),
        lambda: rewrite("ein"),
        lambda: (root / "src/a/new.css").write_text(""),
        lambda: one.rename(root / "src/a/moved.css"),
        lambda: (root / "src/two.css").unlink(),
        lambda: ((root / "src/link").symlink_to(target), source_hashes(root, ["src/**"]), target.write_text("a")),
        lambda: target.write_text("b"),
    ):
        change()
        remembered.begin_pass()
        assert (now := source_hashes(root, ["src/**"])) not in seen
        seen.append(now)
