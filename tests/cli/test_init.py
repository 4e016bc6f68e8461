import json
import shlex

from tests.project import SAVED
from tests.terminal import on_terminal
from uiv_tasks.implement.scope import load_scope

LINK = "https://www.figma.com/design/KEY/Shop?node-id=12-34"
FLAGS = ("init", "--url", "localhost:5173/checkout", "--design", SAVED["nodes"])


def test_on_a_terminal_it_asks_in_one_round_and_again_after_a_wrong_answer(project):
    project.write("designs/my cart.png", b"")
    typed = ["cart", "localhost:5173/cart", "nope.png", r"designs/my\ cart.png", "Arabic please", "ar_EG", "browser"]
    code, shown = on_terminal(project, "init", typed="\n".join(typed) + "\n")
    assert code == 0
    assert [shown.count(question) for question in ("Page URL", "Design:", "Locale,", "Login:")] == [2, 2, 2, 1]
    assert shown.endswith("Next: uiv login cart\nThen: uiv verify cart\n")
    recipe = project.item("cart").recipe
    assert (recipe.url, recipe.design.image) == ("http://localhost:5173/cart", "designs/my cart.png")
    assert recipe.locale == "ar-EG"


def test_ending_the_questions_writes_nothing(project):
    before = project.files()
    code, shown = on_terminal(project, "init", typed="localhost:5173\n\x04")
    assert (code, project.files()) == (130, before)
    assert "Traceback" not in shown


def test_off_a_terminal_it_prints_the_command_that_answers(project):
    before = project.files()
    run = project.uiv("init", "--url", "localhost:5173/a b", "--locale", "no")
    assert (run.returncode, project.files()) == (3, before)
    words = shlex.split(run.stderr.splitlines()[1].replace("DESIGN", LINK))
    assert project.uiv(*words[1:]).returncode == 0
    assert (project.item("a-b").recipe.figma, project.item("a-b").recipe.locale) == (LINK, "no")


def test_nothing_is_overwritten_and_a_second_run_changes_nothing(project):
    project.write("dodo.py", "# mine\n")
    project.write(".gitignore", b"dist\r\n/.env")
    done = json.loads(project.uiv(*FLAGS, "--json").stdout)
    assert (done["extended"], done["kept"]) == ([".gitignore"], ["dodo.py"])
    assert "add this line to dodo.py" in done["notes"][0]
    files = project.files()
    assert files["dodo.py"] == b"# mine\n"
    assert files[".gitignore"].startswith(b"dist\r\n/.env\r\n\r\n")
    assert (files[".gitignore"].count(b".env"), b"iteration-*/\r\n" in files[".gitignore"]) == (1, True)

    assert (project.uiv(*FLAGS).returncode, project.files()) == (0, files)
    refused = project.uiv(*FLAGS, "--name", "checkout", "--locale", "de")
    assert (refused.returncode, project.files()) == (3, files)
    assert "recipes/checkout-2.yml" in project.uiv(*FLAGS, "--locale", "de").stdout


def test_a_plan_gives_drafts_that_wait_for_their_url(project):
    plan = "specifications/PAY-12/checkout.plan.md"
    project.write(plan, f"# Pay\n\n- [Cart]({LINK})\n- Receipt: {LINK}5\n")
    code, shown = on_terminal(project, "init", "--plan", plan, typed="localhost:5173/cart\n\n")
    assert (code, "Fill in `url` in recipes/receipt.yml." in shown) == (0, True)
    cart = project.item("cart")
    assert (cart.recipe.figma, cart.recipe.plan) == (LINK, plan)
    assert cart.shown(cart.folder) == "specifications/PAY-12/ui-verification/cart"
    assert "url: has no value" in project.uiv("verify", "receipt").stderr
    files = project.files()
    assert (project.uiv("init", "--plan", plan).returncode, project.files()) == (0, files)


def test_scope_alone_writes_one_file_and_keeps_an_edited_one(project):
    before = project.files()
    assert project.uiv("init", "--scope").returncode == 0
    assert project.files().keys() - before.keys() == {".agy-ui-scope"}
    assert load_scope(project.root).allow
    project.write(".agy-ui-scope", "mine")
    assert "Left as is .agy-ui-scope" in project.uiv("init", "--scope").stdout
    assert project.files()[".agy-ui-scope"] == b"mine"
