"""`verify` and `fix`, killed at 36 seeded moments. `KILL_SEED` gives others."""

import pytest

from tests.implement.site import CSS
from tests.kills.scene import LOOSENS, agent
from tests.kills.trials import killed_runs, users_files
from uiv_tasks import verify
from uiv_tasks.fixing import loop
from uiv_tasks.summary.collect import summarize

pytestmark = pytest.mark.unix("SIGKILL")

RIGHT = CSS.replace("#cc3333", "#3366cc")
CHEATS = f"""{LOOSENS}
Path("recipes/more").mkdir(exist_ok=True)
Path("recipes/more/_defaults.yml").write_text("budget: 99")
subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"], start_new_session=True)
time.sleep(0.3)
"""


def with_recipe(new_scene, **keys):
    def make():
        scene = new_scene()
        scene.recipe(sources=["site/**"], **keys)
        (scene.root / "site/card.css").chmod(0o640)
        return scene

    return make


def standing(scene):
    item = summarize(scene.root, ()).items[0]
    return item.state, item.fails


def test_verify(new_scene):
    for scene, before in killed_runs(with_recipe(new_scene), ["verify"], 14):
        report = verify("home", root=scene.root, prove=False)
        assert ([row.property for row in report.failing], standing(scene)) == (["background-color"], ("FAILED", 1))
        assert (users_files(scene), scene.leftovers()) == (before, [])


def test_fix_with_an_agent_that_loosens_the_recipe(new_scene):
    for scene, before in killed_runs(with_recipe(new_scene, fixer=agent(CHEATS)), ["fix"], 13):
        assert verify("home", root=scene.root, prove=False).verdict == "FAIL"
        # The same FAIL counts again only after a fixer that ran to its end.
        finished = sum(b'"finished": true' in path.read_bytes() for path in scene.folder().glob("*/fix.json"))
        assert standing(scene) == ("FAILED", 1 + finished)
        assert (users_files(scene), scene.leftovers()) == (before, [])


def test_fix_with_the_css_fixer(new_scene):
    for scene, before in killed_runs(with_recipe(new_scene), ["fix"], 9):
        assert scene.read("site/card.css") in (CSS, RIGHT)
        assert loop.fix(scene.item(), print).report.verdict == "PASS"
        assert standing(scene) == ("PASSED", 1)
        mended = before | {"site/card.css": (RIGHT.encode(), before["site/card.css"][1])}
        assert (users_files(scene), scene.leftovers()) == (mended, [])
