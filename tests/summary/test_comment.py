"""`comment.md`, from real passes and from summaries that are too large or full of markup."""

import shutil

from markdown_it import MarkdownIt
from msgspec.structs import replace

from uiv_tasks.decisions import decide
from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.pipeline.reuse import why_stale
from uiv_tasks.report.summary import comment
from uiv_tasks.summary.publish import publish

MARKUP = "@octocat #12 <img src=x> [a](https://example.com) `` ` **b**\n\n# c <!-- uiv-comment --> :smile: \\"


def comment_on(page, *, clone=True, **wrong):
    """Return the comment's sections, by their headings."""
    for iteration in page.item.folder.glob("iteration-*") if clone else ():
        shutil.rmtree(iteration)
    page.show(**wrong)
    publish(page.item.root, (), {"home": page.verify()}, None)
    text = (page.item.root / "specifications/comment.md").read_text()
    assert text.startswith(comment.MARKER + "\n") and "The base branch was not run." in text
    return dict(part.strip().split("\n\n")[:2] for part in text.split("\n### ")[1:])


def test_new_and_fixed_say_what_they_are_measured_against(page):
    first = comment_on(page, gap="1px", width="2px")
    assert first["New"] == first["Fixed"] == "Nothing."
    assert "2 differences with no earlier result" in first["Still to fix"]
    assert first["What to run"] == "- `home`:\n  - `uiv verify home`\n  - `uiv fix home`"

    local = comment_on(page, clone=False, gap="1px", medium="3px")
    assert "1 difference against its previous pass (iteration 1)" in local["New"] and "medium:" in local["New"]
    assert "width: expected 16px, was 2px" in local["Fixed"] and "gap:" in local["Still to fix"]

    decide.accept(page.item, why_stale, "Known.", intended=True)
    cloned = comment_on(page, gap="1px", width="9px")
    assert "1 difference against its acceptance of" in cloned["New"] and "width:" in cloned["New"]
    assert "medium: expected 16px, was 3px" in cloned["Fixed"] and "Still to fix" not in cloned

    assert "now passes, 2 fixed against its acceptance" in comment_on(page)["Fixed"]
    assert comment_on(page) == {"New": "Nothing.", "Fixed": "Nothing."}
    assert "1 difference against its recorded PASS" in comment_on(page, gap="1px")["New"]
    assert "now passes, against its recorded FAIL" in comment_on(page)["Fixed"]

    page.blocker = "unreachable"
    assert "`home` is NOT RUN: `It cannot be reached. See to it.`" in comment_on(page)["Not checked"]


def test_it_fits_however_much_there_is_and_text_stays_text(page):
    comment_on(page, gap="1px", width="1px")
    comment_on(page, clone=False, gap="1px", medium="1px")
    item = page.status()
    long = MARKUP + "😀`" * 500
    rows = [replace(row, actual=long, selectors=[MARKUP], source=MARKUP) for row in item.report.failing] * 50
    report = replace(item.report, differences=rows, progress=replace(item.report.progress, fixed=[long] * 50))
    items = [replace(item, name=f"@team {number}", report=report) for number in range(200)]
    items += [ItemSummary(name=MARKUP, state="NOT VERIFIED", remark=long, refused=True)] * 200
    text = comment.render(Summary(items=items))
    assert 30_000 < len(text.encode()) < 65_536
    assert text.count("\n### ") == 5 and "And 40 more." in text and "more items. `uiv status`" in text

    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    assert [block.content for block in blocks if block.type == "html_block"] == [comment.MARKER + "\n"]
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text", "code_inline"}
    assert not set("@#<`") & set("".join(token.content for token in inline if token.type == "text"))
    assert MARKUP.replace("\n", " ") in [token.content for token in inline]


def test_with_a_baseline_it_leads_with_the_regressions_and_only_counts_the_debt(page):
    comment_on(page, gap="1px", width="1px")
    text = comment.render(Summary(items=[replace(page.status(), debt=1, regressions=["d-width"])]))
    assert text.split("\n\n")[1] == "**1 regression**, and 1 known difference. 1 FAILED."
    assert "1 difference against its baseline:\n  - `width:" in text and "gap:" not in text
