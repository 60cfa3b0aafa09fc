"""A whole step: its sample, the rule's working and the end of its epoch."""

from msgspec.structs import replace

from gate_tui.errors import printable
from gate_tui.i18n import tr, tr_n, tr_name
from gate_tui.maths.neuron import DONT_CARE, POSITIVE, chosen_class
from gate_tui.maths.notation import MOST_TERMS, Formula, Notation, assignment, point, pretty, symbols_for
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Kind, Quantity, Stage, Statement, abridged, detail, listing, n_rows, say
from gate_tui.maths.sums import largest_z_line
from gate_tui.training.position import Step
from gate_tui.training.scenario import Change, Scenario
from gate_tui.training.timeline import Moment

_COME_WITH_SAMPLES = ("inputs", "outputs", "classes", "labels", "features")


def worked_step(
    step: Step, output: int, most_terms: int = MOST_TERMS, *, on_screen: bool = False
) -> list[Statement]:
    scenario, working = step.scenario, step.workings[output]
    notation = replace(step.notation, most_terms=most_terms, on_screen=on_screen)
    lines = [sample_line(step, output, notation)]
    if scenario.config.decay and step.epoch > 1:
        formula = Formula(notation)
        slowing = formula.product(scenario.config.decay, step.epoch - 1)
        rate = f"{formula.number(scenario.conventions.rate)}/(1 + {slowing})"
        lines.append(
            detail(*formula.equation("η", rate, step.conventions.rate), role="note", stage=Stage.SAMPLE)
        )
    if working is None:
        return [*lines, say(tr("Don't care: either output will do"), tr("→ no update"), stage=Stage.Z)]
    return lines + scenario.rule.explain(step, output, working, notation)


def sample_line(step: Step, output: int, notation: Notation) -> Statement:
    most = max(notation.most_terms, 12 if step.scenario.samples.is_truth_table else 2)
    inputs = notation.marked(point(step.inputs, most), Quantity.INPUT)
    if step.turn == step.row + 1 and not step.scenario.config.takes_wrong_rows:
        sample = tr("Sample {turn}: {inputs}", turn=step.turn, inputs=inputs)
    else:
        sample = tr("Sample {turn} (row {row}): {inputs}", turn=step.turn, row=step.row + 1, inputs=inputs)
    return say(sample, f"→ {_target(step.scenario, step.row, output)}", role="strong")


def other_outputs(step: Step, output: int | None = None) -> list[Statement]:
    """Says what the step meant for all outputs together, or for those besides the one shown."""
    samples, lines = step.scenario.samples, []
    if samples.is_one_vs_rest and not step.scenario.traits.picks_largest_z:
        zs = [working.z for working in step.workings if working]
        role = "right" if samples.sides[step.row, chosen_class(zs)] == POSITIVE else "wrong"
        lines.append(largest_z_line(zs, step.notation, role, Stage.DONE))
    wrong = [
        samples.output_names[i]
        for i, each in enumerate(step.workings)
        if each and each.mistake and i != output
    ]
    if wrong and output is not None and not step.scenario.traits.outputs_learn_together:
        who = tr_n(
            "Neuron {names} was wrong;", "Neurons {names} were wrong;", len(wrong), names=listing(wrong, 2)
        )
        lines.append(say(who, tr("press y to see"), role="note", stage=Stage.DONE))
    return lines


def target_text(scenario: Scenario, row: int, output: int) -> str:
    return (
        "x" if scenario.samples.sides[row, output] == DONT_CARE else str(show(scenario.target(row, output)))
    )


def row_name(scenario: Scenario, row: int) -> str:
    """A truth table's rows are known by their bits, others by their number."""
    given = scenario.samples.given
    return (
        point(given.inputs[row])
        if given.is_truth_table and given.inputs.shape[1] <= 4
        else tr("row {n}", n=row + 1)
    )


def class_name(scenario: Scenario, row: int) -> str:
    """Returns a row's class, where each class has a neuron."""
    return scenario.samples.output_names[int(scenario.samples.sides[row].argmax())]


