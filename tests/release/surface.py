"""A uiv's public surface, found by using it: groups of short facts, such as a flag, a field's type or an exit code.

A later uiv keeps a release's promise if it still shows every one of that release's facts.
"""

import json
import re
import shlex
import signal
import subprocess
import sys
from collections import defaultdict

import yaml

from tests.release.user import HERE, NO_BROWSER

JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
KEYED_BY_DATA = {"attrs", "components", "document", "left", "longhands", "styles", "tokens", "variables"}
"""Objects whose keys come from the page or the design, and so are no fields."""
WITHOUT_BROWSER = [
    "status",
    "summary",
    "gate",
    "verify passed",
    "verify open accepted -n 2",
    "verify no-such-item",
    "verify --no-such-flag",
    "review ruled",
    "figma passed --refresh",
    "capture passed",
    "decide open",
    "decide open continue 1",
    "decide open instruct Darker.",
    "repin open",
    "rule excluded --selector .banner Varies.",
    "approve plans/teas.md",
    "verify passed --fresh",
]
DOIT_WITHOUT_BROWSER = [
    "figma capture review verify item=ruled,im* refresh=1",
    "verify item=accepted",
    "gate item=accepted",
    "verify item=accepted,image shard=1/2",
    "verify item=accepted,image shard=2/2",
    "verify item=no-such-item",
    "verify item=ruled fresh=1",
]
AGENT = (
    "from pathlib import Path; p = Path('site/open.html'); p.write_text(p.read_text().replace('#dc2626', '#dc2627'))"
)


class Surface:
    def __init__(self):
        self.facts = defaultdict(set)

    def add_fields(self, group, value):
        """Each field's name and type. What lies inside a report is in one set of groups, whoever printed it."""
        if isinstance(value, list):
            for entry in value:
                self.add_fields(f"{group}[]", entry)
        elif isinstance(value, dict):
            owner = "report" if {"verdict", "differences"} <= value.keys() else group
            for key, inner in value.items():
                self.facts[group].add(key)
                if inner is not None:
                    self.facts[group].add(f"{key}={JSON_TYPES[type(inner)]}")
                if key not in KEYED_BY_DATA:
                    self.add_fields(f"{owner}.{key}", inner)

    def add_schema(self, group, schema, whole=None):
        """What a JSON Schema allows: keys, types, choices and defaults, and exactly which keys it requires."""
        whole = whole or schema
        if "$ref" in schema:
            _, section, name = schema["$ref"].split("/")
            self.add_schema(group, whole[section][name], whole)
        for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
            self.add_schema(group, choice, whole)
        if isinstance(schema.get("items"), dict):
            self.add_schema(f"{group}[]", schema["items"], whole)
        owner, _, key = group.rpartition(".")
        if owner:
            allowed = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type", [])
            self.facts[owner] |= {key, *(f"{key}={one}" for one in (*allowed, *schema.get("enum", ())))}
            if "default" in schema:
                self.facts[owner].add(f"{key} defaults to {json.dumps(schema['default'])}")
        if "properties" in schema:
            group = group.removesuffix("[]")  # A list of one may be written as its entry, so both have the same keys.
            if not group.endswith("result"):
                self.facts[group].add(f"requires {' '.join(sorted(schema.get('required', ()))) or 'nothing'}")
            for name, inner in schema["properties"].items():
                self.add_schema(f"{group}.{name}", inner, whole)

    def add_run(self, project, line, env=None):
        done = project.uiv(*shlex.split(line), "--json", env=env)
        self.facts[f"uiv {line}"].add(f"exit {done.returncode}")
        self.add_fields(f"uiv {line}", json.loads(done.stdout))

    def add_doit_run(self, project, line, env=None):
        done = project.doit(*shlex.split(line), env=env)
        verdicts = re.findall(r"^(PASS|FAIL|VERIFICATION NOT RUN)  (\w+)", done.stdout, re.MULTILINE)
        self.facts[f"doit {line}"] |= {f"exit {done.returncode}", *map(" ".join, verdicts)}


