"""A CI matrix: each machine takes a share, and their folders merge by copying."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.project import NO_BROWSER, Project
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.shard import Shard


@given(st.lists(st.text(), unique=True), st.integers(1, 9))
def test_every_item_is_in_one_shard_and_the_shares_are_even(names, total):
    shards = [Shard.parse(f"{number}/{total}") for number in range(1, total + 1)]
    shares = [shard.share(names) for shard in shards]
    assert sorted(name for share in shares for name in share) == sorted(names)
    assert max(map(len, shares)) - min(map(len, shares)) <= 1
    assert shares == [shard.share(reversed(names)) for shard in shards]


@pytest.mark.parametrize("text", ["", "2", "0/2", "3/2", "1/0", "-1/2", "1/2/3", "a/b", "1.0/2", "1/" + "9" * 5000])
def test_a_wrong_shard_is_refused(text):
    with pytest.raises(UsageError, match="such as 2/4"):
        Shard.parse(text)


def test_shards_merge_into_one_summary(tmp_path):
    first, second, merged = machines = [Project(tmp_path / name) for name in ("first", "second", "merged")]
    for machine in machines:
        for name, page in {"a": "index", "b": "wrong", "c": "index"}.items():
            machine.recipe(name, url=f"site/{page}.html", sources=["site/**"])
    one, two = first.doit("gate", "shard=1/2"), second.uiv("verify", "--shard", "2/2")
    assert (one.returncode, two.returncode) == (0, 1)
    assert "The gate is open for shard 1/2." in one.stdout
    assert [bool(first.iterations(name)) for name in "abc"] == [True, False, True]
    for machine in (second, first):
        shutil.copytree(machine.root / "specifications", merged.root / "specifications", dirs_exist_ok=True)
    summary = json.loads(merged.uiv("summary", "--json", env=NO_BROWSER).stdout)
    assert {item["name"]: item["state"] for item in summary["items"]} == {"a": "PASSED", "b": "FAILED", "c": "PASSED"}
    assert (merged.root / "specifications/junit.xml").read_text().count("<testcase") == 3


def test_a_shard_with_no_items_says_so_and_a_project_with_none_is_refused(project):
    assert project.doit("gate", "shard=2/2").returncode == 3
    project.recipe()
    run = project.doit("gate", "shard=2/2")
    assert (run.returncode, "Shard 2/2 has no items" in run.stdout) == (0, True)
    assert project.doit("shard=3/2").returncode == 3
    assert not (project.root / "specifications").exists()
