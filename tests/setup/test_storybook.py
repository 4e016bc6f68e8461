"""`init --storybook`, and the capture of stories, against one real Storybook."""

import json
from types import SimpleNamespace

import pytest
import yaml

from tests.apps import storybook_app
from tests.figma.replay import Replay, closed_url
from tests.project import Project
from uiv_tasks import capture
from uiv_tasks.capture.page import story
from uiv_tasks.formats.design import DesignSource
from uiv_tasks.model.errors import Blocked
from uiv_tasks.setup.recipe_text import item_of

SMALL = {f"button.{kind}-small-{state}" for kind in ("primary", "secondary") for state in ("default", "hover")}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    """The project after `init`, with a wrong padding in its small buttons."""
    root = storybook_app.copy(tmp_path_factory.mktemp("storybook") / "kit")
    sheet = root / "src/button.css"
    sheet.write_text(sheet.read_text().replace("padding: 6px 12px", "padding: 6px 16px"))
    with Replay() as figma, storybook_app.serving(root) as url:
        storybook_app.add_designs(figma)
        project = Project(root, figma.env)
        init = project.uiv("init", "--storybook", f"{url}/?path=/story/kit-button--default", "--json")
        assert init.returncode == 0, init.stderr
        yield SimpleNamespace(project=project, url=url, figma=figma, init=init, calls=figma.calls)
    capture.shut_down()


def shown(kit, path, **keys):
    item = item_of("story", {"url": kit.url + path, "design": "story.png", "timeout": 60, **keys}, kit.project.root)
    return capture.capture(item, DesignSource(via="export", reference="", name="", width=320, height=120, scale=1)).a11y


def test_init_drafts_a_recipe_for_each_linked_component_with_one_call(kit):
    button, notice, unloadable = json.loads(kit.init.stdout)["components"]
    assert (button["recipe"], len(button["items"]), button["unpaired"]) == ("recipes/button.yml", 12, [])
    assert button["paired"] == ["Type with `kind`", "Size with `size`", "State with a hover step"]
    assert notice["items"] == ["notice-1.saved", "notice-1.sent-wide", "notice-1.sent-narrow-x"]
    assert notice["passed_over"] == ["Sent: a design of type image is not a Figma link"]
    assert "does not load" in unloadable["passed_over"][0]
    assert kit.calls == ["nodes"]
    variants = yaml.safe_load((kit.project.root / notice["recipe"]).read_text())["variants"]
    assert [keys["viewport_width"] for keys in variants.values()] == [352, 512, 352]


def test_a_wrong_padding_fails_just_its_size_and_is_told_once_and_fixed(kit):
    project = kit.project
    verify = project.uiv("verify", "button")
    reports = {name: project.report(name) for name in json.loads(kit.init.stdout)["components"][0]["items"]}
    verdicts = {name: report["verdict"] for name, report in reports.items()}
    assert (verify.returncode, verdicts) == (1, {name: "FAIL" if name in SMALL else "PASS" for name in reports})
    for name in SMALL:
        (row,) = reports[name]["differences"]
        assert (row["property"], row["expected"], row["actual"]) == ("padding-inline", "12px", "16px")
        assert "src/button.css:9" in json.dumps(row)
    assert [run.stdout.count("padding-inline: expected") for run in (verify, project.uiv("summary"))] == [1, 1]
    assert kit.figma.calls == ["nodes", "images"]

    # `fix` would open every other variant again, to see that it does them no harm.
    drafted = (project.root / "recipes/button.yml").read_bytes()
    recipe = yaml.safe_load(drafted)
    recipe["variants"] = {"primary-small-hover": recipe["variants"]["primary-small-hover"]}
    project.write("recipes/button.yml", yaml.safe_dump(recipe))
    fix = project.uiv("fix", "button.primary-small-hover")
    assert fix.returncode == 0, fix.stdout
    assert (project.root / "src/button.css").read_text() == (storybook_app.SOURCE / "src/button.css").read_text()

    stored = [path for folder in ("recipes", "specifications", ".uiv") for path in (project.root / folder).rglob("*")]
    written = drafted + b"".join(path.read_bytes() for path in stored if path.is_file())
    printed = "".join(run.stdout + run.stderr for run in (kit.init, verify, fix))
    for private in (storybook_app.STORY_TOKEN, "share-code"):
        assert private.encode() not in written + printed.encode()


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/iframe.html?id=plays--slow", "Clicks: 2"),
        ("/?path=/story/plays--quick&args=label:Clicks+4", "Clicks: 5"),
        ("/iframe.html?id=plays--reported", "Clicks: 0"),
    ],
)
def test_a_story_is_captured_as_its_play_function_left_it(kit, path, words):
    assert words in shown(kit, path)


@pytest.mark.parametrize(
    ("path", "type", "words"),
    [
        ("/iframe.html?id=plays--failing", "play_failed", "Unable to find an element with the text: Checkout"),
        ("/iframe.html?id=plays--throwing", "story_error", "The kettle is missing"),
        ("/iframe.html?id=plays--gone", "story_missing", "plays--gone"),
        ("/iframe.html", "story_missing", "No Preview"),
        ("/?path=/docs/kit-button--docs", "story_missing", "not one story"),
        ("/iframe.html?id=kit-button--default&args=size:xl;kind:primary", "story_args_dropped", "apply size:xl from"),
    ],
)
def test_what_is_shown_in_place_of_the_story_is_not_judged(kit, path, type, words):
    with pytest.raises(Blocked, match=words) as refusal:
        shown(kit, path)
    assert refusal.value.blocker.type == type


def test_a_play_function_that_never_ends_is_cut_off(kit, monkeypatch):
    """The limit is cut short only once the play function has begun, so the page may load as slowly as it likes."""
    ask = story._state

    async def hurried(tab):
        state = await ask(tab)
        if state.playing:
            tab.deadline.seconds = 0.5
        return state

    monkeypatch.setattr(story, "_state", hurried)
    with pytest.raises(Blocked, match=r"play function had not ended after 0\.5 s"):
        shown(kit, "/iframe.html?id=plays--endless")


@pytest.mark.parametrize("served", [True, False])
def test_an_address_with_no_storybook_writes_nothing(project, serve, served):
    before = project.files()
    run = project.uiv("init", "--storybook", serve(project.root / "site") if served else closed_url())
    expected = (3, "There is no Storybook at") if served else (2, "Start Storybook")
    assert (run.returncode, expected[1] in run.stderr, project.files()) == (expected[0], True, before)
