"""From settings as they were written to a Scenario."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import PurePath

from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.datasets import data_samples
from gate_tui.data.features import with_listed_products, with_products
from gate_tui.data.generated import generated_samples, recipe_of
from gate_tui.data.logic.circuits import circuit_samples
from gate_tui.data.logic.gates import gate_samples
from gate_tui.data.origin import Origin
from gate_tui.data.samples import Samples, forbid
from gate_tui.data.tables.typed import table_samples
from gate_tui.errors import ScenarioError, printable
from gate_tui.parsing.node import Settings
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.settings import SAMPLE_KEYS, SETTINGS, SOURCES, VERSION, config_of, placed
from gate_tui.training.config import Config
from gate_tui.training.preparing import prepare
from gate_tui.training.scenario import Scenario
from gate_tui.training.titles import CUSTOM_CIRCUIT, CUSTOM_TABLE

_EPOCHS_IF_SURE = 100_000


def build(settings: Settings, origin: Origin, like: Scenario | None = None) -> Scenario:
    """Builds the scenario without its `changes`. `like` lends its samples if they are unchanged."""
    version, name, description = (
        SETTINGS[key].value_in(settings) for key in ("version", "name", "description")
    )
    if version != VERSION:
        cause = f"this program reads scenarios of version {VERSION} only"
        raise settings["version"].error(cause, "Upgrade gate-tui, or remove the line.")
    with placed(settings, origin.place):
        config = config_of(settings)
        like = like if like and _has_the_same_samples(like, settings, config) else None
        samples = like.samples if like else _samples(settings, config, origin)
        scenario = prepare(samples, _with_patience(config, samples, settings), like)
    for_gates = {key: node for key, node in settings.items() if key not in ("name", "description")}
    scenario = replace(
        scenario,
        name=name or scenario.name or _name_from(origin, settings),
        description=description or "",
        settings=settings,
        origin=origin,
        gates=tuple(replace(gate, settings=for_gates, origin=origin) for gate in scenario.gates),
    )
    lesson_of(scenario)  # so that an error in it is met on loading
    return scenario


def seeds_from(scenario: Scenario, how_many: int) -> list[int]:
    """Counts up from the scenario's own seed."""
    return [(scenario.config.seed + run) % (limits.SEED + 1) for run in range(how_many)]


def reseeded(scenario: Scenario, seeds: Iterable[int]) -> Iterator[Scenario]:
    """Yields a scenario without `changes` under each seed. Its settings are read, and its file is, only once."""
    settings, config = scenario.settings, config_of(scenario.settings)
    recipe = recipe_of(settings) if "generate" in settings else None
    recipe = recipe if recipe and recipe.seed is None else None  # with a seed of its own, its points stay
    like = None if recipe or config.validation else scenario
    samples = scenario.samples if like or recipe else _samples(settings, config, scenario.origin)
    config = _with_patience(config, samples, settings)
    for seed in seeds:
        samples = with_products(recipe.samples(seed), samples.products) if recipe else samples
        with placed(settings, scenario.origin.place):
            prepared = prepare(samples, replace(config, seed=seed), like)
        yield prepared


def _with_patience(config: Config, samples: Samples, settings: Settings) -> Config:
    """Points with no margin can take very many updates. Where the run is sure to converge, the default lets it."""
    is_sure = (
        samples.target_line is not None
        and not samples.has_noise
        and config.rule.traits.mistakes_only
        and config.learn_bias
        and not (config.clip or config.decay or config.pca or isinstance(config.order, tuple))
    )
    return replace(config, max_epochs=_EPOCHS_IF_SURE) if is_sure and "max_epochs" not in settings else config


def _has_the_same_samples(like: Scenario, settings: Settings, config: Config) -> bool:
    is_seeded = "generate" in settings or config.validation is not None
    return (
        (like.samples.soft_targets is None or config.rule.traits.soft_targets)
        and config.rule.traits.picks_largest_z == like.traits.picks_largest_z
        and (config.labels == like.config.labels or not like.samples.is_two_neurons)  # which name its classes
        # A large file is read exactly only on request.
        and (like.samples.inputs.dtype == object or config.arithmetic != "exact")
        and (config.at_zero == like.config.at_zero or not like.gates)  # it decides what hand-set gates give
        and config.validation == like.config.validation
        and (config.seed == like.config.seed or not is_seeded)
        and all(settings.get(key) is like.settings.get(key) for key in SAMPLE_KEYS)
    )


def _name_from(origin: Origin, settings: Settings) -> str:
    """Returns the file's name, unless the samples are no longer the file's."""
    if any(settings[key].place.source != origin.name for key in SOURCES if key in settings):
        return CUSTOM_CIRCUIT if "circuit" in settings else CUSTOM_TABLE
    return printable(PurePath(origin.name).stem[: limits.NAME_LENGTH])


def _samples(settings: Settings, config: Config, origin: Origin) -> Samples:
    given = [key for key in settings if key in SOURCES]
    if not given:
        raise ScenarioError(
            origin.place, "there are no samples", "Add 'gate: OR', a `table` or 'data: iris'."
        )
    if len(given) > 1:
        raise settings[given[1]].error(f"both {given[0]} and {given[1]} give samples", "Keep one of the two.")
    if given[0] != "data":
        forbid(settings, ("encoding",), given[0])
    if given[0] != "circuit":
        forbid(settings, ("wanted",), given[0])
    readers: dict[str, Callable[[Settings], Samples]] = {
        "gate": gate_samples,
        "table": partial(table_samples, allow_soft=config.rule.traits.soft_targets),
        "data": partial(data_samples, origin=origin),
        "generate": partial(generated_samples, seed=config.seed),
        "circuit": partial(circuit_samples, at_zero=config.at_zero),
    }
    samples = readers[given[0]](settings)
    return with_listed_products(samples, settings["features"]) if "features" in settings else samples
