from tests.report.samples import AWKWARD, FOLDER, difference, edit, failed
from uiv_tasks import fixers
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.fixers import css
from uiv_tasks.fixers.job import Left
from uiv_tasks.fixing.attempt import preview_fix


def test_what_is_left_is_told_briefly_with_unwritten_edits_first(project, monkeypatch):
    project.recipe()
    rows = [*(difference(id=f"d-{n}") for n in range(29)), difference(id="d-29", proof="proven", edits=[edit()])]
    left = [Left(row.id, AWKWARD * 9) for row in rows]
    monkeypatch.setattr(css, "preview", lambda job: fixers.FixerResult(left=left))
    item, report, said = project.item(), failed(differences=rows), []
    preview_fix(item, report, standing_of(item, report), said.append)
    assert [line.split()[4] for line in said[:5]] == ["d-29", "d-0", "d-1", "d-2", "d-3"]
    assert said[5:-1] == [f"Left to a person: 25 more, in {FOLDER}/report.html"]
    assert all(line.isprintable() and len(line) < 240 for line in said)
