"""Gallant's pocket: train as a perceptron, and keep the best weights seen."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import Neurons
from gate_tui.maths.notation import Notation
from gate_tui.maths.records import Record, Sample, Scored, Trail, Working
from gate_tui.maths.statement import Kind, Stage, Statement, n_rows, say
from gate_tui.rules.base import Fit, TrainingRows
from gate_tui.rules.perceptron import Perceptron


class Contest(Struct, frozen=True, eq=False):
    """One neuron's memory: its latest weights, against the best before them."""

    latest: Scored
    earlier: Scored

    @property
    def best(self) -> Scored:
        return self.latest if self.latest.wrong < self.earlier.wrong else self.earlier


Contests: TypeAlias = tuple[Contest, ...]


class Pocket(Perceptron):
    name = to_translate("pocket")
    traits = replace(Perceptron.traits, trains_gates=False)

    def first_memory(self, neurons: Neurons, rows: TrainingRows) -> Contests:
        scored = (Scored(neuron, rows.count_wrong(neuron, output)) for output, neuron in enumerate(neurons))
        return tuple(Contest(each, each) for each in scored)

    def remember(
        self, memory: Contests, sample: Sample, workings: Sequence[Any], neurons: Neurons, rows: TrainingRows
    ) -> Contests:
        return tuple(
            old
            if neuron is old.latest.neuron
            else Contest(Scored(neuron, rows.count_wrong(neuron, output)), old.best)
            for output, (old, neuron) in enumerate(zip(memory, neurons, strict=True))
        )

    def remember_stretch(
        self, memory: Contests, steps: int, trails: Sequence[Trail], rows: TrainingRows
    ) -> Contests:
        contests = list(memory)
        for output, trail in enumerate(trails):
            if trail:
                *earlier, latest = (neuron for _, neuron in trail)
                best = rows.best_of(earlier, output, memory[output].best)
                contests[output] = Contest(Scored(latest, rows.count_wrong(latest, output)), best)
        return tuple(contests)

    def after_change(self, memory: Contests, rows: TrainingRows) -> Contests:
        """A new tie rule can change the scores. The latest weights stay out of the pocket until they move."""
        scores = (rows.count_wrong(old.best.neuron, output) for output, old in enumerate(memory))
        return tuple(
            Contest(Scored(old.latest.neuron, wrong), Scored(old.best.neuron, wrong))
            for old, wrong in zip(memory, scores, strict=True)
        )

    def result(self, neurons: Neurons, memory: Contests) -> Neurons:
        return tuple(contest.best.neuron for contest in memory)

    # Wording

    result_label = to_translate("pocket")

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        lines, contest = super().explain(step, output, working, notation), step.memory[output]
        if step.neurons[output] is working.before or not (working.mistake or step.batch):
            return lines
        if contest.best is contest.latest:
            result = tr("< {n} → keep these", n=contest.earlier.wrong)
        else:
            result = tr("≥ {n} → keep the old", n=contest.earlier.wrong)
        score = tr("Pocket: {rows} wrong", rows=n_rows(contest.latest.wrong))
        return [*lines, say(score, result, role="note", stage=Stage.UPDATE, kind=Kind.ASIDE)]

    def remark(self, fit: Fit, memory: Contests, output: int, names: Sequence[str], result_wrong: int) -> str:
        if len(names) > 1:
            return tr(
                "Each neuron keeps its own pocket; together they get {rows} wrong.", rows=n_rows(result_wrong)
            )
        return tr("The pocket's weights get {rows} wrong.", rows=n_rows(result_wrong))

    def result_name(self, outputs: int) -> str:
        return tr("each neuron's own pocket weights") if outputs > 1 else tr("the pocket's weights")
