"""`Perceptron`, a class for notebooks. It works in scikit-learn's tools, and does not need them."""

import sys
import warnings
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gate_tui import limits
from gate_tui.data.arrays import PLACE, checked_labels, checked_table, column_names, exact_forms
from gate_tui.data.labels import Classes, sides_of
from gate_tui.data.samples import InputForms, Samples, forbid
from gate_tui.errors import ScenarioError, quoted
from gate_tui.maths.neuron import POSITIVE, Array, Neurons, as_floats
from gate_tui.maths.notation import numbered
from gate_tui.maths.statement import abridged
from gate_tui.maths.verdicts import are_wrong, signs_of
from gate_tui.parsing.node import Node, Plain, node_of
from gate_tui.scenario.settings import (
    RULE_KEYS,
    SAMPLE_KEYS,
    SETTINGS,
    TRAINING,
    config_of,
    is_ruled_out,
    key_of,
    placed,
    settings_of,
    spelled_key,
)
from gate_tui.training.config import Config
from gate_tui.training.preparing import prepare
from gate_tui.training.timeline import Timeline

_MOST_EXACT_CELLS = 1000
_PARAMETERS = tuple(dict.fromkeys((*(setting.key for setting in TRAINING), *RULE_KEYS)))
_FIRST_KEYS = ("learning_rate", "max_epochs")
_PENALTIES = ("alpha", "α")  # in a scenario, these are the learning rate


class Perceptron:
    """Takes a scenario's training keys, as in Perceptron(learning_rate=0.5, order="shuffled", model="pocket").

    None stands for a key's default. After `fit` it has `weights_`, `bias_`, `classes_`, `outcome_`, `epochs_`, and
    for each epoch `errors_` (its updates) and `misclassified_` (the rows wrong at its end). Bad input raises
    ValueError.
    """

    # For help() and editors, in place of **keys
    __signature__ = Signature(
        [Parameter(key, Parameter.POSITIONAL_OR_KEYWORD, default=None) for key in _FIRST_KEYS]
        + [
            Parameter(key, Parameter.KEYWORD_ONLY, default=None)
            for key in _PARAMETERS
            if key not in _FIRST_KEYS
        ]
    )

    def __init__(self, learning_rate: Any = None, max_epochs: int | None = None, **keys: Any) -> None:
        """By default those two are the model's own, which for the perceptron are 0.1 and 100."""
        self._given: dict[str, Any] = {}
        for name, value in {"learning_rate": learning_rate, "max_epochs": max_epochs, **keys}.items():
            if value is not None:
                # What is unknown or given twice keeps its own name, for `fit` to refuse.
                key = _key_named(name)
                self._given[key if key and key not in self._given else name] = value

    def __setattr__(self, name: str, value: Any) -> None:
        """A setting may be changed between fits, as in `model.learning_rate = 1`."""
        if _key_named(name) or name in _PENALTIES:
            self.set_params(**{name: value})
        else:
            super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        key = _key_named(name)
        if key not in _PARAMETERS:
            raise AttributeError(f"'Perceptron' object has no attribute {name!r}")
        if key in self._given or key not in _FIRST_KEYS:
            return self._given.get(key)
        config = self._defaults()
        return float(config.learning_rate) if key == "learning_rate" else config.max_epochs

    def _defaults(self) -> Config:
        """Returns the model's own."""
        return config_of({"model": node_of(str(self._given.get("model", SETTINGS["model"].default)), PLACE)})

    def __repr__(self) -> str:
        return f"Perceptron({', '.join(f'{key}={value!r}' for key, value in self._given.items())})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Returns every setting by its usual name, with None for one that was not given."""
        return dict.fromkeys(_PARAMETERS) | self._given

    def set_params(self, **keys: Any) -> "Perceptron":
        _refuse_penalties(keys)
        for name, value in keys.items():
            key = key_of(Node(name, PLACE))
            self._given = {other: old for other, old in self._given.items() if other != key}
            self._given |= {} if value is None else {key: value}
        return self

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Perceptron":
        """The classes are sorted, and of two the first is the negative one."""
        _refuse_penalties(self._given)
        settings = dict(settings_of(node_of(_plain(self._given), PLACE)))
        # As in scikit-learn, one grid may try `degree` and `gamma` with every kernel.
        settings = {key: node for key, node in settings.items() if not is_ruled_out(key, settings)}
        forbid(settings, (*SAMPLE_KEYS, "lesson", "changes"), "fit")
        table = checked_table(X)
        if np.asarray(y).shape == (len(table), 1):
            text = "A column-vector y was passed when a 1d array was expected. It is read as a flat list."
            warnings.warn(text, _scikit_learns("DataConversionWarning", UserWarning), stacklevel=2)
            y = np.asarray(y).ravel()
        classes, codes = _classes_in(checked_labels(y, len(table)))
        if table.size <= _MOST_EXACT_CELLS or self._given.get("arithmetic") == "exact":
            forms = exact_forms(table)
        else:
            forms, settings = InputForms(table), {"arithmetic": Node("float", PLACE)} | settings
        with placed(settings, PLACE):
            scenario = prepare(_samples(forms, classes, codes), config_of(settings))
        moment = Timeline(scenario, keeps_every_update=False).finish()
        assert moment.ending
        self._forget()
        self._scenario, self._neurons, self._columns = scenario, moment.reported.neurons, column_names(X)
        self.classes_, self.n_features_in_ = classes, table.shape[1]
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)
        self._note_learned(self._neurons)
        self.outcome_, self.errors_ = str(moment.ending.outcome), moment.updates_per_epoch
        self.epochs_ = self.n_iter_ = len(self.errors_)
        history = moment.timeline.epoch_log.history(moment.position.epoch)
        self.misclassified_ = history["kept_wrong"][1:].astype(int).tolist()
        return self

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _note_learned(self, neurons: Neurons) -> None:
        """The dual form has `alphas_`, and `weights_` only with the linear kernel."""
        rule, weighs_rows = self._scenario.rule, self._scenario.traits.weighs_rows
        outputs = rule.output_neurons(neurons)
        self.bias_ = _one_or_all([each.bias for each in outputs])
        if weighs_rows:
            self.alphas_ = _one_or_all([each.weights for each in neurons])
        if weighted := rule.lines(neurons) if weighs_rows else outputs:
            self.weights_ = _one_or_all([each.weights for each in weighted])

    def decision_function(self, X: ArrayLike) -> Array:
        """Returns z for each row; with more than two classes, for each row and class."""
        z = self._z(X)
        return as_floats(z.T if len(z) > 2 else z[1] - z[0] if len(z) == 2 else z[0])

    def predict(self, X: ArrayLike) -> Array:
        """A point on the line follows `at_zero`. One that is left undecided gets the first class."""
        z, conventions = self._z(X), self._scenario.conventions
        says_yes = ~are_wrong(signs_of(z[0], conventions), np.array(POSITIVE), conventions)
        labels: Array = self.classes_[z.argmax(axis=0) if len(z) > 1 else says_yes.astype(int)]
        return labels

    @property
    def predict_proba(self) -> Callable[[ArrayLike], Array]:
        """Gives each row's chance of each class, under a model that has chances. Under any other it is not there."""
        if self._defaults().rule.chances(np.zeros(1)) is None:
            raise AttributeError("predict_proba")
        return self._chances

    def _chances(self, X: ArrayLike) -> Array:
        """With more than two classes, each neuron's own chance is scaled so that they add up to 1."""
        z = self._z(X)
        chances = np.asarray(self._scenario.rule.chances(z if len(z) > 1 else np.array([-z[0], z[0]]))).T
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Returns the share of rows that are predicted right."""
        predicted = self.predict(X)
        return float(np.mean(predicted == checked_labels(y, len(predicted))))

    def _z(self, X: ArrayLike) -> Array:
        if not self.__sklearn_is_fitted__():
            raise _scikit_learns("NotFittedError", ValueError)(
                "Perceptron: it has not been trained. Call fit first."
            )
        table, scenario, columns = checked_table(X), self._scenario, column_names(X)
        if columns and self._columns and columns != self._columns:
            cause = f"X has the columns {_listed(columns)}, but it was fitted on {_listed(self._columns)}"
            raise ScenarioError(PLACE, cause, "Give the same columns in the same order.")
        if table.shape[1] != self.n_features_in_:
            wanted = f"Perceptron is expecting {self.n_features_in_} features as input"
            cause = f"X has {table.shape[1]} features, but {wanted}"
            raise ScenarioError(PLACE, cause, "Give the columns that it was fitted on.")
        return scenario.z_of(
            self._neurons, scenario.fed(exact_forms(table).inputs if scenario.exact else table)
        )

    def __sklearn_is_fitted__(self) -> bool:
        return "_neurons" in vars(self)

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is there to import."""
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


