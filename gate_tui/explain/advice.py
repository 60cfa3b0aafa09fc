"""A diagnosis in a sentence or two."""

from gate_tui.analysis.diagnosis import Cause, Diagnosis
from gate_tui.explain.proof import bias_word, separator
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.numbers import rounded_text, show
from gate_tui.maths.statement import Statement, n_epochs, say
from gate_tui.training.timeline import Moment

_SENTENCES = {
    Cause.INSEPARABLE: to_translate("No {separator} separates the rows."),
    Cause.NUMERICALLY_INSEPARABLE: to_translate("Numerically, no {separator} separates the rows."),
    Cause.SKIPPED_ROWS: to_translate("The order leaves rows out. With all of them it takes {epochs}."),
    Cause.COARSE_RATE: to_translate(
        "The rate is too coarse for the fixed {bias}. At {rate} it takes {epochs}."
    ),
    Cause.FINE_RATE: to_translate("The rate is small beside the fixed {bias}. At {rate} it takes {epochs}."),
    Cause.CLIPPING: to_translate("Clipping holds the weights back. Unclipped it takes {epochs}."),
    Cause.SCALES: to_translate(
        "The inputs' ranges differ about {ratio}-fold. With standardize it takes {epochs}."
    ),
    Cause.SMALL_MARGIN: to_translate("It is separable, but the margin is small, so it needs more epochs."),
    Cause.STOPPED_EARLY: to_translate("It is separable, so it only needs more epochs."),
    Cause.UNKNOWN: to_translate("The rows are separable; this run's settings have not found the line."),
}


def advice(moment: Moment, diagnosis: Diagnosis | None) -> list[Statement]:
    """Returns statements that are each short enough for one line of the banner."""
    if diagnosis is None or diagnosis.cause is Cause.UNDECIDED:
        return []
    scenario, figure, wrong = moment.scenario, diagnosis.figure or 0, diagnosis.standardized_wrong
    fields = {
        "separator": separator(scenario),
        "bias": bias_word(scenario),
        "epochs": n_epochs(diagnosis.epochs or 0),
        "rate": show(figure),
        "ratio": rounded_text(figure, 2),
    }
    is_the_bias = diagnosis.cause is Cause.FIXED_BIAS
    texts = [_on_the_bias(moment, diagnosis) if is_the_bias else tr(_SENTENCES[diagnosis.cause], **fields)]
    if scenario.outputs > 1:
        texts[0] = f"{scenario.samples.output_names[diagnosis.output]}: {texts[0]}"
    # A run that never settles ends on a count that varies, so a small gain would be luck.
    if wrong is not None and 3 * wrong < 2 * moment.reported.misclassified:
        texts.append(
            tr(
                "Input ranges differ about {ratio}-fold. 'standardize: true' leaves {n:,} wrong.",
                n=wrong,
                **fields,
            )
        )
    return [say(text, role="note") for text in texts]


def _on_the_bias(moment: Moment, diagnosis: Diagnosis) -> str:
    if moment.scenario.notation.has_bias(moment.neurons[diagnosis.output]):
        obstacle = tr("No weights work with this fixed {bias}.", bias=bias_word(moment.scenario))
    else:
        obstacle = tr("No weights work without a bias.")
    if diagnosis.epochs:
        return tr(
            "{obstacle} With learn_bias it takes {epochs}.",
            obstacle=obstacle,
            epochs=n_epochs(diagnosis.epochs),
        )
    return tr("{obstacle} Some do with learn_bias.", obstacle=obstacle)
