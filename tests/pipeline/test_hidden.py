"""`hide` and a scrolled page, from the recipe to the report."""

import sys

import pytest

from tests.figma import made
from uiv_tasks.fixing import loop
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.review import review_latest
from uiv_tasks.report import terminal

CHAT = {"selector": ".chat", "ruling": "The chat is not ours."}


def test_the_report_quotes_it_and_what_the_design_shows_there_is_missing(project, browser):
    project.write("site/index.html", made.PAGE.replace("<div", '<p class="chat">Hello</p><div class="card"'))
    project.recipe(hide=[CHAT, {"selector": ".typo", "ruling": "Gone."}])
    report = run_pass(project.item(), prove=False)
    assert report.verdict == "PASS"
    assert "no longer matches anything: .typo under `hide`" in terminal.render(report, color=False)
    assert "The chat is not ours." in (project.root / report.directory / "report.md").read_text()

    project.recipe()
    assert "no longer under `hide`" in review_latest(project.item()).blocker.message

    project.write("site/index.html", made.PAGE.replace("<div", '<p style="margin:99px 0 0">Hi</p><div class="card"'))
    project.recipe(hide=[CHAT | {"selector": ".card"}])
    assert "missing" in [row.property for row in run_pass(project.item(), prove=False).failing]


def test_a_scrolled_page_is_judged_by_what_is_in_view_and_its_fix_is_proven(project, browser):
    card = '<div class="card" style="margin:20px;width:120px;height:60px;background:#cc3333"></div>'
    filler = '<p style="margin:0;height:500px">Out of view</p>'
    page = f'<body style="margin:0">{filler}<main style="display:flow-root;height:200px">{card}</main>{filler}'
    project.write("site/index.html", f"<!doctype html>{page}")
    project.recipe(steps=[{"scroll": "main"}])
    assert [(row.property, row.proof) for row in run_pass(project.item()).failing] == [("background-color", "proven")]


def test_a_fixer_that_adds_it_to_the_recipe_is_undone(page):
    def hide_it(job):
        page.project.recipe(hide=[CHAT], ignore_https_errors=True)
        return ["recipes/home.yml"]

    page.show(gap="1px")
    page.fixer = hide_it
    assert page.fix().report.verdict == "FAIL"
    assert page.jobs and not page.project.item().recipe.hide


def test_a_fixer_that_gives_a_mistake_the_hidden_class_gets_no_pass(project, browser):
    project.write("site/index.html", made.PAGE.replace("<div", '<span class="oops">Oops</span><div'))
    rename = "import pathlib; p = pathlib.Path('site/index.html'); p.write_text(p.read_text().replace('oops', 'chat'))"
    project.recipe(hide=[CHAT], fixer={"command": [sys.executable, "-c", rename]}, sources=["site/**"])
    assert loop.fix(project.item(), lambda _: None, prove=False).report.blocker.type == "hide_widened"
    project.recipe(hide=[CHAT | {"ruling": "That one is the chat too."}])
    assert run_pass(project.item(), prove=False).verdict == "PASS"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("hide: .chat", "your reason in `ruling`"),
        ("hide: [.chat, .ad]", "your reason in `ruling`"),
        ("hide: {.chat: Not ours}", "your reason in `ruling`"),
        ("hide: [{selector: .chat, reason: Not ours}]", "your reason in `ruling`"),
        ("hide: [{selector: .chat, ruling: ' '}]", "Say in words"),
        ("hide: [{selector: text=Chat, ruling: Not ours}]", "must be a CSS selector"),
        ("hide: #chat", "in quotes"),
        ("steps: [{scroll: {selector: .list, value: 300}}]", "by: 300"),
        ("steps: [{scroll: {to: 300}}]", "scroll: 600"),
        ("steps: [{scroll: {by: far}}]", "is not a number"),
        ("steps: [{scroll: }]", "scroll: 600"),
    ],
)
def test_other_spellings_are_refused_with_their_line(project, line, advice):
    project.write("recipes/home.yml", f"url: site/index.html\ndesign: designs/home.png\n{line}\n")
    with pytest.raises(UsageError, match=r"recipes/home\.yml:3: ") as raised:
        project.item()
    assert advice in str(raised.value)
