"""Rulings with `only: content`: the words, pictures and number of rows are free, and the styles are still checked."""

import shlex

import pytest

from tests.made import frame, rectangle, text

LIVE = [{"selector": ".table", "only": "content", "ruling": "Orders are live data."}]
DESIGNED = [("Jane Doe", "Paid", "$10"), ("John Roe", "Late", "$20"), ("Ann Poe", "Paid", "$30")]
LONG = "Wolfeschlegel Steinhausen and Daughters Trading Company"
MORE = [("Bo", "Late", "$1,204.50"), (LONG, "Refunded", "$7"), *[("Li Wei", "Paid", "$88")] * 2, ("Al", "Due", "$0")]
CSS = """body {padding: 24px} h1 {font: inherit; font-weight: 600; margin-bottom: 16px}
.table {display: grid; gap: 8px} .note {margin-top: 20px}
.row {display: grid; grid-template-columns: 240px 1fr 100px; align-items: center; padding: 12px 16px;
      background: #f1f5f9; border-radius: 8px}
.state {justify-self: start; padding: 0 8px; border-radius: 4px; background: #dbeafe} .sum {text-align: right}
.cards {display: grid; grid-template-columns: repeat(3, 1fr); gap: 12px} .card {padding: 12px; background: #f1f5f9}
.card img {display: block; width: 100%; height: 60px; margin-bottom: 8px}"""


def rows(orders):
    cells = '<div class="row"><p class="who">{}</p><p class="state">{}</p><p class="sum">{}</p></div>'
    return "".join(cells.format(*order) for order in orders)


def cards(names):
    svg = "<svg xmlns='http://www.w3.org/2000/svg'><circle r='40' fill='teal'/></svg>"
    return "".join(f'<div class="card"><img src="data:image/svg+xml,{svg}"><p>{name}</p></div>' for name in names)


def page(heading, body, end):
    return frame(
        "Page",
        0,
        0,
        600,
        end + 68,
        text(heading, 24, 24, weight=600),
        body,
        text("That is all", 24, end + 20),
        fill="#ffffff",
    )


@pytest.fixture(scope="module")
def table(site):
    def row(at, who, state, total):
        badge = frame("State", 256, 12, 49, 24, text(state, 8, 0), fill="#dbeafe", radius=4)
        cells = text(who, 16, 12), badge, text(total, 436, 12, 100, align="RIGHT")
        return frame("Row", 0, 56 * at, 552, 48, *cells, fill="#f1f5f9", radius=8)

    body = frame("Table", 24, 64, 552, 160, *(row(at, *order) for at, order in enumerate(DESIGNED)))
    html = f'<h1>Orders</h1><div class="table">{rows(DESIGNED)}</div><p class="note">That is all</p>'
    return site(page("Orders", body, 224), CSS, html)


