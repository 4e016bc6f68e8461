"""Three variants, of which two share one wrong colour."""

import json
from xml.etree import ElementTree

import pytest

from tests.project import NO_BROWSER, Project
from tests.report.samples import difference, failed
from uiv_tasks import verify
from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report.summary import github, variants

WRONG = {"url": "site/wrong.html"}


@pytest.fixture(scope="module")
def gated(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("variants"))
    project.recipe("kit/button", sources=["site/**"], variants={"a": WRONG, "b": {}, "c": WRONG})
    run = project.uiv("gate", "-n", "2", env={"GITHUB_ACTIONS": "true"})
    project.env = NO_BROWSER
    return project, run


def test_every_form_tells_the_shared_mistake_once(gated):
    project, run = gated
    assert run.returncode == 1
    assert run.stdout.count("::error") == 1
    forms = [run.stdout.partition("::error")[0]]
    forms += [(project.root / "specifications" / name).read_text() for name in ("comment.md", "index.html")]
    forms += [(project.root / "specifications/ui-verification-summary.md").read_text(), project.uiv("status").stdout]
    (suite,) = ElementTree.parse(project.root / "specifications/junit.xml").getroot()
    assert (suite.get("name"), suite.get("tests"), suite.get("failures")) == ("kit/button", "3", "2")
    for form in [*forms, suite.findtext("system-out")]:
        assert form.lower().count("cc3333") == 1, form
        assert "2 variants: a, c" in form
    (recipe,) = json.loads(project.uiv("status", "--json").stdout)["recipes"]
    assert [list(mistake["rows"]) for mistake in recipe["shared"]] == [["kit/button.a", "kit/button.c"]]


@pytest.mark.parametrize("task", ["verify:kit/button", "verify:kit"])
def test_doit_takes_a_recipe_or_a_folder_as_a_subtask(gated, task):
    run = gated[0].doit(task, "prove=0")
    assert (run.returncode, run.stdout.count("  reused"), run.stdout.lower().count("cc3333")) == (1, 3, 1)


def test_variants_get_one_brief(gated):
    run = gated[0].uiv("verify", "kit/button", "--brief", "--no-prove")
    assert (run.returncode, run.stdout.lower().count("cc3333"), run.stdout.count("Report:")) == (1, 1, 1)
    assert "PASS in 1 variant: b\n" in run.stdout
    data = json.loads(gated[0].uiv("gate", "--brief", "--json").stdout)
    assert (data["item"], data["verdict"]) == ("kit/button", "FAIL")
    assert [cause["variants"] for cause in data["causes"]] == ["2 variants: a, c"]


def test_from_python_the_worst_variant_speaks_for_the_recipe(gated):
    result = verify("kit/button", root=gated[0].root, prove=False)
    assert (bool(result), result.item) == (False, "kit/button.a")
    assert [one.verdict for one in result.variants] == ["FAIL", "PASS", "FAIL"]
    assert "2 variants: a, c" in str(result)


def test_a_ruling_on_the_recipe_goes_to_the_variants_that_share_the_mistake(gated, tmp_path):
    project = Project(tmp_path, NO_BROWSER)
    for name, content in gated[0].files().items():
        project.write(name, content)
    (row,) = project.report("kit/button.c")["differences"]
    ruled = project.uiv("rule", "kit/button", row["id"], "Red is meant.")
    assert (ruled.stdout.count("PASS"), "button.b" in ruled.stdout) == (2, False)
    assert project.uiv("gate").returncode == 0


def test_an_error_that_variants_share_is_printed_once(project):
    project.recipe(selecter="a", variants={"a": {}, "b": {}})
    run = project.uiv("verify", "home")
    assert (run.returncode, run.stderr.count("unknown key")) == (3, 1)


def test_only_the_same_values_at_the_same_source_are_one_mistake():
    row = difference(source="a.css:1")
    rows = {"a": [row, row], "b": [row], "c": [difference(source="a.css:2"), difference(source="a.css:1", actual="0")]}
    assert [list(mistake.rows) for mistake in variants.mistakes(rows)] == [["a", "b"], ["a"], ["c"], ["c"]]


def test_github_gets_ten_errors_with_causes_first_and_a_count_of_the_rest():
    follow = [difference(id=f"f{n}", property="follows", caused_by="c0") for n in range(3)]
    causes = [difference(id=f"c{n}", property="cause") for n in range(12)]
    items = [
        ItemSummary(name="many", state="FAILED", report=failed(differences=[*follow, *causes])),
        ItemSummary(name="last", state="NOT VERIFIED"),
    ]
    *errors, notice = github.annotations(Summary(items=items))
    assert ["cause::" in line for line in errors] == [True] * 9 + [False]
    assert "title=last" in errors[-1]
    assert notice.startswith("::notice title=uiv::6 more errors")
