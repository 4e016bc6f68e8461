"""Commands to copy, and commands that a recipe gives."""

import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uiv_tasks.report.wording import rule_command, uiv_command
from uiv_tasks.system.platform import shells
from uiv_tasks.system.platform.programs import find_program, startable

WORDS = [
    *("I1:2;3:4", "#cart > a", "a & b | c", "50%", "%PATH%", "?node-id=1%3A2%3B3", '[title="a b"]', "it's", "it’s $x"),
    *("`id`", "ok!", "C:\\my app\\", "\\\\host\\x", 'a\\"b', "", "=ls", "@a", "a,b", "-a.b", "~", "*", "Поле", "“a”"),
]


@pytest.mark.parametrize("shell", ["sh", "cmd", "powershell", "pwsh"])
def test_usual_commands_are_the_same_for_every_shell(shell, monkeypatch):
    monkeypatch.setenv("UIV_SHELL", shell)
    assert uiv_command("explain", "a/b.dark", "--node", "I1:2;3:4") == 'uiv explain a/b.dark --node "I1:2;3:4"'
    assert rule_command("my shop", "", "#a > b") == 'uiv rule "my shop" --selector "#a > b" --only content "words"'


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        ("sh", """"C:\\a b\\p" '[a="it'\\''s"]' '%A%'"""),
        ("cmd", """"C:\\a b\\p" "[a=""it's""]" ^%"A"^%"""),
        ("pwsh", """& "C:\\a b\\p" '[a="it''s"]' '%A%'"""),
        ("powershell", """& "C:\\a b\\p" '"[a=""it''s""]"' '%A%'"""),
    ],
)
def test_other_words_are_written_for_the_users_shell(shell, line, monkeypatch):
    monkeypatch.setenv("UIV_SHELL", shell)
    assert shells.command_line(["C:\\a b\\p", '[a="it\'s"]', "%A%"]) == line


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh", "pwsh", "powershell", "cmd"])
def test_a_real_shell_hands_on_each_word_as_it_is(shell, monkeypatch, tmp_path):
    if not (program := shutil.which(shell)) or (sys.platform == "win32" and shell in ("sh", "bash")):
        pytest.skip(f"it needs {shell}")
    monkeypatch.setenv("UIV_SHELL", shell)
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = shells.command_line([sys.executable, "-S", "echo.py", *WORDS])
    (tmp_path / "line.ps1").write_text(line, encoding="utf-8-sig")
    script = [program, "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", "line.ps1"]
    command = {"cmd": f'cmd /s /c "{line}"', "pwsh": script, "powershell": script}.get(shell, [program, "-c", line])
    assert json.loads(subprocess.check_output(command, cwd=tmp_path)) == WORDS


@given(st.text(alphabet='a %"\\&|<>^()'))
def test_cmd_sees_no_operator_outside_quotes_and_no_variable(word):
    written = shells.for_cmd(word)
    assert written.count('"') % 2 == 0
    assert not "".join(written.split('"')[::2]).replace("^%", "")
    assert all(name.endswith("^") for name in written.split("%")[1:-1])


def test_a_recipes_command_keeps_its_backslashes_on_windows(system, project):
    system("win32")
    project.recipe(fixer={"command": r'''"C:\Program Files\node.exe" tools\fix.js '\\host\a' "say \"hi\""'''})
    assert project.item().recipe.fixer.command == [
        r"C:\Program Files\node.exe",
        r"tools\fix.js",
        r"\\host\a",
        'say "hi"',
    ]


def test_a_cmd_shim_is_found_and_its_arguments_stay_text(system, project, monkeypatch):
    system("win32")
    monkeypatch.setenv("COMSPEC", "cmd.exe")
    project.write("bin/agent", "#")
    project.write("agent.exe", "")
    shim, env = str(project.write("bin/agent.cmd", "")), {"PATH": str(project.root / "bin")}
    assert find_program("agent", project.root, env) == find_program("bin/agent", project.root, {}) == shim
    assert startable([shim, "--file=a&b.css"]) == f'"cmd.exe" /d /v:off /s /c ""{shim}" "--file=a&b.css""'
    assert startable(["agent.exe", "a\nb"]) == ["agent.exe", "a\nb"]
    with pytest.raises(ValueError, match="line break"):
        startable([shim, "a\nb"])
