"""The demo's design. `python -m tests.made.demo` writes it to recipes/demo/design/."""

from tests.made import FONTS, auto_layout, ellipse, frame, gradient, save, shadow, text, vector

PALETTE = {
    "Brand/Green": "#0f7a55",
    "Brand/Tint": "#e3f5ec",
    "Text/Ink": "#10231c",
    "Text/Muted": "#55675f",
    "Surface/Page": "#f8faf7",
    "Surface/White": "#ffffff",
}
LINE = "#dde6e0"
TYPE = {
    "Display": {"size": 48, "weight": 700, "line": 56, "spacing": -1.5},
    "Lead": {"size": 18, "line": 28},
    "Title": {"size": 18, "weight": 600},
    "Label": {"size": 15, "weight": 600},
    "Link": {"size": 15, "weight": 500},
    "Body": {"size": 15},
    "Caption": {"size": 13, "weight": 500, "line": 20},
}
ICONS = {
    "Leaf": ((4, 4, 16, 16), "M0 16L9 7M3 13C0 5 6 0 16 0C16 10 11 16 3 13"),
    "Drop": ((5, 3, 14, 18), "M7 0C11 4 14 7 14 11A7 7 0 0 1 0 11C0 7 3 4 7 0Z"),
    "Sun": ((2, 2, 20, 20), "M6 10A4 4 0 1 0 14 10A4 4 0 1 0 6 10M10 0V2M10 18V20M0 10H2M18 10H20"
            "M3 3L4.5 4.5M15.5 15.5L17 17M3 17L4.5 15.5M15.5 4.5L17 3"),
    "Chart": ((4, 4, 16, 16), "M0 0V16H16M4 11L8 6L11 9L16 3"),
}  # fmt: skip


def filled(color):
    return {"fill": PALETTE[color], "styles": {"fill": color}}


def words(characters, x, y, w=None, *, style, color="Text/Ink", **keys):
    styles = {"text": style, "fill": color}
    return text(characters, x, y, w, **TYPE[style], color=PALETTE[color], styles=styles, **keys)


def tile(icon, x, y, side, ink, **paint):
    box, path = ICONS[icon]
    shape = vector("Vector", *box, path, stroke=PALETTE[ink], stroke_width=2)
    glyph = frame(f"Icon / {icon}", (side - 24) / 2, (side - 24) / 2, 24, 24, shape, component=f"Icon / {icon}")
    centred = auto_layout("HORIZONTAL", justify="CENTER", align="CENTER")
    return frame("Tile", x, y, side, side, glyph, **centred, **paint)


def button(label, x, y, label_width, *, primary=False, pad=(12, 24)):
    paint = filled("Brand/Green" if primary else "Brand/Tint")
    caption = words(label, pad[1], pad[0], style="Label", color="Surface/White" if primary else "Brand/Green")
    size = (label_width + 2 * pad[1], 24 + 2 * pad[0])
    layout = auto_layout("HORIZONTAL", padding=pad * 2, align="CENTER")
    return frame("Button", x, y, *size, caption, radius=10, component="Button", **paint, **layout)


def header():
    logo = tile("Leaf", 0, 0, 36, "Surface/White", radius=10, **filled("Brand/Green"))
    name = words("Fernway", 48, 6, style="Title")
    brand = frame("Brand", 60, 18, 123, 36, logo, name, **auto_layout("HORIZONTAL", 12, align="CENTER"))
    links, x = [], 0
    for label, width in {"Features": 63, "Plant library": 86, "Pricing": 51}.items():
        links.append(words(label, x, 0, style="Link", color="Text/Muted"))
        x += width + 32
    nav = frame("Navigation", 231, 24, x - 32, 24, *links, **auto_layout("HORIZONTAL", 32))
    sign_in = button("Sign in", 1058, 16, 50, pad=(8, 16))
    return frame("Header", 0, 0, 1200, 72, brand, nav, sign_in, **filled("Surface/White"))


