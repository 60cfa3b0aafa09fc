"""A whole scenario, with its changes, from YAML or from settings."""

from gate_tui import limits
from gate_tui.data.origin import Origin
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings
from gate_tui.scenario.build import build
from gate_tui.scenario.changes import changed
from gate_tui.scenario.overrides import overridden
from gate_tui.scenario.settings import settings_of
from gate_tui.scenario.yaml_text import parse
from gate_tui.training.scenario import Scenario

_EXAMPLE = "Write each as {step: 7, set: {learning_rate: 0.5}}."


def load(content: bytes, origin: Origin, overrides: Settings | None = None) -> Scenario:
    return scenario_of(overridden(settings_of(parse(content, origin.name)), overrides or {}), origin)


def scenario_of(settings: Settings, origin: Origin) -> Scenario:
    scenario = build({key: node for key, node in settings.items() if key != "changes"}, origin)
    if "changes" not in settings:
        return scenario
    listed = values.items(settings["changes"], "changes")
    if len(listed) > limits.CHANGES:
        raise settings["changes"].error(f"changes is over the limit of {limits.CHANGES:,}", "List fewer.")
    for node in listed:
        step, edits = _step_and_edits(node)
        if scenario.changes and step < scenario.changes[-1].step:
            raise node.error("this change comes before the one above it", "List the changes in step order.")
        scenario = changed(scenario, step, edits)
    return scenario


def _step_and_edits(node: Node) -> tuple[int, Settings]:
    fields = values.fields(node, "a change", ("step", "set"))
    if len(fields) != 2 or not fields["set"].value:
        raise node.error("a change needs one `step` and one `set`", _EXAMPLE)
    return values.whole(fields["step"], "step", 0, limits.LAST_STEP), settings_of(fields["set"])
