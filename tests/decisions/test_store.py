import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from uiv_tasks.decisions.store import append, decision_files, read_decisions
from uiv_tasks.formats.decisions import Decision, Seen
from uiv_tasks.model.errors import UsageError

PIN = Decision(date="2026-01-02T03:04:05Z", kind="pin", url="a.html", locale="no")


@given(st.text().filter(str.strip))
@example('“${A}” # "x"\n- kind: accept\x85\u2028\ufeff\x1b\xa0😀')
def test_words_come_back_verbatim_for_us_and_for_any_yaml_reader(words):
    seen = Seen(id="d-1", property="text", expected="", actual=words)
    decision = Decision(date="2026-01-02", kind="ruling", words=words, differences=[seen])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        append(folder, folder, decision)
        assert read_decisions(folder, folder) == (decision,)
        stored = yaml.safe_load(decision_files(folder)[0].read_bytes())
    assert (stored["format"], stored["decisions"][0]["words"]) == (1, words)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_counts_first_and_is_never_changed(tmp_path, encoding):
    saved = "format: 1\r\ndecisions:\r\n  - date: 2026-01-01\r\n    kind: close".encode(encoding)
    (tmp_path / "decisions.yml").write_bytes(saved)
    append(tmp_path, tmp_path, PIN)
    assert (tmp_path / "decisions.yml").read_bytes() == saved
    assert read_decisions(tmp_path, tmp_path)[1:] == (PIN,)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("format: 2\n", "decisions.yml:1: format"),
        ("format: 1\ndecisions:\n<<<<<<< HEAD\n", "decisions.yml:3: holds a merge conflict"),
        ("format: 1\ndecisions:\n- {date: x, kind: acept}\n", "decisions.yml:3: .*kind"),
        ("format: 1\ndecisions:\n- {date: x, kind: accept}\n", "decisions.yml:3: .*has no `words`"),
        ("format: 1\ndecisions: []\n>>>>>>> theirs\n", "decisions.yml:3: holds a merge conflict"),
    ],
)
@pytest.mark.parametrize("name", ["decisions.yml", "decisions.d/0001-ruling/decisions.yml"])
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, name, text, told):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    with pytest.raises(UsageError, match=name.removesuffix("decisions.yml") + told):
        append(tmp_path, tmp_path, PIN)
    assert (list(tmp_path.rglob("*.yml")), path.read_text()) == ([path], text)


def test_decisions_keep_their_order_whatever_the_clock_said(tmp_path):
    made = [Decision(date=f"2026-01-{day:02}", kind="close", state="PASSED", ends=["x"]) for day in range(12, 0, -1)]
    for decision in made:
        append(tmp_path, tmp_path, decision)
    assert list(read_decisions(tmp_path, tmp_path)) == made
    decision_files(tmp_path)[0].parent.rename(tmp_path / "decisions.d/mine")
    with pytest.raises(UsageError, match="mine: has no number"):
        read_decisions(tmp_path, tmp_path)
