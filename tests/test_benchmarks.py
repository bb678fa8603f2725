import csv
import subprocess
import sys

from tests.support.needs import ROOT


def test_the_ranking_times_an_analysis_and_a_function_through_the_doors(tmp_path):
    path = tmp_path / "waits.csv"
    words = ["one-mean", "MEAN_CI", "--size", "classroom", "--csv", path]
    words += ["--door", "python", "--door", "bridge", "--door", "command"]
    command = [sys.executable, "-m", "tests.benchmarks", *words]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| one-mean | command | report |" in done.stdout
    waits = list(csv.DictReader(path.read_text().splitlines()))
    assert {(wait["name"], wait["door"], wait["until"]) for wait in waits} == {
        *(("one-mean", door, "report") for door in ("python", "bridge", "command")),
        *(("MEAN_CI", door, "result") for door in ("python", "bridge", "command")),
        ("one-mean", "bridge", "dialog"),
    }
    seconds = [float(wait["seconds"]) for wait in waits]
    assert seconds == sorted(seconds, reverse=True)
