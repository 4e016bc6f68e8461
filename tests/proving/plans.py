"""A small page of plans with its design, and copies of it with mistakes."""

import shutil

from tests.made import FONTS, auto_layout, frame, text
from uiv_tasks.pipeline.passes import run_pass

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Plans</title>
<link rel="stylesheet" href="fonts/inter.css"><link rel="stylesheet" href="a.css">
<main>
<h1>Choose a plan</h1>
<div class="plans"><div class="plan">Basic</div><div class="plan">Team</div><div class="plan">Studio</div></div>
<div class="note"><p>Cancel at any time</p><p>Prices include tax</p></div>
<div class="pay">Continue</div>
</main>
"""
RIGHT = """* {
  margin: 0;
  box-sizing: border-box;
}
body {
  font: 16px/24px Inter;
  color: #111111;
}
main {
  display: flex;
  flex-direction: column;
  gap: 16px;
  padding: 24px;
}
h1 {
  font-size: 24px;
  line-height: 32px;
  font-weight: 700;
}
.plans {
  display: flex;
  gap: 20px;
}
.plan {
  width: 104px;
  padding: 12px;
  border-radius: 8px;
  background: #dbeafe;
}
.note {
  padding: 16px;
  background: #fef3c7;
}
.pay {
  width: 160px;
  padding: 8px 20px;
  border-radius: 12px;
  background: #2563eb;
  color: #ffffff;
}
"""
BLUE = ("#2563eb", "#cc3333")
GAP = ("gap: 20px", "gap: 8px")
SEVERAL = [
    BLUE,
    ("font-weight: 700", "font-weight: 400"),
    ("  display: flex;\n  gap: 20px", "  display: flex;\n  flex-direction: column;\n  gap: 8px"),
    ("padding: 24px", "padding: 40px"),
    ("padding: 16px", "padding: 6px"),
    ("border-radius: 8px", "border-radius: 0"),
]


def design():
    def hugging(direction, *layout):
        return {"layoutSizingVertical": "HUG", **auto_layout(direction, *layout)}

    plans = [
        frame(
            "Plan",
            124 * n,
            0,
            104,
            48,
            text(name, 12, 12),
            fill="#dbeafe",
            radius=8,
            **hugging("VERTICAL", 0, (12,) * 4),
        )
        for n, name in enumerate(["Basic", "Team", "Studio"])
    ]
    lines = text("Cancel at any time", 16, 16), text("Prices include tax", 16, 40)
    label = text("Continue", 20, 8, color="#ffffff")
    parts = [
        text("Choose a plan", 24, 24, size=24, weight=700, line=32),
        frame("Plans", 24, 72, 352, 48, *plans, **hugging("HORIZONTAL", 20)),
        frame("Note", 24, 136, 352, 80, *lines, fill="#fef3c7", **hugging("VERTICAL", 0, (16,) * 4)),
        frame("Pay", 24, 232, 160, 40, label, fill="#2563eb", radius=12, **hugging("VERTICAL", 0, (8, 20, 8, 20))),
    ]
    return frame("Plans", 0, 0, 400, 440, *parts, fill="#ffffff", **auto_layout("VERTICAL", 16, (24,) * 4))


def with_mistakes(*mistakes, text=RIGHT):
    for right, wrong in mistakes:
        assert text.count(right) == 1, right
        text = text.replace(right, wrong)
    return text


class Plans:
    """The page in a project, as its item `home`."""

    def __init__(self, project, saved_design):
        self.project, self.sheet = project, project.root / "site/a.css"
        shutil.copytree(saved_design, project.root / "designs", dirs_exist_ok=True)
        shutil.copytree(FONTS, project.root / "site/fonts", dirs_exist_ok=True)

    def write(self, *mistakes, css="", html="", **recipe):
        """`css` and `html` are added at the ends of their files."""
        self.project.write("site/index.html", PAGE + html)
        self.project.write("site/a.css", with_mistakes(*mistakes) + css)
        self.project.recipe(**{"sources": ["site/**"]} | recipe)
        return self

    def verify(self, **options):
        return run_pass(self.project.item(), **options)

    def proofs_file(self, iteration=1):
        return self.project.folder() / f"iteration-{iteration}" / "proofs.json"
