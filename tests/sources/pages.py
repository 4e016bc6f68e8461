"""Real captures of small projects, and differences made up about them."""

from tests.capture.pages import Shooter
from uiv_tasks.formats.difference import Difference, Edit, Judgement
from uiv_tasks.sources import add_sources


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


def measured(root, url, **keys):
    page = Shooter(root)(url, **keys).page
    assert page.cascade, page.notes
    return page


def index(page, name):
    """Of the element with this id, or of its pseudo-element: `card::before`."""
    id, colons, pseudo = name.partition("::")
    host = next(n for n, element in enumerate(page.elements) if element.attrs.get("id") == id)
    tags = [(element.parent, element.tag) for element in page.elements]
    return tags.index((host, colons + pseudo)) if pseudo else host


def row(page, ids, name, actual="1px", expected="2px"):
    elements = [index(page, id) for id in ids.split()]
    edit = Edit(elements=elements, selector=f"#{ids}", property=name, actual=actual, expected=expected)
    values = {"property": name, "actual": actual, "expected": expected}
    return Difference(id=f"d-{ids}-{name}", category="visual", severity="major", fix="Set it.", edits=[edit], **values)


def sourced(root, page, *edit, sources=()):
    difference = row(page, *edit)
    add_sources(
        Judgement(differences=[difference]), page, root, sources, {difference.id: difference.edits[0].elements[0]}
    )
    return difference