@pytest.fixture(scope="module")
def grid(site):
    def card(at):
        inside = rectangle("Photo", 12, 12, 152, 60, fill="#cccccc"), text("Name", 12, 80)
        return frame("Card", 188 * (at % 3), 128 * (at // 3), 176, 116, *inside, fill="#f1f5f9")

    html = f'<h1>Shop</h1><div class="cards">{cards(["Lamp", "A chair with a very long name", *"ABCDE"])}</div>'
    design = page("Shop", frame("Cards", 24, 64, 552, 244, *map(card, range(4))), 308)
    return site(design, CSS, html + '<p class="note">That is all</p>')


def showing(markup):
    return rows(DESIGNED), markup


@pytest.mark.parametrize("orders", [MORE, MORE[:2]], ids=["more", "fewer"])
def test_rows_may_differ_in_number_and_length(table, orders):
    report = table.judge("", showing(rows(orders)), rulings=LIVE)
    assert (report.differences, report.verdict, report.confidence) == ([], "PASS", "HIGH")
    assert [one.covers for one in report.excluded] == ["the words, pictures and number of rows in .table"]


def test_a_wrong_colour_on_a_row_that_the_design_lacks_is_one_row(table):
    (row,) = table.judge(".row:last-child .who {color: #dd0000}", showing(rows(MORE)), rulings=LIVE).failing
    assert (row.property, row.expected, row.actual) == ("color", "#111111", "#dd0000")
    assert row.selectors == ["div.row:nth-child(5) p.who"]
    assert row.design_boxes[0].bottom <= 224  # on the row of the export that it was held to


@pytest.mark.parametrize(
    ("css", "found"),
    [
        (".row {padding-top: 20px}", [("padding-top", "12px", "20px")]),
        (".table {gap: 16px}", [("row-gap", "8px", "16px")]),
        (
            ".note {margin-top: 32px} .sum {font-weight: 600}",
            [("margin-top", "20px", "32px"), ("font-weight", "400", "600")],
        ),
    ],
)
def test_styles_are_checked_in_every_row_and_after_the_last(table, css, found):
    assert table.rows(css, showing(rows(MORE)), rulings=LIVE) == found


def test_cards_keep_their_columns(grid):
    live = [LIVE[0] | {"selector": ".cards"}]
    assert grid.rows(rulings=live) == []
    wrong = grid.rows(".cards {grid-template-columns: 1fr 1fr}", rulings=live)
    assert wrong == [("grid-template-columns", "3 columns", "2 columns")]


@pytest.mark.parametrize(
    "markup",
    ["", '<div class="row" role="alert">Could not load</div>', '<div class="row" style="height: 48px"></div>' * 3],
    ids=["empty", "error", "skeleton"],
)
def test_a_list_without_data_fails(table, markup):
    report = table.judge("", showing(markup), rulings=LIVE)
    assert report.verdict != "PASS"
    assert [bool(one.lapsed) for one in report.excluded] == [True]


def test_the_ruling_is_offered_once_for_a_list_and_settles_it(table, tmp_path):
    table = type(table)(tmp_path, table.design, table.html)  # a project of its own, as the decision stays
    report = table.judge("", showing(rows([("Bo", "Paid", "$11"), ("Al", "Late", "$22"), *DESIGNED[2:] * 2])))
    (asked,) = report.clarifications
    assert asked.command.endswith('--selector div.table --only content "words"')
    assert set(asked.differences) == {row.id for row in report.failing}
    refused = table.project.uiv("rule", report.item, asked.difference, "--only", "content", "Live.")
    assert (refused.returncode, "--only goes with --selector" in refused.stderr) == (3, True)
    assert table.project.uiv(*shlex.split(asked.command)[1:]).returncode == 0
    assert table.rows("", showing(rows(MORE))) == []


def test_a_design_that_is_only_an_image_says_what_it_cannot_check(table):
    recipe = {"design": {"image": table.design["image"], "scale": 2}, "rulings": LIVE}
    report = table.judge("", showing(rows([("Bo", "Paid", "$11"), ("Al", "Late", "$22"), DESIGNED[2]])), **recipe)
    assert report.failing == []
    assert any("cannot allow another number of rows" in note for note in report.unchecked)


def test_a_table_element_keeps_its_heading_its_lines_and_its_columns(site):
    def row(at, who, total, **type):
        cells = text(who, 16, 12, **type), text(total, 316, 12, **type)
        return frame("Row", 0, 49 * at, 552, 49, *cells, stroke="#cbd5e1", stroke_width=(0, 0, 1, 0))

    lines = row(0, "Name", "Sum", weight=600), *(row(at + 1, one[0], one[2]) for at, one in enumerate(DESIGNED))
    css = (
        CSS
        + """table {width: 100%; border-spacing: 0; table-layout: fixed} th {font-weight: 600; text-align: left}
    th, td {padding: 12px 16px; border-bottom: 1px solid #cbd5e1} th:first-child {width: 300px}"""
    )
    body = "".join(f"<tr><td>{who}<td>{total}" for who, _, total in MORE)
    html = f'<h1>Orders</h1><table><thead><tr><th>Name<th>Sum<tbody>{body}</table><p class="note">That is all</p>'
    orders = site(page("Orders", frame("Table", 24, 64, 552, 196, *lines), 260), css, html)
    assert orders.rows(rulings=[LIVE[0] | {"selector": "tbody"}]) == []
    wrong = orders.rows(
        "th {font-weight: 400} th:first-child {width: 320px}", rulings=[LIVE[0] | {"selector": "table"}]
    )
    assert wrong == [("width", "300px", "320px"), ("font-weight", "600", "400")]
