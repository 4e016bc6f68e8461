"""`report.html`: one file that works offline."""

from markupsafe import Markup

from uiv_tasks.formats.report import PastIteration, Report
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.report import design_changes, wording
from uiv_tasks.report.html import lead, pictures
from uiv_tasks.report.html.markup import Content, asset, badge, bullets, document, facts, figures, panel, tag, tone
from uiv_tasks.report.html.rows import command, rows

MOST_ITERATIONS = 12


def render(report: Report, evidence: Evidence | None) -> str:
    sides = pictures.load(report, evidence) if evidence else []
    findings = [
        rows(report, sides),
        panel("Design changes", bullets(design_changes.in_full(report))),
        _rulings(report),
        panel("Not checked", bullets(report.unchecked)),
        panel("Notes", bullets(report.notes)),
        _evidence(report),
    ]
    body = tag(
        "main",
        tag("div.lead", _outcome(report)),
        pictures.viewer(sides) if sides else None,
        tag("div.findings", findings),
    )
    head = [asset("report.css"), asset("viewer.css"), pictures.embedded(sides)]
    return document(f"{report.verdict} · {report.item} · uiv", head, _masthead(report), body, asset("report.js"))


def _masthead(report: Report) -> Markup:
    headline = wording.headline(report)
    named = f"{report.component} · " if report.component != report.item else ""
    title = tag("div.title", tag("h1", badge(report.verdict), " ", report.item), tag("p", named, headline))
    counts = report.coverage
    measured = {
        "Score": report.score,
        "Found": f"{counts.design_matched}/{counts.design}" if counts else None,
        "Confidence": None if report.blocker else report.confidence,
    }
    return tag("header.masthead", title, figures(measured), _iterations(report))


def _iterations(report: Report) -> Markup:
    now = PastIteration(iteration=report.iteration, verdict=report.verdict, failing=len(report.failing), score=None)
    known = {past.iteration: past for past in [*report.history, now]}
    links = [
        tag(
            f"a.{tone(past.verdict)}",
            number,
            href=None if past is now else f"../iteration-{number}/report.html",
            aria_current="page" if past is now else None,
            title=_about(past),
            aria_label=_about(past),
        )
        for number, past in sorted(known.items())[-MOST_ITERATIONS:]
    ]
    return tag("nav.iterations", tag("span", "Iterations"), tag("div", links), aria_label="Iterations")


def _about(past: PastIteration) -> str:
    failing = f", {wording.count(past.failing, 'difference')}" if past.failing else ""
    score = f", score {past.score}" if past.score is not None else ""
    return f"Iteration {past.iteration}: {past.verdict}{failing}{score}"


def _outcome(report: Report) -> list[Markup | None]:
    """What comes before the rows: why nothing was judged, or that all is well, and what has changed."""
    if blocker := report.blocker:
        said = [tag("p.said", blocker.message), tag("h3", "What to do"), tag("p.said", blocker.next)]
        codes = facts({"Blocker": tag("code", blocker.type), "Step": tag("code", blocker.step)})
        again = [tag("h3", "Then run"), command(wording.uiv_command("verify", report.item))]
        return [tag("section.panel.outcome.open", tag("h2", "The page was not compared"), said, again, codes)]
    return [_passed(report) if report.verdict == "PASS" else None, lead.fix_first(report), lead.since(report)]


def _passed(report: Report) -> Markup:
    but = ", apart from what was ruled on" if any(exclusion.matched for exclusion in report.excluded) else ""
    said = f"Everything visible in the design was found within tolerance, and nothing else shows{but}."
    gaps = tag("p", "Some things could not be checked; they are listed below.") if report.unchecked else None
    return tag("section.panel.outcome.good", tag("h2", "Nothing to fix"), tag("p", said), gaps)


def _rulings(report: Report) -> Markup | None:
    quoted = [
        (
            tag("blockquote", exclusion.ruling.ruling),
            tag("p.covers", f"Covers {exclusion.covers}")
            if exclusion.matched
            else tag("p.covers.stale", f"No longer holds; {wording.lapse(exclusion)}")
            if exclusion.lapsed
            else tag("p.covers.stale", f"No longer matches anything; it was for {exclusion.covers}"),
        )
        for exclusion in report.excluded
    ]
    return panel("Rulings", quoted)


def _evidence(report: Report) -> Markup | None:
    artifacts = [
        tag(f"li.{a.status}", a.name, None if a.status == "present" else tag("small", f" {a.status}"), title=a.detail)
        for a in report.artifacts
    ]
    listed: dict[str, Content] = {
        "Design": _address(report.figma_url),
        "Page": _address(report.opened_url or report.page_url),
        "Folder": tag("code", report.directory),
        "Files": artifacts and tag("ul.files", artifacts),
        "Coverage": wording.coverage(report.coverage) if report.coverage else None,
    }
    return panel("Evidence", facts(listed))


def _address(url: str) -> str:
    """Only a web address becomes a link: any other scheme could run a script."""
    if url.startswith(("http://", "https://")):
        return tag("a", url, href=url, rel="noreferrer")
    return url and tag("code", url)
