import subprocess
import sys

import pytest

from uiv_tasks import UsageError, capture, verify
from uiv_tasks.formats.report import Report


@pytest.fixture(autouse=True)
def _no_browser_is_left():
    yield
    capture.shut_down()


def test_only_a_pass_is_true_and_a_failed_assert_says_why(project):
    project.recipe(sources=["site/**"])
    project.recipe("wrong", url="site/wrong.html")
    project.recipe("lost", url="site/lost.html")
    passed = verify("home", root=project.root / "site")
    assert passed and passed.passed and isinstance(passed, Report)
    assert verify("home", root=str(project.root)).iteration == 1
    assert verify("home", root=project.root, fresh=True).iteration == 2

    wrong = verify("wrong", root=project.root)
    with pytest.raises(AssertionError, match=r"FAIL wrong: .* expected #3366cc, actual #cc3333 .*/report\.html"):
        assert wrong
    assert str(wrong).startswith("FAIL  wrong: 1 difference to fix")
    lost = verify("lost", root=project.root)
    assert not lost
    assert repr(lost).startswith("<VERIFICATION NOT RUN lost: The page site/lost.html is not a file")


def test_wrong_usage_raises(project):
    project.recipe()
    with pytest.raises(UsageError, match="The nearest is 'home'"):
        verify("hom", root=project.root)
    with pytest.raises(UsageError, match="is not a folder"):
        verify("home", root=project.root / "nope")


def test_importing_the_package_loads_none_of_it():
    code = "import sys, uiv_tasks; print([name for name in sys.modules if name.startswith(('uiv_tasks.', 'msgspec'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
