"""A design's image as an 8-bit sRGB PNG."""

import struct
import warnings
from io import BytesIO
from typing import NamedTuple, cast

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from uiv_tasks.figma.problems import blocked
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.limits import MAX_IMAGE_PIXELS

_FORMATS = ("PNG", "JPEG", "WEBP")
_BIT_DEPTH_AT = 24
_WEB_STEP, _FEW_COLOURS = 51, 8  # the channels of web colours are multiples of this, as those of a few may be by chance
_FIRST_CHUNK_AT, _CHUNK = 12, struct.Struct("<4sI")

Image.MAX_IMAGE_PIXELS = MAX_IMAGE_PIXELS


class ExportedPicture(NamedTuple):
    png: bytes
    size: tuple[int, int]
    notes: list[str]
    lossy: bool = False
    profile: str = ""
    """The name of the colour profile that it was converted from."""


def read_picture(content: bytes, what: str) -> ExportedPicture:
    """Figma's own PNGs are kept byte for byte, after a check of their checksums; all else is converted."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(content), formats=_FORMATS)
        if _is_plain(image, content):
            image.verify()
            return ExportedPicture(content, image.size, [])
        if _has_web_palette(image):
            raise _invalid(f"{what} was reduced to the 216 web colours, so its own colours are lost.")
        return _converted(image, _loss(image, content))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        message = f"{what} is over the limit of {MAX_IMAGE_PIXELS // 10**6} megapixels."
        raise blocked("design_too_large", message, "Export the frame at a smaller scale.") from error
    except UnidentifiedImageError as error:
        raise _invalid(f"{what} is not a PNG, JPEG or WebP image." if content else f"{what} is empty.") from error
    except (OSError, SyntaxError, ValueError, EOFError, IndexError) as error:
        raise damaged(what, error) from error


def damaged(what: str, error: Exception) -> Blocked:
    return _invalid(f"{what} is damaged: {error}.")


def _invalid(message: str) -> Blocked:
    return blocked("design_image_invalid", message, "Export the frame from Figma again, as a PNG.")


def _is_plain(image: Image.Image, content: bytes) -> bool:
    return (
        image.format == "PNG"
        and image.mode in ("RGB", "RGBA")
        and content[_BIT_DEPTH_AT] == 8
        and not {"icc_profile", "transparency", "loop"} & image.info.keys()
        # The PNG reader's own `getexif` would decode every pixel first.
        and Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) == 1
    )


def _has_web_palette(image: Image.Image) -> bool:
    colours = image.convert("RGBA").getcolors() or [] if image.mode == "P" else []
    return len(colours) > _FEW_COLOURS and not any(
        v % _WEB_STEP for _, rgba in colours for v in cast(tuple[int, ...], rgba)[:3]
    )


def _loss(image: Image.Image, content: bytes) -> str:
    """Return how saving has changed the picture's pixels, or nothing."""
    if image.format in ("JPEG", "MPO"):
        return "a JPEG, whose compression blurs colours and edges"
    if image.format == "WEBP" and _is_lossy_webp(content):
        return "a lossy WebP, whose compression blurs colours and edges"
    return "a PNG with a palette, which moves its rarer colours" if image.mode == "P" else ""


def _is_lossy_webp(content: bytes) -> bool:
    """Pillow does not tell. The pixels are in a chunk named `VP8L` if they are lossless, and `VP8 ` if not."""
    at = _FIRST_CHUNK_AT
    while at + _CHUNK.size <= len(content):
        name, size = _CHUNK.unpack_from(content, at)
        if name in (b"VP8 ", b"VP8L"):
            return bool(name == b"VP8 ")
        at += _CHUNK.size + size + size % 2
    return True


def _converted(original: Image.Image, loss: str) -> ExportedPicture:
    notes = [f"The design is {loss}; a full-colour PNG is judged more exactly."] if loss else []
    image = ImageOps.exif_transpose(original)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    name = ""
    if profile := original.info.get("icc_profile"):
        image, name, note = _in_srgb(image, profile)
        notes += note
    image = image.convert("RGBA" if alpha else "RGB")
    if alpha:
        image.putalpha(alpha)
    image.info.clear()
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return ExportedPicture(png.getvalue(), image.size, notes, bool(loss), name)


def _in_srgb(image: Image.Image, profile: bytes) -> tuple[Image.Image, str, list[str]]:
    from PIL import ImageCms

    mode = {"L": "L", "LA": "L", "1": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        if (name := ImageCms.getProfileDescription(source)).startswith("sRGB"):
            return image, "", []
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ImageCms.PyCMSError):
        return image, "", ["The design's colour profile cannot be read, so its colours are taken as sRGB."]
    colours = image.convert("RGBA").convert("RGB") if image.mode == "P" else image.convert(mode)
    return transform.apply(colours), name, ["The design's colours were converted from its colour profile to sRGB."]
