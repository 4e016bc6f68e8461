"""The rows and fixes of a page whose design binds variables."""

import json

import pytest

from tests.fixers.jobs import changed_lines, fix, job
from tests.made.layers import walk
from uiv_tasks import fixers
from uiv_tasks.decisions.rulings import rule_on_difference
from uiv_tasks.pipeline.reuse import judge_again, reusable, why_stale
from uiv_tasks.report import terminal

VALUES = {"space/400": 16, "space/500": 20, "radius/m": 8, "color/brand": "#2563eb", "color/note": "#fef3c7"}
PADDING = ("paddingTop", "paddingRight", "paddingBottom", "paddingLeft")
THEME = """:root {
  --ds-space-400: 1rem;
  --space-500: 20px;
  --round: 8px;
  --color-brand: #2563eb;
  --color-note: #fef3c7;
}
"""
LINK = '<link rel="stylesheet" href="theme.css">'
FILES = ["tokens.json", "site/theme.css"]
SPACED = [("gap: 16px", "gap: var(--ds-space-400)"), ("padding: 16px", "padding: var(--ds-space-400)")]
WIDE = THEME.replace("1rem", "1.5rem")


def alias(name):
    return {"type": "VARIABLE_ALIAS", "id": f"VariableID:1:{list(VALUES).index(name)}"}


def export(**changed):
    tree = {}
    for name, value in VALUES.items():
        group, own = name.split("/")
        figma = {"com.figma.variableId": alias(name)["id"]}
        figma |= {"com.figma.codeSyntax": {"WEB": "var(--round)"}} if group == "radius" else {}
        tree.setdefault(group, {})[own] = {"$value": changed.get(own, value), "$extensions": figma}
    return json.dumps(tree, indent=1)


@pytest.fixture
def bound(plans):
    """The page of plans, with variables in its design and the files that hold them."""
    path = plans.project.root / "designs/home.json"
    reply = json.loads(path.read_text())
    frame = reply["nodes"]["1:1"]["document"]
    corners = [f"RECTANGLE_{y}_{x}_CORNER_RADIUS" for y in ("TOP", "BOTTOM") for x in ("LEFT", "RIGHT")]
    variables = {
        "Plans": {"itemSpacing": alias("space/500")},
        "Plan": {"rectangleCornerRadii": dict.fromkeys(corners, alias("radius/m"))},
        "Note": {"fills": [alias("color/note")], **dict.fromkeys(PADDING, alias("space/400"))},
        "Pay": {"fills": [alias("color/brand")]},
    }
    for layer in walk(frame):
        layer["boundVariables"] = variables.get(layer["name"], {})
    frame["boundVariables"] = {"itemSpacing": alias("space/400")}
    path.write_text(json.dumps(reply))
    plans.project.write("tokens.json", export())
    plans.project.write("site/theme.css", THEME)
    return plans


def line(plans, source):
    path, number = source.split(":")
    return (plans.project.root / path).read_text().split("\n")[int(number) - 1].strip()


def test_a_wrong_token_is_one_row_and_other_fixes_use_the_variables(bound):
    bound.project.write("site/theme.css", WIDE.replace("#fef3c7", "#000"))
    wrong = [("#2563eb", "#cc3333"), ("gap: 20px", "gap: 8px"), ("#fef3c7", "#ccffcc")]
    report = bound.write(*SPACED, *wrong, html=LINK, tokens=FILES).verify()
    rows = {row.token: row for row in report.differences}
    assert len(rows) == len(report.differences) == 5
    token, literal = rows["space/400"], rows["radius/m"]
    assert (token.property, token.expected, token.actual) == ("--ds-space-400", "16px", "24px")
    assert (token.source, token.proof, len(token.selectors)) == ("site/theme.css:2", "proven", 2)
    assert (literal.severity, literal.expected) == ("minor", "var(--round)")
    assert line(bound, literal.source) == "border-radius: 8px;"
    assert "var(--color-brand)" in rows["color/brand"].fix
    shown = terminal.render(report, color=False)
    assert "token color/brand" in shown and "4 differences to fix, 1 value that could use a token" in shown

    outcome = fixers.run("css", job(bound.project.item(), report))
    assert sorted(one[1:].strip() for one in changed_lines(outcome) if one[0] == "+") == [
        "--ds-space-400: 1rem;",
        "background: #fef3c7;",  # Its variable has another value.
        "background: var(--color-brand);",
        "gap: var(--space-500);",
    ]
    after = bound.verify(prove=False)
    assert (after.verdict, after.score, [row.id for row in after.differences]) == ("PASS", 100, [literal.id])


def test_a_token_that_is_built_from_json_is_a_row_there_and_its_uses_stay(bound):
    bound.project.write("tokens.json", export(**{"400": 24, "brand": "#cc3333"}))
    bound.project.write("site/theme.css", WIDE.replace("#2563eb", "#cc3333"))
    item = bound.write(*SPACED, ("#2563eb", "#cc3333"), html=LINK, tokens="tokens.json").project.item()
    assert fix(item).files == []
    report = bound.verify()
    assert {row.property: line(bound, row.source) for row in report.failing} == {
        "space/400": '"400": {',
        "color/brand": '"brand": {',
    }
    assert reusable(item)
    bound.project.write("tokens.json", export())
    assert not reusable(item) and why_stale(item, report)


def test_an_alias_is_mended_where_it_is_wrong_and_a_theme_variable_need_not_be_served(bound):
    tokens = json.loads(export(brand="{palette.blue}"))
    tokens["palette"] = {"blue": {"$value": "#2563eb"}}
    bound.project.write("tokens.json", json.dumps(tokens))
    theme = ":root { --blue: #cc3333; --color-brand: var(--blue) }"
    bound.project.write("site/theme.css", theme + "\n@theme { --spacing-space-500: 1.25rem }")
    uses = [("#2563eb", "var(--color-brand)"), ("gap: 20px", "gap: 8px")]
    report = bound.write(*uses, html=LINK, tokens=FILES).verify()
    assert {row.token: (row.edits[0].property, row.edits[0].value) for row in report.failing} == {
        "palette/blue": ("--blue", "#2563eb"),
        "space/500": ("gap", "var(--spacing-space-500)"),
    }
    edits = json.loads(bound.proofs_file().read_text())["edits"]
    assert {edit.get("variable") for edit in edits} == {None, "--spacing-space-500"}


def test_rulings_hold_and_tokens_open_no_gate(bound):
    bound.project.write("site/theme.css", WIDE)
    plain = bound.write(*SPACED, html=LINK, sources=[]).verify(prove=False)
    ruled, other = plain.failing
    assert [row.token for row in plain.differences] == [None, None]
    rule_on_difference(bound.project.item(), ruled.id, "Meant.")

    bound.project.recipe(tokens="site/theme.css")  # A stylesheet does not say which variable has which id.
    assert "`tokens` had no effect" in terminal.render(judge_again(bound.project.item()), color=False)

    bound.project.recipe(tokens=FILES)
    report = judge_again(bound.project.item())
    assert [(row.id, row.property) for row in report.failing] == [(other.id, "--ds-space-400")]
    assert [exclusion.row.id for exclusion in report.excluded] == [ruled.id]

    # Tokens that agree with the page, and not with the design, mend nothing.
    bound.project.write("tokens.json", export(**{"400": 24}))
    assert [row.id for row in judge_again(bound.project.item()).failing] == [other.id]
    item = bound.project.item()
    rule_on_difference(item, other.id, "Meant too.")
    assert judge_again(item).verdict == "PASS"

    bound.project.write("tokens.json", "{")
    assert judge_again(item).blocker.type == "tokens_invalid"
