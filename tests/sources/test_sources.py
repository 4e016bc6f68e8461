"""`source`: from a rule in the browser to its line in the project."""

import base64
import json
import shutil

import msgspec
import pytest

from tests.sources.pages import measured, sourced, write
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.files import Project
from uiv_tasks.sources.writer import SourceWriter

HTML = """<!doctype html><link rel=stylesheet href="css/app.css?v=2">
<!-- <style>#embedded { margin-top: 1px }</style> -->
<style>
  #embedded { margin-top: 1px }
</style>
<p id=embedded>x</p><div id=card class=card><p id=text class=text>x</p></div>
<p style="color: red; margin-top: 3px">x</p>
<p id=styled style="color: red; margin-top: 3px">x</p>
<p id=imported class=imported>x</p><p id=library class=library>x</p>
"""
CSS = """@import "parts/more.css";
@import "../node_modules/kit/kit.css";
* { margin: 0 }
.card {
  padding: 4px;
  color: blue;
  padding-inline-start: 8px;
}
@media (min-width: 100px) { .card { gap: 1px } }
@media (min-width: 900px) { .card { gap: 1px } }
.text {
  font-size: 9px;
}
"""
SITE = {
    "site/index.html": HTML,
    "site/css/app.css": CSS.replace("\n", "\r\n").encode("utf-8-sig"),
    "site/css/parts/more.css": "\n.imported { margin-top: 5px }",
    "site/node_modules/kit/kit.css": ".library { margin-top: 6px }",
    "other/app.css": CSS,
}


@pytest.fixture(scope="module", params=["file", "server"])
def site(request, tmp_path_factory, serve):
    root = tmp_path_factory.mktemp("my project é")
    write(root, SITE)
    return root, measured(root, "site/index.html" if request.param == "file" else serve(root / "site") + "/")


@pytest.mark.parametrize(
    ("id", "name", "source"),
    [
        ("card", "padding-top", "site/css/app.css:5"),
        ("card", "padding-left", "site/css/app.css:7"),
        ("card", "row-gap", "site/css/app.css:9"),
        ("text", "color", "site/css/app.css:6"),
        ("text", "margin-top", "site/css/app.css:11"),
        ("imported", "margin-top", "site/css/parts/more.css:2"),
        ("embedded", "margin-top", "site/index.html:4"),
        ("styled", "margin-top", "site/index.html:8"),
        ("library", "margin-top", None),
    ],
)
def test_the_line_is_named(site, id, name, source):
    row = sourced(*site, id, name)
    assert row.source == row.edits[0].source == source


def test_it_holds_in_a_clone_and_after_lines_have_moved(site, tmp_path):
    root, page = site
    shutil.copytree(root, tmp_path / "clone")
    write(tmp_path / "clone", {"site/css/app.css": "\n\n" + CSS})
    assert sourced(tmp_path / "clone", page, "card", "padding-top").source == "site/css/app.css:7"
    assert str(root) not in msgspec.json.encode(page.cascade).decode()


def test_a_file_that_is_not_in_the_project_is_not_named(site, tmp_path):
    assert sourced(tmp_path, site[1], "card", "padding-top").source is None


SASS = "$pad: 4px;\n// it's a {\n@mixin roomy {\n  padding: $pad;\n}\n.card { @include roomy; }\n"
MAP = {"version": 3, "sources": ["../src/card.scss"], "sourcesContent": [SASS], "mappings": "AAKA,MAFE"}


@pytest.mark.parametrize("kind", ["inline", "file", "served"])
def test_a_source_map_leads_into_a_mixin(tmp_path, serve, kind):
    inline = "data:application/json;base64," + base64.b64encode(json.dumps(MAP).encode()).decode()
    built = f".card{{padding:4px}}\n/*# sourceMappingURL={inline if kind == 'inline' else 'app.css.map'} */\n"
    page = "<link rel=stylesheet href=app.css><p id=card class=card>x</p>"
    files = {"dist/app.css": built, "dist/app.css.map": json.dumps(MAP), "dist/index.html": page}
    write(tmp_path, files | {"src/card.scss": SASS})
    page = measured(tmp_path, serve(tmp_path / "dist") if kind == "served" else "dist/index.html")
    assert sourced(tmp_path, page, "card", "padding-top").source == "src/card.scss:4"
    assert b"mixin" not in msgspec.json.encode(page)


