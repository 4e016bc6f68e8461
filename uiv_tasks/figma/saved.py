"""A design from files that someone exported."""

from functools import lru_cache
from pathlib import Path

from uiv_tasks.figma import store
from uiv_tasks.figma.assemble import assemble
from uiv_tasks.figma.documents import design_nodes, find_frame, parse_json
from uiv_tasks.figma.fit import fit_frame, fit_image
from uiv_tasks.figma.links import node_id
from uiv_tasks.figma.picture import read_picture
from uiv_tasks.formats.design import DesignNodes
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import SavedDesign

_CHOOSE = "Set the recipe's `design.node` to the id of the frame that the image shows."


def export(item: Item, saved: SavedDesign, folder: Path) -> None:
    files = store.read_saved(item.root, saved)
    picture = read_picture(files.image, saved.image)
    if files.nodes is None:
        fit = fit_image(picture.size, saved.scale, files.named_scale, whole_page=item.recipe.selector is None)
        design = assemble("export", DesignNodes(detail="none"), picture, fit)
    else:
        nodes, version = _frame(files.nodes, str(saved.nodes), saved.node)
        fit = fit_frame(nodes.document or {}, picture.size, saved.image, saved.scale)
        design = assemble("export", nodes, picture, fit, version)
    written = item.written.design or saved
    design.source.reference = written.nodes or written.image
    design.source.name = design.source.name or Path(written.image).stem
    design.source.fingerprint = files.fingerprint
    store.write(folder, design)


@lru_cache(maxsize=1)
def _frame(content: bytes, what: str, node: str | None) -> tuple[DesignNodes, object]:
    """The layers and their version. Neighbouring items, such as a page's locales, often share them."""
    frame = find_frame(parse_json(content, what), node_id(node) if node else None, what, _CHOOSE)
    return design_nodes(frame), frame.about.get("version")
