"""Every rule, by its name under `model`."""

from pkgutil import resolve_name

from gate_tui.rules.base import Rule

# Each is a module of this package, and its class. The first is the default.
_CLASSES = (
    "perceptron:Perceptron",
    "pocket:Pocket",
    "adaline:Adaline",
    "adatron:Adatron",
    "mlp:Network",
    "hebb:Hebb",
    "dual:Dual",
    "averaged:Averaged",
    "multiclass:Multiclass",
    "logistic:Logistic",
)
RULES: dict[str, type[Rule]] = {
    rule.name: rule for rule in (resolve_name(f"{__package__}.{each}") for each in _CLASSES)
}
