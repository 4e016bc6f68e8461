"""Whole commands, with a cp1252 pipe and with workers that are started anew."""

import json

from tests.project import NO_BROWSER, finish

CP1252 = {"PYTHONIOENCODING": "cp1252"}
SPAWNING = """import multiprocessing
from uiv_tasks.cli import main
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    main()
"""


def test_letters_that_the_output_lacks_cost_no_command_its_result(project):
    project.recipe("поле")
    ruled = project.uiv("rule", "поле", "--selector", "#x", "Поле не нужно", env=CP1252)
    assert ruled.returncode == 0 and "\\u041f\\u043e" in ruled.stdout
    assert any("Поле не нужно".encode() in content for content in project.files().values())
    assert '"поле"' in json.dumps(json.loads(project.uiv("status", "--json", env=CP1252).stdout), ensure_ascii=False)
    listed = project.doit("list", "--all", env=CP1252)
    assert listed.returncode == 0 and "verify:\\u043f" in listed.stdout


def test_spawned_workers_give_each_verdict_and_keep_the_json_clear(project):
    project.recipe("поле")
    project.recipe("home")
    project.write("spawning.py", SPAWNING)
    run = finish(project.start("spawning", "verify", "-n", "2", "--json", env=NO_BROWSER | CP1252))
    stopped = [(report["item"], report["blocker"]["type"]) for report in json.loads(run.stdout)]
    assert run.returncode == 2 and stopped == [("home", "browser_not_started"), ("поле", "browser_not_started")]
