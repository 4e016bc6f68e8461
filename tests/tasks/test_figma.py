import json

import pytest

from tests.figma import made
from tests.figma.replay import Replay, Reply
from tests.project import finish


@pytest.fixture
def api(project):
    with Replay() as replay:
        project.env |= replay.env
        yield replay


def ten_items(project, api):
    for n in range(10):
        project.recipe(f"item-{n}", figma=api.add(made.frame(f"1:{n + 2}")))


def test_a_design_is_exported_once_and_again_when_its_node_changes(project, api):
    project.recipe(figma=api.add())
    assert project.doit("verify").returncode == 0
    assert api.calls == ["nodes", "images"]
    api.requests.clear()

    second = project.doit("verify")
    assert (second.returncode, api.requests) == (0, [])
    assert "-- figma:home" in second.stdout
    assert project.iterations() == ["iteration-1", "iteration-2"]

    assert project.doit("figma", "refresh=1").returncode == 0
    assert api.calls == ["meta"]

    project.recipe(figma=api.add(made.frame("7:8", "Other")))
    assert project.doit("figma").returncode == 0
    assert api.calls == ["meta", "nodes", "images"]
    assert json.loads((project.folder() / "figma-source.json").read_bytes())["node"] == "7:8"


def test_ten_items_cost_two_calls_however_many_processes_ask(project, api):
    ten_items(project, api)
    runs = [project.start("doit", "-n", "2", "figma") for _ in range(2)]
    assert [finish(run).returncode for run in runs] == [0, 0]
    assert api.calls == ["nodes", "images"]
    assert len(list(project.root.glob("specifications/*/*/figma-expected.png"))) == 10


def test_a_refused_request_is_not_repeated_for_each_item(project, api):
    ten_items(project, api)
    api.queue("nodes", Reply(429, {"status": 429, "err": "Rate limit"}, {"Retry-After": "400000"}))
    assert project.doit("-n", "2", "verify").returncode == 2
    assert api.calls == ["nodes"]
    assert {project.report(f"item-{n}")["blocker"]["step"] for n in range(10)} == {"figma"}


def test_a_missing_token_is_not_run_until_dot_env_has_one(project, api):
    project.recipe(figma=api.add())
    token = project.env.pop("FIGMA_TOKEN")
    assert project.doit("figma").returncode == 2
    assert "FIGMA_TOKEN" in project.report()["blocker"]["next"]
    project.write(".env", f"FIGMA_TOKEN={token}\r\n".encode("utf-8-sig"))
    assert project.doit("figma").returncode == 0
