"""Every view of a run, by name."""

from collections.abc import Callable
from typing import TypeAlias

from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.curves import error_figure, loss_figure, pinned_figure
from gate_tui.figures.figure import Figure
from gate_tui.figures.hidden_layer import circuit_figure, network_figure
from gate_tui.figures.terminal.charts import most_panels
from gate_tui.figures.terminal.draw import draw
from gate_tui.figures.theorem import theorem_figure
from gate_tui.figures.update import update_figure
from gate_tui.figures.weight_space import weight_space_figure
from gate_tui.figures.weights import weight_figure
from gate_tui.i18n import to_translate, tr
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.value_types import WHY_PICTURES
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, indented, paragraph
from gate_tui.text.theme import Look
from gate_tui.training.scenario import Scenario
from gate_tui.views.arithmetic import arithmetic_view
from gate_tui.views.circuit import circuit_view, gate_view
from gate_tui.views.comparison import current_plot, pinned_plot
from gate_tui.views.diagrams.network import network_view
from gate_tui.views.diagrams.neuron import neuron_view
from gate_tui.views.gram import gram_view
from gate_tui.views.history import history
from gate_tui.views.layer_table import layer_table
from gate_tui.views.pictures import picture_side, pictures
from gate_tui.views.practice import practice_view
from gate_tui.views.proof import proof_figure, proof_table, proof_view
from gate_tui.views.samples import sample_table, z_bars
from gate_tui.views.signals import circuit_table
from gate_tui.views.support_vectors import support_vectors

View: TypeAlias = Callable[[Scene, int, int, Look], Box]


def _plot(figure_of: Callable[[Scene], Figure]) -> View:
    return lambda scene, width, height, look: draw(figure_of(scene), width, height, look)


def _weights(scene: Scene, width: int, height: int, look: Look) -> Box:
    return draw(weight_figure(scene, most_panels(width, height), width), width, height, look)


COMMON_VIEWS: dict[str, View] = {
    "step": arithmetic_view,
    "boundary": _plot(boundary_figure),
    "table": sample_table,
    "errors": _plot(error_figure),
    "history": history,
    "weights": _weights,
    "z": z_bars,
    "loss": _plot(loss_figure),
    "neuron": neuron_view,
    "proof": proof_view,
}
CIRCUIT_VIEWS: dict[str, View] = {
    "circuit": circuit_view,
    "hidden": _plot(circuit_figure),
    "signals": circuit_table,
}
_OTHER_VIEWS: dict[str, View] = {
    "network": network_view,
    "update": _plot(update_figure),
    "weight_space": _plot(weight_space_figure),
    "theorem": _plot(theorem_figure),
    "gate": gate_view,
    "practice": practice_view,
    "layer": _plot(network_figure),
    "support": support_vectors,
    "gram": gram_view,
    "pictures": pictures,
    "compare": _plot(pinned_figure),
    "pinned plot": pinned_plot,
    "current plot": current_plot,
    "layer table": layer_table,
    "proof plot": _plot(proof_figure),
    "proof table": proof_table,
}
# The panels of a lesson's `hide` that hide these too.
_PART_OF = {
    "pinned plot": ["boundary"],
    "current plot": ["boundary"],
    "proof plot": ["boundary", "proof"],
    "proof table": ["proof"],
    "compare": ["errors"],
    "network": ["neuron"],
    "layer": ["hidden"],
    "layer table": ["hidden"],
}
VIEWS = COMMON_VIEWS | CIRCUIT_VIEWS | _OTHER_VIEWS
# As the command list offers them
VIEW_TITLES = {
    "step": to_translate("the worked step"),
    "boundary": to_translate("the plot of the boundary"),
    "table": to_translate("the table of rows"),
    "errors": to_translate("the errors per epoch"),
    "history": to_translate("the history, one row a step"),
    "weights": to_translate("the weights by step"),
    "z": to_translate("each row's z, as bars"),
    "loss": to_translate("the loss per epoch"),
    "neuron": to_translate("the diagram of the neuron"),
    "proof": to_translate("the proof"),
    "update": to_translate("the update, as arrows"),
    "weight_space": to_translate("weight space"),
    "theorem": to_translate("the convergence theorem"),
    "circuit": to_translate("the wiring"),
    "hidden": to_translate("the hidden layer's plot"),
    "signals": to_translate("what each wire carries"),
    "network": to_translate("the diagram of the network"),
    "layer": to_translate("the hidden layer's plot"),
    "support": to_translate("the support vectors"),
    "gram": to_translate("the Gram matrix"),
    "pictures": to_translate("the weights as a picture"),
    "compare": to_translate("the two runs' errors"),
}


def is_hidden(name: str, scenario: Scenario) -> bool:
    """Says whether the scenario's lesson hides a view."""
    return bool(lesson_of(scenario).hidden & {name, *_PART_OF.get(name, ())})


def view_named(name: str, scenario: Scenario) -> View:
    """Returns the view, or a blank if the lesson hides it or it is of a gate with no wires."""
    if is_hidden(name, scenario):
        return _blank(tr("Hidden in this lesson"))
    if not scenario.input_names and name not in ("circuit", "signals", "gate"):
        return _blank(tr("This neuron has no wires yet."))
    return VIEWS[name]


def _blank(text: str) -> View:
    return lambda scene, width, height, look: Box((), indented(paragraph(text, width - 1, look, "quiet")))


def fault_text(error: Exception) -> str:
    """Names only the kind of fault, since its details could show a seat the host's paths."""
    return tr(
        "A fault in gate-tui ({kind}) keeps this from being shown. Your run and edits are safe.",
        kind=type(error).__name__,
    )


def guarded(view: View) -> View:
    """Wraps a view, so that a message takes its place if drawing it fails."""

    def safely(scene: Scene, width: int, height: int, look: Look) -> Box:
        try:
            return view(scene, width, height, look)
        except Exception as error:
            return Box((), paragraph(fault_text(error), width, look, "wrong"))

    return safely


def special_views(scenario: Scenario, is_pinned: bool) -> list[str]:
    """Names the views that this run has and others may not."""
    has = {
        "compare": is_pinned,
        "network": scenario.traits.is_network,
        "layer": scenario.hidden_names,
        **dict.fromkeys(WHY_PICTURES, scenario.traits.has_plain_neurons),
        **dict.fromkeys(scenario.traits.views, True),
        "pictures": picture_side(scenario),
    }
    return [name for name, applies in has.items() if applies]
