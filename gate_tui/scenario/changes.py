"""Edits made during a run, and restarting with them."""

from msgspec.structs import replace

from gate_tui import limits
from gate_tui.maths.numbers import in_full
from gate_tui.parsing.node import Node, Plain, Settings, node_of
from gate_tui.scenario.build import build
from gate_tui.scenario.overrides import overridden
from gate_tui.scenario.settings import SAMPLE_KEYS, SETTINGS
from gate_tui.training.scenario import Change, Scenario

_REPLACE_WHAT_WAS_LEARNED = (*SAMPLE_KEYS, "weights", "bias", "threshold", "learn_bias", "labels")
_NEVER_CHANGE = ("version", "lesson", "changes", "circuit")


def needs_a_restart(scenario: Scenario, key: str) -> bool:
    """Says whether a key is fixed for a run. A split, and some rules' weights, are tied to the first samples."""
    is_tied = not scenario.traits.free_weights or scenario.held_out is not None
    is_seeded = key == "seed" and (scenario.held_out is not None or "generate" in scenario.settings)
    return SETTINGS[key].needs_restart or is_seeded or (is_tied and key in _REPLACE_WHAT_WAS_LEARNED)


def changed(scenario: Scenario, step: int, edits: Settings) -> Scenario:
    """Returns the scenario with an edit after this step, and without the edits that came later."""
    if step == 0:
        return restarted(scenario, 0, edits)
    for key, node in edits.items():
        if scenario.gates:
            raise node.error("a circuit cannot change during a run", "Set it at the start, and restart.")
        if key in _NEVER_CHANGE or needs_a_restart(scenario, key):
            raise node.error(f"{key} is fixed for a run", "Set it at the start, and restart.")
    kept = [change for change in scenario.changes if change.step <= step]
    if kept and kept[-1].step == step:
        edits = overridden(kept.pop().edits, edits)
    before = kept[-1].scenario if kept else scenario
    if len(kept) >= limits.CHANGES:
        raise next(iter(edits.values())).error(
            f"the run is at its limit of {limits.CHANGES:,} changes", "Restart."
        )
    # The run's own weights carry on, so the starting ones need no longer fit the samples.
    place = scenario.origin.place
    carried = (
        {"weights": Node("zeros", place), before.bias_key: Node("0", place)}
        if scenario.traits.free_weights
        else {}
    )
    pinned = {"arithmetic": Node(scenario.arithmetic, place)}
    after = build(overridden({**before.settings, **carried, **pinned}, edits), scenario.origin, before)
    changes = (*kept, Change(step, edits, after, _cells_added(before, after)))
    if sum(change.cells for change in changes) > limits.CHANGED_CELLS:
        raise next(iter(edits.values())).error(
            f"the samples that the changes bring in are over the limit of {limits.CHANGED_CELLS:,} cells",
            "Change the samples less often, or restart with them.",
        )
    return replace(scenario, changes=changes)


def _cells_added(before: Scenario, after: Scenario) -> int:
    """A run holds the samples of every change, so that it can be rewound."""
    if after.samples is before.samples:
        # Under a kernel, each change compares the held-out rows with the others again.
        return len(after.held_out.inputs) * after.rows if after.held_out and after.traits.weighs_rows else 0
    inputs = after.samples.inputs
    if (
        "gate" in after.settings and after.samples.forms is after.samples.shared
    ):  # a gate's, which are held once
        return after.samples.sides.size + (after.inputs.size if after.scaling else 0)
    return after.samples.sides.size + inputs.size * (limits.EXACT_CELL_COST if inputs.dtype == object else 1)


def restarted(scenario: Scenario, step: int, edits: Settings) -> Scenario:
    """Returns a scenario that has these edits from its start, and those made up to this step.

    Edits to what is learned belonged to that moment of the run, so they are left behind.
    """
    settings, current, place = scenario.settings, scenario, scenario.origin.place
    for change in scenario.changes:
        if change.step <= step:
            current = change.scenario
            learned = ("weights", "bias", "threshold") if current.conventions.learn_bias else ("weights",)
            settings = overridden(
                settings, {key: node for key, node in change.edits.items() if key not in learned}
            )
    same_outputs = current.outputs == scenario.outputs
    if current.inputs.shape[1] != scenario.inputs.shape[1] or not same_outputs:
        settings = {key: node for key, node in settings.items() if key != "weights"}
    has_list = any(isinstance(settings[key].value, list) for key in ("bias", "threshold") if key in settings)
    if current.notation.uses_threshold != ("threshold" in settings) or (has_list and not same_outputs):
        starts: list[Plain] = [
            in_full(current.notation.bias_or_threshold(neuron)) for neuron in scenario.start
        ]
        start = node_of(starts if has_list and same_outputs else starts[0], place)
        settings = overridden(settings, {current.bias_key: start})
    return build(overridden(settings, edits), scenario.origin, current)


def with_notation(scenario: Scenario, node: Node) -> Scenario:
    """Notation only changes how steps are written, so it holds for the whole run."""

    def rewritten(version: Scenario) -> Scenario:
        settings = {**version.settings, "notation": node}
        config = replace(version.config, notation=SETTINGS["notation"].value_in(settings))
        return replace(version, config=config, settings=settings)

    changes = tuple(replace(change, scenario=rewritten(change.scenario)) for change in scenario.changes)
    return replace(rewritten(scenario), changes=changes)
