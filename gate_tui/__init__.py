"""A perceptron that learns in the terminal, exactly as by hand."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gate_tui.estimator import Perceptron

__all__ = ["Perceptron"]


def __getattr__(name: str) -> object:
    # On demand, so that the command line can set up NumPy before it is imported.
    if name == "Perceptron":
        from gate_tui.estimator import Perceptron

        return Perceptron
    raise AttributeError(f"module 'gate_tui' has no attribute {name!r}")
