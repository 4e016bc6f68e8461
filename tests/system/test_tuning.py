"""The settings of uiv's own process."""

import json
import os
import subprocess
import sys

CODE = """
import json, os
from uiv_tasks.implement.git import undirected_env
from uiv_tasks.system.secrets import without_secrets
from uiv_tasks.system.tuning import tune_process
tune_process()
print(json.dumps([dict(os.environ), without_secrets(os.environ), undirected_env()]))
"""


def test_a_users_setting_wins_and_their_programs_get_none_of_ours(tmp_path):
    given = {"PYTHONPATH": os.pathsep.join(sys.path), "XDG_CACHE_HOME": str(tmp_path), "PILLOW_BLOCKS_MAX": "9"}
    own, *others = json.loads(subprocess.check_output([sys.executable, "-c", CODE], env=given))
    assert own["NODE_COMPILE_CACHE"] == str(tmp_path / "uiv" / "node")
    for env in others:
        assert own.keys() - env.keys() == {"NODE_COMPILE_CACHE", "OPENBLAS_THREAD_TIMEOUT"}
        assert env["PILLOW_BLOCKS_MAX"] == "9"
