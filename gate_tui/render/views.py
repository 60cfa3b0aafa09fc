"""Every view of a run, by name."""

from collections.abc import Callable
from typing import TypeAlias

from gate_tui.render.boundary import boundary
from gate_tui.render.circuit import circuit_table, hidden_plane, wiring
from gate_tui.render.curves import error_curve
from gate_tui.render.history import history
from gate_tui.render.look import Look
from gate_tui.render.neuron import neuron_view
from gate_tui.render.proof import proof_plot, proof_table, proof_view
from gate_tui.render.scene import Scene
from gate_tui.render.tables import sample_table, z_bars
from gate_tui.render.text import Box
from gate_tui.render.weights import weight_curves
from gate_tui.render.working import working

View: TypeAlias = Callable[[Scene, int, int, Look], Box]

VIEWS: dict[str, View] = {
    "step": working,
    "boundary": boundary,
    "table": sample_table,
    "errors": error_curve,
    "history": history,
    "weights": weight_curves,
    "z": z_bars,
    "neuron": neuron_view,
    "proof": proof_view,
}
CIRCUIT_VIEWS: dict[str, View] = {"circuit": wiring, "hidden": hidden_plane, "signals": circuit_table}
ALL_VIEWS = VIEWS | CIRCUIT_VIEWS | {"proof plot": proof_plot, "proof table": proof_table}
