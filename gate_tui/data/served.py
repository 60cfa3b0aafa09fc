"""Keeps a seat to the columns and rows of a data file that the teacher served."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from gate_tui.data.labels import Classes, listed_classes, sides_of
from gate_tui.data.samples import Samples
from gate_tui.data.tables.columns import named_columns, stated_columns
from gate_tui.parsing.node import Node, Settings, flow_text

DATA_KEYS = ("data", "encoding", "target", "inputs", "classes")


def served_samples(
    settings: Settings, served: Sequence[Settings], read: Callable[[Settings], Samples]
) -> Samples:
    """Reads the file only as one of the served settings do. A student may then keep fewer inputs or classes."""
    allowed = min(
        served, key=lambda each: [not _is_same(each, settings, key) for key in DATA_KEYS], default={}
    )
    for key in ("data", "encoding", "target"):
        if not _is_same(allowed, settings, key):
            raise settings.get(key, settings["data"]).error(
                "only the class's files are open here, with the columns that your teacher chose",
                "Choose among those with `inputs`.",
            )
    samples = read({**{key: node for key, node in settings.items() if key not in DATA_KEYS}, **allowed})
    if "classes" in settings and not _is_same(allowed, settings, "classes"):
        samples = _with_classes(samples, settings["classes"])
    if "inputs" in settings and not _is_same(allowed, settings, "inputs"):
        samples = _with_inputs(samples, settings["inputs"])
    return replace(samples, notes=())  # which name the other columns


def _is_same(first: Settings, second: Settings, key: str) -> bool:
    texts = [flow_text(each[key], 10**6) if key in each else None for each in (first, second)]
    return texts[0] == texts[1]


def _with_classes(samples: Samples, node: Node) -> Samples:
    assert samples.taken
    if len(samples.taken.targets) > 1:
        raise node.error("the classes of several outputs cannot be chosen here", "Leave `classes` as it is.")
    labels = samples.class_names or ("-1" if samples.bipolar else "0", "1")
    classes = Classes(listed_classes(node, labels))
    places = np.array([classes.labels.index(label) if label in classes.labels else -1 for label in labels])
    codes = places[
        samples.sides.argmax(axis=1) if samples.is_one_vs_rest else (samples.sides[:, 0] > 0).astype(int)
    ]
    return replace(
        samples,
        output_names=classes.outputs
        or (samples.taken.targets if samples.is_one_vs_rest else samples.output_names),
        inputs=samples.inputs[codes >= 0],
        sides=sides_of(classes, codes[codes >= 0]),
        class_names=classes.names,
        bipolar=classes.bipolar,
        taken=samples.taken._replace(positives=() if classes.positive is None else (classes.positive,)),
    )


def _with_inputs(samples: Samples, node: Node) -> Samples:
    """A text column's name stands for all of its 0/1 inputs."""
    assert samples.taken
    names = samples.taken.inputs
    chosen = [
        column.name
        for column in stated_columns(node, "inputs", named_columns(list(names), [[]] * len(names)))
    ]
    kept = [
        index
        for name in chosen
        for index, own in enumerate(samples.input_names)
        if own == name or (own not in names and own.startswith(f"{name}="))
    ]
    words = dict(samples.columns)
    return replace(
        samples,
        input_names=tuple(samples.input_names[index] for index in kept),
        inputs=samples.inputs[:, kept],
        columns=tuple((name, words[name]) for name in chosen if words),
        taken=samples.taken._replace(inputs=tuple(chosen)),
    )
