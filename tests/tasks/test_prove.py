"""When fixes are tried, and what becomes of a FAIL that has no proofs yet."""

import shutil

import pytest

from tests.project import NO_BROWSER, Project


@pytest.fixture(scope="module")
def gated(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("prove"))
    project.recipe(url="site/wrong.html", sources=["site/**"])
    assert project.doit("gate").returncode == 1
    return project


@pytest.fixture
def unproven(gated, project):
    shutil.copytree(gated.root, project.root, dirs_exist_ok=True)
    return project


def proofs(project):
    return [row["proof"] for row in project.report()["differences"]]


def test_the_gate_the_review_and_no_prove_try_nothing(unproven):
    before = unproven.files()
    assert unproven.doit("review", env=NO_BROWSER).returncode == 1
    assert unproven.uiv("verify", "--no-prove", env=NO_BROWSER).returncode == 1
    assert (unproven.files(), proofs(unproven)) == (before, [None])
    assert not (unproven.folder() / "iteration-1/proofs.json").exists()


def test_asked_for_alone_it_proves_the_latest_capture_once_and_uses_no_budget(unproven):
    assert unproven.doit("prove").returncode == 1
    assert (unproven.iterations(), proofs(unproven)) == (["iteration-1"], ["proven"])
    assert unproven.report()["tally"]["fails"] == 1
    before = unproven.files()
    assert unproven.uiv("prove", env=NO_BROWSER).returncode == 1
    assert unproven.files() == before


def test_trials_that_cannot_run_keep_the_verdict_and_do_not_stop_a_later_fix(unproven):
    assert unproven.doit("verify", env=NO_BROWSER).returncode == 1
    assert proofs(unproven) == [None]
    assert any(note.startswith("No fix was proven") for note in unproven.report()["notes"])
    assert unproven.doit("fix").returncode == 0
