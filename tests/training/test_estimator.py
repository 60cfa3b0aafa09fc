"""The Python class, inside scikit-learn's tools."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from gate_tui import Perceptron
from gate_tui.rules.registry import RULES

ROWS, AND, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], [0, 1, 1, 0]


def test_it_passes_scikit_learns_checks():
    with warnings.catch_warnings(action="ignore"):
        results = check_estimator(Perceptron(), on_fail=None)
    assert len(results) > 40 and [each["check_name"] for each in results if each["status"] == "failed"] == []


def test_a_clone_has_the_settings_and_none_of_the_results():
    model = Perceptron(lr=1, epochs=3, model="mlp", hidden=[2]).fit(ROWS, AND)
    copy = clone(model)
    assert (
        is_classifier(copy)
        and repr(copy) == "Perceptron(learning_rate=1, max_epochs=3, model='mlp', hidden=[2])"
    )
    with pytest.raises(NotFittedError):
        copy.predict(ROWS)
    assert clone(Perceptron()).set_params(model="hebb").max_epochs == 1


@pytest.mark.parametrize("name", RULES)
def test_every_model_works_in_a_pipeline_and_survives_a_pickle(name):
    table, labels = load_iris(return_X_y=True)
    pipeline = make_pipeline(
        StandardScaler(), Perceptron(0.01 if name != "mlp" else 0.3, 8, model=name, order="shuffled")
    )
    assert cross_val_score(pipeline, table[:100], labels[:100], cv=3).min() > 0.9
    assert cross_val_score(pipeline, table[:100], labels[:100], cv=2, scoring="roc_auc").min() > 0.9
    fitted = pipeline.fit(table, labels)
    assert np.array_equal(pickle.loads(pickle.dumps(fitted)).predict(table), fitted.predict(table))
    assert fitted.score(table, labels) == pytest.approx(1 - fitted[-1].misclassified_[-1] / 150)


def test_a_grid_search_finds_the_kernel_for_xor():
    grid = {"kernel": ["linear", "polynomial"], "lr": [0.5, 1], "degree": [2, 3]}
    search = GridSearchCV(Perceptron(model="dual"), grid, cv=2, error_score="raise").fit(ROWS * 4, XOR * 4)
    assert (search.best_params_["kernel"], search.best_score_) == ("polynomial", 1)
    assert len(search.best_estimator_.alphas_) == 16 and not hasattr(search.best_estimator_, "weights_")


@pytest.mark.parametrize("columns", [["a", "b"], [0, 1]])
def test_reordered_columns_are_refused(columns):
    frame = pd.DataFrame(ROWS, columns=columns)
    model = Perceptron().fit(frame, pd.Series([0, 0, 1, 1]))
    assert model.predict(frame).tolist() == model.predict(ROWS).tolist() == [0, 0, 1, 1]
    for method in (model.predict, model.decision_function, lambda rows: model.score(rows, AND)):
        with pytest.raises(ValueError, match="same columns in the same order"):
            method(frame[columns[::-1]])
    assert not hasattr(model.fit(ROWS, AND), "feature_names_in_")


def test_alpha_is_not_taken_for_the_learning_rate():
    for misuse in (
        lambda: Perceptron(alpha=0.0001).fit(ROWS, AND),
        lambda: clone(Perceptron(alpha=0.0001)).fit(ROWS, AND),
        lambda: Perceptron().set_params(alpha=0.0001),
        lambda: setattr(Perceptron(), "alpha", 0.0001),
    ):
        with pytest.raises(ValueError, match="alpha is the strength of a penalty"):
            misuse()


def test_an_unknown_or_repeated_setting_is_refused():
    with pytest.raises(ValueError, match="unknown key 'eta0'"):
        Perceptron().set_params(eta0=1)
    with pytest.raises(ValueError, match="learning_rate is repeated"):
        Perceptron(0.5, lr=1).fit(ROWS, AND)


def test_a_point_in_the_dead_band_gets_the_first_class():
    model = Perceptron(max_epochs=0, weights=[1], dead_band=0.5).fit([[-1], [1]], ["no", "yes"])
    assert model.predict([[0.5], [0.6]]).tolist() == ["no", "yes"]


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_floats_of_every_length_are_read_exactly(scale):
    table = np.random.RandomState(0).randn(30, 2) * scale
    labels = table[:, 0] * table[:, 1] > 0 if scale == 1 else table[:, 0] > 0
    model = Perceptron(1, 5, learn_bias=False).fit(table, labels)
    assert model.score(table, labels) == 1 - model.misclassified_[-1] / 30


@pytest.mark.parametrize("rows", [100, 150])
def test_only_logistic_regression_gives_chances_and_they_are_scikit_learns(rows):
    table, labels = (each[:rows] for each in load_iris(return_X_y=True))
    ours = Perceptron(0.01, 5, model="logistic").fit(table, labels)
    peer = SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=0.01, shuffle=False, tol=None
    )
    assert ours.predict_proba(table) == pytest.approx(
        peer.set_params(max_iter=5).fit(table, labels).predict_proba(table)
    )
    assert not hasattr(Perceptron(), "predict_proba")


@pytest.mark.parametrize(("rows", "labels"), [(ROWS, ["a", "b", None, "a"]), ([[10**400], [0]], [0, 1])])
def test_odd_input_is_a_value_error(rows, labels):
    with pytest.raises(ValueError, match="Perceptron: "):
        Perceptron().fit(rows, labels)
