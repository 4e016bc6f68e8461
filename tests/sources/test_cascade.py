"""The recorded cascade against Chromium's own: its computed values, and the rules that DevTools says match."""

import random
from itertools import count

import pytest
from playwright.sync_api import sync_playwright

from tests.made import chromium
from tests.sources.pages import index, measured, write
from uiv_tasks.sources import properties
from uiv_tasks.sources.cascade import Styles

SELECTORS = (
    *("div", "p", "*", ".a", ".b", ".a.b", "#e3", "[data-k]", "[data-k='x,y']", ".a > p", ".b p", "p + p", ".md\\:c"),
    *(":is(#e5, .b)", ":where(#e5, .a)", "p:not(.a, #e2)", "div:has(> .b)", ":nth-child(2n of .a)", ":first-child"),
    *(".a, #e7", "p, :nonsense", ".missing", "a:hover", "DIV.a", ".a::before", "p:after"),
)
NESTED = ("&", "& p", "> .b", "&.a", ".a &", "p", "&:first-child, & + *")
WRAPPERS = (
    *("@media (min-width: 300px)", "@media (min-width: 900px)", "@media print", "@supports (display: grid)"),
    *("@supports (nonsense: 1)", "@layer one", "@layer two", "@layer one.inner", "@layer", "@starting-style"),
    *("@container (min-width: 150px)", "@container (max-width: 150px)"),
)
NAMES = ("padding", "padding-left", "padding-inline-start", "padding-inline", "PADDING-TOP", "letter-spacing", "--v")
CHECKED = ("padding-left", "padding-right", "padding-top", "letter-spacing", "--v")
IDS = [f"e{n}" for n in range(1, 10)]


def declarations(chance, numbers):
    values = [f"{next(numbers)}px" for _ in range(8)] + ["inherit", "nonsense"]
    made = (
        f"{name}: {chance.choice(values[: 8 if name == '--v' else 10])}{' !important' * (chance.random() < 0.12)};"
        for name in chance.sample(NAMES, 2)
    )
    return "\n".join(made)


def rule(chance, numbers, selectors=SELECTORS, depth=0):
    kind = chance.random() if depth < 3 else 1
    if kind < 0.4:
        return f"{chance.choice(WRAPPERS)} {{\n{rule(chance, numbers, selectors, depth + 1)}\n}}"
    inner = rule(chance, numbers, NESTED, depth + 1) if kind < 0.6 else "/* } ; */"
    return (
        f"{chance.choice(selectors)} {{\n{declarations(chance, numbers)}\n{inner}\n{declarations(chance, numbers)}\n}}"
    )


def project(root, seed):
    """Every declaration has a value of its own, so a computed value tells which one won."""
    chance, numbers = random.Random(seed), (n / 8 for n in count(1))
    main, imported, embedded = ("\n".join(rule(chance, numbers) for _ in range(14)) for _ in range(3))
    box = "style='container-type: inline-size; width: {}px'".format
    body = f"""<section {box(100)}><div id=e1 class=a>
    <p id=e2 class=b>x</p><p id=e3 class="a b" data-k="x,y">x</p></div>
    </section><section {box(200)} dir=rtl><div id=e4 class=b><p id=e5 class="md:c">x</p><p id=e6 class=a>x</p></div>
    </section><div id=e7 style="{declarations(chance, numbers)}"><div id=e8 class=a data-k><p id=e9>x</p></div></div>"""
    files = {
        "index.html": f"<!doctype html><link rel=stylesheet href=main.css><style>{embedded}</style>{body}",
        "main.css": f"@layer two, one;\n@import url(more.css) {chance.choice(['', 'layer(one)', 'layer', 'print'])};\n"
        f"{main}\n.a::before {{ content: '' }}",
        "more.css": imported,
    }
    write(root, files)


def ask_chromium(tab, url):
    """Computed values, and each element's matched declarations as (file, line), for linked sheets."""
    tab.goto(url)
    script = "([id, pseudo, names]) => names.map(n => getComputedStyle(window[id], pseudo).getPropertyValue(n))"
    computed = {id: tab.evaluate(script, [id, None, CHECKED]) for id in IDS}
    computed["e1::before"] = tab.evaluate(script, ["e1", "::before", CHECKED])
    cdp, files = tab.context.new_cdp_session(tab), {}
    cdp.on("CSS.styleSheetAdded", lambda e: files.update({e["header"]["styleSheetId"]: e["header"]["sourceURL"]}))
    cdp.send("DOM.enable")
    cdp.send("CSS.enable")
    document, matched = cdp.send("DOM.getDocument")["root"]["nodeId"], {}
    for id in IDS:
        node = cdp.send("DOM.querySelector", {"nodeId": document, "selector": f"#{id}"})
        rules = [entry["rule"] for entry in cdp.send("CSS.getMatchedStylesForNode", node)["matchedCSSRules"]]
        matched[id] = {
            (files[one["styleSheetId"]].rpartition("/")[2], declared["range"]["startLine"])
            for one in rules
            if files.get(one.get("styleSheetId"), "").endswith(".css") and not one.get("startingStyles")
            for declared in one["style"]["cssProperties"]
            if "range" in declared and declared.get("parsedOk", True)
        }
    return computed, matched


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        yield chromium(playwright).new_page(viewport={"width": 400, "height": 300})


