import shutil

from tests.fixers.jobs import fix
from tests.made import auto_layout, frame, save, text

CARD = """import { cva } from "class-variance-authority";
import { clsx } from "clsx";
import { twMerge } from "tailwind-merge";

const cn = (...classes) => twMerge(clsx(classes));
const card = cva("rounded-xl p-3", {
  variants: { kind: { plan: "w-26 bg-plan", pay: "w-40 bg-brand px-5 py-2 text-white" } },
});

export function Card({ kind, className, ...props }) {
  return <div className={cn(card({ kind }), className)} {...props} />;
}
"""
APP = """import "./app.css";
import { Card } from "./Card";

const quiet = true;
export default function App() {
  return (
    <main className="flex flex-col gap-4 p-6 pt-10">
      <h1 className={`text-xl ${quiet ? "font-normal" : "font-light"}`}>Choose a plan</h1>
      <div className="flex space-x-2 self-start">
        {["Basic", "Team", "Studio"].map((name) => <Card key={name} kind="plan">{name}</Card>)}
      </div>
      <div className="note">
        <p>Cancel at any time</p>
        <p>Prices exclude tax & fees</p>
      </div>
      <Card kind="pay">Continue</Card>
    </main>
  );
}
"""
SHEET = """@import "tailwindcss";
@theme {
  --font-sans: Inter;
  --color-brand: #cc3333;
  --color-plan: #dbeafe;
  --color-cream: #fef3c7;
}
body { color: #111111 }
.note { @apply bg-red-100 p-2; }
"""


def test_tailwind_4_in_cva_a_template_literal_apply_and_the_theme(app):
    app.serve({"src/App.jsx": APP, "src/Card.jsx": CARD, "src/app.css": SHEET}, "react19", "tailwind4")
    assert app.fix() == [
        '<main className="flex flex-col gap-4 p-6">',
        '<h1 className={`text-2xl ${quiet ? "font-bold" : "font-light"}`}>Choose a plan</h1>',
        '<div className="flex space-x-5 self-start">',
        'variants: { kind: { plan: "w-26 bg-plan rounded-lg", pay: "w-40 bg-brand px-5 py-2 text-white" } },',
        "--color-brand: #2563eb;",
        ".note { @apply bg-cream p-4; }",
    ]
    weight, words = app.row("font-weight"), app.row("text")
    assert (weight.proof, weight.source, weight.component) == ("proven", "src/App.jsx:8", "App")
    assert weight.fix.endswith("Replace the class font-normal with font-bold.")
    assert (words.proof, words.source) == (None, "src/App.jsx:14")
    assert app.row("border-radius").markup == "src/Card.jsx:11"
    assert app.left() == [("text", words.expected)]


CONFIG = """module.exports = {
  content: ["./src/**/*.jsx"],
  theme: {
    fontFamily: { sans: ["Inter"] },
    extend: { colors: { brand: { DEFAULT: "#cc3333" }, plan: "#eeeeee" }, spacing: { card: "6.5rem" } },
  },
};
"""
APP_3 = """import "./app.css";

const Box = ({ className = "", children }) => <div className={["rounded-lg", className].join(" ")}>{children}</div>;
export default function App() {
  return (
    <main className="flex flex-col gap-4 p-6 text-[#111111]">
      <h1 className="text-2xl font-bold">Choose a plan</h1>
      <div className="flex gap-5">
        {["Basic", "Team", "Studio"].map((name) => <Box key={name} className="w-24 bg-plan p-3">{name}</Box>)}
      </div>
      <div className="bg-amber-100 p-4" style={{ paddingTop: 4 }}>
        <p>Cancel at any time</p>
        <p>Prices include tax</p>
      </div>
      <div className="w-40 rounded-xl bg-brand py-2 pl-3 text-white">Continue</div>
    </main>
  );
}
"""


