"""A design's image as an 8-bit sRGB PNG."""

import warnings
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from uiv_tasks.figma.problems import blocked
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.limits import MAX_IMAGE_PIXELS

_FORMATS = ("PNG", "JPEG", "WEBP")
_BIT_DEPTH_AT = 24

Image.MAX_IMAGE_PIXELS = MAX_IMAGE_PIXELS


class ExportedPicture(NamedTuple):
    png: bytes
    size: tuple[int, int]
    notes: list[str]
    lossy: bool = False


def read_picture(content: bytes, what: str) -> ExportedPicture:
    """Figma's own PNGs are kept byte for byte, after a check of their checksums; all else is converted."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(content), formats=_FORMATS)
        if _is_plain(image, content):
            image.verify()
            return ExportedPicture(content, image.size, [])
        return _converted(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        message = f"{what} is over the limit of {MAX_IMAGE_PIXELS // 10**6} megapixels."
        raise blocked("design_too_large", message, "Export the frame at a smaller scale.") from error
    except UnidentifiedImageError as error:
        raise _invalid(f"{what} is not a PNG, JPEG or WebP image." if content else f"{what} is empty.") from error
    except (OSError, SyntaxError, ValueError, EOFError, IndexError) as error:
        raise _invalid(f"{what} is damaged: {error}.") from error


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


def _converted(original: Image.Image) -> ExportedPicture:
    notes = []
    if lossy := original.format in ("JPEG", "MPO"):
        notes.append("The design is a JPEG, whose compression blurs colours and edges; a PNG is judged more exactly.")
    image = ImageOps.exif_transpose(original)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if profile := original.info.get("icc_profile"):
        image, note = _in_srgb(image, profile)
        notes += note
    image = image.convert("RGBA" if alpha else "RGB")
    if alpha:
        image.putalpha(alpha)
    image.info.clear()
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return ExportedPicture(png.getvalue(), image.size, notes, lossy)


def _in_srgb(image: Image.Image, profile: bytes) -> tuple[Image.Image, list[str]]:
    from PIL import ImageCms

    mode = {"L": "L", "LA": "L", "1": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        if ImageCms.getProfileDescription(source).startswith("sRGB"):
            return image, []
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ImageCms.PyCMSError):
        return image, ["The design's colour profile cannot be read, so its colours are taken as sRGB."]
    colours = image.convert("RGBA").convert("RGB") if image.mode == "P" else image.convert(mode)
    return transform.apply(colours), ["The design's colours were converted from its colour profile to sRGB."]
