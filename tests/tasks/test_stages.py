"""A stage that is added to `STAGES` runs in its place, with doit and without."""

import pytest

from tests.project import finish

WITH_A_STAGE = """from uiv_tasks.pipeline import passes
from uiv_tasks.pipeline.stage import Stage
from uiv_tasks.workspace.reports import stored_report

def is_current(this):
    return (this.iteration.path / "seen.txt").exists()

def run(this):
    with (this.iteration.path / "seen.txt").open("a") as file:
        file.write(stored_report(this.iteration).verdict)

passes.STAGES += (Stage("see", "Note the verdict.", "Noting", ("seen.txt",), "it is noted", is_current, run),)
"""


@pytest.mark.parametrize("command", [["doit"], ["doit", "-n", "2"], ["by_api"]])
def test_it_runs_after_the_review_and_only_once_for_an_iteration(project, command):
    project.recipe(url="site/wrong.html", sources=["site/**"])
    project.write("dodo.py", WITH_A_STAGE + "from uiv_tasks.tasks import *\n")
    project.write("by_api.py", WITH_A_STAGE + "import uiv_tasks\nraise SystemExit(not uiv_tasks.verify('home'))\n")
    assert [finish(project.start(*command)).returncode for _ in range(2)] == [1, 1]
    assert project.iterations() == ["iteration-1"]
    assert (project.folder() / "iteration-1/seen.txt").read_text() == "FAIL"
