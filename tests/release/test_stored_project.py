"""What a release stored still opens, and means what it meant."""

import json

import pytest
import yaml

from tests.release.user import NO_BROWSER, RELEASES, UserProject

STATES = {
    "accepted": "ESCALATED",
    "excluded": "PASSED",
    "image": "PASSED",
    "open": "FAILED",
    "passed": "PASSED",
    "ruled": "PASSED",
}
RULINGS = {"excluded": 2, "image": 1, "ruled": 2}


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def stored(release):
    """Only to be read."""
    return UserProject(release / "project")


def items_in(done):
    return {item["name"]: item for item in json.loads(done.stdout)["items"]}


def states(items):
    return {name: item["state"] for name, item in items.items()}


def decisions(project):
    files = project.root.glob("specifications/**/decisions.yml")
    return {path.relative_to(project.root): yaml.safe_load(path.read_bytes()) for path in files}


def meaning(report):
    """The verdict, the rows that a decision may name, and what each ruling matched."""
    rows = [(row["id"], row["property"], row["expected"], row["actual"]) for row in report["differences"]]
    return report["verdict"], rows, [(one["ruling"], one["matched"]) for one in report["excluded"]]


def assert_judged_as_stored(project, stored):
    for item in STATES:
        report = project.report(item)
        assert meaning(report) == meaning(stored.report(item)), item
        assert [one["matched"] for one in report["excluded"]] == [True] * RULINGS.get(item, 0), item


def test_every_item_keeps_its_state_and_count_before_and_after_its_next_pass(release, stored, tmp_path):
    project = UserProject.copy_of(release, tmp_path / "project")
    assert "the next pass judges it anew" in project.uiv("status", "passed").stdout
    # The first gate reuses nothing of another version's, and the second needs no browser.
    for command, env, code, passes in (("status", NO_BROWSER, 0, 2), ("gate", {}, 1, 3), ("gate", NO_BROWSER, 1, 3)):
        done = project.uiv(command, "--json", env=env)
        items = items_in(done)
        assert (states(items), done.returncode) == (STATES, code)
        assert (items["open"]["fails"], items["open"]["budget"], items["open"]["iterations"]) == (2, 4, passes)
        assert items["accepted"]["standing"]["accepted"]["words"] == "Our buttons are round."
    assert decisions(project) == decisions(stored)
    assert_judged_as_stored(project, stored)
    assert "anew" not in project.uiv("status").stdout


def test_a_stored_verdict_still_goes_stale_with_its_sources_or_rules(release, tmp_path):
    project = UserProject.copy_of(release, tmp_path / "project")
    project.write("site/passed.html", "<h1>Closed</h1>")
    (project.folder("ruled") / "decisions.yml").unlink()
    assert states(items_in(project.uiv("status", "--json"))) == STATES | {"passed": "STALE", "ruled": "STALE"}


def test_a_clone_with_no_iterations_comes_to_the_same_states(release, stored, tmp_path):
    clone = UserProject.copy_of(release, tmp_path / "clone", leave_out=["iteration-*"])
    before = items_in(clone.uiv("status", "--json"))
    assert states(before) == dict.fromkeys(STATES, "NOT VERIFIED")
    assert not any(item["refused"] for item in before.values())
    done = clone.uiv("gate", "--json")
    items = items_in(done)
    assert (states(items), done.returncode) == (STATES, 1)
    assert (items["open"]["fails"], items["open"]["budget"]) == (2, 4)
    assert_judged_as_stored(clone, stored)
    assert decisions(clone) == decisions(stored)


def test_stored_captures_are_judged_again_with_the_same_verdicts_and_rulings(release, stored, tmp_path):
    project = UserProject.copy_of(release, tmp_path / "project", leave_out=["report*"])
    assert project.uiv("review", env=NO_BROWSER).returncode == 1
    assert_judged_as_stored(project, stored)
    assert states(items_in(project.uiv("status", "--json"))) == STATES


def test_without_their_rulings_stored_captures_give_the_rows_that_were_ruled_on(release, stored, tmp_path):
    project = UserProject.copy_of(release, tmp_path / "project", leave_out=["report*", "decisions.yml"])
    assert project.uiv("review", *RULINGS, env=NO_BROWSER).returncode == 1
    for item in RULINGS:
        first = json.loads((stored.latest(item) / "report-1.json").read_bytes())
        assert meaning(project.report(item)) == meaning(first), item


def test_the_approval_holds_only_for_the_text_that_was_approved(release, tmp_path):
    project = UserProject.copy_of(release, tmp_path / "project")
    project.write("plans/teas.md", "# Teas\n\nShow four teas.\n")
    done = project.uiv("verify", "passed", env=NO_BROWSER)
    assert done.returncode == 3 and "uiv approve" in done.stdout + done.stderr
