import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from uiv_tasks.recipe.sources import source_files

FILES = ["a.css", "lib/src/c.css", "src/a.css", "src/b.js", "src/deep/a b.css", "srcs/a.css"]
HIDDEN = [".git/a.css", "node_modules/kit/a.css", "src/node_modules/a.css", "specifications/x/a.css"]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("sources")
    for name in FILES + HIDDEN:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    (root / "src/deep/up").symlink_to(root / "src")
    (root / "src/broken.css").symlink_to(root / "nowhere")
    return root


def test_artifacts_and_dependencies_are_left_out(root):
    assert source_files(root, ["**"]) == FILES
    assert source_files(root, ["specifications/**"]) == []
    assert source_files(root, ["node_modules/kit/**"]) == ["node_modules/kit/a.css"]


PARTS = st.lists(st.sampled_from(["src", "s*", "**", "*", "deep", "*.css", "a.css", "lib"]), min_size=1, max_size=3)
PATTERNS = st.tuples(st.sampled_from(["", "/", "!"]), PARTS.map("/".join), st.sampled_from(["", "/"])).map("".join)


@given(st.lists(PATTERNS, min_size=1, max_size=3))
def test_the_short_walk_finds_what_a_full_one_would(root, patterns):
    spec = GitIgnoreSpec.from_lines(patterns)
    assert source_files(root, patterns) == [name for name in FILES if spec.match_file(name)]
