"""One scenario under many seeds, with the runs in step along a leading axis. They end as they would one at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from gate_tui.maths.neuron import Array
from gate_tui.rules.base import EpochEnd
from gate_tui.training import order
from gate_tui.training.comparison import Summary, accuracy_in_test
from gate_tui.training.cycles import can_prove_a_cycle
from gate_tui.training.epochs import Outcome
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.scenario import Scenario
from gate_tui.training.stack import Stack, StackFit

_MOST_CELLS, _MOST_EPOCHS = 4_000_000, 100_000_000  # of all the runs in step
_FEWEST_RUNS, _FEWEST_ON_LONG_EPOCHS, _LONG_EPOCH = 4, 32, 200  # below these, a run at a time is faster
_MOST_RUNS_TO_SKIP = 16  # among more, some run is wrong on nearly every row
_ROWS_AHEAD = 64


def runs_at_once(scenario: Scenario, runs: int) -> int:
    """Returns how many of these runs should go in step. It is 1 if they cannot, or would be no faster."""
    config = scenario.config
    is_plain = config.batch == 1 and config.order != "restart" and not (config.clip or config.validation)
    has_fast_numbers = not scenario.exact or (scenario.traits.mistakes_only and not config.decay)
    if not (scenario.rule.can_learn_in_step and scenario.trains and is_plain and has_fast_numbers):
        return 1
    if scenario.changes or scenario.samples.soft_targets is not None:
        return 1
    weights = sum(neuron.weights.size + np.size(neuron.bias) for neuron in scenario.start)
    cells = max(scenario.rows, scenario.epoch_length) * weights
    most = min(runs, _MOST_CELLS // cells, _MOST_EPOCHS // config.max_epochs)
    is_long = scenario.epoch_length >= _LONG_EPOCH and not scenario.traits.is_network
    return most if most >= (_FEWEST_ON_LONG_EPOCHS if is_long else _FEWEST_RUNS) else 1


class ManyRuns:
    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        """The scenarios differ only by what their seeds decide."""
        self._scenarios, self._first, self._epoch = scenarios, scenarios[0], 0
        # A run that overflows is left as None, for a Timeline to say where.
        self.summaries: list[Summary | None] = [None] * len(scenarios)
        self._errors: list[list[int]] = [[] for _ in scenarios]  # the rows wrong, from epoch 0
        self._visited: list[set[tuple[int, ...]]] = [set() for _ in scenarios]
        # These have only the runs that are still going.
        self._stack, self._runs = Stack(scenarios), np.arange(len(scenarios))
        self._updates = np.zeros(len(scenarios), dtype=int)

    def finishing(self) -> Iterator[int]:
        """Fills in the summaries. After each epoch it yields how many runs have ended."""
        takes_mistakes = self._first.config.takes_wrong_rows
        train_an_epoch = self._train_on_random_mistakes if takes_mistakes else self._train_in_order
        with np.errstate(all="ignore"):
            self._note_errors(fit := self._fit(), self._all)
            self._have_come_round()
            if takes_mistakes:
                self._end(~np.logical_or.reduce(fit.wrong_on_any_output, -1), Outcome.CONVERGED)
        while len(self._runs):
            self._epoch += 1
            with np.errstate(all="ignore"):
                self._stack.begin_epoch(self._epoch)
                train_an_epoch()
                if self._epoch >= self._first.config.max_epochs:
                    self._end(self._all, Outcome.MAX_EPOCHS)
            yield len(self._scenarios) - len(self._runs)

    def _train_in_order(self) -> None:
        """Takes one epoch, and ends the runs that have converged or cycled."""
        first, stack, began_with = self._first, self._stack, self._stack.neurons
        if first.config.order == "shuffled":
            rows = np.array([order.shuffle(seed, self._epoch, first.rows) for seed in self._seeds()])
        else:
            rows = order.epoch_rows(first, self._epoch)[None]
        runs = np.arange(len(self._runs))[:, None]
        sides = stack.sides[:, runs, rows]
        z = self._through(stack.inputs[runs, rows], sides)
        mistakes = stack.are_wrong(z, sides)
        self._updates += mistakes.any(axis=0).sum(axis=-1)
        self._note_errors(fit := self._fit(), self._all)
        end = EpochEnd(
            began_with=began_with,
            fit=fit,
            memory=None,
            had_mistakes=list(np.logical_or.reduce(mistakes, -1)),
            input_sizes=lambda: self._input_sizes[self._runs],
            rate=stack.conventions.rate,
            tolerance=first.config.tolerance,
        )
        converged = np.logical_and.reduce(first.rule.converged(end)) & self._all
        cycled, overflowed = self._have_come_round(), stack.have_overflowed(z)
        self._summarize(converged & ~overflowed, Outcome.CONVERGED)
        self._summarize(cycled & ~converged, Outcome.CYCLE)
        self._keep(~(converged | cycled | overflowed))

    def _through(self, inputs: Array, sides: Array) -> Array:
        """Trains on these rows in turn, and returns each step's z. It skips those on which no run would move."""
        stack, z, turn = self._stack, np.zeros(sides.shape, dtype=inputs.dtype), 0
        skips = self._first.traits.mistakes_only and len(inputs) <= _MOST_RUNS_TO_SKIP
        while turn < self._first.epoch_length:
            if skips:
                ahead = slice(turn, turn + _ROWS_AHEAD)
                fit = StackFit(stack, inputs[:, ahead], sides[:, :, ahead])
                z[:, :, ahead], is_wrong = fit.z, np.logical_or.reduce(fit.wrong_on_any_output)
                if not is_wrong.any():
                    turn += len(is_wrong)
                    continue
                turn += int(is_wrong.argmax())
            z[:, :, turn] = stack.learn(inputs[:, turn], sides[:, :, turn])
            turn += 1
        return z

    def _train_on_random_mistakes(self) -> None:
        """Takes one epoch, and ends each run as soon as it has no row wrong."""
        stack, steps = self._stack, self._first.rows
        draws = np.array([order.draws(seed, self._epoch, steps) for seed in self._seeds()])
        wrong = self._fit().wrong_on_any_output
        counts = wrong.sum(axis=-1)
        for turn in range(steps):
            places = counts.cumsum() - counts + order.place_among(counts, draws[:, turn])
            runs, rows = np.divmod(wrong.ravel().nonzero()[0][places], steps)
            z = stack.learn(stack.inputs[runs, rows], stack.sides[:, runs, rows])
            self._updates += 1
            wrong = (fit := self._fit()).wrong_on_any_output
            counts, overflowed = wrong.sum(axis=-1), stack.have_overflowed(z[..., None])
            if turn == steps - 1 or not counts.all() or overflowed.any():
                self._note_errors(fit, (counts == 0) | (turn == steps - 1))
                self._summarize((counts == 0) & ~overflowed, Outcome.CONVERGED)
                self._keep(kept := (counts > 0) & ~overflowed)
                wrong, counts, draws = wrong[kept], counts[kept], draws[kept]
                if not kept.any():
                    return

    @property
    def _all(self) -> Array:
        return np.ones(len(self._runs), dtype=bool)

    def _fit(self) -> StackFit:
        return StackFit(self._stack, self._stack.inputs, self._stack.sides)

    def _seeds(self) -> list[int]:
        return [self._scenarios[run].config.seed for run in self._runs.tolist()]

    @cached_property
    def _input_sizes(self) -> Array:
        return np.array([Evaluator(each).input_sizes for each in self._scenarios])

    def _have_come_round(self) -> Array:
        """Notes each run's weights, and says whether an earlier epoch ended on them."""
        again = ~self._all
        if can_prove_a_cycle(self._first):
            for place, weights in enumerate(map(tuple, self._stack.parameters().tolist())):
                visited = self._visited[self._runs[place]]
                again[place] = weights in visited
                visited.add(weights)
        return again

    def _note_errors(self, fit: StackFit, chosen: Array) -> None:
        for run, wrong in zip(self._runs[chosen].tolist(), fit.misclassified[chosen].tolist(), strict=True):
            self._errors[run].append(wrong)

    def _end(self, chosen: Array, outcome: Outcome) -> None:
        self._summarize(chosen, outcome)
        self._keep(~chosen)

    def _summarize(self, chosen: Array, outcome: Outcome) -> None:
        for place in np.flatnonzero(chosen).tolist():
            scenario, errors = self._scenarios[run := self._runs[place]], self._errors[run]
            is_tested = scenario.samples.test_rows > 0
            self.summaries[run] = Summary(
                seed=scenario.config.seed,
                outcome=outcome,
                epochs=self._epoch,
                updates=int(self._updates[place]),
                accuracy=1 - errors[-1] / scenario.rows,
                held_out_accuracy=None,
                test_accuracy=accuracy_in_test(scenario, self._stack.neurons_of(place))
                if is_tested
                else None,
                mistakes_are_updates=scenario.mistakes_are_updates,
                errors=np.array(errors) / scenario.rows,
            )

    def _keep(self, kept: Array) -> None:
        if not kept.all():
            self._runs, self._updates = self._runs[kept], self._updates[kept]
            self._stack.keep(kept)