def pitch():
    news = words("New: care plans for balconies", 12, 4, style="Caption", color="Brand/Green")
    pill = auto_layout("HORIZONTAL", padding=(4, 12, 4, 12))
    actions = button("Start for free", 0, 0, 93, primary=True), button("See how it works", 153, 0, 124)
    lead = "Fernway learns what each plant needs, and tells you when to water, feed and move it into the light."
    parts = [
        frame("Badge", 0, 0, 209, 28, news, radius=14, **filled("Brand/Tint"), **pill),
        words("Keep every plant in your home thriving", 0, 48, 520, lines=2, style="Display", name="Headline"),
        words(lead, 0, 180, 520, lines=2, style="Lead", color="Text/Muted", name="Lead"),
        frame("Actions", 0, 256, 325, 48, *actions, **auto_layout("HORIZONTAL", 12)),
    ]
    return frame("Pitch", 60, 64, 520, 304, *parts, **auto_layout("VERTICAL", 20))


def chore(row, dot, plant, need):
    parts = [
        ellipse("Dot", 12, 15, 10, 10, fill=dot),
        words(plant, 34, 8, 150, style="Link"),
        words(need, 196, 10, 88, style="Caption", color="Text/Muted", align="RIGHT"),
    ]
    layout = auto_layout("HORIZONTAL", 12, (8, 12, 8, 12), align="CENTER")
    return frame("Chore", 0, row * 48, 296, 40, *parts, radius=10, **filled("Surface/Page"), **layout)


def preview():
    needs = [
        ("#38a3e8", "Monstera", "Water"),
        ("#f5b32f", "Fiddle-leaf fig", "More light"),
        ("#34b77f", "Fern", "Feed"),
    ]
    rows = [chore(row, *need) for row, need in enumerate(needs)]
    chores = frame("Chores", 24, 64, 296, 136, *rows, **auto_layout("VERTICAL", 8))
    look = {"radius": 16, "effects": [shadow(0, 16, 40, "#06281b40")], **filled("Surface/White")}
    layout = auto_layout("VERTICAL", 16, (24,) * 4)
    plan = frame("Plan", 84, 48, 344, 224, words("Your care plan", 24, 24, style="Title"), chores, **look, **layout)
    wash = gradient("#b8ecc9", "#1c9a82", towards="diagonal")
    centred = auto_layout("HORIZONTAL", justify="CENTER", align="CENTER")
    return frame("Preview", 628, 56, 512, 320, plan, fill=wash, radius=24, **centred)


def card(column, icon, title, body):
    heading = words(title, 0, 0, 294, style="Title", name="Title")
    detail = words(body, 0, 32, 294, lines=2, style="Body", color="Text/Muted", name="Body")
    parts = [
        tile(icon, 25, 25, 44, "Brand/Green", radius=12, **filled("Brand/Tint")),
        frame("Copy", 25, 85, 294, 80, heading, detail, **auto_layout("VERTICAL", 8)),
    ]
    look = {"radius": 16, "stroke": LINE, "strokesIncludedInLayout": True, **filled("Surface/White")}
    layout = auto_layout("VERTICAL", 16, (24,) * 4)
    return frame("Card", 60 + column * 368, 0, 344, 190, *parts, component="Card", **look, **layout)


def landing():
    cards = [
        card(0, "Drop", "Water on time", "Reminders follow the season, the pot and the weather outside."),
        card(
            1, "Sun", "Find the right light", "Point your phone at a window to learn which plants will like it there."
        ),
        card(2, "Chart", "Watch them grow", "A photo each month becomes a record of every new leaf."),
    ]
    spread = auto_layout("HORIZONTAL", 0, (56, 60, 56, 60), "SPACE_BETWEEN", "CENTER")
    note = words("Fernway is a made sample for the uiv demo.", 60, 19, style="Caption", color="Text/Muted")
    parts = [
        header(),
        frame("Hero", 0, 72, 1200, 432, pitch(), preview(), **spread),
        frame("Features", 0, 504, 1200, 238, *cards, **auto_layout("HORIZONTAL", 24, (0, 60, 48, 60))),
        frame("Footer", 0, 742, 1200, 58, note, stroke=LINE, stroke_width=(1, 0, 0, 0)),
    ]
    page = {"clipsContent": True, **filled("Surface/Page"), **auto_layout("VERTICAL")}
    return frame("Landing page", 0, 0, 1200, 800, *parts, **page)


if __name__ == "__main__":
    save(landing(), FONTS.parent / "design", name="landing")
