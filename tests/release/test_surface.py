"""A release's commands, flags, tasks, exit codes, recipe keys, JSON fields, MCP tools and Python API keep working."""

import pytest
import yaml

from tests.release.surface import surface_of
from tests.release.user import RELEASES, UserProject


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_all_that_the_release_offered_is_still_offered(release, tmp_path):
    promised = yaml.safe_load((release / "surface.yml").read_bytes())
    today = surface_of(UserProject.copy_of(release, tmp_path / "project"))
    lost = {group: sorted(set(facts) - today[group]) for group, facts in promised.items()}
    assert {group: facts for group, facts in lost.items() if facts} == {}
