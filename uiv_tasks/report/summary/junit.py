"""`junit.xml`: one test case for each item, green exactly where the gate lets the item through."""

from xml.etree import ElementTree

from uiv_tasks.formats.report import Report
from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report import debt, markdown, proofs
from uiv_tasks.report.markdown_text import bullets, code, text
from uiv_tasks.report.summary import variants
from uiv_tasks.report.summary.wording import standing
from uiv_tasks.report.wording import escape_controls, one_line


def render(summary: Summary) -> str:
    root = ElementTree.Element("testsuites")
    for recipe, items in list(variants.grouped(summary)) or [(None, [])]:
        cases = [_case(item) for item in items]
        suite = ElementTree.SubElement(root, "testsuite", _totals(recipe.name if recipe else "uiv", cases), skipped="0")
        suite.extend(cases)
        if recipe and recipe.shared:
            shared = [one_line(f"Shared: {variants.told(recipe.name, mistake)}") for mistake in recipe.shared]
            ElementTree.SubElement(suite, "system-out").text = "\n".join(shared)
    root.attrib = _totals("uiv", list(root.iter("testcase")))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _totals(name: str, cases: list[ElementTree.Element]) -> dict[str, str]:
    counts = {f"{kind}s": str(sum(case.find(kind) is not None for case in cases)) for kind in ("failure", "error")}
    return {"name": one_line(name), "tests": str(len(cases)), **counts}


def _case(item: ItemSummary) -> ElementTree.Element:
    case = ElementTree.Element("testcase", classname="uiv", name=one_line(item.name))
    message = one_line(f"{item.state}: {standing(item)}")
    if item.closed:
        decisions = [f"{d.date}, {d.kind}: {d.words}" for deviation in item.deviations for d in deviation.decisions]
        ElementTree.SubElement(case, "system-out").text = escape_controls("\n".join([message, *decisions]))
        return case
    # What was not checked is an error, never a skip: CI servers count a skip as green.
    kind = "failure" if item.state == "FAILED" else "error"
    problem = ElementTree.SubElement(case, kind, type=item.state, message=message)
    problem.text = _details(item.report) if item.report and item.state != "STALE" else message
    return case


def _details(report: Report) -> str:
    if not report.debt:
        return markdown.render(report)
    rows = debt.leading(report)
    fixes = bullets(text(proofs.labelled_fix(row)) for _, row in rows)
    return "\n\n".join([markdown.differences(rows), fixes, text(debt.broken(report.debt)), code(report.directory)])