def epoch_summary(moment: Moment) -> list[Statement]:
    step, log = moment.step, moment.timeline.epoch_log
    if step is None or not step.ends_epoch:
        return []
    scores = log.scores(step.epoch)
    if step.scenario.traits.watches_loss:
        during = assignment(tr("loss"), show(scores.loss, 4))
    elif step.scenario.mistakes_are_updates:
        during = tr_n("{n:,} update", "{n:,} updates", log.updates[step.epoch])
    else:
        during = n_mistakes(log.updates[step.epoch])
    text = tr(
        "End of epoch {epoch}: {during}, {rows} wrong",
        epoch=step.epoch,
        during=during,
        rows=n_rows(int(scores.wrong)),
    )
    return [say(text, role="quiet", stage=Stage.DONE)]


def n_mistakes(n: int) -> str:
    return tr_n("{n:,} mistake", "{n:,} mistakes", n)


def change_line(change: Change) -> Statement:
    edits = [
        f"{key} = {printable(node.value)}" if isinstance(node.value, str) and len(node.value) < 40 else key
        for key, node in change.edits.items()
        if key != "name" and not (key in _COME_WITH_SAMPLES and change.edits.keys() & {"table", "gate"})
    ]
    return say(
        tr("Changed after step {step}: {edits}.", step=change.step, edits=abridged(edits, 3, ", ") or "name"),
        role="note",
    )


def headline(scenario: Scenario, epoch: int = 1) -> list[str]:
    return [
        scenario.title,
        tr_name(scenario.rule.name),
        f"η {show(scenario.conventions_in(epoch).rate)}",
        tr("exact") if scenario.exact else tr("float"),
    ]


def input_names(scenario: Scenario) -> list[str]:
    return [pretty(name) for name in scenario.input_names]


def reading_text(scenario: Scenario, output: int) -> str:
    """Gives an expression as it was read, and its inputs if one of them might be taken for several."""
    names = scenario.samples.given.input_names
    reading = f"{scenario.samples.output_names[output]} = {pretty(scenario.samples.readings[output])}"
    if max(map(len, names)) > 3 or not any(len(name) > 1 and name.isalpha() for name in names):
        return reading
    return tr_n(
        "{reading} ({n} input: {names})",
        "{reading} ({n} inputs: {names})",
        len(names),
        reading=reading,
        names=", ".join(names),
    )


def setup(scenario: Scenario, output: int = 0, *, on_screen: bool = False) -> list[Statement]:
    """States the target, the rule, the starting point and the inputs."""
    lines = (
        [say(tr("Target: {reading}", reading=reading_text(scenario, output)))]
        if scenario.samples.readings
        else []
    )
    lines += scenario.rule.introduction(
        scenario.start, output, replace(scenario.notation, on_screen=on_screen)
    )
    names, symbols = input_names(scenario), symbols_for("x", scenario.inputs.shape[1])
    if components := scenario.config.pca:
        lines.append(
            say(
                tr_n(
                    "Inputs: {n:,} principal component of {all}",
                    "Inputs: {n:,} principal components of {all}",
                    components,
                    all=len(scenario.samples.input_names),
                )
            )
        )
    elif scenario.config.standardize:
        lines.append(say(tr("Inputs: z-scores of {names}", names=abridged(names, 2, ", "))))
    elif names != symbols:
        named = [
            name if name == symbol else f"{symbol}={name}"
            for symbol, name in zip(symbols, names, strict=True)
        ]
        lines.append(
            say(
                tr("Inputs: {names}", names=abridged(named, 4 if len(names) < 6 else 1, ", ")),
                kind=Kind.FORMULA,
            )
        )
    return lines


def _target(scenario: Scenario, row: int, output: int) -> str:
    samples, target = scenario.samples, target_text(scenario, row, output)
    name = samples.output_names[output]
    if scenario.traits.picks_largest_z:
        return tr("class {name}", name=class_name(scenario, row))
    if samples.is_one_vs_rest:
        return tr(
            "{kind}: {target} for neuron {name}", kind=class_name(scenario, row), target=target, name=name
        )
    if samples.class_names and samples.sides[row, output]:
        target += f" ({samples.class_names[int(samples.sides[row, output] == POSITIVE)]})"
    return f"{name} = {target}" if scenario.outputs > 1 else target
