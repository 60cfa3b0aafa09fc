"""`Perceptron`, a class in the style of scikit-learn, for notebooks."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gate_tui import limits
from gate_tui.data.labels import Classes, sides_of
from gate_tui.data.samples import Samples, forbid
from gate_tui.errors import Place, ScenarioError
from gate_tui.maths.neuron import Array, Neurons, as_floats
from gate_tui.maths.notation import numbered
from gate_tui.parsing.node import Node, Plain, node_of
from gate_tui.scenario.settings import SAMPLE_KEYS, SETTINGS, config_of, key_of, placed, settings_of
from gate_tui.training.preparing import prepare
from gate_tui.training.timeline import Timeline

_PLACE = Place("Perceptron")
_MOST_EXACT_CELLS = 1000


class Perceptron:
    """Takes a scenario's training keys, as in Perceptron(learning_rate=0.5, order="shuffled", model="pocket").

    After `fit` it has `weights_`, `bias_`, `classes_`, `outcome_`, `epochs_`, and for each epoch `errors_`
    (its updates) and `misclassified_` (the rows wrong at its end). Bad input raises ValueError.
    """

    def __init__(self, learning_rate: Any = None, max_epochs: int | None = None, **keys: Any) -> None:
        """By default those two are the model's own, which for the perceptron are 0.1 and 100."""
        named = {"learning_rate": learning_rate, "max_epochs": max_epochs}
        given = {key: value for key, value in named.items() if value is not None} | keys
        self.keys = {_key_named(name) or name: value for name, value in given.items()}

    def __setattr__(self, name: str, value: Any) -> None:
        """A setting may be changed between fits, as in `model.learning_rate = 1`."""
        if key := _key_named(name):
            self.keys[key] = value
        else:
            super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        if (key := _key_named(name)) and key in self.keys:
            return self.keys[key]
        if key in ("learning_rate", "max_epochs"):
            config = config_of(
                {"model": node_of(str(self.keys.get("model", SETTINGS["model"].default)), _PLACE)}
            )
            return float(config.learning_rate) if key == "learning_rate" else config.max_epochs
        raise AttributeError(f"'Perceptron' object has no attribute {name!r}")

    def __repr__(self) -> str:
        return f"Perceptron({', '.join(f'{key}={value!r}' for key, value in self.keys.items())})"

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Perceptron":
        """The classes are sorted, and of two the first is the negative one."""
        settings = dict(settings_of(node_of(_plain(self.keys), _PLACE)))
        forbid(settings, (*SAMPLE_KEYS, "lesson", "changes"), "fit")
        table = _table(X)
        labels = _labels(y, len(table))
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if not 2 <= len(self.classes_) <= limits.OUTPUTS or (self.classes_ != self.classes_).any():
            raise ScenarioError(
                _PLACE, f"y needs from 2 to {limits.OUTPUTS} classes, and no NaN", "Check the labels."
            )
        is_bipolar = self.classes_.tolist() == [-1, 1]
        classes = Classes(numbered("class ", len(self.classes_)))
        if table.size <= _MOST_EXACT_CELLS or self.keys.get("arithmetic") == "exact":
            table = _exactly(table)
        else:
            settings.setdefault("arithmetic", Node("float", _PLACE))
        inputs, outputs = numbered("x", table.shape[1]), classes.outputs or ("y",)
        samples = Samples(inputs, outputs, table, sides_of(classes, codes), classes.names, is_bipolar)
        with placed(settings, _PLACE):
            self._scenario = prepare(samples, config_of(settings))
        timeline = Timeline(self._scenario)
        moment = timeline.finish()
        assert moment.ending
        self._neurons: Neurons = moment.reported.neurons
        neurons = moment.reported.output_neurons
        weights, biases = (
            as_floats(np.array([getattr(n, part) for n in neurons])) for part in ("weights", "bias")
        )
        self.weights_: Array = weights[0] if len(neurons) == 1 else weights
        self.bias_: float | Array = float(biases[0]) if len(neurons) == 1 else biases
        self.outcome_, self.errors_ = str(moment.ending.outcome), moment.updates_per_epoch
        self.epochs_ = len(self.errors_)
        self.misclassified_ = (
            timeline.epoch_log.history(moment.position.epoch)["kept_wrong"][1:].astype(int).tolist()
        )
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Returns z for each row; with more than two classes, for each row and class."""
        z = as_floats(self._z(X))
        return z[0] if len(z) == 1 else z.T

    def predict(self, X: ArrayLike) -> Array:
        """A point on the line follows `at_zero`; under `mistake`, which leaves it undecided, it gets the
        first class.
        """
        z = self._z(X) - self._scenario.conventions.cutoff
        tie_is_positive = self._scenario.conventions.tie_output == 1
        codes = z.argmax(axis=0) if len(z) > 1 else (z[0] >= 0 if tie_is_positive else z[0] > 0).astype(int)
        labels: Array = self.classes_[codes]
        return labels

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Returns the share of rows that are predicted right."""
        predicted = self.predict(X)
        return float(np.mean(predicted == _labels(y, len(predicted))))

    def _z(self, X: ArrayLike) -> Array:
        if not hasattr(self, "_neurons"):
            raise ScenarioError(_PLACE, "it has not been trained", "Call fit first.")
        table, inputs = _table(X), self._scenario.samples.inputs.shape[1]
        if table.shape[1] != inputs:
            raise ScenarioError(
                _PLACE,
                f"X has {table.shape[1]} columns, not {inputs}",
                "Give the inputs that it was fitted on.",
            )
        return self._scenario.z_of(
            self._neurons, self._scenario.fed(_exactly(table) if self._scenario.exact else table)
        )


def _key_named(name: str) -> str | None:
    if name.startswith("_") or name.endswith("_"):  # what fit leaves behind, such as weights_
        return None
    try:
        return key_of(Node(name, _PLACE))
    except ScenarioError:
        return None


def _labels(y: ArrayLike, rows: int) -> Array:
    labels = np.asarray(y)
    if labels.shape != (rows,):
        raise ScenarioError(
            _PLACE,
            f"X has {rows} rows, but y has the shape {labels.shape}",
            "Give one label a row, in a flat list.",
        )
    return labels


def _table(rows: ArrayLike) -> Array:
    table = np.ascontiguousarray(rows, dtype=float)
    if table.ndim != 2 or not table.size or not np.isfinite(table).all():
        raise ScenarioError(
            _PLACE,
            "X must be a table of finite numbers, one row a sample",
            "For one sample, write [[x1, x2]].",
        )
    return table


def _exactly(table: Array) -> Array:
    """Returns each float as the decimal that prints it, so that 0.1 is a tenth."""
    distinct, where = np.unique(table, return_inverse=True)
    exact: Array = np.array([Fraction(repr(value)) for value in distinct.tolist()])[where].reshape(
        table.shape
    )
    return exact


def _plain(value: Any) -> Plain:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple | np.ndarray) else str(value)
