"""The bundled scenarios."""

from functools import cache
from pathlib import Path

from gate_tui.parsing import values
from gate_tui.scenario.settings import settings_of
from gate_tui.scenario.yaml_text import parse

_PACKAGED = Path(__file__).with_name("bundled_files")
# A wheel carries a copy of the checkout's scenarios/ folder.
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "scenarios"

_FIRST = (
    "tour",
    "or",
    "and",
    "nand",
    "nor",
    "xor",
    "xor-product",
    "xor-circuit",
    "half-adder",
    "full-adder",
    "full-adder-circuit",
    "rate-matters",
    "and-bipolar",
    "three-inputs",
    "iris",
    "iris-raw",
    "iris-standardized",
    "iris-overlap",
    "iris-spoiled",
    "adaline",
    "adatron",
    "three-classes",
    "iris-all",
    "smooth-neuron",
    "xor-mlp",
    "xor-mlp-stuck",
)


@cache
def bundled() -> dict[str, Path]:
    """Returns each file by its name, in the order one would teach them."""
    found = {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}
    return {name: found[name] for name in _FIRST} | found


@cache
def tour_stops() -> dict[str, Path]:
    """Returns the guided tour after its first lesson. Each names the next, so they are not listed."""
    return {f"tour/{path.stem}": path for path in sorted(FOLDER.glob("tour/*.yaml"))}


@cache
def describe(name: str) -> tuple[str, str]:
    settings = settings_of(parse(bundled()[name].read_bytes(), name))
    return values.scalar(settings["name"], "name"), values.scalar(settings["description"], "description")
