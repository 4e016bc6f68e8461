"""Each editor's result parses, says what was wanted, and leaves every other byte as it was."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sources.pages import write
from tests.sources.slots import THEME, edits, writer_for
from uiv_tasks.sources.editing.spelling import spell
from uiv_tasks.sources.markup.modules import Module

STYLED = "<Title />;\nconst Title = styled.p"
# Each is a file, with the slot between two bars, and the element's classes.
EDITORS = {
    "classes in JSX": ("A.tsx", '<p className="|mt-1 text-black|">x</p>;\n', "mt-1 text-black"),
    "classes in a template literal": ("A.jsx", "<p className={`|mt-1\n  text-black |${a}`} />;\n", "mt-1 text-black"),
    "classes in Vue": ("A.vue", """<template><p :class="['|mt-1|']">x</p></template>\n""", "mt-1"),
    "classes in Svelte": ("A.svelte", '<p class="|mt-1 |{a}">x</p>\n', "mt-1"),
    "classes in HTML": ("A.html", "<p class='|mt-1|'>x</p>\n", "mt-1"),
    "a style object": ("A.jsx", "<p style={{|\n  marginTop: 4, // why\n  color: 'red',\n|}} />;\n", ""),
    "a style object in Vue": ("A.vue", """<template><p :style="{| marginTop: '4px' |}">x</p></template>\n""", ""),
    "a style attribute": ("A.svelte", '<p style="|margin-top: 4px; top: {a}px|">x</p>\n', ""),
    "a styled template": ("A.jsx", STYLED + "`|\n  ${mixin}\n  margin-top: 4px;\n  &:hover { color: red }\n|`;\n", ""),
    "a styled object": ("A.tsx", STYLED + "(({ theme }) => ({| marginTop: theme.spacing(1) |}));\n", ""),
    "sx": ("A.jsx", "<Box sx={{| mt: 1, color: 'text.primary' |}} />;\n", "MuiBox-root"),
}
NOISE = st.text("aé‘😀 &\t", max_size=8)
FAMILIES = st.text("aB \"'`$\\{}<>&;é\n", min_size=1, max_size=8).filter(str.strip)
WANTED = st.fixed_dictionaries(
    {"margin-top": st.integers(1, 99).map("{}px".format)},
    optional={
        "color": st.from_regex(r"#[0-9a-f]{6}", fullmatch=True),
        "padding-left": st.integers(0, 99).map("{}px".format),
        "font-family": FAMILIES.map(lambda name: spell("serif", "font-family", "", name, 16)),
    },
)
SAVED = {
    "plain": str.encode,
    "CRLF and a mark": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
}


@pytest.mark.parametrize("kind", EDITORS)
@settings(max_examples=25)
@given(noise=NOISE, wanted=WANTED, save=st.sampled_from(list(SAVED.values())))
def test_the_result_parses_and_nothing_outside_the_slot_has_changed(tmp_path_factory, kind, noise, wanted, save):
    root, (name, text, classes) = tmp_path_factory.mktemp("editor"), EDITORS[kind]
    comment = f"/* {noise} */ " if name.endswith("sx") else f"<!-- {noise} --> "
    before, inside, after = (comment + text).split("|")
    if kind.startswith("classes"):
        wanted.pop("font-family", None)  # A name that would need an escape is refused there.
    write(root, {name: save(before + inside + after)} | ({"app.css": THEME} if kind.startswith("classes") else {}))
    writer = writer_for(root, name, 1, classes=classes)
    slot = next(one for one in writer.slots.of(1) if one.sets("margin-top"))
    old, new = next(iter(writer.files(edits(slot, wanted))), (slot.file, slot.file))
    assert Module(new).parses and len(Module(new).tags) == len(Module(old).tags)
    assert new.content.startswith(save(before)) and new.content.endswith(save(after).removeprefix(save("")))
    assert new.text.count("\n") == new.text.count(old.line_end)
    if not kind.startswith("classes"):
        write(root, {name: new.content})
        slots = writer_for(root, name, 1, classes=classes).slots.of(1)
        found = {entry.name: entry.css for one in slots for entry in one.entries if not entry.within}
        assert set(found) - {"top", "color"} == set(wanted) - {"color"}
        assert all(found[one] == wanted[one] for one in wanted.keys() - {"font-family"})
