"""What version 0.1.0 printed and stored still holds.

`printed.jsonl` has each command that was run with that version, and its JSON; of a trace, the first steps and the
last. The files in `saved` and `sheets` were written by it. None of them is ever made anew.
"""

import json
from pathlib import Path

import pytest
from helpers import cli

HERE = Path(__file__).parent
RECORDS = [json.loads(line) for line in (HERE / "printed.jsonl").read_text(encoding="utf-8").splitlines()]


def only_as_recorded(printed, recorded):
    """The printed JSON without the keys that were added since, and with floats that may differ in a last digit."""
    if isinstance(recorded, dict) and isinstance(printed, dict):
        return {key: only_as_recorded(printed[key], recorded[key]) for key in recorded if key in printed}
    if isinstance(recorded, list) and isinstance(printed, list) and len(printed) == len(recorded):
        return list(map(only_as_recorded, printed, recorded))
    return pytest.approx(printed, rel=1e-6) if isinstance(printed, float) else printed


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: " ".join(record["command"][:3]))
def test_a_command_prints_what_it_printed(record, monkeypatch):
    monkeypatch.chdir(HERE)
    recorded, printed = record["prints"], json.loads(cli(*record["command"], "--format", "json").stdout)
    if "steps" in recorded:
        printed["steps"] = [*printed["steps"][: len(recorded["steps"]) - 1], printed["steps"][-1]]
    if "notes" in recorded:
        printed["notes"] = [note for note in printed["notes"] if note in recorded["notes"]]
    assert only_as_recorded(printed, recorded) == recorded


def test_every_stored_file_is_opened():
    used = {word for record in RECORDS for word in record["command"]}
    stored = {
        path.relative_to(HERE).as_posix() for path in (*HERE.glob("saved/*.yaml"), *HERE.glob("sheets/*"))
    }
    assert len(stored) == 20 and stored <= used
