"""Runs at once, and runs that are stopped."""

import signal
import socket

import psutil
import pytest

from tests.project import finish


def test_four_runs_on_one_item_each_get_an_iteration(project):
    project.recipe()
    runs = [finish(run) for run in [project.start("doit", "verify") for _ in range(4)]]
    assert [run.returncode for run in runs] == [0] * 4
    assert [project.report(iteration=n)["iteration"] for n in range(1, 5)] == [1, 2, 3, 4]
    assert [sum(f"iteration-{n}/" in run.stdout for run in runs) for n in range(1, 5)] == [1] * 4


def test_four_runs_on_different_items_each_end_rightly(project):
    pages = {"a": "index", "b": "wrong", "c": "absent", "d": "index"}
    for name, page in pages.items():
        project.recipe(name, url=f"site/{page}.html")
    runs = [project.start("doit", "verify", f"item={name}") for name in pages]
    assert [finish(run).returncode for run in runs] == [0, 1, 2, 0]


def test_items_in_turn_each_get_their_own_settings(project):
    page = (project.root / "site/index.html").read_text()
    project.write("site/index.html", page + "<style>@media (prefers-color-scheme: dark) {* {display: none}}</style>")
    for name, scheme in zip("abcd", ("light", "dark", "light", "light"), strict=True):
        project.recipe(name, color_scheme=scheme, timeout=2)
    project.doit("prove=0")
    assert [project.report(name)["verdict"] == "PASS" for name in "abcd"] == [True, False, True, True]


def test_two_workers(project):
    for name, page in {"a": "wrong", "b": "index", "c": "index"}.items():
        project.recipe(name, url=f"site/{page}.html")
    run = project.doit("-n", "2")
    assert run.returncode == 1
    assert [project.report(name)["verdict"] for name in "abc"] == ["FAIL", "PASS", "PASS"]
    assert run.stdout.count("PASS  ") == 2
    assert [row["proof"] for row in project.report("a")["differences"]] == ["proven"]


@pytest.mark.unix("signals")
@pytest.mark.parametrize(("stop", "options", "code"), [(signal.SIGINT, [], 130), (9, ["-n", "2"], -9)])
def test_a_stopped_run_leaves_no_process_and_the_next_one_works(project, stop, options, code):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(120)
        project.recipe(url=f"http://127.0.0.1:{silent.getsockname()[1]}/", timeout=300)
        # A test run in the background inherits a SIGINT that is ignored.
        run = project.start("doit", *options, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        with silent.accept()[0]:
            children = psutil.Process(run.pid).children(recursive=True)
            run.send_signal(stop)
            assert finish(run).returncode == code
    assert children
    for _ in range(600):
        children = [child for child in psutil.wait_procs(children, timeout=0.1)[1] if is_running(child)]
    assert not children
    project.recipe()
    assert project.doit().returncode == 0


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