@pytest.mark.parametrize("seed", range(10))
def test_random_sheets_cascade_as_in_chromium(tmp_path, tab, serve, seed):
    project(tmp_path, seed)
    url = f"{serve(tmp_path)}/index.html" if seed % 2 else (tmp_path / "index.html").as_uri()
    page = measured(tmp_path, url)
    styles = Styles(page, page.cascade)
    computed, matched = ask_chromium(tab, url)
    for id, values in computed.items():
        winners = [styles.winner(index(page, id), name) for name in CHECKED]
        unset = ["0px" if name.startswith("padding") else "normal" * (name != "--v") for name in CHECKED]
        ours = [w.declaration.value.replace(".0px", "px") if w else u for w, u in zip(winners, unset, strict=True)]
        assert ours == [value.replace(".0px", "px") for value in values], id
    for id, theirs in matched.items():
        reaching = [(page.cascade.sheets[a.rule.sheet], a.declaration) for a in styles.reaching(index(page, id))]
        assert {(s.path.lstrip("/"), d.line) for s, d in reaching if s.kind == "linked"} == theirs, id


CORNERS = """<!doctype html><style>
body { font: 600 20px/30px serif; color: #010101; --gap: 3px; --alias: calc(var(--gap) * var(--none, 2)) }
input::placeholder { color: #020202 }
@layer low, high;
@layer low { #back { margin-top: 4px } }
@layer high { #back { margin-top: 5px } #back#back { margin-top: revert-layer } }
@scope (#in) to (.out) { p { margin-top: 6px } }
#upright { writing-mode: vertical-rl; block-size: 7px; border-start-end-radius: 8px }
#host { margin-left: 9px }
#host::part(knob) { margin-top: 10px }
</style>
<style media=print>#back { margin-top: 99px }</style><style id=speedy></style>
<p id=text>x</p><button id=button>x</button><input id=hint placeholder=x><p id=back>x</p><p id=upright>x</p>
<div id=in><p id=scoped>x</p><div class=out><p id=beyond>x</p></div></div><p id=scripted>x</p>
<div id=host><template shadowrootmode=open><style>
:host { margin-left: 11px; margin-right: 12px } ::slotted(b) { margin-left: 13px } p { margin: 14px }
</style><p id=shadowed part=knob>x</p><slot></slot></template><b id=slotted>x</b></div>
<iframe srcdoc="<style>p { margin-top: 15px }</style><p id=framed>x</p>"></iframe>
<script>speedy.sheet.insertRule("#scripted { margin-top: 16px }")</script>"""


@pytest.fixture(scope="module")
def corners(tmp_path_factory):
    root = tmp_path_factory.mktemp("corners")
    write(root, {"index.html": CORNERS})
    page = measured(root, "index.html")
    return Styles(page, page.cascade)


@pytest.mark.parametrize(
    ("id", "name", "value"),
    [
        ("text", "line-height", "600 20px/30px serif"),
        ("button", "font-size", None),
        ("hint", "color", "#020202"),
        ("back", "margin-top", "4px"),
        ("scoped", "margin-top", "6px"),
        ("beyond", "margin-top", None),
        ("upright", "width", "7px"),
        ("upright", "border-bottom-right-radius", "8px"),
        ("host", "margin-left", "9px"),
        ("host", "margin-right", "12px"),
        ("slotted", "margin-left", "13px"),
        ("shadowed", "margin-left", "14px"),
        ("shadowed", "margin-top", "10px"),
        ("shadowed", "color", "#010101"),
        ("framed", "margin-top", "15px"),
        ("framed", "color", None),
        ("scripted", "margin-top", "16px"),
    ],
)
def test_the_winner_in_odd_corners(corners, id, name, value):
    element = index(corners.page, id)
    winner = corners.winner(element, name)
    assert (winner and winner.declaration.value) == value
    if value and not properties.is_inherited(name):
        assert corners.style(element)[name] == value


def test_variables_are_filled_in_with_their_fallbacks(corners):
    assert corners.resolved(index(corners.page, "text"), "0 var(--alias)") == "0 calc(3px * 2)"
