"""The frame's shown layers, flattened, with their boxes counted from its corner."""

from uiv_tasks.formats.design import DesignNodes, Node
from uiv_tasks.formats.difference import Layer
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.model.geometry import Rect

_STYLE_SLOTS = {
    "color": ("fill", "fills"), "background-color": ("fill", "fills"), "background-image": ("fill", "fills"),
    "border-color": ("stroke", "strokes"), "box-shadow": ("effect",),
    **dict.fromkeys(("font-family", "font-size", "font-weight", "line-height", "letter-spacing"), ("text",)),
}  # fmt: skip
_VARIABLE_SLOTS = {
    "color": "fills", "background-color": "fills", "border-color": "strokes", "border-radius": "topLeftRadius",
    "gap": "itemSpacing", "row-gap": "itemSpacing", "column-gap": "itemSpacing",
}  # fmt: skip


class Layers(Tree):
    def __init__(self, design: DesignNodes) -> None:
        assert design.document is not None
        self.design = design
        self.nodes: list[Node] = []
        parents: list[int] = []
        pending = [(design.document, -1)]
        while pending:
            node, parent = pending.pop()
            shown = (child for child in node.get("children") or () if child.get("visible", True))
            pending += reversed([(child, len(self.nodes)) for child in shown])
            self.nodes.append(node)
            parents.append(parent)
        super().__init__(parents)
        corner = design.document.get("absoluteBoundingBox") or {"x": 0, "y": 0}
        self._corner = corner["x"], corner["y"]
        self.boxes = [self.bounds(node, "absoluteBoundingBox") for node in self.nodes]

    def bounds(self, node: Node, key: str) -> Rect | None:
        box = node.get(key)
        return (
            Rect(box["x"] - self._corner[0], box["y"] - self._corner[1], box["width"], box["height"]) if box else None
        )

    def label(self, layer: int) -> Layer:
        return Layer(self.nodes[layer].get("id", ""), self.nodes[layer].get("name", ""))

    def component(self, layer: int) -> str:
        return self.design.components.get(self.nodes[layer].get("componentId", ""), "")

    def token(self, layer: int, css_property: str, value: str) -> str | None:
        """The name of the variable or style that gives this layer that property."""
        node, design = self.nodes[layer], self.design
        first, *rest = css_property.split("-")
        slot = _VARIABLE_SLOTS.get(css_property, first + "".join(word.title() for word in rest))
        bound = (node.get("boundVariables") or {}).get(slot)
        aliases = [alias for alias in (bound if isinstance(bound, list) else [bound]) if isinstance(alias, dict)]
        styles = node.get("styles") or {}
        names = [
            *(design.variables.get(str(alias.get("id"))) for alias in aliases),
            *(design.styles.get(styles.get(key, "")) for key in _STYLE_SLOTS.get(css_property, ())),
            *(name for name, held in design.tokens.items() if value.startswith("#") and held.lower() == value),
        ]
        return next(filter(None, names), None)
