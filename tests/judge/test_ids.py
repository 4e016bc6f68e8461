"""Ids and decisions outlive other fixes, and hold only for what the person saw. Real passes, in Chromium."""

import json
import random
import shutil

import msgspec
import pytest
import yaml

from tests import made
from tests.project import Project
from uiv_tasks.capture import shut_down
from uiv_tasks.decisions import decide, rulings
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.decisions.store import read_decisions
from uiv_tasks.pipeline.explain import explain
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.reuse import why_stale
from uiv_tasks.report import terminal
from uiv_tasks.summary.collect import summarize

DEMO = made.FONTS.parent
HTML = (DEMO / "page/index.html").read_text()
WORDS = "We meant it."
FIRST = ".card:nth-child(1)"
TITLES = ".card-title {color: #aa2200}"
FIRST_TITLE = f"{FIRST} .card-title {{color: #0022aa}}"
CROSS, ARROW = (f'{FIRST} path {{d: path("{d}")}}' for d in ("M0 2L14 16M14 2L0 16", "M0 9H14M8 2L14 9L8 16"))
MISTAKES = [
    TITLES,
    FIRST_TITLE,  # These two hide the first member of another row.
    f"{FIRST} .card-text {{display: none}}",
    ".card-text {font-weight: 600}",
    ".features {grid-template-columns: repeat(2, 1fr)}",
    ".tile {height: 52px}",
    ".header {padding-top: 27px}",
    ".card {border-radius: 4px}",
    '.card:nth-child(3) path {d: path("M0 2L14 16M14 2L0 16")}',
]


class Page:
    """The demo's landing page, as an item with a history."""

    def __init__(self, root):
        self.project = Project(root)
        shutil.copytree(DEMO, root / "site", dirs_exist_ok=True)
        self.recipe()

    def recipe(self, **keys):
        design = {"nodes": "site/design/landing.json", "image": "site/design/landing.png"}
        self.project.recipe(url="site/page/index.html", design=design, **keys)
        self.item = self.project.item()

    def verify(self, *css, html=HTML):
        self.project.write("site/page/index.html", html.replace("</head>", f"<style>{' '.join(css)}</style></head>"))
        report = run_pass(self.item)
        assert report.blocker is None
        return report

    def rule(self, *rows):
        for row in rows:
            rulings.rule_on_difference(self.item, row.id, WORDS)

    def accept(self):
        decide.accept(self.item, why_stale, WORDS, intended=True)

    def gate_opens(self, *css, **more):
        return summarize(self.project.root, passes={"home": self.verify(*css, **more)}).closed

    def clone(self):
        for iteration in self.item.folder.glob("iteration-*"):
            shutil.rmtree(iteration)

    def forget_what_was_seen(self):
        """Leave the decisions as 0.1.0 stored them."""
        path = self.item.folder / "decisions.yml"
        stored = {"format": 1, "decisions": msgspec.to_builtins(list(read_decisions(self.item.root, self.item.folder)))}
        shutil.rmtree(self.item.folder / "decisions.d")
        for row in (row for decision in stored["decisions"] for row in decision.get("differences", [])):
            del row["members"]
            row.pop("look", None)
        path.write_text(yaml.safe_dump(stored, sort_keys=False))


@pytest.fixture(scope="module", autouse=True)
def browser():
    yield
    shut_down()


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


def row_with(report, actual):
    (row,) = [row for row in report.failing if row.actual == actual]
    return row


@pytest.mark.parametrize("seed", range(3))
def test_undoing_any_one_mistake_leaves_the_others_ids_and_rulings(page, seed):
    chance = random.Random(seed)
    mistakes = [MISTAKES[at] for at in sorted(chance.sample(range(len(MISTAKES)), 5))]
    rows = page.verify(*mistakes).failing
    assert len(rows) == len(mistakes)
    ruled = chance.sample(rows, 2)
    page.rule(*ruled)
    gone = []
    for undone in mistakes:
        report = page.verify(*(mistake for mistake in mistakes if mistake != undone))
        listed = {row.id: row.actual for row in report.failing}
        covered = {one.row.id: one.row.actual for one in report.excluded if one.matched}
        assert (listed | covered).items() < {row.id: row.actual for row in rows}.items(), undone
        assert not listed.keys() & {row.id for row in ruled}, undone
        gone += [row.id for row in rows if row.id not in listed | covered]
        shutil.rmtree(page.item.folder / f"iteration-{report.iteration}")  # Each is undone from the same start.
    assert sorted(gone) == sorted(row.id for row in rows)


