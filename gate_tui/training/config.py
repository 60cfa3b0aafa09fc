"""The choice of model and of training options, and which of them go together."""

from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from gate_tui import limits
from gate_tui.maths.numbers import Number
from gate_tui.parsing import values
from gate_tui.scenario.settings import MODEL_KEYS, Settings
from gate_tui.scenario.yaml_text import Node

Model: TypeAlias = Literal["perceptron", "pocket", "adaline", "adatron", "mlp"]

_PATIENCE = 10
_TOLERANCE = Fraction(1, 1000)


class Validation(Struct, frozen=True):
    share: Fraction
    patience: int | None  # epochs without a better score; None never stops


class Options(Struct, frozen=True):
    model: Model = "perceptron"
    decay: Number = Fraction(0)
    batch: int | None = 1  # None for the whole epoch
    clip: Number | None = None
    cap: Number | None = None  # Adatron's C
    tolerance: Number = _TOLERANCE
    validation: Validation | None = None
    components: int | None = None

    @property
    def learns_from_mistakes(self) -> bool:
        """The other models move on every sample, and converge by tolerance."""
        return self.model in ("perceptron", "pocket")


def options_of(settings: Settings) -> Options:
    model: Model = values.choice(settings["model"], "model", get_args(Model))
    given = {key: node for key, node in settings.items() if not is_none(node)}
    for key, models in MODEL_KEYS.items():
        if key in given and model not in models:
            raise given[key].error(
                f"{key} has no meaning for the model {model}", f"Remove it, or use 'model: {models[0]}'."
            )
    batch = given.get("batch", Node("1", settings["model"].place))
    is_full = values.word(values.scalar(batch, "batch")) in ("full", "all")
    options = Options(
        model,
        values.within(given["decay"], "decay", 0, 10**9) if "decay" in given else Fraction(0),
        None if is_full else values.whole(batch, "batch", 1, limits.DATA_ROWS),
        values.positive(given["clip"], "clip") if "clip" in given else None,
        values.positive(given["C"], "C") if "C" in given else None,
        values.within(given["tolerance"], "tolerance", 0, 10**9) if "tolerance" in given else _TOLERANCE,
        _validation(given["validation"]) if "validation" in given else None,
        values.whole(given["pca"], "pca", 1, limits.INPUTS) if "pca" in given else None,
    )
    _check_together(settings, options)
    return options


def is_none(node: Node) -> bool:
    return isinstance(node.value, str) and values.word(node.value) in ("none", "null", "~")


def _validation(node: Node) -> Validation:
    fields = values.fields(node, "validation", ("share", "fraction", "split", "patience"), alone="share")
    share_node = (
        fields.get("share") or fields.get("fraction") or fields.get("split") or Node("0.2", node.place)
    )
    text = values.scalar(share_node, "validation")
    share = values.number(Node(text.removesuffix("%"), share_node.place), "validation") / (
        100 if text.endswith("%") else 1
    )
    if not 0 < share < 1:
        raise share_node.error("validation is the share of rows to hold out, above 0 and below 1", "Try 0.2.")
    patience = fields.get("patience")
    if patience is None or is_none(patience):
        return Validation(share, None if patience else _PATIENCE)
    return Validation(share, values.whole(patience, "patience", 1, limits.MAX_EPOCHS))


def _check_together(settings: Settings, options: Options) -> None:
    def says(key: str, word: str) -> bool:
        return key in settings and isinstance(text := settings[key].value, str) and values.word(text) == word

    model, order = options.model, settings["order"].value
    clashes = (
        (
            "update",
            says("update", "sign") and not options.learns_from_mistakes,
            f"{model} has its own update rule",
        ),
        (
            "order",
            says("order", "restart") and not options.learns_from_mistakes,
            f"{model} updates on every row, so it would never get past the first",
        ),
        (
            "batch",
            options.batch != 1 and says("order", "restart"),
            "`order: restart` goes back after a single update",
        ),
        ("batch", options.batch != 1 and model == "adatron", "the Adatron adjusts one α at a time"),
        (
            "clip",
            options.clip is not None and model == "adatron",
            "the Adatron's weights follow from its α values; cap those with C",
        ),
        ("threshold", "threshold" in settings and model == "mlp", "a network's neurons have biases"),
        (
            "validation",
            options.validation is not None and not (isinstance(order, str) and order[:1].isalpha()),
            "a list under `order` names rows that may be held out",
        ),
    )
    for key, clash, reason in clashes:
        if clash:
            raise settings[key].error(f"this {key} makes no sense here: {reason}", "Remove one of the two.")
