import json

import pytest
import yaml
from jsonschema import Draft7Validator
from msgspec import structs

from tests.conftest import CHECKOUT
from uiv_tasks.formats.rules import Tolerances
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.checks import RANGES
from uiv_tasks.recipe.load import build_item
from uiv_tasks.recipe.schema import Recipe, Route, SavedDesign
from uiv_tasks.recipe.shorthand import ACTIONS
from uiv_tasks.recipe.yaml_tree import parse_tree
from uiv_tasks.setup.json_schema import schema_text
from uiv_tasks.setup.meanings import MEANINGS

VALIDATOR = Draft7Validator(json.loads(schema_text()))
BASE = {"url": "page.html", "design": "a.png", "selector": "main"}
GOOD = """
design: {nodes: a.json, image: a.png, node: 12:34, scale: 2}
{task: 007, locale: no, label: }
{timeout: "${WAIT}", budget: "3", direction: "${SIDE:-rtl}"}
sources: src/**
steps: {click: text=Pay}
steps: [{press: Enter}, {fill: "#q", value: 7}, {press: "#q", value: Enter}]
routes: [{url: "**/api", json: {a: [1, null]}}]
{local_storage: {seen: true}, components: {Button: button}}
auth: {url: /login, origins: a.test, basic: {username: a, password: 1234}, steps: [{click: a}]}
auth: [{fill: '#user', value: a}, {press: Enter}]
rulings: [{node: 12-35, ruling: Why}]
rulings: [{selector: .list, only: content, ruling: Why}]
hide: [{selector: .chat, ruling: Why}]
ignore_https_errors: true
steps: [{scroll: 600}, {scroll: bottom}, {scroll: {to: "#a"}}, {scroll: {selector: .list, by: 30px, sideways: -5}}]
fixer: claude
fixer: [my-agent, --yes]
fixer: {command: my-agent --yes, timeout: 5}
reviewer: my-agent --look
"""
BAD = """
selecter: main
figma: https://www.figma.com/design/KEY
design: {scale: 2}
url: [a.html]
direction: up
timeout: 30s
budget: 1.5
steps: [{clik: a}]
steps: [{click: a, hover: b}]
steps: [click]
routes: [{url: a, json: 1, body: b}]
auth: {basic: {username: a}}
rulings: [{ruling: Why}]
rulings: [{node: "1:2"}]
rulings: [{selector: .list, only: colour, ruling: Why}]
rulings: [{difference: d-4f2a, only: content, ruling: Why}]
tolerances: {lenght: 2}
hide: [.chat]
hide: [{selector: .chat}]
ignore_https_errors: sometimes
steps: [{scroll: {}}]
steps: [{click: a, by: 3}]
fixer: clod
fixer: {command: []}
"""


def verdicts(keys, root):
    """The loader's and the schema's."""
    recipe = BASE | keys
    try:
        loads = bool(build_item("a", root, parse_tree(yaml.safe_dump(recipe), "a.yml"), {"WAIT": "5"}))
    except UsageError:
        loads = False
    return loads, VALIDATOR.is_valid(recipe)


def test_the_committed_schema_is_current_and_explains_every_key():
    Draft7Validator.check_schema(VALIDATOR.schema)
    assert (CHECKOUT / "docs/recipe.schema.json").read_text() == schema_text(), "uiv schema > docs/recipe.schema.json"
    assert set(MEANINGS) == {"variants", *(info.encode_name for info in structs.fields(Recipe))}
    assert all(VALIDATOR.is_valid(yaml.safe_load(path.read_text())) for path in CHECKOUT.glob("recipes/*.yml"))


@pytest.mark.parametrize(("lines", "valid"), [(GOOD, True), (BAD, False)], ids=["good", "bad"])
def test_it_accepts_and_refuses_what_the_loader_does(tmp_path, lines, valid):
    for line in lines.strip().splitlines():
        assert verdicts(yaml.safe_load(line), tmp_path) == (valid, valid), line


@pytest.mark.parametrize("action", ACTIONS)
def test_they_agree_on_each_form_of_a_step(tmp_path, action):
    for names in (["selector"], ["value"], ["selector", "value"], ["selector", "attr"], ["selector", "attr", "value"]):
        details = dict.fromkeys(names, "a")
        beside = {name: "a" for name in names if name != "selector"}
        for step in ({action: details}, {"action": action, **details}, {action: "a", **beside}):
            assert len(set(verdicts({"steps": [step]}, tmp_path))) == 1, step


@pytest.mark.parametrize(("kind", "key"), RANGES)
def test_they_agree_on_each_range(tmp_path, kind, key):
    least, most = RANGES[kind, key]
    for number, valid in ((least - 1, False), (least, True), (most, True), (most + 1, False)):
        keys = {
            Recipe: {key: number},
            SavedDesign: {"design": {"image": "a.png", key: number}},
            Tolerances: {"tolerances": {key: number}},
            Route: {"routes": [{"url": "a", key: number}]},
        }
        assert verdicts(keys[kind], tmp_path) == (valid, valid), number
