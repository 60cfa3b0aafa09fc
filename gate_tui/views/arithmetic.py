"""The panel with the step worked out, as in a hand-worked example."""

from gate_tui.data.datasets import is_bundled
from gate_tui.explain.source import how_it_was_read
from gate_tui.explain.steps import epoch_summary, other_outputs, setup, worked_step
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import MOST_TERMS
from gate_tui.maths.statement import Kind, Stage, Statement, revealed, say
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, first_that_fits, indented, paragraph, plain, titled, wrapped
from gate_tui.text.tables import scrolled
from gate_tui.text.theme import Look

_QUESTIONS = {
    Stage.SAMPLE: to_translate("What is z?"),
    Stage.Z: to_translate("What is y_pred? Is it right?"),
    Stage.VERDICT: to_translate("What are the new weights?"),
    Stage.UPDATE: to_translate("Where does the line go?"),
}


def worked_statements(scene: Scene, most_terms: int = MOST_TERMS) -> list[Statement]:
    """Returns as much of the step as has been revealed."""
    if scene.step is None:
        return setup(scene.scenario, scene.output)
    output = min(scene.output, len(scene.step.workings) - 1)
    statements = worked_step(scene.step, output, most_terms) + other_outputs(scene.step, output)
    if scene.coming:
        return [*revealed(statements, scene.stage), say(tr(_QUESTIONS[scene.stage]), role="key")]
    return statements + epoch_summary(scene.moment)


def arithmetic_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    """Where room is short, it writes fewer terms, and then leaves out the lines that say least."""
    step = scene.step
    if step is None:
        return _welcome(scene, width, height, look)
    heading = tr("Step {n:,}", n=step.number)
    title = first_that_fits(
        [f"{heading}:  {step.scenario.rule.update_formula(step.notation)}", heading], width - 2, look
    )
    widest = max(neuron.weights.shape[-1] for neuron in step.neurons)
    fewest = 1 if step.scenario.traits.outputs_learn_together or widest > 3 else 2
    sizes = [size for size in (MOST_TERMS, 8, 4, 3, 2, 1) if fewest <= size <= min(height // 2, 2 * widest)]
    for most_terms in sizes or [fewest]:
        statements = worked_statements(scene, most_terms)
        if len(lines := wrapped(statements, width, look)) <= height:
            break
    options = [tr("from the weights before step {n:,}", n=step.number), tr("from the weights before")]
    footer = plain(first_that_fits(options, width - 2, look), "quiet")
    if len(lines) > height and not scene.coming and step.ends_epoch:
        footer, statements = lines.pop(), statements[:-1]
    if len(lines) > height:
        statements = _without_headings(statements)
        lines = wrapped(statements, width, look)
    if len(lines) > height and not scene.coming:
        shorter = wrapped([line for line in statements if line.kind is not Kind.SUMMARY], width, look)
        lines = shorter if len(shorter) <= height else lines
    return scrolled(titled(title, lines, footer), height, scene.scroll)


def _without_headings(statements: list[Statement]) -> list[Statement]:
    """Saves a line by putting the number of `4. Update:` on the line below it."""
    kept: list[Statement] = []
    for statement in statements:
        if kept and kept[-1].label and statement.indent:
            first, *rest = statement.clauses
            kept[-1] = Statement(
                (first._replace(text=f"{kept[-1].label} {first.text}"), *rest), kind=Kind.FORMULA
            )
        else:
            kept.append(statement)
    return kept


def _welcome(scene: Scene, width: int, height: int, look: Look) -> Box:
    before, after = tr("Press {key} to train on the first sample.", key="\0").split("\0")
    invitation: Line = ((before, "strong"), (tr("space"), "key"), (after, "strong"))
    rule = wrapped(worked_statements(scene), width - 1, look)
    reading = wrapped(how_it_was_read(scene.scenario), width - 1, look)
    description = paragraph(scene.scenario.description, width - 1, look) if scene.scenario.description else []
    # How a user's own file was read comes first. For a bundled set, which cannot be misread, it comes last.
    data = scene.scenario.settings.get("data")
    above, below = ([], reading) if data and is_bundled(data) else (reading, [])
    room = max(0, height - len(above) - len(rule) - 2)
    if len(description) > room:
        description = [*description[: room - 1], (*description[room - 1], ("…", ""))] if room else []
    lines = [*description, *([()] if description else []), *above, *rule, *below]
    if len(lines) + 2 <= height:
        lines.append(())
    box = scrolled(titled(tr("Before the first step"), lines), max(1, height - 1), scene.scroll)
    return box._replace(lines=indented([*box.lines, invitation]))
