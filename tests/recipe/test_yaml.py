import codecs
import contextlib
from typing import Any, Literal

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct, field

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.yaml_tree import parse_tree, read_tree
from uiv_tasks.recipe.yaml_typed import Reader


class Part(Struct):
    name: str
    size: int = 1


class Sample(Struct):
    text: str | None = None
    number: float = 0
    switch: bool = False
    side: Literal["ltr", "rtl"] = "ltr"
    selector: str | None = None
    words: list[str] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    free: Any = None


def read(text):
    return Reader().read(parse_tree(text, "f.yml"), Sample)


@pytest.mark.parametrize("text", ["12:34", "no", "007", "1.10", "2026-01-01", "0x1F", "1e3", "true", "${A}"])
def test_text_is_never_taken_for_another_type(text):
    assert read(f"text: {text}").text == text
    assert read(f"{{words: [{text}]}}").words == [text]


CLEAN = "text: café\nparts:\n  - name: a\n    size: 2\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("  ", "\t").encode(),
        CLEAN.replace(": ", ":\t").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace("café", "“café”").encode(),
        f"---\n{CLEAN}...\n".encode(),
        f"```yaml\n{CLEAN}```\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "f.yml").write_bytes(content)
    assert Reader().read(read_tree(tmp_path / "f.yml", "f.yml"), Sample) == Sample(text="café", parts=[Part("a", 2)])


def test_forgiving_forms():
    assert read("words: one").words == ["one"]
    assert read("parts: {name: a}").parts == [Part("a")]
    assert read("words:\ntext: ~\nnumber:") == Sample()
    assert read('number: "1.5"\nswitch: Yes\nside: RTL') == Sample(number=1.5, switch=True, side="rtl")
    assert read("parts: [&a {name: a, size: 3}, {<<: *a, name: b}]").parts == [Part("a", 3), Part("b", 3)]
    assert read("selector: main  # the page\nnumber: 2 #px") == Sample(selector="main", number=2)


def test_free_values_follow_json():
    assert read('free: [1, 1.5, true, null, no, 007, "2", 12:34]').free == [
        1,
        1.5,
        True,
        None,
        "no",
        "007",
        "2",
        "12:34",
    ]


BOMB = "free:\n  - &a0 [x, x]\n" + "".join(f"  - &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text: a\nnubmer: 1", "f.yml:2: nubmer: unknown key. The nearest valid key is `number`"),
        ("parts:\n- name: a\n- name: b\n  sise: 1", "f.yml:4: parts[2].sise: unknown key"),
        ("parts:\n- size: 1", "f.yml:2: parts[1].name: is missing"),
        ("text: a\n\ntext: b", "f.yml:3: text: is given twice, here and on line 1"),
        ("number: 2px", "f.yml:1: number: '2px' is not a number"),
        ("number: 1e999", "is not a number"),
        ("parts: [{name: a, size: 1.5}]", "not a whole number"),
        ("side: up", "'up' is not one of ltr, rtl"),
        ("selector: #cart", "f.yml:1: selector: has no value, since `#` starts a comment"),
        ("selector: main #cart", "f.yml:1: selector: is cut short"),
        ("selector: [data-id]", "must be one value"),
        ("words:\n  - *css", "Put text that starts with `*` in quotes"),
        ("text: a\nwords: [b\n", "is not valid YAML"),
        ("text: a\nwords\nside: ltr", "f.yml:2: is not valid YAML"),
        ("parts:\n  - name: a\n\tsize: 1", "Indent with spaces"),
        ("text: !!python/name:os.getcwd a", "tags are not read"),
        ("text: a\n---\ntext: b", "f.yml:3: a second YAML document"),
        ("- a", "must be a mapping"),
        ("free: &a [*a]", "names no earlier anchor"),
        pytest.param(BOMB, "limit of 100,000 values", id="alias bomb"),
        pytest.param("free: " + "[" * 60 + "]" * 60, "limit of 50 levels", id="deep"),
        pytest.param("free: " + "[" * 400_000, "limit of 50 levels", id="very deep"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(UsageError) as error:
        read(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a: 1\ntext: caf\xe9", "f.yml:2: is not UTF-8"),
        (b"text: a\x00b", "control character"),
        pytest.param(b"#" * 1_000_001, "limit of 1,000,000 bytes", id="large"),
    ],
)
def test_files_that_are_not_text_are_refused(tmp_path, content, message):
    (tmp_path / "f.yml").write_bytes(content)
    with pytest.raises(UsageError, match=message):
        Reader().read(read_tree(tmp_path / "f.yml", "f.yml"), Sample)


@given(st.lists(st.text(st.characters(exclude_categories=["Cs", "Co"]))))
def test_text_that_yaml_wrote_comes_back(words):
    assert read(yaml.safe_dump({"words": words}, default_style='"')).words == words


PIECES = [*":-[]{},&*!|>#?'\"\t\n ", "text", "free", "parts", "name", "<<", "a", ": ", "\n  ", "- ", "${A}", "---"]


@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_any_text_is_read_or_refused(pieces):
    with contextlib.suppress(UsageError):
        assert isinstance(read("".join(pieces)), Sample)
