import ast
from collections import defaultdict
from pathlib import Path

import uiv_tasks


def test_no_two_classes_share_a_name():
    package, places = Path(uiv_tasks.__file__).parent, defaultdict(list)
    for path in package.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(f"{path.relative_to(package).as_posix()}:{node.lineno}")
    assert "Report" in places
    assert {name: found for name, found in places.items() if len(found) > 1} == {}
