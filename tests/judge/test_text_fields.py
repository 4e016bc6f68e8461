"""Figma's text fields: each gives a row where the page lacks it and that shows, and none however else it is built."""

import pytest

from tests.made import frame, gradient, solid, text

LONG = "Our summer collection brings light fabrics and easy shapes to every wardrobe, with colours from the coast."
ITEMS = "Free returns\nFast delivery\nGift wrapping"
ONE_LINE = "white-space: nowrap; overflow: hidden; text-overflow: ellipsis"
CLAMP = "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden"
CUTS = {"textTruncation": "ENDING"}


@pytest.fixture
def built(site):
    """`built(words, markup, ...)` is a design with that text layer, drawn as `markup`, and a page with the same."""

    def build(words, markup, w=300, **keys):
        layer = text(words, 20, 20, w, drawn_as=f'<div style="white-space: normal">{markup}</div>', **keys)
        design = frame("Page", 0, 0, 400, 240, layer, text("The end", 20, 200), fill="#ffffff")
        css = "main {margin: 20px; width: 300px} footer {position: absolute; left: 20px; top: 200px}"
        return site(design, css, f"<main>{markup}</main><footer>The end</footer>")

    return build


def styled(words, css):
    return f'<div class="it" style="{css}">{words}</div>'


def undo(*declarations):
    return ".it {" + "".join(f"{declaration} !important;" for declaration in declarations) + "}"


def mended(page, css):
    """Return the rows that are left once the edits of the rows for `css` are made."""
    edits = [edit for row in page.judge(css).failing for edit in row.edits]
    assert edits
    return page.rows(css + "".join(f"html body {e.selector} {{{e.property}: {e.expected} !important}}" for e in edits))


def test_an_ellipsis(built):
    page = built(LONG, styled(LONG, ONE_LINE), style=CUTS | {"maxLines": 1})
    assert page.rows() == []
    assert page.rows(undo("text-overflow: clip")) == [("text-overflow", "ellipsis", "clip")]
    assert page.rows(undo("overflow: visible"))[0] == ("text-overflow", "ellipsis", "not cut")
    assert page.rows(undo("width: 200px")) == [("width", "300px", "200px")]
    assert page.rows(undo("white-space: normal")) == [("-webkit-line-clamp", "1", "none")]
    assert mended(page, undo("overflow: visible")) == []


def test_an_ellipsis_on_text_that_fits_is_no_row(built):
    assert built("Short", styled("Short", ""), style=CUTS).rows() == []
    page = built("Short words", styled("Short words", ""))
    assert page.rows(undo(*ONE_LINE.split("; "))) == []
    narrow = undo(*ONE_LINE.split("; "), "max-width: 88px")
    assert page.rows(narrow) == [("text-overflow", "the whole text", "ellipsis")]
    assert mended(page, narrow) == []
    cut = undo("white-space: nowrap", "overflow: hidden", "width: 70px")
    assert page.rows(cut) == [("overflow-x", "the whole text", "hidden")]


def test_max_lines(built):
    page = built(LONG, styled(LONG, CLAMP), lines=2, style=CUTS | {"maxLines": 2})
    assert page.rows() == []
    assert page.rows(undo("-webkit-line-clamp: 1")) == [("-webkit-line-clamp", "2", "1")]
    assert page.rows(undo("-webkit-line-clamp: none")) == [("-webkit-line-clamp", "2", "none")]
    assert mended(page, undo("-webkit-line-clamp: none", "display: block")) == []


def test_justification_counts_only_in_lines_that_wrap(built):
    justified = {"textAlignHorizontal": "JUSTIFIED"}
    page = built(LONG, styled(LONG, "text-align: justify"), lines=3, style=justified)
    assert page.rows() == []
    assert page.rows(undo("text-align: left")) == [("text-align", "justify", "left")]
    assert built("One line", styled("One line", ""), style=justified).rows() == []


def test_a_list(built):
    items = "".join(f"<li>{item}</li>" for item in ITEMS.split("\n"))
    markup = f'<ul style="margin: 0; padding-left: 24px; display: grid; row-gap: 8px">{items}</ul>'
    page = built(ITEMS, markup, lines=3 + 16 / 24, style={"listSpacing": 8}, lineTypes=["UNORDERED"] * 3)
    assert page.rows() == []
    dots = "li {list-style: none} li::before {content: ''; position: absolute; margin: 10px -17px; padding: 2.5px; "
    assert page.rows(dots + "border-radius: 50%; background: #111}") == []
    assert page.rows("li {list-style: decimal}") == [("list-style-type", "disc", "decimal")]
    assert page.rows("li {list-style: none}") == [("list-style-type", "disc", "none")]
    assert page.rows("ul {row-gap: 20px !important}") == [("row-gap", "8px", "20px")]


def test_a_nested_list(built):
    inner = '<ol class="it" style="margin: 0; padding-left: 24px"><li>Fast delivery</li></ol>'
    markup = f'<ol style="margin: 0; padding-left: 24px"><li>Free returns{inner}</li><li>Gift wrapping</li></ol>'
    page = built(ITEMS, markup, lines=3, lineTypes=["ORDERED"] * 3, lineIndentations=[1, 2, 1])
    assert page.rows() == []
    assert ("padding-left", "24px", "60px") in page.rows(undo("padding-left: 60px"))


