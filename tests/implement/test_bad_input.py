"""Each gets a clear error, and the project is untouched."""

import shlex
import shutil

import pytest

from tests.figma import made
from tests.implement.site import SCOPE, Site, git, scripted
from uiv_tasks.implement.references import find_designs
from uiv_tasks.model.errors import Blocked, UsageError


def refusal(site, kind, **arguments) -> str:
    site.write("site/mine.css", "uncommitted")
    before = site.state()
    with pytest.raises(kind) as raised:
        site.run(**arguments)
    assert site.state() == before
    return str(raised.value)


def test_no_repository_and_no_commits(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    site = Site(tmp_path / "site")
    files = site.files()
    with pytest.raises(UsageError, match="not in a git repository.*git init"):
        site.run()
    assert site.files() == files
    git(site.root, "init")
    with pytest.raises(UsageError, match="has no commits.*git commit"):
        site.run()


def test_no_scope_and_an_invalid_one(site):
    site.scope(alow=["x"])
    assert "alow: unknown key" in refusal(site, UsageError)
    (site.root / ".agy-ui-scope").unlink()
    assert "uiv init --scope" in refusal(site, UsageError)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"task": " "}, "task is empty"),
        ({"max_iters": 0}, "max_iters must be"),
        ({"match_threshold": 101}, "match_threshold must be"),
        ({"design_refs": ["designs/lost.png"]}, "'designs/lost.png' was not found"),
        ({"design_refs": ["~draft.png"]}, "'~draft.png' was not found"),
        ({"plan": "lost.md"}, "lost.md is not on disk"),
        ({"plan": "dodo.py"}, "is not approved"),
    ],
)
def test_wrong_arguments(site, arguments, words):
    assert words in refusal(site, UsageError, **arguments)
    assert not (site.root / ".uiv").exists()


def test_a_reference_that_is_no_design(site):
    assert "is not a PNG" in refusal(site, Blocked, design_refs=["site/card.css"])
    site.scope(targets=[{"design_ref": "lost.png"}])
    assert "'lost.png' was not found" in refusal(site, UsageError)


def test_a_saved_export_is_found_however_it_is_named(site):
    site.write("other/frame.png", made.png())
    ways = (["designs"], ["designs/home.json"], ["designs/home.png", "designs/home.json"], ["designs\\home.json"])
    ((design,),) = {tuple(find_designs(site.root, way)) for way in ways}
    assert (design.nodes, design.image) == (str(site.root / "designs/home.json"), str(site.root / "designs/home.png"))
    assert find_designs(site.root, ["designs/home.json#1-2"])[0].node == "1:2"
    assert len(find_designs(site.root, ["designs/home.json", "other/frame.png", "figma.com/design/K/x"])) == 3


def test_no_agent(site, monkeypatch):
    site.notes.mkdir()
    (site.notes / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(site.notes))
    assert "There is no agent" in refusal(site, UsageError, design_refs=["designs/home.png"])
    site.scope(fixer="css")
    assert "Give a design reference" in refusal(site, UsageError)


@pytest.mark.unix("a POSIX shell and its tools")
def test_a_busy_port(site, serve):
    url = serve(site.root)
    site.agent("", serve={"cmd": "true", "url": url})
    assert f"Something already answers at {url}" in refusal(site, Blocked)


def test_a_server_that_dies_shows_its_last_output_without_secrets(site):
    site.write(".env", "API_TOKEN=tok-1234567890-abcdef\n")
    site.agent("", serve=SCOPE["serve"] | {"cmd": "cat .env; echo no module at {port} >&2; exit 7"})
    message = refusal(site, Blocked)
    assert "ended with code 7" in message and "no module at" in message and "tok-123" not in message
    assert not (site.root / ".uiv").exists()


@pytest.mark.unix("a POSIX shell and its tools")
def test_a_server_that_is_never_ready_is_stopped(site):
    site.notes.mkdir()
    cmd = f"pwd > {shlex.quote(str(site.notes))}/cwd; echo compiling for {{port}}; sleep 300"
    site.agent("", serve=SCOPE["serve"] | {"cmd": cmd, "ready_timeout": 1.5})
    message = refusal(site, Blocked)
    assert "did not answer" in message and "compiling for" in message
    site.assert_cleared()


@pytest.mark.unix("signals")
def test_a_server_that_dies_during_the_run(site):
    site.notes.mkdir()
    cmd = f"echo $$ > {shlex.quote(str(site.notes))}/pid; exec {SCOPE['serve']['cmd']}"
    agent = 'edit("site/card.css", "#cc3333", "red"); os.kill(int((notes / "pid").read_text()), 9)'
    site.agent(agent, serve=SCOPE["serve"] | {"cmd": cmd})
    assert "The dev server ended" in refusal(site, Blocked)


def test_an_agent_that_fails_lands_nothing_and_loses_no_earlier_round(site):
    site.agent('edit("site/card.css", "#cc3333", "red"); sys.exit("out of credit" if turn == 2 else 0)')
    message = refusal(site, Blocked)
    assert "out of credit" in message and "Nothing was applied" in message
    (patch,) = site.root.glob(".uiv/implement/*/change.patch")
    (log,) = site.root.glob(".uiv/implement/*/round-2/agent.log")
    assert all(path.relative_to(site.root).as_posix() in message for path in (patch, log))
    site.assert_cleared()


def test_an_agent_that_is_missing_or_hangs(site):
    site.scope(fixer={"command": ["no-such-agent"]})
    assert "no-such-agent was not found" in refusal(site, Blocked)
    site.scope(fixer=scripted(site.notes, "time.sleep(300)", timeout=0.5))
    assert "did not finish" in refusal(site, Blocked)


def test_a_route_that_no_round_brings_to_life(site):
    site.agent("")
    message = refusal(site, Blocked, target_route="/lost")
    assert "404" in message and "Check the route" in message


def test_a_tilde_is_the_home_folder_only_on_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    paths = [tmp_path / "~draft.png", tmp_path / "home/final.png"]
    paths[1].parent.mkdir()
    for path in paths:
        path.write_bytes(made.png())
    assert [design.image for design in find_designs(tmp_path, ["~draft.png", "~/final.png"])] == list(map(str, paths))
