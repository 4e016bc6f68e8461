"""That the benchmark runs and reports. Its times are not asserted."""

import re
import subprocess
import sys
from pathlib import Path


def test_without_a_corpus_it_measures_the_demo(tmp_path):
    options = ["--corpus", str(tmp_path), "--part", "single", "--part", "memory", "--repeats", "1", "--items", "2"]
    command = [sys.executable, "-m", "doit", "bench", "--", *options]
    run = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True, timeout=600)
    assert "the demo page is measured" in run.stdout
    assert len(re.findall(r"\d\.\d\d x floor", run.stdout)) == 4
    assert int(re.search(r"over 2 items +(\d+) MB", run.stdout)[1]) > 20
    assert run.returncode == ("MISSED" in run.stdout)
