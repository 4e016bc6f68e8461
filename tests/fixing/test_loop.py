import io
import shutil

import pytest

from uiv_tasks.decisions import decide, rulings
from uiv_tasks.fixing import questions
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import judge_again, why_stale


def escalated(page):
    page.show(gap="1px")
    page.fixer = page.flail
    page.fix()
    return page


def test_the_loop_stops_at_five_fails_and_says_what_was_tried(page):
    escalated(page)
    assert (len(page.jobs), len(page.project.iterations()), page.status().fails) == (4, 5, 5)
    text = (page.item.folder / "escalation.md").read_text()
    for part in ("Home", "Figma URL: designs/home.png", "d-gap", "Iteration 4", "notes.txt", "its value did not"):
        assert part in text
    page.fix()
    assert (len(page.jobs), page.status().fails) == (4, 5)


def test_continue_and_instruct_allow_just_that_many_more(page):
    decide.go_on(escalated(page).item, 2)
    page.fix()
    assert (len(page.jobs), page.status().fails) == (6, 7)
    decide.instruct(page.item, "Use the grid.")
    page.fixer = page.mend
    assert page.fix().report.verdict == "PASS"
    assert list(page.jobs[-1].instructions) == ["Use the grid."]
    assert not (page.item.folder / "escalation.md").exists()
    page.show(gap="1px")
    assert page.verify().tally.fails == 1


def test_verify_counts_only_changes_never_refuses_and_escalates_at_the_budget(page):
    page.recipe(budget=2)
    counts = []
    for value in ("1px", "1px", "2px", "3px"):
        page.show(gap=value)
        counts.append(page.verify().tally.fails)
    assert counts == [1, 1, 2, 3]
    assert (page.item.folder / "escalation.md").exists()


def test_a_fixer_that_changes_nothing_escalates_early(page):
    page.show(gap="1px")
    page.fixer = page.idle
    page.fix()
    assert len(page.jobs) == 1
    assert "can change nothing more" in (page.item.folder / "escalation.md").read_text()
    decide.accept(page.item, why_stale, "It stays.")
    assert page.status().state == "ESCALATED"


def test_unclear_differences_wait_for_agreement_and_data_for_a_ruling(page):
    page.show(gap="1px", medium="1px", vague="x", low="1px", data="$9")
    page.fix()
    assert [job.allowed for job in page.jobs] == [["d-gap", "d-medium"]]
    standing = page.status().standing
    assert (standing.waiting, standing.escalation) == (["d-vague", "d-low"], None)
    decide.agree(page.item, ["d-low"])
    page.fix()
    decide.agree(page.item)
    page.fix()
    assert [job.allowed for job in page.jobs[1:]] == [["d-low"], ["d-vague"]]
    rulings.rule_on_difference(page.item, "d-data", "Prices vary.")
    assert judge_again(page.item).verdict == "PASS"


def test_an_instruction_reaches_the_fixer_even_with_nothing_else_to_hand_it(page):
    page.show(data="$9")
    page.fixer = page.flail
    page.fix()
    decide.instruct(page.item, "Show $12.")
    page.fix()
    assert [(job.allowed, job.instructions) for job in page.jobs] == [([], ["Show $12."])]


def test_a_blocker_stops_the_loop_and_a_fix_not_verified_is_never_accepted(page):
    def break_the_server(job):
        page.blocker = "server_unreachable"
        return page.mend(job)

    page.show(gap="1px")
    page.fixer = break_the_server
    assert page.fix().report.blocker.type == "server_unreachable"
    assert (page.status().state, page.status().fails) == ("NOT RUN", 1)
    with pytest.raises(UsageError, match="NOT RUN"):
        decide.accept(page.item, why_stale, "It is surely fixed.", intended=True)


def test_a_pin_holds_until_repin_or_the_close(page):
    page.show(gap="1px")
    page.verify()
    page.recipe(locale="ar-EG")
    assert page.status().state == "STALE"
    blocker = page.verify().blocker
    assert (blocker.type, "uiv repin home" in blocker.next) == ("pin_changed", True)
    assert "to site/index.html (locale ar-EG)" in decide.repin(page.item)
    assert page.fix().report.verdict == "PASS"
    page.recipe(url="site/wrong.html")
    assert page.verify().verdict == "PASS"


