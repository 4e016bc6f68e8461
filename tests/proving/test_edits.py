"""The edits that the fixer writes are those that a reviewer would merge."""

import re

import pytest

from tests.fixers.jobs import changed_lines, fix
from tests.proving.plans import BLUE, GAP, RIGHT, SEVERAL, with_mistakes

HACKS = re.compile(r"!important|position|translate|transform|margin[a-z-]*:[^;]*-\d")


def added_lines(outcome):
    return [line[1:].strip() for line in changed_lines(outcome) if line[0] == "+"]


@pytest.mark.parametrize(
    "mistakes",
    [
        [GAP],
        [one for one in SEVERAL if "flex" not in one[0]],
        [("padding: 8px 20px;", "padding: 8px 20px;\n  height: 70px;")],
    ],
    ids=["a gap with one value", "five at once", "a height on what hugs"],
)
def test_the_sheet_becomes_the_one_that_was_meant(plans, mistakes):
    assert fix(plans.write(*mistakes).project.item()).left == []
    assert plans.sheet.read_text() == RIGHT


def test_a_box_that_clips_its_text_gets_the_width_of_the_design(plans):
    outcome = fix(plans.write(("width: 160px;", "width: 60px;\n  overflow: hidden;")).project.item())
    assert (added_lines(outcome), outcome.left) == (["width: 160px;"], [])


def test_a_shared_rule_stays_where_another_of_its_elements_would_get_worse(plans):
    rule = ".plan, .pay {\n  border-radius: 8px;\n}\n"
    plans.write(("  border-radius: 8px;\n", ""), ("  border-radius: 12px;\n", ""), css=rule)
    outcome = fix(plans.project.item())
    assert rule in plans.sheet.read_text() and "border-radius: 12px;" in added_lines(outcome)
    assert plans.verify().verdict == "PASS"


def test_a_shared_length_stays_where_another_of_its_elements_would_get_worse(plans):
    rule = ".plan, .note {\n  padding: 12px;\n}\n"
    plans.write(("  padding: 12px;\n", ""), ("  padding: 16px;\n", ""), css=rule)
    outcome = fix(plans.project.item())
    assert rule in plans.sheet.read_text() and "padding: 16px;" in added_lines(outcome)
    assert plans.verify().verdict == "PASS"


def test_no_hack_makes_up_for_what_no_rule_can_mend(plans):
    """Only a negative margin, an offset or `!important` would undo the spacer and the script."""
    script = """<script>
        document.querySelector(".note").before(document.createElement("br"));
        document.querySelector(".pay").style.setProperty("margin-" + "left", 30 + "px", "important");
    </script>"""
    outcome = fix(plans.write(BLUE, html=script).project.item())
    assert "background: #2563eb;" in added_lines(outcome) and outcome.left
    assert not HACKS.search("\n".join(added_lines(outcome)))
    assert not any(line.startswith("height") for line in added_lines(outcome))


def test_a_custom_property_changes_only_when_all_its_uses_want_it(plans):
    tokens = ":root { --both: var(--base); --base: #cc3333 }\n"
    plans.write(("#111111", "var(--both)"), css=tokens + "h1 { color: var(--both) }\n")
    before = plans.sheet.read_text()
    fix(plans.project.item())
    assert plans.sheet.read_text() == before.replace("--base: #cc3333", "--base: #111111")

    tokens = tokens.replace("#cc3333", "#2563eb")
    plans.write(("#2563eb", "var(--both)"), ("#fef3c7", "var(--both)"), css=tokens)
    fix(plans.project.item())
    assert plans.sheet.read_text() == with_mistakes(("#2563eb", "var(--both)")) + tokens


def test_a_custom_property_that_other_pages_use_stays(plans):
    token = ":root { --elsewhere: #cc3333 }\n"
    plans.write(("#2563eb", "var(--elsewhere)"), css=token)
    plans.project.write("site/other-page.css", "a { color: var(--elsewhere) }")
    fix(plans.project.item())
    assert plans.sheet.read_text() == RIGHT + token


@pytest.mark.parametrize(("name", "redefined"), [("p-2", False), ("p-4", True)])
def test_a_utility_is_redefined_only_to_do_what_its_name_says(plans, name, redefined):
    plans.write(("  padding: 16px;\n", ""), css=f".{name} {{ padding: 8px }}\n")
    page, before = plans.project.root / "site/index.html", plans.sheet.read_text()
    page.write_text(page.read_text().replace('"note"', f'"note {name}"'))
    outcome = fix(plans.project.item())
    if redefined:
        assert plans.sheet.read_text() == before.replace("{ padding: 8px }", "{ padding: 16px }")
    else:
        assert plans.sheet.read_text() == before
        assert "Replace the class p-2 with p-4" in outcome.left[0].reason
