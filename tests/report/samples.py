"""Reports and evidence of the shape that a pass leaves."""

from msgspec.structs import replace
from PIL import Image

from uiv_tasks.formats.design import DesignNodes, DesignSource
from uiv_tasks.formats.difference import Clarification, Coverage, Difference, Edit, Exclusion, Layer
from uiv_tasks.formats.page import Measurements
from uiv_tasks.formats.report import NOT_RUN, Artifact, PastIteration, Progress, Proving, Report
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.formats.summary import DatedDecision, Deviation, ItemSummary, Summary
from uiv_tasks.model.errors import Blocker
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.model.geometry import Rect

AWKWARD = "<img src=x onerror=alert(1)></style> | `a` **b** [c](d) &amp; \\|\n### Differences\r\n\x1b[31m\x00 ]]> 100%"
DESIGN_BOX, PAGE_BOX = Rect(200, 100, 120, 60), Rect(200, 140, 120, 60)
GREEN, BLUE = (15, 122, 85), (37, 99, 235)
FOLDER = "specifications/shop/ui-verification/iteration-3"


def difference(**changes):
    usual = Difference(
        id="d-4f2a",
        category="dimensions",
        property="padding-top",
        expected="16px",
        actual="24px",
        severity="major",
        layer=Layer("12:40", "Card"),
        token="space/4",
        selectors=["li.card:nth-child(1)", "li.card:nth-child(2)"],
        knock_on=14,
        fix="Set padding-top to 16px.",
        source="src/card.css:12",
        design_boxes=[DESIGN_BOX],
        page_boxes=[PAGE_BOX],
    )
    return replace(usual, **changes)


def passed(**changes):
    usual = Report(
        item="shop",
        iteration=3,
        verdict="PASS",
        component="Shop front",
        figma_url="https://www.figma.com/design/KEY/Shop_front?node-id=12-34&t=x",
        page_url="http://localhost:5173/shop",
        directory=FOLDER,
        artifacts=[Artifact(name="actual.png", status="present", detail=f"{FOLDER}/actual.png")],
        coverage=Coverage(design=40, design_matched=39, page=41, page_matched=39),
        score=100,
        history=[PastIteration(iteration=2, verdict="FAIL", failing=4, score=70)],
    )
    return replace(usual, **changes)


def failed(**changes):
    missing = {"property": "element", "expected": "an icon", "actual": "missing", "page_boxes": [], "source": None}
    color = {"property": "color", "expected": "#0f7a55", "actual": "#2563eb", "fix": "Set color to #0f7a55."}
    usual = passed(
        verdict="FAIL",
        score=82,
        differences=[
            difference(id="d-0001", category="structure", severity="critical", fix="Add the icon.", **missing),
            difference(),
            difference(id="d-0003", category="visual", **color),
            difference(id="d-0004", category="visual", property="border-radius", severity="minor", fix="Round it."),
        ],
        clarifications=[Clarification(difference="d-0001", question="Is the icon data?")],
        excluded=[
            Exclusion(ruling=Ruling(ruling="Adverts vary."), covers="selector .ad"),
            Exclusion(ruling=Ruling(ruling="No *status* bar <here>."), covers="layer 12:35", matched=False),
        ],
        unchecked=["The blur of layer Glass"],
        notes=["Console error: oops"],
        progress=Progress(since=2, fixed=["gap of .nav"], remaining=["d-0001", "d-4f2a"], new=["d-0003"]),
    )
    return replace(usual, **changes)


def edit(rule=".card", property="padding-top", value="1rem", source="src/card.css:12"):
    values = {"actual": "24px", "expected": "16px", "value": value}
    return Edit(elements=[4], selector="li.card", property=property, rule=rule, source=source, **values)


def proven(words="gap"):
    """A FAIL after the trials, in which row 4 clears rows 2 and 6. `words` is text that the page supplies."""
    both = [edit(words, words, words, words), edit(".list", "row-gap", "8px", "src/list.css:3")]
    goes = {"proof": "proven", "caused_by": "d-4", "fix": "This goes with the fix for d-4."}
    rows = [
        difference(id="d-1", category="structure", property="element", fix="Add the icon.", edits=[edit(".guess")]),
        difference(id="d-2", category="layout", property=words, selectors=[words], **goes),
        difference(id="d-3", property="width", proof="failed", fix="The page has 8px more here than the design."),
        difference(id="d-4", proof="proven", edits=both),
        difference(id="d-5", property="height", proof="partial", edits=[edit(None, "height", "40px", "a.html:7")]),
        difference(id="d-6", category="visual", property="color", **goes),
    ]
    trials = Proving(trials=40, remaining=3, further=[edit(words, "margin-top", "4px", words)], not_tried=[words])
    return passed(verdict="FAIL", score=70, differences=rows, proving=trials)


def not_run(message="Nothing answers at http://localhost:5173/shop."):
    blocker = Blocker("server_unreachable", "capture", message, "Start the dev server.")
    artifacts = [Artifact(name="actual.png", status="missing", detail=message)]
    return passed(verdict=NOT_RUN, blocker=blocker, artifacts=artifacts, coverage=None, score=None, confidence="LOW")


def saying(words):
    """A FAIL with `words` wherever a page, a design or a person supplies the text."""
    fields = dict.fromkeys(["property", "expected", "actual", "token", "fix", "source"], words)
    return failed(
        **dict.fromkeys(["component", "figma_url", "page_url"], words),
        differences=[difference(layer=Layer(words, words), selectors=[words, words], **fields)],
        clarifications=[Clarification(difference="d-4f2a", question=words)],
        excluded=[Exclusion(ruling=Ruling(ruling=words), covers=words, matched=False)],
        unchecked=[words],
        notes=[words],
        progress=Progress(since=2, fixed=[words], remaining=[], new=[]),
    )


def summary(words="The logo is ours."):
    decided = Deviation(description=words, decisions=[DatedDecision(date="2026-03-01", kind="accept", words=words)])
    return Summary(
        items=[
            ItemSummary(name="home", state="PASSED", report=passed(), iterations=3, design_gaps=[words]),
            ItemSummary(name="about", state="ESCALATED", report=failed(), iterations=6, fails=5, deviations=[decided]),
            ItemSummary(name="shop", state="FAILED", report=failed(), iterations=3, fails=2),
            ItemSummary(name="cart", state="NOT RUN", report=not_run(words), iterations=1),
            ItemSummary(name="help", state="STALE", report=passed(), iterations=1),
            ItemSummary(name="terms", state="NOT VERIFIED"),
        ]
    )


def evidence(folder, size=(600, 400), page_height=None):
    """A green box in a 2x export with a shadow's margin round it, and a blue one lower down on the page."""
    margin, page_size = 30, (size[0], page_height or size[1])
    design = Image.new("RGB", [2 * (length + 2 * margin) for length in size], "black")
    for color, box in (("white", Rect(0, 0, *size)), (GREEN, DESIGN_BOX)):
        design.paste(color, [2 * (edge + margin) for edge in box.edges])
    page = Image.new("RGB", page_size, "white")
    page.paste(BLUE, PAGE_BOX.edges)
    design.save(folder / "design.png", compress_level=1)
    page.save(folder / "page.png", compress_level=1)
    source = DesignSource(
        via="export", reference="design.png", name="Shop", width=size[0], height=size[1], scale=2, origin=(margin,) * 2
    )
    measured = Measurements(url="", viewport=size, size=page_size, styles=[], elements=[], texts=[])
    return Evidence(source, DesignNodes(detail="none"), folder / "design.png", measured, folder / "page.png")
