"""Every rule, by its name under `model`. The first is the default."""

from gate_tui.rules import adaline, adatron, hebb, mlp, perceptron, pocket
from gate_tui.rules.base import Rule

RULES: dict[str, type[Rule]] = {
    rule.name: rule
    for rule in (
        perceptron.Perceptron,
        pocket.Pocket,
        adaline.Adaline,
        adatron.Adatron,
        mlp.Network,
        hebb.Hebb,
    )
}