def test_a_row_keeps_its_id_when_its_first_member_and_its_label_change(page):
    fill = ".logo {background: #aa2200}"
    before = row_with(page.verify(".badge {color: #aa2200}", fill), "#aa2200")
    assert before.property == "color, background-color"
    report = page.verify(fill)
    (row,) = report.failing
    assert (row.id, row.property, report.progress.remaining) == (before.id, "background-color", [before.id])
    assert (report.progress.fixed, report.progress.new) == ([], [])
    assert row.own_id != row.id
    assert [explain(page.item, id).rows[0].row.id for id in (row.id, row.own_id)] == [row.id] * 2
    assert row.id in rulings.rule_on_difference(page.item, row.own_id, WORDS)
    page.clone()
    assert page.gate_opens(fill)


def test_decisions_find_their_row_in_a_clone_after_another_fix(page):
    row = row_with(page.verify(TITLES, FIRST_TITLE), "#aa2200")
    decide.agree(page.item, [row.id])
    page.clone()
    (again,) = page.verify(TITLES).failing
    assert again.id == row.id != again.own_id
    page.verify(TITLES, FIRST_TITLE)
    page.accept()
    page.clone()
    assert page.gate_opens(TITLES)


@pytest.mark.parametrize("more", [".card:nth-child(3) .card-title {color: #aa2200}", "h1 {color: #aa2200}"])
def test_a_ruling_does_not_spread_to_what_was_right(page, more):
    first = f"{FIRST} .card-title {{color: #aa2200}}"
    (row,) = page.verify(first).failing
    page.rule(row)
    report = page.verify(first, more)
    assert [one.id for one in report.failing] == [row.id]
    assert [one.lapsed for one in report.excluded] == ["it now covers other things too"]
    assert page.gate_opens(first)


def test_a_ruling_with_only_an_id_follows_its_row_but_never_grows(page):
    page.verify(TITLES, FIRST_TITLE)
    (row,) = page.verify(TITLES).failing
    assert row.id != row.own_id
    page.recipe(rulings=[{"difference": row.id, "actual": row.actual, "ruling": WORDS}])
    assert page.gate_opens(TITLES)
    for _ in range(2):
        assert not page.gate_opens(TITLES, "h1 {color: #aa2200}")


def test_a_ruling_on_an_icon_lapses_when_it_is_redrawn_and_says_so(page):
    (row,) = page.verify(CROSS).failing
    page.rule(row)
    shifted = ".header {padding-top: 17px} .tile svg {translate: 0.4px 0.5px}"
    assert row.id not in [one.id for one in page.verify(CROSS, shifted, ".tile {background: #fde68a}").failing]
    assert not page.gate_opens(CROSS, f"{FIRST} svg {{color: #ee0000}}")
    report = page.verify(ARROW)
    assert [(one.id, one.actual) for one in report.failing] == [(row.id, row.actual)]
    folder = page.project.root / report.directory
    told = [terminal.render(report, color=False), *((folder / f"report.{form}").read_text() for form in ("md", "html"))]
    told += [json.dumps(page.project.report(iteration=report.iteration)["excluded"])]
    told += [summarize(page.project.root).items[0].deviations[0].description]
    assert all("it looks different now" in text for text in told)
    page.forget_what_was_seen()
    assert page.gate_opens(ARROW)


@pytest.mark.parametrize(
    ("seen", "changed"),
    [
        (
            ".preview {background: repeating-linear-gradient(red 0 80px, blue 0 160px)}",
            ".preview {background-position: 0 80px}",
        ),
        (
            '.footer::after {content: url(\'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="40" '
            'height="40"><circle cx="20" cy="20" r="18"/></svg>\'); position: absolute; left: 600px; top: 20px}',
            ".footer::after {filter: invert(0.6)}",
        ),
    ],
    ids=["paint", "extra art"],
)
def test_a_ruling_on_art_lapses_when_it_is_redrawn(page, seen, changed):
    rows = page.verify(seen).failing
    assert rows and all(row.look for row in rows)
    page.rule(*rows)
    assert page.gate_opens(seen)
    assert "it looks different now" in [one.lapsed for one in page.verify(seen, changed).excluded]


def test_an_accepted_wrong_page_lapses_when_its_words_change(page):
    soon, error = (f"<head></head><h1>{words}</h1>" for words in ("Coming soon", "Internal Server Error"))
    (row,) = page.verify(html=soon).failing
    page.accept()
    assert page.gate_opens("h1 {margin-left: 3px}", html=soon)
    report = page.verify(html=error)
    assert [(one.id, one.actual) for one in report.failing] == [(row.id, row.actual)]
    standing = standing_of(page.item, report)
    assert not standing.accepted
    assert "no longer holds" in terminal.render(report, color=False, standing=standing)
    assert "no longer holds" in (page.project.root / report.directory / "report.md").read_text()
    page.forget_what_was_seen()
    assert page.gate_opens(html=error)