def test_a_bundle_with_a_missing_map_is_traced_by_its_selectors(tmp_path, serve):
    built = ".card__title>b{color:#fff}._box_1x2y3_1{margin:.5rem}\n/*# sourceMappingURL=gone.map */"
    page = "<link rel=stylesheet href=a.css><p id=box class='card__title _box_1x2y3_1'><b id=b>x</b></p>"
    sass = ".card {\n  &__title {\n    > b { color: white; }\n  }\n}"
    files = {"src/card.scss": sass, "src/Box.module.css": "\n.box { margin: 0.5rem }"}
    write(tmp_path, files | {"dist/a.css": built, "dist/index.html": page})
    page = measured(tmp_path, serve(tmp_path / "dist"))
    assert sourced(tmp_path, page, "b", "color").source == "src/card.scss:3"
    assert sourced(tmp_path, page, "box", "margin-top").source == "src/Box.module.css:2"
    assert not page.notes


UTILITIES = r"""<style>
.p-4 { padding: 1rem } .md\:gap-2 { gap: .5rem } .font-medium { font-weight: 500 } .text-sm { font-size: 14px }
.bg-red-500 { background-color: red } .mt-3 { margin-top: 1rem !important } .card { border-radius: 2px }
</style>
<p id=a
   class="card p-4 md:gap-2 font-medium text-sm bg-red-500 mt-3">x</p>"""


def test_a_utility_class_is_named_with_its_replacement(tmp_path):
    write(tmp_path, {"index.html": UTILITIES})
    page = measured(tmp_path, "index.html")
    for edit, advice in {
        ("padding", "16px", "24px"): "p-4 with p-6",
        ("padding-top", "16px", "22px"): "p-4 with p-4 pt-[22px]",
        ("gap", "8px", "10px"): "md:gap-2 with md:gap-2.5",
        ("font-weight", "500", "600"): "font-medium with font-semibold",
        ("font-size", "14px", "16px"): "text-sm with text-base",
        ("background-color", "#ff0000", "#112233"): "bg-red-500 with bg-[#112233]",
        ("margin-top", "16px", "8px"): "mt-3 with one that sets margin-top to 8px",
    }.items():
        row = sourced(tmp_path, page, "a", *edit)
        assert (row.fix, row.source) == (f"Set it. Replace the class {advice}.", "index.html:6")
    assert sourced(tmp_path, page, "a", "border-radius").fix == "Set it."


def test_secrets_stay_out_of_the_record(tmp_path):
    css = """p { background: url(data:,SIGNED1); --a: url("data:,SIGNED2"); --b: "QUOTED"; --c: hunter2-hunter2 }
    /* COMMENTED */ p[title="hunter2-hunter2"] { margin: 0 }"""
    write(tmp_path, {"a.css": css, "index.html": "<link rel=stylesheet href=a.css?k=QUERY><p title=hunter2-hunter2>x"})
    page = measured(tmp_path, "index.html", env={"TSH_UI_LOGIN_PASSWORD": "hunter2-hunter2"})
    record = msgspec.json.encode(page.cascade).decode()
    assert sum(rule.sheet == 0 for rule in page.cascade.rules) == 2
    assert not [word for word in ("SIGNED", "QUOTED", "COMMENTED", "QUERY", "hunter2") if word in record]


def test_a_failure_to_record_or_to_locate_leaves_the_verdict(project, monkeypatch):
    from uiv_tasks.pipeline.passes import run_pass

    project.recipe(url="site/wrong.html")
    assert run_pass(project.item()).failing[0].source == "site/wrong.html:2"
    with monkeypatch.context() as patch:
        patch.setattr("uiv_tasks.sources.causes.name_sources", lambda *_: 1 / 0)
        reports = [run_pass(project.item(), prove=False)]
    monkeypatch.setattr("uiv_tasks.capture.record.cascade.MAX_STYLE_BYTES", -1)
    for report in [*reports, run_pass(project.item(), prove=False)]:
        assert (report.verdict, report.failing[0].source) == ("FAIL", None)
        assert "source" in report.notes[-1]
    report = run_pass(project.item())
    assert (report.verdict, report.failing[0].proof) == ("FAIL", None)
    assert "style rules could not be read" in report.notes[-1]


def test_tags_that_are_alike_are_told_apart_by_their_places_in_the_document(tmp_path):
    cell = "<div>\n<span></span>\n<span></span>\n</div>\n"
    write(tmp_path, {"index.html": "<!doctype html><title>t</title>\n" + cell * 2 + "<p>x"})
    page = measured(tmp_path, "index.html")
    markup = SourceWriter(Styles(page, page.cascade), Project(tmp_path, ())).markup
    lines = [markup.tag(n).source for n, element in enumerate(page.elements) if element.tag == "span"]
    assert lines == [f"index.html:{line}" for line in (3, 4, 7, 8)]
