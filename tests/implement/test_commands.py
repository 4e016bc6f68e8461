"""`uiv implement` and `doit implement`, as whole processes."""

import json
import signal

import pytest

from tests.implement.site import HANGS, git, running_in, wait_for
from tests.project import finish

FIELDS = "files_changed diff escalations iterations shots_before shots_after warnings applied applied_files"
RECOLOURS = 'edit("site/card.css", "#cc3333", "#3366cc"); Path("site/index.html").write_text(""); print("done")'


def hanging(site, module, *words):
    site.agent(HANGS)
    before, process = site.state(), site.start(module, "implement", *words)
    wait_for(lambda: (site.notes / "hanging").exists() or process.poll() is not None)
    return before, process


def test_json_has_the_fields_and_under_the_threshold_exits_1(site):
    site.agent("")
    done = site.uiv("implement", "Mend it", "--design-ref", "../designs", "--match-threshold", "100", "--json",
                    cwd=site.root / "site")  # fmt: skip
    result = json.loads(done.stdout)
    assert list(result) == [*FIELDS.split(), "match_score", "match_gaps", "targets"]
    assert result["targets"] == ["w320"]
    assert (done.returncode, result["iterations"], len(result["match_gaps"])) == (1, 1, 1)
    assert "Round 1 of 4" in done.stderr


def test_doit_prints_what_happened_and_how_to_apply_it(site):
    site.agent(RECOLOURS)
    done = site.doit("implement", "task=Make a=b blue", "design_refs=designs/home.json", "apply=0")
    assert done.returncode == 0, done.stderr
    assert "1 file changed in 1 round. The score, 100, reaches" in done.stdout
    assert "for a person to decide (escalations.patch):\n  site/index.html" in done.stdout
    assert "Make a=b blue" in (site.notes / "prompt-1").read_text()
    assert "#cc3333" in site.read("site/card.css")
    git(site.root, *done.stdout.partition("To apply the change: git ")[2].split())
    assert "#3366cc" in site.read("site/card.css")


def test_exit_codes_of_refusals(site):
    for words, told in {(): "needs a task", ("task=x", "max_iter=2"): "`max_iters=`"}.items():
        done = site.doit("implement", *words)
        assert done.returncode == 3 and told in done.stderr
    site.agent("", serve={"cmd": "exit 1 {port}", "url": "127.0.0.1:{port}"})
    assert site.doit("implement", "task=x").returncode == 2
    done = site.uiv("implement", "x", "--json")
    assert done.returncode == 2 and "dev server ended" in json.loads(done.stdout)["error"]


@pytest.mark.unix("signals")
@pytest.mark.parametrize(
    ("number", "command"), [(signal.SIGINT, ("uiv_tasks", "x")), (signal.SIGTERM, ("doit", "task=x"))]
)
def test_a_signal_leaves_no_process_worktree_or_branch(site, number, command):
    before, process = hanging(site, *command)
    process.send_signal(number)
    assert finish(process).returncode == 130
    site.assert_cleared()
    assert site.state() == before


def test_after_a_hard_kill_nothing_runs_on_and_git_alone_leads_the_next_run_to_the_worktree(site, tmp_path):
    site.env["TMPDIR"] = str(tmp_path)
    before, process = hanging(site, "uiv_tasks", "x")
    worktree = (site.notes / "cwd").read_text()
    assert len(running_in(worktree)) >= 3
    process.kill()
    finish(process)
    wait_for(lambda: not running_in(worktree))
    assert len(git(site.root, "worktree", "list").splitlines()) == 2
    del site.env["TMPDIR"]  # So the killed run's notes are not found, as after a restart.
    done = site.uiv("implement", "x", "--design-ref", "lost.png")
    assert "Cleared what 1 killed run left behind" in done.stderr
    site.assert_cleared()
    assert site.state() == before
