"""A design from files that someone exported."""

from functools import lru_cache
from pathlib import Path

from uiv_tasks.figma import store
from uiv_tasks.figma.assemble import assemble
from uiv_tasks.figma.documents import SavedLayers, design_nodes, parse_json
from uiv_tasks.figma.fit import fit_image, fit_pictured
from uiv_tasks.figma.links import node_id
from uiv_tasks.figma.part import cut_out, screen_of
from uiv_tasks.figma.picture import read_picture
from uiv_tasks.formats.design import DesignNodes
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import SavedDesign

_CHOOSE = "Set the recipe's `design.node` to the id of the frame that the image shows, or of a layer in it."

# Neighbouring items, such as a page's locales or a component's variants, often share their files.
_picture = lru_cache(maxsize=1)(read_picture)


@lru_cache(maxsize=1)
def _layers(content: bytes, what: str) -> SavedLayers:
    return SavedLayers(parse_json(content, what), what)


def export(item: Item, saved: SavedDesign, folder: Path) -> None:
    files = store.read_saved(item.root, saved)
    if files.nodes is None:
        picture = _picture(files.image, saved.image)
        fit = fit_image(picture.size, saved.scale, files.named_scale, whole_page=item.recipe.selector is None)
        design = assemble("export", DesignNodes(detail="none"), picture, fit)
    else:
        design = _with_layers(files.image, files.nodes, saved)
    written = item.written.design or saved
    design.source.reference = written.nodes or written.image
    design.source.name = design.source.name or Path(written.image).stem
    design.source.fingerprint = files.fingerprint
    store.write(folder, design)


def _with_layers(image: bytes, content: bytes, saved: SavedDesign) -> store.Design:
    picture, layers = _picture(image, saved.image), _layers(content, str(saved.nodes))
    found = layers.find(node_id(saved.node) if saved.node else None, _CHOOSE)
    nodes = design_nodes(found)
    chain = [*layers.ancestors(found), nodes.document or {}]
    pictured, fit = fit_pictured(chain, picture.size, saved.image, saved.scale)
    screen = None
    if pictured < len(chain) - 1:
        screen = screen_of(chain)
        within = [*layers.cleaned_from(found, pictured), chain[-1]]
        nodes, picture, fit = cut_out(nodes, within, picture, fit, saved.image)
    design = assemble("export", nodes, picture, fit, found.about.get("version"))
    design.source.screen = screen
    return design
