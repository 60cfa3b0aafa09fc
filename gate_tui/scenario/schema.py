"""A scenario file's shape as a JSON Schema, for editors. It has the usual spellings; the loader takes more."""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from gate_tui import limits
from gate_tui.data.generated import SHAPES
from gate_tui.maths.neuron import AtZero, Update
from gate_tui.rules.mlp import ACTIVATIONS
from gate_tui.scenario.lessons import PANELS
from gate_tui.scenario.settings import KEYS, SOURCES
from gate_tui.scenario.starts import NAMED_STARTS
from gate_tui.training.arithmetic import ARITHMETICS
from gate_tui.training.config import Model
from gate_tui.training.scenario import NamedOrder, Notation

_Number: TypeAlias = float | Annotated[str, msgspec.Meta(pattern=r"^[-+]?[0-9.]+([eE][-+]?[0-9]+|/[0-9]+)?$")]
_Cell: TypeAlias = str | float | bool
_Names: TypeAlias = str | list[_Cell]


def _one_of(words: Any) -> Any:
    return Literal[tuple(words)]


def _whole(least: int, most: int) -> Any:
    return Annotated[int, msgspec.Meta(ge=least, le=most)]


def _mapping(name: str, /, **fields: Any) -> Any:
    optional = [(key, kind, msgspec.UNSET) for key, kind in fields.items()]
    return msgspec.defstruct(name, optional, forbid_unknown_fields=True)


def _keys() -> dict[str, tuple[Any, str]]:
    points = _mapping(
        "Points",
        shape=_one_of(SHAPES),
        rows=int,
        inputs=int,
        margin=_Number,
        noise=_Number,
        label_noise=_Number,
        seed=int,
    )
    lesson = _mapping(
        "Lesson", notes=dict[str, str], next=str, view=_one_of(PANELS), hide=_Names, lock=_Names
    )
    layer = _mapping("Layer", weights=list[Any], bias=_Number | list[_Number])
    change = _mapping("Change", step=_whole(0, limits.LAST_STEP), set=dict[str, Any])
    validation = _mapping("Validation", share=float | str, patience=int | Literal["none"])
    return {
        "version": (Literal[1], "The format's version."),
        "name": (str, "Shown on screen."),
        "description": (str, "Shown before the first step."),
        "gate": (str | dict[str, str], "A gate such as OR, an expression, or one for each output."),
        "table": (str | list[Any] | dict[str, Any], "Rows of inputs, then outputs."),
        "data": (str, "A CSV file, relative to this one; or iris or digits."),
        "generate": (_one_of(SHAPES) | points, "Seeded points."),
        "circuit": (dict[str, str], "Named gates, wired together."),
        "inputs": (int | _Names, "Names, or how many. With data: columns."),
        "input_values": (list[_Number], "A gate's inputs, false and then true."),
        "outputs": (int | _Names, "Names of a table's last columns."),
        "target": (int | _Names, "With data: the label column, or several."),
        "classes": (_Names, "The labels to keep, the negative one first."),
        "features": (_Names, "Derived inputs, such as x1*x2."),
        "encoding": (str, "Of a data file."),
        "model": (Model, "The learning rule."),
        "learning_rate": (_Number, "Any positive number, such as 0.1 or 1/3."),
        "weights": (_one_of(NAMED_STARTS) | list[_Number | list[_Number]], "The starting weights."),
        "bias": (_Number | list[_Number], "The starting b, in z = w·x + b."),
        "threshold": (_Number | list[_Number], "The starting θ, in z = w·x - θ."),
        "learn_bias": (bool, "false fixes the bias or threshold."),
        "labels": (list[Literal[-1, 0, 1]], "[0, 1] or [-1, 1]."),
        "at_zero": (AtZero, "The output when z = 0."),
        "update": (Update, "error: Δw = η(y_true - y_pred)x. sign: Δw = ±ηx on a mistake."),
        "order": (NamedOrder | list[int], "Of the rows in an epoch."),
        "max_epochs": (_whole(1, limits.MAX_EPOCHS), "Where a run that has not ended stops."),
        "seed": (_whole(0, limits.SEED), "For shuffles and random weights."),
        "arithmetic": (_one_of(ARITHMETICS), "Fractions or floats."),
        "standardize": (bool, "Train on z-scores."),
        "notation": (Notation, "How the sum is written."),
        "pca": (_whole(1, limits.INPUTS), "Train on this many principal components."),
        "decay": (_Number, "How fast the rate falls by epoch."),
        "batch": (int | Literal["full"], "Samples for each update."),
        "clip": (_Number, "The largest size of a weight."),
        "validation": (float | str | validation, "The share of rows to hold out."),
        "tolerance": (_Number, "For the convergence of Adaline, Adatron and networks."),
        "C": (_Number, "The Adatron's cap on α."),
        "hidden": (int | list[int], "The size of each hidden layer."),
        "activation": (_one_of(ACTIVATIONS), "Of a network's hidden neurons."),
        "layers": (list[layer], "A network's starting weights."),  # type: ignore[valid-type]
        "lesson": (lesson, "Notes, the next scenario, and what is hidden or locked."),
        "changes": (list[change], "Edits during the run, in step order."),  # type: ignore[valid-type]
    }


def json_schema() -> dict[str, Any]:
    keys = _keys()
    described = {key: Annotated[keys[key][0], msgspec.Meta(description=keys[key][1])] for key in KEYS}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "oneOf": [{"required": [source]} for source in SOURCES],
        **msgspec.json.schema(_mapping("Scenario", **described)),
    }
