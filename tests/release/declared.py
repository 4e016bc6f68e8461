"""Print, as JSON, what uiv declares: its commands and flags, its Python API and its MCP tools.

This is a script, so that it can run on another checkout's code. Its working folder is a copy of a stored project.
"""

import inspect
import io
import json
import os
import re
import runpy
import sys
from contextlib import redirect_stdout, suppress

import anyio
from mcp import Client, StdioServerParameters

import uiv_tasks
import uiv_tasks.tasks


def help_of(*command):
    sys.argv = ["uiv", *command, "--help"]
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        runpy.run_module("uiv_tasks", run_name="__main__")
    return printed.getvalue()


def flags_in(text):
    """Each flag of a help page, with `=` after one that takes a value."""
    for column in re.findall(r"^  (-\S.*?)(?:  |$)", text.partition("Options:")[2], re.MULTILINE):
        takes_value = not column.split()[-1].startswith("-")
        yield from (flag + "=" * takes_value for flag in re.findall(r"(?<!\S)--?[a-z][a-z-]*", column))


def commands():
    overview = help_of()
    names = re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE)
    flags = {f"flags of uiv {name}": list(flags_in(help_of(name))) for name in names}
    return {"commands": names, "flags of uiv": list(flags_in(overview)), **flags}


def python_api():
    parameters = inspect.signature(uiv_tasks.verify).parameters.values()
    passed, failed = uiv_tasks.verify("passed"), uiv_tasks.verify("open", root=".", fresh=False, refresh=False)
    try:
        refusal = uiv_tasks.verify("no-such-item")
    except uiv_tasks.UsageError:
        refusal = "UsageError"
    return {
        "uiv_tasks": [name for name in uiv_tasks.__all__ if hasattr(uiv_tasks, name)],
        "uiv_tasks.tasks": [name for name in uiv_tasks.tasks.__all__ if hasattr(uiv_tasks.tasks, name)],
        "uiv_tasks.verify": [
            *(str(parameter.replace(annotation=parameter.empty)) for parameter in parameters),
            "requires " + " ".join(one.name for one in parameters if one.default is one.empty),
            *(f"{one.verdict} is {bool(one)} and passed is {one.passed}" for one in (passed, failed)),
            f"gives a Result: {isinstance(passed, uiv_tasks.Result)}",
            f"an unknown item raises {refusal}",
        ],
        "uiv_tasks.Result": public_names(failed),
        "uiv_tasks.Result.failing[]": public_names(failed.failing[0]),
    }


def public_names(value):
    return [name for name in dir(value) if not name.startswith("_")]


async def mcp_tools():
    server = StdioServerParameters(command=sys.executable, args=["-m", "uiv_tasks", "mcp"], env=dict(os.environ))
    async with Client(server) as client:
        tools = (await client.list_tools()).tools
        asked = {"project_dir": ".", "item": "open"}
        answers = {name: await client.call_tool(name, asked) for name in ("ui_verify", "ui_status")}
    return {
        "schemas": {f"{tool.name} arguments": tool.input_schema for tool in tools}
        | {
            f"{tool.name} result": tool.output_schema
            for tool in tools
            if tool.output_schema and tool.name not in answers
        },
        "answers": {name: answer.structured_content for name, answer in answers.items()},
        "content": {f"{name} content": [part.type for part in answer.content] for name, answer in answers.items()},
    }


if __name__ == "__main__":
    print(json.dumps({"names": python_api() | commands(), "mcp": anyio.run(mcp_tools)}))
