"""The fonts that the browser really drew with. No web API tells this: `document.fonts.check` passes any name."""

import asyncio

from uiv_tasks.capture.page.world import World
from uiv_tasks.formats.page import Font


async def name_rendered_fonts(world: World, fonts: list[Font]) -> None:
    """Complete the fonts from the samples that `measure.js` kept. A family stays empty where the browser has none."""
    await asyncio.gather(
        world.session.send("DOM.enable"),
        world.session.send("CSS.enable"),
        world.session.send("DOM.getDocument", {"depth": 0}),
    )
    await asyncio.gather(*(_name(world, sample, font) for sample, font in enumerate(fonts)))


async def _name(world: World, sample: int, font: Font) -> None:
    handle = await world.evaluate(f"measured.fontSamples[{sample}]")
    node = await world.session.send("DOM.requestNode", {"objectId": handle["objectId"]})
    used = (await world.session.send("CSS.getPlatformFontsForNode", node))["fonts"] if node["nodeId"] else []
    if used:
        # A currency sign or an emoji in a fallback font says nothing of the font that the rest is set in.
        main = max(used, key=lambda entry: entry["glyphCount"] * (2 if entry["isCustomFont"] else 1))
        font.family, font.postscript, font.web = main["familyName"], main["postScriptName"], main["isCustomFont"]
