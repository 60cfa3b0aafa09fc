"""The bundled scenarios."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from gate_tui.i18n import to_translate
from gate_tui.parsing import values
from gate_tui.scenario.settings import settings_of
from gate_tui.scenario.yaml_text import parse

_PACKAGED = Path(__file__).with_name("bundled_files")
# A wheel carries a copy of the checkout's scenarios/ folder.
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "scenarios"

# In the order one would teach them
TOPICS = {
    to_translate("The course"): "tour",
    to_translate("Logic gates"): "or and nand nor three-inputs playground",
    to_translate("XOR, and ways round it"): "xor xor-product xor-kernel xor-circuit",
    to_translate("Adders"): "half-adder full-adder full-adder-circuit",
    to_translate(
        "Conventions"
    ): "rate-matters and-bipolar and-threshold and-tie-mistake and-restart nand-constant-input",
    to_translate("Textbook examples"): "hagan li-hang dual raschka fausett caltech",
    to_translate(
        "Real data"
    ): "iris iris-raw iris-standardized iris-overlap iris-spoiled iris-all digits digits-pca",
    to_translate("Clouds of points"): "clouds noisy three-classes",
    to_translate("Other learning rules"): "adaline adatron averaged multiclass logistic",
    to_translate("Networks"): "smooth-neuron xor-mlp xor-mlp-stuck moons circles",
}


class About(NamedTuple):
    """What the home screen says of a scenario."""

    topic: str
    title: str = ""
    description: str = ""
    is_small: bool = False  # so it can be opened for a preview


@cache
def bundled() -> dict[str, Path]:
    """Returns each file by its name."""
    return {name: FOLDER / f"{name}.yaml" for names in TOPICS.values() for name in names.split()}


@cache
def later_lessons() -> dict[str, Path]:
    """Returns the course's files after its first, by their names."""
    return {f"tour/{path.stem}": path for path in sorted(FOLDER.glob("tour/*.yaml"))}


@cache
def describe(name: str) -> About:
    settings = settings_of(parse(bundled()[name].read_bytes(), name))
    topic = next(topic for topic, names in TOPICS.items() if name in names.split())
    title, description = (values.scalar(settings[key], key) for key in ("name", "description"))
    return About(topic, title, description, is_small=True)
