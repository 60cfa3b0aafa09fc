"""Whatever can be done in the app can be saved, and reopens as the same run."""

import ntpath
import os
import random
from pathlib import Path

import pytest
from helpers import Screen, bundled, scenario

from gate_tui import limits
from gate_tui.errors import ScenarioError
from gate_tui.scenario.bundled import bundled as library
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.overrides import assignments
from gate_tui.session import edits
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.training.timeline import Timeline

LABELS = [
    ["0", "1"],
    ["no", "yes"],
    ["<=50K", ">50K"],
    ["New York", "a -> b"],
    ["x", "o"],
    ["(a)", "b;c", "d: #e"],
    ["否", "是"],
    ["1", "2", "3"],
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def content(root, steps):
    phases = [root, *(change.scenario for change in root.changes)]
    tables = [
        (
            p.input_names,
            p.samples.output_names,
            p.samples.class_names,
            p.inputs.tolist(),
            p.samples.sides.tolist(),
        )
        for p in phases
    ]
    return tables, root.exact, [(n.weights.tolist(), str(n.bias)) for n in Timeline(root).at(steps).neurons]


def edit_and_reopen(root, rng, edits_made):
    session = Session(root, Files())
    for _ in range(edits_made):
        for _ in range(rng.choice([0, 2])):
            session.step()
        session.edit(edits.flipped(session.scenario, rng.randrange(session.scenario.rows), 0))
    if session.lesson.allows("learning_rate"):
        session.change(assignments(["learning_rate=1/3"]))
    session.save(Path("saved.yaml"), overwrite=True)
    steps = session.moment.number + 5
    assert content(bundled("saved.yaml"), steps) == content(session.root, steps)


@pytest.mark.parametrize("name", library())
def test_a_bundled_scenario_reopens_with_its_edits(name):
    root = bundled(name)
    is_editable = not (
        root.gates or root.held_out or root.samples.soft_targets is not None or lesson_of(root).locked
    )
    edit_and_reopen(root, random.Random(name), 2 if is_editable else 0)


@pytest.mark.parametrize("labels", LABELS, ids=lambda labels: labels[0])
@pytest.mark.parametrize(("rows", "inputs"), [(9, 1), (900, 2), (12, 1000)])
@pytest.mark.slow
def test_a_data_file_reopens_with_its_edits(rows, inputs, labels):
    rng = random.Random(rows)
    lines = [
        [f"{rng.uniform(-9, 9):.3f}" for _ in range(inputs)] + [f'"{labels[n % len(labels)]}"']
        for n in range(rows)
    ]
    header = [*(f'"size, {n} [cm]"' for n in range(inputs)), "label"]
    Path("data.csv").write_text("".join(",".join(line) + "\n" for line in [header, *lines]), encoding="utf-8")
    edit_and_reopen(bundled("data.csv"), rng, 2)


@pytest.mark.parametrize(
    "keys",
    [
        {"gate": "XOR", "inputs": 12},
        {"gate": {"s": "XOR", "c": "AND"}, "input_values": [-1, 1], "features": ["x1*x2"]},
        {"generate": {"rows": limits.TABLE_ROWS, "inputs": 3}},
        {"table": "a b y\n" + "".join(f"{n} {n % 7} {n % 2}\n" for n in range(3000))},
        {"gate": "OR", "description": "many words " * 150},
    ],
    ids=["gate", "gates", "generate", "table", "description"],
)
@pytest.mark.slow
def test_every_source_reopens_with_its_edits(keys):
    edit_and_reopen(scenario(**keys), random.Random(0), 1)


def test_digits_can_be_edited_and_saved_by_keys():
    screen = Screen("digits").press("t space escape w").type("")
    assert "Saved my-digits.yaml" in screen.banner and bundled("my-digits.yaml").rows == 360


def test_an_edit_that_could_not_be_saved_is_refused_while_the_rest_still_can_be(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 200_000)
    session = Session(bundled("digits"), Files())
    with pytest.raises(ScenarioError, match="could not be saved"):
        for row in range(10):
            session.step()
            session.edit(edits.flipped(session.scenario, row, 0))
    session.save(Path("saved.yaml"), overwrite=False)
    assert len(bundled("saved.yaml").changes) == len(session.root.changes) > 1


def test_data_on_another_drive_is_saved_by_its_whole_path(monkeypatch):
    Path("data.csv").write_text("a,y\n1,0\n2,1\n")
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("D:/data.csv", "C:/"))
    Files().save(bundled("data.csv"), Path("saved.yaml"), overwrite=False)
    assert f"data: {Path.cwd() / 'data.csv'}" in Path("saved.yaml").read_text()


def test_data_is_found_from_a_linked_folder():
    Path("data.csv").write_text("a,y\n1,0\n2,1\n")
    Path("far/away").mkdir(parents=True)
    Path("near").symlink_to("far/away")
    Files().save(bundled("data.csv"), Path("near/saved.yaml"), overwrite=False)
    assert bundled("near/saved.yaml").rows == 2
