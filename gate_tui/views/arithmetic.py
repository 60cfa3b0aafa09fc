"""The arithmetic panel."""

import re

from gate_tui.data.datasets import is_bundled
from gate_tui.explain.source import how_it_was_read
from gate_tui.explain.steps import (
    MOST_TERMS,
    epoch_summary,
    other_outputs,
    setup,
    update_formula,
    worked_step,
)
from gate_tui.maths.statement import Stage, Statement, revealed, say
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, first_that_fits, paragraph, plain, wrapped
from gate_tui.text.tables import scrolled
from gate_tui.text.theme import Look

_QUESTIONS = {
    Stage.SAMPLE: "What is z?",
    Stage.Z: "What is y_pred? Is it right?",
    Stage.VERDICT: "What are the new weights?",
    Stage.UPDATE: "Where does the line go?",
}


def worked_statements(scene: Scene, most_terms: int = MOST_TERMS) -> list[Statement]:
    """As much of the step as has been revealed."""
    if scene.step is None:
        return setup(scene.scenario, scene.output)
    output = min(scene.output, len(scene.step.workings) - 1)
    statements = worked_step(scene.step, output, most_terms) + other_outputs(scene.step, output)
    if scene.coming:
        return [*revealed(statements, scene.stage), say(_QUESTIONS[scene.stage], role="key")]
    return statements + epoch_summary(scene.moment)


def arithmetic_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    step = scene.step
    if step is None:
        return _welcome(scene, width, height, look)
    heading = f"Step {step.number:,}"
    title = first_that_fits([f"{heading}:  {update_formula(step.scenario)}", heading], width - 2, look)
    widest = max(neuron.weights.shape[-1] for neuron in step.neurons)
    fewest = 1 if step.layers or widest > 3 else 2
    for most_terms in [
        size
        for size in (MOST_TERMS, 8, 4, 3, 2, 1)
        if fewest <= size <= height // 2 and size < 2 * widest + 1
    ] or [fewest]:
        statements = worked_statements(scene, most_terms)
        lines = wrapped(statements, width, look)
        if len(lines) <= height:
            break
    options = [f"from the weights before step {step.number:,}", "from the weights before"]
    footer = plain(first_that_fits(options, width - 2, look), "quiet")
    if len(lines) > height and not scene.coming and step.ends_epoch:
        footer, statements = lines.pop(), statements[:-1]
    if len(lines) > height:
        statements = _without_headings(statements)
        lines = wrapped(statements, width, look)
    if len(lines) > height and not scene.coming:
        # These say nothing that the lines around them do not.
        shorter = wrapped(
            [
                line
                for line in statements
                if not re.match(r"New parameters| +and \d+ more likewise", str(line))
            ],
            width,
            look,
        )
        lines = shorter if len(shorter) <= height else lines
    return scrolled(Box(plain(title, "title"), lines, footer), height, scene.scroll)


def _without_headings(statements: list[Statement]) -> list[Statement]:
    """Saves a line by putting the number of `4. Update:` on the line below it."""
    kept: list[Statement] = []
    for statement in statements:
        if kept and statement.indent and (heading := re.fullmatch(r"(\d+\.) \w+( \S+)?:", str(kept[-1]))):
            first, *rest = statement.clauses
            kept[-1] = Statement(
                (
                    first._replace(text=f"{heading[1]}{heading[2] + ':' if heading[2] else ''} {first.text}"),
                    *rest,
                )
            )
        else:
            kept.append(statement)
    return kept


def _welcome(scene: Scene, width: int, height: int, look: Look) -> Box:
    invitation: Line = (("Press ", "strong"), ("space", "key"), (" to train on the first sample.", "strong"))
    rule = wrapped(worked_statements(scene), width - 1, look)
    reading = wrapped(how_it_was_read(scene.scenario), width - 1, look)
    description = paragraph(scene.scenario.description, width - 1, look) if scene.scenario.description else []
    # How a user's own file was read comes first. For a bundled set, which cannot be misread, it comes last.
    data = scene.scenario.settings.get("data")
    above, below = ([], reading) if data and is_bundled(data) else (reading, [])
    room = max(0, height - len(above) - len(rule) - 2)
    if len(description) > room:
        description = [*description[: room - 1], (*description[room - 1], ("…", ""))] if room else []
    gap: list[Line] = [()] if description else []
    lines = [*description, *gap, *above, *rule, *below]
    spare: list[Line] = [()] if len(lines) + 2 <= height else []
    box = scrolled(
        Box(plain("Before the first step", "title"), lines + spare), max(1, height - 1), scene.scroll
    )
    return box._replace(lines=[((" ", ""), *line) for line in (*box.lines, invitation)])
