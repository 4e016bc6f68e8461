"""Applying proven fixes as a reader of the report would, with plain text edits and none of uiv's code."""

import json
import re
from collections import defaultdict

from uiv_tasks.pipeline.passes import run_pass, run_trial


def apply(root, edits):
    """Put each declaration last in the rule at its `source`, or in a new rule after that one."""
    additions = defaultdict(list)
    for edit in edits:
        name, line = edit["source"].rsplit(":", 1)
        text = (root / name).read_text()
        start = sum(map(len, text.splitlines(keepends=True)[: int(line) - 1]))
        end, declaration = text.find("}", start), f"{edit['property']}: {edit['value']}"
        opening = text.rindex("{", 0, end)
        selector = re.split(r"[{};]|\*/", text[:opening])[-1]
        if selector.split() == edit["rule"].split():
            additions[name].append((end, f"; {declaration}"))
        else:
            additions[name].append((end + 1, f"\n{edit['rule']} {{ {declaration} }}"))
    for name, found in additions.items():
        text = (root / name).read_text()
        for at, added in sorted(found, key=lambda one: one[0])[::-1]:
            text = text[:at] + added + text[at:]
        (root / name).write_text(text)


def proven_rows_that_stay(project, sheet):
    """Return how many rows are proven, and those of them that a fresh pass still has after their own fix."""
    item, before = project.item(), sheet.read_bytes()
    assert run_pass(item).verdict == "FAIL"
    report, proofs = project.report(), json.loads((project.folder() / "iteration-1/proofs.json").read_bytes())
    rows, steps = {row["id"]: row for row in report["differences"]}, {row["id"]: row for row in proofs["rows"]}
    hidden = {edit["step"] for edit in proofs["edits"] if not edit.get("row")}
    by_edits = defaultdict(list)
    for id in (id for id, row in rows.items() if row["proof"] == "proven"):
        wanted = {*steps[id]["steps"], *steps[id].get("needs", ())}
        causes = [one for one in steps.values() if wanted & set(one.get("steps", ())) and not one.get("caused_by")]
        edits = [edit for one in causes for edit in rows[one["id"]]["edits"]]
        by_edits[json.dumps(edits + report["proving"]["further"] * bool(wanted & hidden))].append(id)
    stay, scratch = [], project.root.parent / "fresh"
    scratch.mkdir()
    for edits, ids in by_edits.items():
        apply(project.root, json.loads(edits))
        fresh = run_trial(item, scratch)
        assert not fresh.blocker
        stay += [(row.property, row.expected, row.actual, row.selectors) for row in fresh.failing if row.id in ids]
        sheet.write_bytes(before)
    return sum(map(len, by_edits.values())), stay
