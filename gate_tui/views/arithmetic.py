"""The panel with the step worked out, as in a hand-worked example."""

from msgspec.structs import replace
from rich.cells import cell_len

from gate_tui.data.datasets import is_bundled
from gate_tui.explain.effect import effect_on_z
from gate_tui.explain.source import how_it_was_read
from gate_tui.explain.steps import epoch_summary, other_outputs, setup, worked_step
from gate_tui.i18n import to_translate, tr, translated
from gate_tui.maths.notation import MOST_TERMS
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Kind, Stage, Statement, revealed, say
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, first_that_fits, indented, paragraph, plain, titled, wrapped
from gate_tui.text.tables import scrolled
from gate_tui.text.theme import Look
from gate_tui.training.position import Step

_NARROWEST = 47  # that a gate's step needs; a wider panel has a margin
_QUESTIONS = {
    Stage.SAMPLE: to_translate("What is z?"),
    Stage.Z: to_translate("What is y_pred? Is it right?"),
    Stage.VERDICT: to_translate("What are the new weights?"),
    Stage.UPDATE: to_translate("Where does the line go?"),
}


def worked_statements(
    scene: Scene, most_terms: int = MOST_TERMS, *, on_screen: bool = False
) -> list[Statement]:
    """Returns as much of the step as has been revealed."""
    step = scene.step
    if step is None:
        return setup(scene.scenario, scene.output, on_screen=on_screen)
    output = min(scene.output, len(step.workings) - 1)
    statements = worked_step(step, output, most_terms, on_screen=on_screen)
    weights = weights_line(step, output, most_terms, bool(scene.coming)) if on_screen else []
    if scene.coming:
        return [*weights, *revealed(statements, scene.stage), say(tr(_QUESTIONS[scene.stage]), role="key")]
    return [*statements, *weights, *other_outputs(step, output), *epoch_summary(scene.moment)]


def weights_line(step: Step, output: int, most_terms: int, is_coming: bool) -> list[Statement]:
    """Keeps the weights in sight where the step itself does not give them. Not if they are many neurons'."""
    if step.scenario.traits.outputs_learn_together or not (
        is_coming or step.neurons[output] is step.before[output]
    ):
        return []
    values = replace(step.notation, on_screen=True).parameters(step.before[output], max(3, most_terms))
    text = (
        tr("Parameters: {values}", values=values)
        if is_coming
        else tr("Parameters stay: {values}", values=values)
    )
    return [say(text, role="strong", kind=Kind.SUMMARY)]


def step_title(step: Step, width: int, look: Look) -> str:
    heading = tr("Step {n:,}", n=step.number)
    formula = step.scenario.rule.update_formula(step.notation)
    return first_that_fits(
        [tr("{heading}:  {formula}", heading=heading, formula=formula), heading], width - 2, look
    )


def arithmetic_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Where room is short, it writes fewer terms, and then leaves out the lines that say least."""
    step = scene.step
    if step is None:
        return _welcome(scene, width, height, look)
    margin = int(width > _NARROWEST)
    width -= margin
    widest = max(neuron.weights.shape[-1] for neuron in step.neurons)
    fewest = 1 if step.scenario.traits.is_network or widest > 3 else 2
    sizes = [size for size in (MOST_TERMS, 8, 4, 3, 2, 1) if fewest <= size <= min(height // 2, 2 * widest)]
    for most_terms in sizes or [fewest]:
        statements = worked_statements(scene, most_terms, on_screen=True)
        if len(lines := wrapped(statements, width, look)) <= height:
            break
    rate = show(step.conventions.rate).related
    wordings = [tr("z uses the weights before the step. η {rate}", rate=rate), tr("η {rate}", rate=rate)]
    footer = plain(first_that_fits(wordings, width - 2, look), "quiet")
    if not scene.coming:
        remark = wrapped(effect_on_z(step, min(scene.output, len(step.workings) - 1)), width, look)
        lines += (
            [*[()] * (height > len(lines) + len(remark)), *remark]
            if len(lines) + len(remark) <= height
            else []
        )
    if len(lines) > height and not scene.coming and step.ends_epoch:
        footer, statements = lines.pop(), statements[:-1]
    if len(lines) > height:
        statements = _tightened(statements)
        lines = wrapped(statements, width, look)
    if len(lines) > height:
        shorter = wrapped([line for line in statements if line.kind is not Kind.SUMMARY], width, look)
        lines = shorter if len(shorter) <= height else lines
    box = titled(step_title(step, width, look), indented(lines) if margin else lines, footer)
    return scrolled(box, height, scene.scroll)


def _tightened(statements: list[Statement]) -> list[Statement]:
    """Saves lines by putting the number of `4. Update:` on the line below it, and joining on any sequel."""
    kept: list[Statement] = []
    for statement in statements:
        if kept and kept[-1].label and statement.indent:
            first, *rest = statement.clauses
            kept[-1] = Statement(
                (first._replace(text=f"{kept[-1].label} {first.text}"), *rest), kind=Kind.FORMULA
            )
        elif statement.kind is Kind.SEQUEL:
            kept[-1] = kept[-1]._replace(clauses=(*kept[-1].clauses, statement.clauses[-1]))
        else:
            kept.append(statement)
    return kept


def _welcome(scene: Scene, width: int, height: int, look: Look) -> Box:
    wordings = (
        tr("Press {key} to train on the first sample.", key="\0"),
        tr("Press {key} to start.", key="\0"),
    )
    before, after = wordings[cell_len(wordings[0] + tr("space")) >= width].split("\0")
    invitation: Line = ((before, "strong"), (tr("space"), "key"), (after, "strong"))
    if scene.is_followed:
        invitation = plain(tr("No step has been taken yet."), "strong")
    if not scene.scenario.trains:
        invitation = plain(tr("This neuron is not trained."), "strong")
    rule = wrapped(worked_statements(scene, on_screen=True), width - 1, look)
    reading = wrapped(how_it_was_read(scene.scenario), width - 1, look)
    description = (
        paragraph(translated(scene.scenario.description), width - 1, look)
        if scene.scenario.description
        else []
    )
    # How a user's own file was read comes first. For a bundled set, which cannot be misread, it comes last, if at all.
    data = scene.scenario.settings.get("data")
    above, below = ([], reading) if data and is_bundled(data) else (reading, [])
    room = max(0, height - len(above) - len(rule) - 2)
    if len(description) > room:
        description = [*description[: room - 1], (*description[room - 1], ("…", ""))] if room else []
    lines = [*description, *([()] if description else []), *above, *rule]
    lines += below if len(lines) + len(below) < height else []
    tip = paragraph(
        tr(
            "Each input x has a weight w; b is the bias and η the learning rate. An epoch is one pass over the samples."
        ),
        width - 1,
        look,
        "quiet",
    )
    lines += tip if len(lines) + len(tip) + 2 <= height else []
    if len(lines) + 2 <= height:
        lines.append(())
    rate = plain(tr("learning rate η {rate}", rate=show(scene.scenario.conventions.rate).related), "quiet")
    box = scrolled(
        titled(tr("Before the first step"), lines, rate),
        max(1, height - 1),
        scene.scroll,
    )
    return box._replace(lines=indented([*box.lines, invitation]))
