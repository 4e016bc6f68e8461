"""Small projects of any stack under Vite's real dev server. They share one installation, `stacks/package.json`.

    files = {"src/App.jsx": 'import "./app.css"; export default ...', "src/app.css": '@import "tailwindcss";'}
    with vite_stacks.serving(tmp_path, files, "react19", "tailwind4") as url:
        ...

A stack is any of `STACKS`. A framework brings an `index.html` and a `src/main.*` that mounts `src/App.jsx`, `App.vue`
or `App.svelte` in `#root`; `files` may replace any of these. Sass, CSS modules, Emotion, styled-components, MUI, clsx,
tailwind-merge and class-variance-authority need only be imported.
"""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.apps import npm

SOURCE = Path(__file__).parent / "stacks"
SERVE = "node node_modules/vite/bin/vite.js --port {port}"
PAGE = """<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><title>Stack</title><link rel="icon" href="data:," /></head>
  <body style="margin: 0"><div id="root"></div><script type="module" src="/src/%s"></script></body>
</html>
"""
MAIN_REACT = """import { createRoot } from "react-dom/client";
import App from "./App";

createRoot(document.getElementById("root")).render(<App />);
"""
MAIN_VUE = 'import { createApp } from "vue";\nimport App from "./App.vue";\n\ncreateApp(App).mount("#root");\n'
MAIN_SVELTE = """import { mount } from "svelte";
import App from "./App.svelte";

mount(App, { target: document.getElementById("root") });
"""


@dataclass
class Stack:
    imports: str
    plugin: str
    files: dict = field(default_factory=dict)
    packages: dict = field(default_factory=dict)
    """The name under which the project has a package, and the one under which it is installed."""


def _framework(imports, plugin, main, code, **packages):
    return Stack(imports, plugin, {"index.html": PAGE % main, f"src/{main}": code}, **packages)


_REACT = 'import react from "@vitejs/plugin-react";'
STACKS = {
    "react19": _framework(_REACT, "react()", "main.jsx", MAIN_REACT),
    "react18": _framework(
        'import react from "plugin-react4";',
        '[react(), { name: "one-react", config: () => ({ resolve: { dedupe: ["react", "react-dom"] } }) }]',
        "main.jsx",
        MAIN_REACT,
        packages={"react": "react18", "react-dom": "react-dom18"},
    ),
    "emotion": _framework(_REACT, 'react({ jsxImportSource: "@emotion/react" })', "main.jsx", MAIN_REACT),
    "vue": _framework('import vue from "@vitejs/plugin-vue";', "vue()", "main.js", MAIN_VUE),
    "svelte": _framework('import { svelte } from "@sveltejs/vite-plugin-svelte";', "svelte()", "main.js", MAIN_SVELTE),
    "tailwind4": Stack('import tailwind from "@tailwindcss/vite";', "tailwind()"),
    "tailwind3": Stack(
        "",
        "null",
        {
            "postcss.config.js": "export default { plugins: { tailwindcss: {} } };\n",
            "tailwind.config.js": 'export default { content: ["./index.html", "./src/**/*.{jsx,tsx,vue,svelte}"] };\n',
        },
        {"tailwindcss": "tailwindcss3"},
    ),
}
"""`emotion` is React 19 with Emotion's `css` prop. `react18` has the plugin of its time, which states wrong lines."""


def installed():
    """React DOM 18 asks for a React of its own version beside it, which npm is told to overlook."""
    return npm.node_modules(SOURCE, "--legacy-peer-deps", program="vite")


def write(root, files, *names):
    """Write the project. Its node_modules is a folder of links, so Vite's cache in there is the project's own."""
    modules = installed()
    stacks = [STACKS[name] for name in names]
    links = {package.name: package.name for package in modules.iterdir() if not package.name.startswith(".")}
    written = {"package.json": _manifest(modules, stacks), "vite.config.js": _config(modules, stacks)}
    for stack in stacks:
        links |= stack.packages
        written |= stack.files
    for name, text in (written | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "node_modules").mkdir(exist_ok=True)
    for name, package in links.items():
        (root / "node_modules" / name).symlink_to(modules / package)


@contextmanager
def serving(root, files, *names):
    """Write the project, run its dev server, and give the address of its page."""
    write(root, files, *names)
    port = npm.free_port()
    with npm.running(SERVE.format(port=port), root):
        yield f"http://127.0.0.1:{port}/"


def _manifest(modules, stacks):
    """Only what the stacks replace is listed, as Svelte's plugin reads every package that is."""
    versions = {
        name: "^" + json.loads((modules / package / "package.json").read_text())["version"]
        for stack in stacks
        for name, package in stack.packages.items()
    }
    return json.dumps({"private": True, "type": "module", "dependencies": versions})


def _config(modules, stacks):
    server = {"host": "127.0.0.1", "strictPort": True, "fs": {"allow": [".", str(modules)]}}
    imports, plugins = "\n".join(stack.imports for stack in stacks), ", ".join(stack.plugin for stack in stacks)
    return f"{imports}\n\nexport default {{ plugins: [{plugins}], server: {json.dumps(server)} }};\n"