def test_tailwind_3_changes_a_theme_value_only_if_no_other_page_uses_it(app):
    files = {"src/App.jsx": APP_3, "src/app.css": "@tailwind base;\n@tailwind utilities;\n"}
    files |= {"package.json": "{}", "postcss.config.js": "module.exports = { plugins: { tailwindcss: {} } };"}
    files |= {"tailwind.config.js": CONFIG, "src/Other.jsx": 'export default () => <p className="text-plan" />;\n'}
    app.serve(files, "react18", "tailwind3")
    assert app.fix() == [
        '{["Basic", "Team", "Studio"].map((name) => <Box key={name} className="w-card bg-blue-100 p-3">{name}</Box>)}',
        '<div className="bg-amber-100 p-4" style={{ paddingTop: 16 }}>',
        '<div className="w-40 rounded-xl bg-brand py-2 pl-5 text-white">Continue</div>',
        'extend: { colors: { brand: { DEFAULT: "#2563eb" }, plan: "#eeeeee" }, spacing: { card: "6.5rem" } },',
    ]
    assert app.left() == []


def test_where_the_server_does_not_read_the_config_again_the_uses_are_changed(app):
    right = APP_3.replace("w-24 bg-plan", "w-card bg-blue-100").replace("Top: 4", "Top: 16").replace("pl-3", "pl-5")
    files = {"src/App.jsx": right, "src/app.css": "@tailwind base;\n@tailwind utilities;\n"}
    files["tailwind.config.js"] = CONFIG.replace("module.exports =", "export default")
    files["postcss.config.js"] = (
        'import c from "./tailwind.config.js";\nexport default { plugins: { tailwindcss: c } };'
    )
    app.serve(files, "react18", "tailwind3")
    assert app.fix() == ['<div className="w-40 rounded-xl bg-blue-600 py-2 pl-5 text-white">Continue</div>']
    assert app.row("background-color").source == "tailwind.config.js:5"


HTML = """<!doctype html><html lang="en"><link rel="icon" href="data:,">
<link rel="stylesheet" href="/fonts/inter.css"><link rel="stylesheet" href="/src/app.css">
<main class="flex flex-col gap-4 p-6 font-[Inter] text-[#111111]">
  <p class=font-bold>One</p>
  <p class="font-bold">Two</p>
</main>
"""


def test_a_class_gets_a_prefix_where_another_width_must_stay(app, tmp_path):
    for name, width, gap, color in [("home", 800, 40, "#2563eb"), ("phone", 400, 16, "#111111")]:
        lines = text("One", 24, 24, weight=700, color=color), text("Two", 24, 48 + gap, weight=700)
        save(
            frame("Page", 0, 0, width, 200, *lines, fill="#ffffff", **auto_layout("VERTICAL", gap, (24,) * 4)),
            tmp_path,
            name=name,
        )
    shutil.copytree(
        tmp_path, app.project.root / "designs", dirs_exist_ok=True, ignore=shutil.ignore_patterns("my project")
    )
    app.serve({"index.html": HTML, "src/app.css": '@import "tailwindcss";'}, "react19", "tailwind4")
    app.project.recipe("phone", url=app.url, design={"image": "designs/phone.png", "nodes": "designs/phone.json"})
    assert app.fix(others=[app.project.item("phone")]) == [
        '<main class="flex flex-col gap-4 p-6 font-[Inter] text-[#111111] md:gap-10">',
        '<p class="font-bold md:text-[#2563eb]">One</p>',
    ]
    assert app.left() == []


def test_a_built_sheet_is_never_edited_and_the_class_is_named_in_its_place(plans):
    built = "/*! tailwindcss v4 */\n.p-2 { padding: 8px }\n"
    plans.write(("  padding: 16px;\n", ""), html="<link rel=stylesheet href=out.css>")
    page = plans.project.write(
        "site/index.html", (plans.sheet.parent / "index.html").read_text().replace('"note"', '"note p-2"')
    )
    plans.project.write("site/out.css", built)
    plans.project.write("site/in.css", '@import "tailwindcss";')
    row = plans.verify().failing[0]
    assert (row.proof, row.source) == ("proven", "site/index.html:6")
    assert row.fix.endswith("Replace the class p-2 with p-4.")
    assert "may need a build" in fix(plans.project.item()).left[0].reason
    assert "p-2" in page.read_text() and (plans.sheet.parent / "out.css").read_text() == built
