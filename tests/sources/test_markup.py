"""From an element to its tag, and from the tag to the strings that give it classes."""

import pytest

from tests.sources.pages import write
from tests.sources.slots import THEME, edited, writer_for
from uiv_tasks.sources.editing.errors import Unfixable

TWO = """export function Page() {
  return <main>
    <p className="a">Tom & Jerry – “R&D”</p>
    <p className="a">Other</p>
    <p className="b">{words}</p>
  </main>;
}
"""


@pytest.mark.parametrize(
    ("lead", "element", "line"),
    [
        (("src/Page.jsx", 4), {"classes": "a"}, 4),
        (("src/Page.jsx", 3), {"classes": "b"}, 5),
        (("/served/as/Page.jsx", 0), {"classes": "a", "words": "OTHER"}, 4),
        ((), {"classes": "a", "words": "Tom & Jerry – “R&D”"}, 3),
        ((), {"classes": "b"}, 5),
        ((), {"classes": "a"}, None),
        ((), {"classes": "c"}, None),
        (("node_modules/x/Page.jsx.map", 4), {"classes": "a"}, None),
    ],
)
def test_a_tag_is_found_by_its_lead_its_classes_or_its_words_and_never_guessed(tmp_path, lead, element, line):
    write(tmp_path, {"src/Page.jsx": TWO, "dist/Page.jsx": TWO})
    markup = writer_for(tmp_path, *lead, **element).markup
    assert (markup.tag(1) and markup.tag(1).source) == (line and f"src/Page.jsx:{line}")
    assert markup.component(1) == ("Page" if line else "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("A.jsx", '<p className={on ? "m-1 p-2" : "m-1 p-8"} />'),
        ("A.jsx", "<p className={`bg-${tone}-100 p-2 ${more}`} />"),
        ("A.jsx", '<p className={clsx("m-1", { "p-2": small, "p-8": !small })} />'),
        ("A.tsx", '<p className={SIZES[size as Size]} />; const SIZES = { s: "p-2", l: "p-8" } as const;'),
        ("A.jsx", '<p className={pad()} />; function pad() { if (a) return "p-8"; return "p-2"; }'),
        ("A.jsx", 'items.map((item) => <p className={item.pad} />); const items = [{ pad: "p-2" }, { pad: "p-8" }];'),
        ("A.vue", """<template><p class="m-1" :class="[on ? 'p-2' : 'p-8']">{{ a < b }}</p></template>"""),
        ("A.svelte", """<p class={["m-1", on && "p-2"]}>x</p>"""),
        ("A.html", """<p class="m-1 {% if a %} p-2 {% endif %}">x</p>"""),
    ],
)
def test_a_class_is_changed_where_it_is_written(tmp_path, name, text):
    write(tmp_path, {"app.css": THEME, name: text})
    writer = writer_for(tmp_path, name, 1, classes="m-1 p-2")
    slot = next(n for n, one in enumerate(writer.slots.of(1)) if one.sets("padding-top"))
    wanted = {f"padding-{side}": "16px" for side in ("top", "right", "bottom", "left")}
    assert edited(writer, wanted, slot) == text.replace("p-2", "p-4")


def test_classes_are_followed_through_an_alias_an_index_file_and_to_the_caller(tmp_path):
    files = {
        "src/ui/button.tsx": 'import { base } from "@/styles";\n<p className={cn(base, props.className)} />',
        "src/styles/index.ts": 'export * from "./base";',
        "src/styles/base.ts": 'export const base: string = "p-2";',
        "src/App.tsx": "<Button\n  size={2}\n/>",
    }
    write(tmp_path, files | {"app.css": THEME})
    writer = writer_for(tmp_path, "src/ui/button.tsx", 2, classes="p-2", callers=[("src/App.tsx", 1)])
    assert [slot.file.path for slot in writer.slots.of(1)] == ["src/styles/base.ts", "src/App.tsx"]
    assert edited(writer, {"margin-top": "4px"}) == '<Button\n  size={2} className="mt-1"\n/>'


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("A.jsx", '<p className="p-2" />;\nconst broken = (;', "A.jsx does not parse"),
        ("A.jsx", '<p className="p-2" /> // @generated', "A.jsx is generated"),
        ("routes.gen.tsx", '<p className="p-2" />', "routes.gen.tsx is generated"),
        ("dist/A.jsx", '<p className="p-2" />', "dist/A.jsx is generated or built"),
    ],
)
def test_a_file_that_must_not_be_edited_is_named(tmp_path, name, text, why):
    write(tmp_path, {"app.css": THEME, name: text})
    with pytest.raises(Unfixable, match=why):
        edited(writer_for(tmp_path, name, 1, classes="p-2"), {"margin-top": "4px"})


def test_code_that_is_nested_deeply_or_refers_to_itself_is_read_in_bounded_steps(tmp_path):
    deep = "[" * 3000 + '"p-2"' + "]" * 3000
    write(
        tmp_path,
        {"app.css": THEME, "A.jsx": f'<p className={{cn(a, {deep}, "m-1")}} />; const a = [b, b, b], b = [a, a, a];'},
    )
    assert '"m-1 mt-2"' in edited(writer_for(tmp_path, "A.jsx", 1, classes="m-1"), {"margin-top": "8px"})


@pytest.mark.parametrize(("words", "source"), [("Our prices", "data.ts:2"), ("Twice", None), ("Other", "A.jsx:3")])
def test_words_are_found_where_they_are_written(tmp_path, words, source):
    files = {"A.jsx": "<p>{title}</p>;\n<p>\n  Other\n</p>", "data.ts": 'const a = ["Twice",\n"Our prices", "Twice"];'}
    write(tmp_path, files)
    markup = writer_for(tmp_path, "A.jsx", 1 + (words == "Other"), words=words).markup
    assert markup.source_of_words(1, words) == source
