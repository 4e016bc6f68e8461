"""The fonts that the browser really drew with. No web API tells this: `document.fonts.check` passes any name."""

import asyncio

from uiv_tasks.capture.devtools import DevTools
from uiv_tasks.formats.page import Font


async def name_rendered_fonts(devtools: DevTools, fonts: list[Font]) -> None:
    """Complete the fonts from the samples that `measure.js` kept. A family stays empty where the browser has none."""
    await asyncio.gather(*(_name(devtools, sample, font) for sample, font in enumerate(fonts)))


async def _name(devtools: DevTools, sample: int, font: Font) -> None:
    if used := await devtools.platform_fonts(f"measured.fontSamples[{sample}]"):
        # A currency sign or an emoji in a fallback font says nothing of the font that the rest is set in.
        main = max(used, key=lambda entry: entry["glyphCount"] * (2 if entry["isCustomFont"] else 1))
        font.family, font.postscript, font.web = main["familyName"], main["postScriptName"], main["isCustomFont"]