def _key_named(name: str) -> str | None:
    if name.startswith("_") or name.endswith("_") or name in _PENALTIES:  # such as weights_, which fit leaves
        return None
    return spelled_key(name)


def _scikit_learns(name: str, usual: type) -> Any:
    """Returns scikit-learn's own kind of error or warning if that is in use, since its tools look for those."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, usual)


def _refuse_penalties(keys: dict[str, Any]) -> None:
    for name in keys.keys() & _PENALTIES:
        cause = f"{name} is the strength of a penalty in scikit-learn, and there is no penalty here"
        raise ScenarioError(PLACE, cause, "Remove it. For the size of an update, write learning_rate.")


def _classes_in(labels: Array) -> tuple[Array, Array]:
    """Returns the classes, sorted, and each label's place among them."""
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise ScenarioError(
            PLACE, "y mixes kinds of label, or lacks some", "Use all numbers or all words."
        ) from None
    if classes.dtype.kind == "f" and not np.isfinite(classes).all():
        raise ScenarioError(PLACE, "y has NaN or infinity", "Leave out the rows with no label.")
    if classes.dtype.kind == "f" and len(classes) > 2 and (classes % 1).any():
        raise ScenarioError(PLACE, "Unknown label type: y is continuous", "Give each row a class.")
    if not 2 <= len(classes) <= limits.OUTPUTS or (classes != classes).any():
        found = "one class" if len(classes) == 1 else f"{len(classes):,} classes"
        cause = f"y has {found}, and needs from 2 to {limits.OUTPUTS} with no NaN"
        raise ScenarioError(PLACE, cause, "Check the labels.")
    return classes, codes


def _samples(forms: InputForms, labels: Array, codes: Array) -> Samples:
    classes, is_bipolar = Classes(numbered("class ", len(labels))), labels.tolist() == [-1, 1]
    inputs, outputs = numbered("x", forms.inputs.shape[1]), classes.outputs or ("y",)
    return Samples(
        inputs, outputs, forms.inputs, sides_of(classes, codes), classes.names, is_bipolar, shared=forms
    )


def _one_or_all(values: list[Any]) -> Any:
    floats = as_floats(np.array(values))
    return floats if len(values) > 1 else floats[0] if floats.ndim > 1 else float(floats[0])


def _listed(names: tuple[Any, ...]) -> str:
    return abridged([quoted(str(name)) for name in names], 8, ", ")


def _plain(value: Any) -> Plain:
    if isinstance(value, np.ndarray):
        return _plain(value.tolist())
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else str(value)
