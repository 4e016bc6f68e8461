import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import CHECKOUT
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.load import build_item
from uiv_tasks.recipe.yaml_tree import parse_tree
from uiv_tasks.setup.answers import PageAnswers, name_for, valid_name
from uiv_tasks.setup.plan_drafts import mentions_in
from uiv_tasks.setup.recipe_text import item_of, recipe_text
from uiv_tasks.setup.scaffold import Scaffold

KEYS = {"url": "page.html", "design": {"image": "a.png"}}
FILE = "https://www.figma.com/design/KEY/Shop"


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("http://localhost:5173", "home"),
        ("http://localhost:5173/orders/17?tab=a/b#top", "orders"),
        ("http://localhost:5173/#/My%20Cart", "my-cart"),
        ("${BASE:-http://localhost:1}/pay", "pay"),
        ("site/index.html", "site"),
    ],
)
def test_an_item_is_named_after_its_page(url, name):
    assert name_for(url) == name


@given(st.text())
def test_any_url_gives_a_valid_name(url):
    assert valid_name(name_for(url))


@given(st.text(min_size=1).filter(lambda text: "${" not in text) | st.sampled_from(["no", "#a", "12:34", "“a”", "~"]))
def test_any_selector_is_read_back_as_given(selector):
    assert item_of("a", KEYS | {"selector": selector}, CHECKOUT).recipe.selector == selector


def test_the_suggested_keys_load_once_their_hashes_are_removed(tmp_path):
    text = re.sub(r"(?m)^# (?=[a-z]+:|-| )", "", recipe_text("a", KEYS))
    recipe = build_item("a", tmp_path, parse_tree(text, "a.yml"), {}).recipe
    assert (recipe.selector, len(recipe.steps), len(recipe.rulings), recipe.sources) == ("#cart", 1, 1, ["src/**"])


def test_a_password_in_the_url_is_not_written(project):
    Scaffold(project.root).add_recipe(PageAnswers(url="http://a:b@localhost:1/", design=(FILE,)), project.root)
    assert project.item().recipe.url == "http://localhost:1/"


@pytest.mark.parametrize(
    "wrong", [{"name": "../up"}, {"name": "_defaults"}, {"sources": ("nope/**",)}, {"node": "1:2"}]
)
def test_wrong_answers_write_nothing(project, wrong):
    before = project.files()
    with pytest.raises(UsageError):
        Scaffold(project.root).add_recipe(PageAnswers(url="site", design=(FILE,), **wrong), project.root)
    assert project.files() == before


def test_links_are_found_as_plans_write_them():
    plan = f"""
## 2. Empty cart
The whole of this page has to follow <{FILE}?node-id=1-1&amp;t=x>.
| Receipt | [Figma]({FILE}-(v2)?node-id=1-2) |
- **Error state:** `{FILE}?node-id=1%3A3`, and again {FILE}?node-id=1-1
A board, https://www.figma.com/board/KEY/Ideas, and https://notfigma.com/design/KEY/Shop?node-id=1-4
## Changelog
- {FILE}?node-id=1-5
"""
    found = [(mention.name, mention.link.node) for mention in mentions_in(plan, "pay")]
    assert found == [("empty-cart", "1:1"), ("receipt", "1:2"), ("error-state", "1:3")]


def test_a_comment_in_code_is_no_heading_and_a_definition_is_a_link():
    plan = f"## Cart\n```sh\n# install\n```\n{FILE}?node-id=1-1\n\n[receipt]: {FILE}?node-id=1-2\n"
    assert [mention.name for mention in mentions_in(plan, "pay")] == ["cart", "receipt"]


@given(st.lists(st.text() | st.sampled_from([f" {FILE}?node-id=1-2 ", "\n# ", "[", "](", "|", "figma.com/"])))
def test_any_plan_gives_valid_names(parts):
    mentions = mentions_in("".join(parts), "page")
    assert [valid_name(mention.name) for mention in mentions] == [mention.name for mention in mentions]
