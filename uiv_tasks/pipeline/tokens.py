"""Where the project's tokens meet the judge."""

from msgspec.structs import replace

from uiv_tasks.formats.cascade import Cascade
from uiv_tasks.formats.difference import Judgement
from uiv_tasks.formats.rules import Rules
from uiv_tasks.model.errors import Blocked, UsageError
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.recipe.item import Item


def with_tokens(rules: Rules, item: Item, evidence: Evidence) -> Rules:
    """Return the rules with the recipe's tokens, as the files now are. Raises `Blocked`."""
    if not item.recipe.tokens:
        return rules
    from uiv_tasks.recipe.tokens import read_tokens
    from uiv_tasks.sources.cascade import Styles
    from uiv_tasks.sources.files import Project
    from uiv_tasks.sources.tokens.page_tokens import PageTokens

    try:
        files = read_tokens(item.root, item.recipe.tokens)
    except UsageError as error:  # They were sound when the recipe was read, so a fixer or a save has broken one.
        raise Blocked("tokens_invalid", "review", str(error), "Then run again.") from error
    styles = Styles(evidence.page, evidence.page.cascade or Cascade(sheets=[], rules=[], longhands={}))
    project = Project(item.root, item.recipe.sources)
    return replace(rules, tokens=PageTokens(files, styles, project, evidence.nodes.code_syntax))


def name_literal_classes(item: Item, evidence: Evidence, judgement: Judgement) -> None:
    """Give a line to each row about a class such as `bg-[#2563eb]`. Only failing rows get one by themselves."""
    from uiv_tasks.sources import add_sources

    rows = [row for row in judgement.differences if row.is_literal and row.edits]
    as_failing = [replace(row, severity="major") for row in rows]
    add_sources(Judgement(differences=as_failing), evidence.page, item.root, item.recipe.sources, {})
    for row, located in zip(rows, as_failing, strict=True):
        row.source, row.edits = located.source, []
