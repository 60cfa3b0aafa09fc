"""A worked step with blanks in it, for the student to fill in."""

from itertools import chain

from gate_tui.explain.steps import worked_step
from gate_tui.i18n import tr
from gate_tui.maths.statement import Stage, revealed, say
from gate_tui.rules.quiz import Blank
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, cropped, indented, paragraph, plain, titled, width_of, wrapped
from gate_tui.text.theme import Look

BLANK = "blank"  # the role of the place where the answer is typed
_PARTS = {Stage.Z: "1.", Stage.VERDICT: "2.", Stage.UPDATE: "3."}


def practice_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    practice, width = scene.practice, width - 1
    if practice is None:
        text = tr("Here you work out each step yourself. This run has no step left: press r to reset it.")
        return titled(tr("Practice"), indented(paragraph(text, width, look)))
    *rules, now, sample = practice.givens(on_screen=True)
    _, *worked = worked_step(practice.step, practice.output, 3, on_screen=True)
    done = wrapped([sample, *revealed(worked, scene.stage)], width, look)
    feedback = wrapped(practice.feedback, width, look)
    if practice.is_step_done:
        going_on = (
            tr("Press enter for your score.")
            if practice.is_last_step
            else tr("Press enter for the next step.")
        )
        parts = [done, [(), *feedback, *paragraph(going_on, width, look, "key")], []]
    else:
        blank, *later = practice.blanks
        help = (
            feedback
            if practice.is_asked_again
            else wrapped([say(blank.hint, role="quiet", indent=3)], width, look)
        )
        asking = [*([] if practice.is_asked_again else feedback), _blank(blank, width, BLANK, look), *help]
        parts = [done, asking, [_blank(each, width, "frame", look) for each in later]]
    given = wrapped([now], width, look)
    lines = [
        *wrapped([say(str(rule), role="quiet") for rule in rules], width, look),
        (),
        *given,
        *chain(*parts),
    ]
    if len(lines) > height:  # the question stays in sight, and then its numbers
        lines = [line for line in lines[: len(lines) - len(parts[-1])] if line][-height:]
    tally = practice.tally
    score = plain(
        tr("{right} of {asked} right at the first try", right=tally.right, asked=tally.asked), "quiet"
    )
    return titled(
        tr("Practice: step {n:,}", n=practice.step.number), indented(lines), score if tally.asked else ()
    )


def _blank(blank: Blank, width: int, role: str, look: Look) -> Line:
    prompt = cropped(
        plain(f"{_PARTS[blank.stage]} {blank.prompt} ", "strong" if role == BLANK else "quiet"),
        width - 9,
        look,
    )
    return (*prompt, ("_" * min(width - width_of(prompt) - 1, 4 + 8 * len(blank.symbols)), role))