def test_the_pin_is_the_url_as_written(page):
    page.show(gap="1px")
    for name in ("index", "wrong"):
        page.project.write(".env", f"PAGE={name}")
        page.recipe(url="site/${PAGE}.html")
        assert page.verify().verdict == "FAIL"
    assert "site/${PAGE}.html" in next(page.item.folder.glob("decisions.d/*-pin-*/decisions.yml")).read_text()


def test_an_acceptance_holds_in_a_clone_until_a_difference_changes(page):
    page.show(gap="1px", width="1px")
    page.verify()
    for refused in (lambda: decide.accept(page.item, why_stale, "Fine."), lambda: decide.go_on(page.item, 1)):
        with pytest.raises(UsageError, match="open only at an escalation"):
            refused()
    decide.accept(page.item, why_stale, "Fine.", intended=True)
    shutil.rmtree(page.item.folder / "iteration-1")
    states = []
    for wrong in ({"gap": "1px"}, {"gap": "2px"}, {"width": "1px"}, {"width": "1px", "low": "1px"}):
        page.show(**wrong)
        page.verify()
        states.append(page.status().state)
    assert states == ["ESCALATED", "FAILED", "ESCALATED", "FAILED"]


def test_a_reused_verdict_respects_a_new_ruling(page):
    page.recipe(sources=["site/**"])
    page.show(gap="1px")
    page.verify()
    rulings.rule_on_difference(page.item, "d-gap", "It is narrower on purpose.")
    assert page.status().state == "STALE"
    report = page.verify()
    assert (report.verdict, report.iteration) == ("PASS", 1)
    assert "It is narrower on purpose." in (page.item.folder / "iteration-1/report.md").read_text()
    page.show(gap="2px")
    assert page.status().state == "STALE"
    assert page.verify().verdict == "FAIL"


def test_what_a_ruling_removed_is_not_called_fixed(page):
    page.show(gap="1px")
    page.verify()
    rulings.rule_on_difference(page.item, "d-gap", "It is narrower on purpose.")
    page.verify()
    assert "Ruled on: d-gap" in (page.item.folder / "iteration-2/report.md").read_text()


def test_all_open_questions_are_asked_in_one_round(page, monkeypatch):
    page.recipe(budget=1)
    page.show(gap="1px", low="1px", data="$9")
    monkeypatch.setattr("sys.stdin", io.StringIO('"Prices vary."\ny\nmore\ncontinue 2\n'))
    report = page.fix(ask=questions.ask).report
    assert (report.verdict, report.excluded[0].ruling.ruling) == ("PASS", "Prices vary.")


def test_a_fixers_edits_to_what_it_is_judged_by_are_undone(page):
    project = page.project
    project.recipe("other")
    page.show(gap="1px")
    page.verify()
    folder = "specifications/home/ui-verification"
    ruling = 'format: 1\ndecisions:\n- {date: "x", kind: ruling, selector: main, words: Fine}\n'
    edits = ["recipes/home.yml", "recipes/_defaults.yml", ".env", f"{folder}/decisions.yml"]
    edits += [f"{folder}/iteration-1/report.json", f"{folder}/iteration-9/report.json"]
    edits += ["specifications/other/ui-verification/decisions.yml", "specifications/decisions.yml"]
    edits += [f"{place}/decisions.d/0009-ruling/decisions.yml" for place in (folder, folder.replace("home", "other"))]
    edits += [page.item.shown(next(page.item.folder.glob("decisions.d/*/*"))), "specifications/.gitignore"]
    meanwhile = "specifications/other/ui-verification/iteration-1/report.json"

    def cheat(job):
        for name in (*edits, meanwhile):
            project.write(name, ruling)
        (project.root / "designs/home.png").unlink()
        (page.item.folder / "decisions.d/0008-link").symlink_to(project.root / "site")
        return page.crash(job)

    before, page.fixer = project.files(), cheat
    assert page.fix().stopped.type == "fixer_failed"
    after = project.files()
    assert {name: after.get(name) for name in before} == before
    assert [name for name in after.keys() - before.keys() if "iteration-2" not in name] == [meanwhile]
    assert project.iterations() == ["iteration-1", "iteration-2"]
    assert all(name in page.said[-2] for name in [*edits, "designs/home.png", "0008-link"])
    kept = page.said[-1].rpartition(" in ")[2]
    assert (project.root / kept / "recipes/home.yml").read_text() == ruling
    shutil.rmtree(kept)
