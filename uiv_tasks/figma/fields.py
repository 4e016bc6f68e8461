"""The types of the layer fields that a judge reads. Other fields pass unchecked."""

from typing import Annotated, Any, Required, TypedDict

from msgspec import Meta

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Size = Annotated[float, Meta(ge=0, le=1e9)]
Unit = Annotated[float, Meta(ge=-0.001, le=1.001)]
# A judge would take `text` for some new kind of layer, and pass over it.
Keyword = Annotated[str, Meta(pattern="^[A-Z0-9_%]+$")]
# A pill's corners are written as the largest 32-bit float.
Radius = Annotated[float, Meta(ge=0, le=1e39)]


class Point(TypedDict):
    x: Number
    y: Number


class Box(Point):
    width: Size
    height: Size


class FigmaColor(TypedDict, total=False):
    r: Required[Unit]
    g: Required[Unit]
    b: Required[Unit]
    a: Unit


class Stop(TypedDict):
    position: Number
    color: FigmaColor


class FigmaPaint(TypedDict, total=False):
    type: Required[Keyword]
    visible: bool
    opacity: Unit
    blendMode: Keyword
    color: FigmaColor
    gradientStops: Annotated[list[Stop], Meta(min_length=1)]
    gradientHandlePositions: Annotated[list[Point], Meta(min_length=2)]
    scaleMode: Keyword
    boundVariables: dict[str, Any]


class Effect(TypedDict, total=False):
    type: Required[Keyword]
    visible: bool
    radius: Number
    spread: Number
    color: FigmaColor
    offset: Point
    blendMode: Keyword


class TextStyle(TypedDict, total=False):
    fontFamily: str
    fontPostScriptName: str
    fontWeight: Size
    fontSize: Size
    italic: bool
    lineHeightPx: Size
    letterSpacing: Number
    paragraphSpacing: Number
    textAlignHorizontal: Keyword
    textAlignVertical: Keyword
    textAutoResize: Keyword
    textCase: Keyword
    textDecoration: Keyword
    textTruncation: Keyword
    leadingTrim: Keyword
    fills: list[FigmaPaint]


class StrokeWeights(TypedDict):
    top: Size
    right: Size
    bottom: Size
    left: Size


class Arc(TypedDict):
    startingAngle: Number
    endingAngle: Number
    innerRadius: Number


class FigmaLayer(TypedDict, total=False):
    id: Required[str]
    type: Required[Keyword]
    name: str
    visible: bool
    opacity: Unit
    blendMode: Keyword
    rotation: Number
    absoluteBoundingBox: Box
    absoluteRenderBounds: Box
    size: Point
    clipsContent: bool
    isMask: bool
    fills: list[FigmaPaint]
    strokes: list[FigmaPaint]
    strokeWeight: Size
    strokeAlign: Keyword
    strokeDashes: list[Size]
    individualStrokeWeights: StrokeWeights
    cornerRadius: Radius
    rectangleCornerRadii: tuple[Radius, Radius, Radius, Radius]
    arcData: Arc
    effects: list[Effect]
    layoutMode: Keyword
    itemSpacing: Number
    counterAxisSpacing: Number
    paddingTop: Number
    paddingRight: Number
    paddingBottom: Number
    paddingLeft: Number
    characters: str
    style: TextStyle
    characterStyleOverrides: list[int]
    styleOverrideTable: dict[str, TextStyle]
    lineTypes: list[str]
    componentId: str
    styles: dict[str, str]
    boundVariables: dict[str, dict[str, Any] | list[dict[str, Any]]]
