"""The watcher: a bare Python that reads a pipe from uiv, and acts when the pipe closes because uiv has died.

Each line says all that is to be done then. Nothing is imported before, so it costs a run next to nothing.
"""

import sys


def main() -> None:
    last = b""
    for line in sys.stdin.buffer:
        last = line if line.endswith(b"\n") else last
    if not last:
        return
    import json
    from importlib import import_module

    orders = json.loads(last)
    sys.path[:] = orders["path"]
    from uiv_tasks.system.marks import end_marked

    end_marked(orders["mark"], orders["leaders"])
    for module, function, argument in orders["calls"]:
        getattr(import_module(module), function)(argument)


if __name__ == "__main__":
    main()
