"""A worked step with blanks in it, for the student to fill in."""

from gate_tui.explain.steps import worked_step
from gate_tui.i18n import tr
from gate_tui.maths.statement import Kind, Stage, revealed, say
from gate_tui.rules.quiz import Blank
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, indented, paragraph, plain, titled, width_of, wrapped
from gate_tui.text.theme import Look
from gate_tui.views.arithmetic import arithmetic_view

BLANK = "blank"  # the role of the place where the answer is typed
_PARTS = {Stage.Z: "1.", Stage.VERDICT: "2.", Stage.UPDATE: "3."}


def practice_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    # While the teacher fills in the blanks, the class sees each part appear.
    if scene.is_followed and not scene.practice:
        return arithmetic_view(scene, width, height, look)
    practice, width = scene.practice, width - 1
    if practice is None:
        text = tr("Here you work out each step yourself. This run has no step left: press r to reset it.")
        if not scene.scenario.trains:
            text = tr("This neuron is not trained, so it has no steps to work out.")
        return titled(tr("Practice"), indented(paragraph(text, width, look)))
    *givens, sample = practice.givens(on_screen=True)
    rules, now = givens[:2], givens[2:]
    _, *worked = worked_step(practice.step, practice.output, 3, on_screen=True)
    # What the step restates before its z is among the givens already.
    worked = [
        line for line in worked if line.kind is not Kind.SUMMARY or line.clauses[0].stage > Stage.SAMPLE
    ]
    feedback = wrapped(practice.feedback, width, look)
    # Each part has how soon it is left out, where room is short.
    parts: list[tuple[int, list[Line]]] = [
        (2, wrapped([say(str(rule), role="quiet") for rule in rules], width, look)),
        (5, [()]),
        (int(practice.is_step_done) * 3, wrapped(now, width, look)),
        (0, wrapped([sample], width, look)),
        (1, wrapped(revealed(worked, scene.stage), width, look)),
    ]
    if practice.is_step_done:
        going_on = (
            tr("Press enter for your score.")
            if practice.is_last_step
            else tr("Press enter for the next step.")
        )
        parts += [(5, [()]), (0, feedback), (4, paragraph(going_on, width, look, "key"))]
    else:
        blank, *later = practice.blanks
        asking = 0, _blank(blank, width, BLANK, look)
        hint = 3, wrapped([say(blank.hint, role="quiet", indent=3)], width, look)
        parts += [asking, (0, feedback)] if practice.is_asked_again else [(1, feedback), asking, hint]
        parts += [(4, _blank(each, width, "frame", look)) for each in later]
    for most in range(5, -1, -1):
        if len(lines := [line for need, part in parts if need <= most for line in part]) <= height:
            break
    tally = practice.tally
    score = plain(
        tr("{right} of {asked} right at the first try", right=tally.right, asked=tally.asked), "quiet"
    )
    return titled(
        tr("Practice: step {n:,}", n=practice.step.number),
        indented(lines[:height]),
        score if tally.asked else (),
    )


def _blank(blank: Blank, width: int, role: str, look: Look) -> list[Line]:
    """The blank follows its prompt, or has a line of its own."""
    prompt = paragraph(
        f"{_PARTS[blank.stage]} {blank.prompt}", width, look, "strong" if role == BLANK else "quiet"
    )
    wanted, room = 4 + 8 * len(blank.symbols), width - width_of(prompt[-1]) - 2
    if room >= wanted // 2:
        return [*prompt[:-1], (*prompt[-1], (" ", ""), ("_" * min(wanted, room), role))]
    return [*prompt, (("   ", ""), ("_" * min(wanted, width - 4), role))]