def test_paragraph_spacing_and_indent(built):
    markup = styled(LONG, "text-indent: 32px; margin-bottom: 24px") + styled("That is all.", "text-indent: 32px")
    page = built(f"{LONG}\nThat is all.", markup, lines=5, style={"paragraphSpacing": 24, "paragraphIndent": 32})
    assert page.rows() == []
    assert page.rows(undo("margin-bottom: 48px")) == [("margin-bottom", "24px", "48px")]
    assert page.rows(undo("text-indent: 24px")) == [("text-indent", "32px", "24px")]
    assert built("Short", styled("Short", "text-indent: 32px"), style={"paragraphIndent": 32}).rows() == []


def test_small_capitals_count_only_for_small_letters(built):
    page = built("Shipping", styled("Shipping", "font-variant: small-caps"), style={"textCase": "SMALL_CAPS"})
    assert page.rows() == []
    assert page.rows(undo("font-variant: normal")) == [("font-variant-caps", "small-caps", "normal")]
    assert built("FAQ 2", styled("FAQ 2", ""), style={"textCase": "SMALL_CAPS"}).rows() == []


def test_opentype_flags_count_only_where_a_glyph_changes(built):
    tabular = {"opentypeFlags": {"TNUM": 1}}
    page = built("$1,140.17", styled("$1,140.17", "font-feature-settings: 'tnum'"), style=tabular)
    assert page.rows() == []
    assert page.rows(undo("font-feature-settings: normal", "font-variant-numeric: tabular-nums")) == []
    assert page.rows(undo("font-feature-settings: normal")) == [("font-variant-numeric", "tabular-nums", "normal")]
    assert built("No figures", styled("No figures", ""), style=tabular).rows() == []
    assert built("Room 104", styled("Room 104", ""), style={"opentypeFlags": {"LNUM": 1, "SS19": 1}}).rows() == []


def test_a_superscript_however_it_is_made(built):
    raised = '<sup style="line-height: 0; font-size: 11px">2</sup>'
    runs = {"characterStyleOverrides": [0] * 4 + [1], "styleOverrideTable": {"1": {"fontVariantPosition": "SUPER"}}}
    page = built("40 m2", f"40 m{raised}", **runs)
    assert page.rows() == []
    assert page.rows("sup {vertical-align: baseline; position: relative; top: -6px}") == []
    assert ("vertical-align", "super", "sub") in page.rows("sup {vertical-align: sub}")
    assert page.rows("", (raised, "2")) == [("vertical-align", "super", "baseline")]
    assert built("40 m²", f"40 m{raised}").rows() == []


def test_an_outline(built):
    outlined = styled("Sale", "font: 700 40px/48px Inter; color: transparent; -webkit-text-stroke: 2px #cc0000")
    keys = {"fill": None, "strokes": [solid("#cc0000")], "strokeWeight": 2, "strokeAlign": "CENTER"}
    page = built("Sale", outlined, size=40, line=48, weight=700, **keys)
    assert page.rows() == []
    assert page.rows(undo("-webkit-text-stroke-width: 4px")) == [("-webkit-text-stroke-width", "2px", "4px")]
    assert page.rows(undo("-webkit-text-stroke-color: #0000cc")) == [
        ("-webkit-text-stroke-color", "#cc0000", "#0000cc")
    ]


def test_a_blur_from_the_text_or_from_round_it(built):
    page = built("Secret 49", styled("Secret 49", "filter: blur(2px)"), effects=[{"type": "LAYER_BLUR", "radius": 4}])
    assert page.rows() == []
    assert page.rows(undo("filter: none") + "main {filter: blur(2px)}") == []
    assert page.rows(undo("filter: none")) == [("filter", "blur(2px)", "none")]


def test_a_gradient(built):
    css = "font: 700 40px/48px Inter; background: linear-gradient(90deg, #f00, #00f) text; color: transparent"
    fill = gradient("#ff0000", "#0000ff", towards="right")
    page = built("Summer sale", styled("Summer sale", css), size=40, line=48, weight=700, color=fill)
    assert page.rows() == []
    for wrong in ("linear-gradient(180deg, #f00, #00f)", "linear-gradient(90deg, #d00, #00f)"):
        assert [row[0] for row in page.rows(undo(f"background-image: {wrong}"))] == ["background-image"]
    assert mended(page, undo("background: none", "color: #800080")) == []


def test_a_weight_between_two_faces(built):
    page = built("Shipping details", styled("Shipping details", "font-weight: 450"), style={"fontWeight": 450})
    assert page.rows() == []
    assert page.rows(undo("font-weight: 400")) == [("font-weight", "450", "400")]
    semibold = built("Shipping", styled("Shipping", "font-weight: 600"), weight=600, style={"fontWeight": 590})
    assert semibold.rows() == []
    assert semibold.rows(undo("font-weight: 590")) == []