def surface_of(project):
    """`project` is a copy of a stored project, which this changes."""
    surface = Surface()
    project.uiv("gate")  # What follows reuses these verdicts, which only the version that gave them does.
    for part in (_declared, _on_stored_passes, _implementing, _watching, _on_new_passes):
        part(surface, project)
    return surface.facts


def _declared(surface, project):
    declared = json.loads(project.python(HERE / "declared.py", env=NO_BROWSER).stdout)
    for group, names in (declared["names"] | declared["mcp"]["content"]).items():
        surface.facts[group] |= set(names)
    for group, schema in declared["mcp"]["schemas"].items():
        surface.add_schema(group, schema)
    for tool, answer in declared["mcp"]["answers"].items():
        surface.add_fields(f"{tool} result", answer)
    surface.add_schema("recipe", json.loads(project.uiv("schema").stdout))
    surface.facts["doit list"] = set(project.doit("list", "--all", "--quiet", "item=open").stdout.split())


def _on_stored_passes(surface, project):
    for line in WITHOUT_BROWSER:
        surface.add_run(project, line, NO_BROWSER)
    for line in DOIT_WITHOUT_BROWSER:
        surface.add_doit_run(project, line, NO_BROWSER)
    surface.add_run(project, "doctor", NO_BROWSER)
    surface.facts["specifications/"] = {path.name for path in project.root.glob("specifications/*.*")}


def _implementing(surface, project):
    serve = {"cmd": f"{shlex.quote(sys.executable)} -m http.server {{port}} --bind 127.0.0.1"}
    serve |= {"url": "http://127.0.0.1:{port}", "ready_timeout": 120}
    scope = {"allow": ["site/**"], "deny": ["plans/**"], "ambiguous": ["fonts/**"], "viewports": [400]}
    fixer = {"command": [sys.executable, "-c", AGENT]}
    project.write(".agy-ui-scope", yaml.safe_dump(scope | {"serve": serve, "fixer": fixer}))
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "--all"], [*author, "commit", "--no-verify", "-m", "Start"]):
        subprocess.run(["git", *words], cwd=project.root, env=project.env, check=True, capture_output=True)
    page = "--design-ref designs/teas.json --route /site/open.html"
    surface.add_run(project, f"implement Mend {page} --max-iters 1 --match-threshold 100 --no-apply")
    page = "design_refs=designs/teas.json target_route=/site/open.html"
    limits = "max_iters=1 match_threshold=100 apply=0 plan=plans/teas.md project_dir=."
    surface.add_doit_run(project, f"implement task=Mend {page} {limits}")


def _watching(surface, project):
    command = [sys.executable, "-m", "uiv_tasks", "watch", "open", "--json"]
    with subprocess.Popen(command, cwd=project.root, env=project.env, stdout=subprocess.PIPE) as watching:
        try:
            surface.add_fields("uiv watch open", json.loads(watching.stdout.readline()))
            watching.send_signal(signal.SIGINT)
            surface.facts["uiv watch open"].add(f"exit {watching.wait(120)}")
        finally:
            watching.kill()


def _on_new_passes(surface, project):
    # One card fewer is a question for a person, so this report has a clarification.
    page = (project.root / "site/passed.html").read_text(encoding="utf-8")
    project.write("site/fewer.html", page.replace('<div class="card">Rooibos</div>', ""))
    surface.add_run(project, "check site/fewer.html designs/teas.json")
    surface.add_run(project, "init --url site/open.html --design designs/teas.json --name new")
    surface.add_run(project, "fix new")
    for path in project.folder("new").rglob("*.*"):
        surface.facts["an item's files"].add(re.sub(r"-\d+", "-N", path.relative_to(project.folder("new")).as_posix()))
        if path.suffix == ".json":
            surface.add_fields(path.name, json.loads(path.read_bytes()))
    for path in project.root.glob("specifications/**/decisions.yml"):
        surface.add_fields("decisions.yml", yaml.safe_load(path.read_bytes()))
