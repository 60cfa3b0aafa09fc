"""What `figure` draws: the plots of a moment, and the words beside them on a page."""

from collections.abc import Callable

from msgspec.structs import replace

from gate_tui.analysis.insight import Insight, at_once, insight_into, with_weight_space
from gate_tui.explain.effect import effect
from gate_tui.explain.progress import standing
from gate_tui.explain.proof import proof
from gate_tui.explain.steps import epoch_summary, setup
from gate_tui.export.report import step_statements
from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.curves import error_figure, loss_figure
from gate_tui.figures.figure import CurveFigure, PlaneFigure, Printable, SketchFigure
from gate_tui.figures.hidden_layer import circuit_figure, network_figure
from gate_tui.figures.theorem import theorem_figure
from gate_tui.figures.update import update_figure
from gate_tui.figures.weight_space import weight_space_figure
from gate_tui.figures.weights import weight_figure
from gate_tui.i18n import tr
from gate_tui.maths.statement import Statement, joined, say
from gate_tui.scenario.value_types import WHY_PICTURES
from gate_tui.scene import Scene
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment
from gate_tui.views.arithmetic import weights_line
from gate_tui.views.pictures import picture_side, pixel_figure
from gate_tui.views.proof import proof_figure

MOST_PLOTS = 12
_WEIGHT_CURVES, _WEIGHT_POINTS = 6, 2000
_TERMS, _MOST_LINES = (8, 4, 2, 1), 26  # it writes fewer terms until the lines are few enough to read


def _proof_figure(scene: Scene) -> PlaneFigure:
    """On screen the proof stands beside its plot. Here its verdict goes below."""
    verdict = [line for line in proof(scene.moment, scene.output, scene.insight)[:2] if line.clauses]
    said = [str(line) for place, line in enumerate(verdict) if not place or line.clauses[0].role == "note"]
    return replace(proof_figure(scene), note=joined(said))


_PLOTS: dict[str, Callable[[Scene], Printable]] = {
    "boundary": boundary_figure,
    "errors": error_figure,
    "loss": loss_figure,
    "weights": lambda scene: weight_figure(scene, _WEIGHT_CURVES, _WEIGHT_POINTS),
    "pictures": pixel_figure,
    "proof": _proof_figure,
    "update": update_figure,
    "weight_space": weight_space_figure,
    "theorem": theorem_figure,
    "hidden": lambda scene: circuit_figure(scene) if scene.wiring else network_figure(scene),
}
PLOT_NAMES = tuple(_PLOTS)


def plots_of(scenario: Scenario) -> list[str]:
    """Names the plots that this scenario has."""
    has = {
        "hidden": scenario.hidden_names or scenario.gates,
        "pictures": picture_side(scenario),
        **dict.fromkeys(WHY_PICTURES, scenario.traits.has_plain_neurons),
    }
    return [name for name in _PLOTS if has.get(name, True)]


def outputs_drawn(name: str, scenario: Scenario) -> range:
    """Each output has a plot of its own, unless one plot is about them all."""
    is_shared = {
        "errors": True,
        "loss": True,
        "boundary": scenario.samples.is_one_vs_rest,
        "pictures": scenario.hidden_names,
    }
    return range(1 if is_shared.get(name) else scenario.outputs)


def plot(name: str, scene: Scene) -> Printable:
    moment, insight = scene.moment, Insight()
    if name in (*WHY_PICTURES, "proof"):
        insight = insight_into(moment, scene.output)
    if name in WHY_PICTURES:
        insight = with_weight_space(insight, moment, scene.output, scene.axes, at_once)
    return _PLOTS[name](replace(scene, insight=insight))


def titled_for(whose: str, figure: Printable) -> Printable:
    """Says whose it is, for one of several side by side."""
    if isinstance(figure, PlaneFigure | SketchFigure):
        is_named = figure.title[0].startswith(f"{whose}:")
        return figure if is_named else replace(figure, title=[f"{whose}: {figure.title[0]}"])
    if isinstance(figure, CurveFigure):
        return figure._replace(title=[f"{whose}: {figure.title[0]}"])
    return figure._replace(title=f"{whose}: {figure.title}")


def working(moment: Moment) -> tuple[str, list[Statement]]:
    """Returns a page's title, and the arithmetic of the step that led here."""
    step = moment.step
    if step is None:
        return tr("Before the first step"), [
            *setup(moment.scenario, on_screen=True),
            say(),
            *standing(moment),
        ]
    formula = step.scenario.rule.update_formula(step.notation)
    title = tr("Step {n:,} (epoch {epoch:,}):  {formula}", n=step.number, epoch=step.epoch, formula=formula)
    for most_terms in _TERMS:
        if len(statements := step_statements(moment, most_terms, on_screen=True)) <= _MOST_LINES:
            break
    if step.scenario.outputs == 1:
        at = len(statements) - len(epoch_summary(moment)) - bool(moment.change)
        statements[at:at] = weights_line(step, 0, most_terms, is_coming=False)
    closing = standing(moment) if moment.ending else filter(None, [effect(moment)])
    return title, [*statements, say(), *(say(str(line), role=line.clauses[0].role) for line in closing)]
