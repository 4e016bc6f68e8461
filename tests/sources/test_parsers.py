import tinycss2
from hypothesis import given
from hypothesis import strategies as st

from uiv_tasks.formats.cascade import SourceMap
from uiv_tasks.sources import values
from uiv_tasks.sources.files import File
from uiv_tasks.sources.outline import outline
from uiv_tasks.sources.selectors import flattened, specificity
from uiv_tasks.sources.source_map import original

PIECES = [*"{};:()[]\"'\\/*,&#@!. \n\ra1", "url(", "/*", "*/", "//", "var(--", "<style>", "</style>", ' style="']
NOISE = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
VALUES = st.sampled_from(["1px", "url(a;b}.png)", '"};"', "calc(1px + (2px * 3))", "a /* ; */ b", "rgb(0 0 0 / 5%)"])
SPACE = st.sampled_from(["", " ", "\r\n\t", " /* { */ "])


@given(st.lists(st.tuples(SPACE, VALUES, st.sampled_from(["", " !important"]), SPACE), max_size=5))
def test_the_outline_finds_what_tinycss2_finds(parts):
    body = ";".join(f"{before}p{n}: {value}{flag}{after}" for n, (before, value, flag, after) in enumerate(parts))
    text = f"@media x {{ a[b='{{'] {{{body}}} }}"
    found = outline(text, ".css")
    theirs = [one.name for one in tinycss2.parse_blocks_contents(body) if one.type == "declaration"]
    assert [one.name for one in found] == theirs
    assert [text[slice(*one.value)] for one in found] == [value for _, value, _, _ in parts]
    assert all(one.within == ("@media x", "a[b='{']") for one in found)


@given(NOISE, st.sampled_from([".css", ".scss", ".html"]))
def test_noise_breaks_no_parser(text, suffix):
    assert all(0 <= one.start < one.value[0] <= one.value[1] <= one.end <= len(text) for one in outline(text, suffix))
    assert all(part.strip() for part in values.components(text))
    assert isinstance(values.plain(text), str) and min(specificity(text)) >= 0 and flattened((text,))
    assert original(SourceMap(sources=[], mappings=text), 1, 1) is None


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), st.binary(max_size=20))
def test_any_bytes_come_back_as_they_were(mark, content):
    file = File("a.css", mark + content)
    assert file.with_text(file.text) == file
