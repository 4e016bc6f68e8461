"""`implement` honours the rulings and the saved logins of the project's items."""

import json
import sys

from tests.implement.site import PAGE
from uiv_tasks.capture.auth import state
from uiv_tasks.decisions.rulings import rule_on_difference, rule_on_selector
from uiv_tasks.implement.project_items import ProjectItems
from uiv_tasks.implement.scope import Target
from uiv_tasks.implement.views import View
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Recipe
from uiv_tasks.system.platform.shells import quote

SESSION, STORED = "f3a9c1d27b6e4058", "9d8c7b6a5f4e3d2c"
SERVER = f"""import sys
from http.server import *
class Guarded(SimpleHTTPRequestHandler):
    def do_GET(self):
        super().do_GET() if "sid={SESSION}" in self.headers.get("Cookie", "") else self.send_error(401)
ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), lambda *a: Guarded(*a, directory="site")).serve_forever()"""
BANNER = """<p class="ad" style="position: absolute; top: 120px">Sale</p><script>
if (!localStorage.token) document.querySelector("div").remove()
console.error(document.cookie, localStorage.token)</script>"""


def signed_in(origin):
    cookie = {"name": "sid", "value": SESSION, "domain": "localhost", "path": "/"}
    return state.State([cookie], [{"origin": origin, "localStorage": [{"name": "token", "value": STORED}]}])


def test_rulings_and_a_login_hold_on_another_port_and_the_session_reaches_no_agent(site, tmp_path):
    site.recipe()
    (row,) = run_pass(site.item(), prove=False).failing
    rule_on_difference(site.item(), row.id, "Red is agreed.")
    site.write("site/index.html", PAGE + BANNER)
    site.recipe(url="http://localhost:5173/", rulings=[{"selector": ".ad", "ruling": "Not ours."}])
    state.save(site.item(), signed_in("http://localhost:5173"))
    (tmp_path / "server.py").write_text(SERVER)
    command = " ".join(map(quote, [sys.executable, str(tmp_path / "server.py")])) + " {port}"
    reads_all = """
        seen = [prompt, str(os.environ), *(p.read_text(errors="replace") for p in Path().rglob("*") if p.is_file())]
        (notes / "seen").write_text("".join(seen))"""
    site.agent(reads_all, serve={"cmd": command, "url": "http://127.0.0.1:{port}", "ready_timeout": 120})
    result = site.run(design_refs=["designs/home.json"])
    assert (result.match_score, result.match_gaps, result.warnings) == (100, [], [])
    seen = (site.notes / "seen").read_text() + json.dumps(vars(result))
    assert "sid=[secret]" in seen and SESSION not in seen and STORED not in seen


def borrowed(project, route):
    recipe = Recipe(url=f"http://127.0.0.1:4000{route}")
    return ProjectItems(project.root).lend_to(Item("w1", project.root, recipe, recipe), View("w1", Target(), 1))


def test_another_design_lends_only_selectors_and_only_to_its_page(project):
    hide = [{"selector": ".chat", "ruling": "Not ours."}]
    project.recipe(url="localhost:5173/cart/", rulings=[{"node": "1:2", "ruling": "Its own."}], hide=hide)
    rule_on_selector(project.item(), ".ad", "Not ours.")
    cart, other = (borrowed(project, route).recipe for route in ("/cart", "/orders"))
    assert [one.selector for one in (*cart.rulings, *cart.hide)] == [".ad", ".chat"]
    assert (other.rulings, other.hide) == ([], [])


def test_the_only_local_login_serves_any_page_and_another_machines_serves_none(project):
    project.recipe(url="https://staging.example.test/cart")
    state.save(project.item(), signed_in("https://staging.example.test"))
    assert borrowed(project, "/cart").login is None
    project.recipe("local", url="localhost:5173/cart")
    state.save(project.item("local"), signed_in("http://localhost:5173"))
    assert [borrowed(project, route).login.insists for route in ("/cart", "/orders")] == [True, False]


def test_a_recipe_that_cannot_be_read_gives_a_warning(project):
    project.recipe(selecter="main")
    (warning,) = ProjectItems(project.root).warnings
    assert "were not used" in warning and "selecter" in warning
