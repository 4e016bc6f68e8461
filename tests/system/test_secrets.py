"""Which values are secrets, and how they are found in text. No browser is needed."""

import base64
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.figma.made import want
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.env import read_env
from uiv_tasks.recipe.filled import NOT_SENT
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Recipe, Step
from uiv_tasks.system.secrets import Secrets


def typing(root, value, design=()):
    recipes = [Recipe(url="http://app.test/", steps=[Step(action="fill", value=text)]) for text in (value, "${V}")]
    return Secrets(Item("home", root, *recipes, {"V": value}, {"V": value}), set(), design)


@pytest.mark.parametrize(
    "value",
    ["en", "pt-BR", "dark", "1042", "running shoes", "Ada Lovelace", "Поиск", "/account/settings", '{"theme": "dark"}'],
)
def test_an_ordinary_value_is_left_in_evidence(tmp_path, value):
    assert typing(tmp_path, value).scrub(f"a {value} b") == f"a {value} b"


@pytest.mark.parametrize(
    "value", ["QX7-4411", "hunter2", "SUMMER", "482913", "aBcDeF", "ada@corp.test", "tangerine-walrus", "${a}b'c 9"]
)
def test_any_other_value_is_a_secret_unless_the_design_shows_it(tmp_path, value):
    text = f"a {value}, {value.upper()}, ?q={quote(value)}"
    assert typing(tmp_path, value).scrub(text) == "a ${V}, ${V}, ?q=${V}"
    assert typing(tmp_path, value, [f"Use {value} here"]).scrub(text) == text


@pytest.mark.parametrize(
    ("value", "shown", "left"),
    [
        ("4111111111111111", "4111 1111 1111 1111", "${V}"),
        ("QX7-4411-ZEBRA", base64.b64encode(b"QX7-4411-ZEBRA").decode(), "${V}="),
        ("k9" * 150, "cut " + "k9" * 50, "cut ${V}"),
        ("https://a.test/k7Qp2xWz?key=m4Rt8yUv", "https://a.test/k7Qp2xWz m4Rt8yUv", "https://a.test/${V} ${V}"),
        ('{"licence": "k7Qp2xWz"}', "licence k7Qp2xWz", "licence ${V}"),
    ],
)  # fmt: skip
def test_a_secret_is_found_when_it_is_grouped_encoded_cut_or_taken_apart(tmp_path, value, shown, left):
    assert typing(tmp_path, value).scrub(shown) == left


def test_a_design_may_show_a_value_in_another_grouping(tmp_path):
    assert typing(tmp_path, "41111111", ["4111 1111"]).scrub("4111 1111") == "4111 1111"


@given(st.text("abXY019-_ /&\"'<$%é{}", min_size=4, max_size=60).map("Zq7{}".format))
def test_a_message_loses_the_secret_and_can_be_treated_twice(tmp_path_factory, value):
    secrets = typing(tmp_path_factory.getbasetemp(), value)
    told = secrets.message(f"Got {value} at /?q={quote(value, safe='')} then")
    assert "Zq7" not in told and told.endswith(" then") and secrets.message(told) == told


def test_a_message_names_an_ordinary_variable_but_keeps_longer_words_and_commands(tmp_path):
    told = typing(tmp_path, "home").message("/home is no homepage. Run `uiv login home`.")
    assert told == "/${V} is no homepage. Run `uiv login home`."


def test_only_a_credential_is_kept_from_other_origins(tmp_path):
    assert "QX7-4411" not in typing(tmp_path, "QX7-4411")
    assert "QX7-4411" in want(tmp_path, env={"E2E_PASSWORD": "QX7-4411"})[0].secrets


def test_the_keys_that_are_not_sent_are_keys():
    assert set(Recipe.__struct_fields__) > NOT_SENT


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_value_in_dotenv_is_taken_as_written(project, quote):
    project.write(".env", f"B=1\r\nA={quote}pa${{B}}ss{quote}\r\n".encode("utf-16"))
    assert read_env(project.root)["A"] == "pa${B}ss"


def test_a_dotenv_value_that_counted_on_another_is_explained_only_where_something_fails(page):
    advice = "In .env, the value of A names another variable."
    page.project.write(".env", "B=site\nA=${B}/index\nUNUSED=${B}\n")
    with pytest.raises(UsageError, match=rf"home.yml:\d+: url: .*{advice}"):
        page.recipe(url="${A}")
    page.recipe(url="${A}.html")
    assert page.verify().notes == []
    page.show(gap="1px")
    assert advice in page.verify().notes[0]
    page.blocker = "page_missing"
    assert advice in page.verify().blocker.next
