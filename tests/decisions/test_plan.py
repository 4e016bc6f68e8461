import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.figma import made
from tests.project import SAVED
from uiv_tasks.decisions import decide, rulings
from uiv_tasks.decisions.changelog import with_entry, without_changelog
from uiv_tasks.decisions.plan import approve, require_approved
from uiv_tasks.decisions.required_text import lacking_text
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import why_stale

PLAN = "# Plan\n\nBuild it.\n\n## Changelog\n\n| Date | Change |\n| --- | --- |\n\n## Risks\n\nNone.\n"


def test_nothing_is_written_until_just_this_text_is_approved(page):
    page.recipe(plan="plan.md")
    with pytest.raises(UsageError, match="not on disk"):
        page.verify()
    page.project.write("plan.md", PLAN.replace("| --- | --- |", "| --- | --- |\n| today | Plan approved. |"))
    with pytest.raises(UsageError, match="not approved.*uiv approve plan.md"):
        page.fix()
    assert not (page.item.root / "specifications").exists()
    page.project.write("plan.md", PLAN)
    assert approve(page.item.root, "plan.md") == ("plan.md", True)
    assert page.verify().verdict == "PASS"
    page.project.write("plan.md", PLAN.replace("None.", "Many."))
    with pytest.raises(UsageError, match="has changed since"):
        page.verify()
    assert not page.status().closed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_decisions_go_to_the_changelog_and_leave_the_plan_approved(page, encoding):
    plan = page.project.write("plan.md", PLAN.replace("\n", "\r\n").encode(encoding))
    approve(page.item.root, plan)
    page.recipe(plan="./plan.md")
    page.show(gap="1px")
    page.verify()
    decide.accept(page.item, why_stale, "Fine | so\n## Steps", intended=True)
    require_approved(page.item.root, "plan.md")
    assert 'as intended: "Fine \\| so ## Steps" |\r\n\r\n## Risks' in plan.read_bytes().decode(encoding)


@pytest.mark.parametrize(
    "plan",
    [
        "# Changelog\n\nSTEP\n",
        "# Plan\n\n```\n## Changelog\n```\nSTEP\n",
        "# Plan\n\n## Changelog\n\nSteps\n-----\nSTEP\n",
        "# Plan\n\n## Changelog page\n\nSTEP\n",
    ],
)
def test_only_the_changelog_is_left_out_of_an_approval(plan):
    assert "STEP" in without_changelog(plan)


@pytest.mark.parametrize(
    ("plan", "approved"),
    [
        ("# Plan\n<details>\n## Changelog\n- a\n", "# Plan\n<details>"),
        ("# Plan\ntext\nChangelog\n---\n- a\n", "# Plan\ntext"),
        ("# Plan\n## Changelog\n```\na\n```\n---\nb\n", "# Plan\n\n```\n---\nb"),
    ],
)
def test_the_approved_text_stays_what_stored_approvals_hashed_where_commonmark_differs(plan, approved):
    assert without_changelog(plan) == approved


@given(st.lists(st.sampled_from(["# Plan", "## Changelog", "### Old", "## Steps", "", "text", "- a", "| a | b |"])))
def test_an_entry_never_changes_what_is_approved(lines):
    plan = "\n".join(["# Title", *lines])
    logged = with_entry(plan, "2026-01-02", "Said so.")
    assert "Said so." in logged
    assert without_changelog(logged) == without_changelog(plan)


def test_required_text_that_the_design_lacks_is_a_conflict_until_ruled_on(page):
    frame = made.frame()
    frame["children"][0] |= {"type": "TEXT", "characters": "Don’t pay\nnow", "style": {"fontSize": 16}}
    page.project.write(SAVED["nodes"], json.dumps(frame))
    page.recipe(requires_text=["don't pay now", "Cancel order"])
    blocker = page.verify().blocker
    ((id, text),) = lacking_text(page.item).items()
    assert (blocker.type, text, f"uiv rule home {id}" in blocker.next) == (
        "required_text_conflict",
        "Cancel order",
        True,
    )
    assert not list(page.item.folder.glob("*/actual.png"))
    rulings.rule_on_difference(page.item, id, "It comes later.")
    report = page.verify()
    assert (report.verdict, report.excluded[0].ruling.ruling) == ("PASS", "It comes later.")
    assert "Cancel order" in page.status().design_gaps[0]
