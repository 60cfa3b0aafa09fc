"""Checks that tests of several packages share."""

import math
import re
from fractions import Fraction

import numpy as np

from gate_tui.explain.steps import worked_step
from gate_tui.text.lines import width_of
from gate_tui.tui.widgets import Panel

NUMBER = re.compile(r"\d+\.?\d*(?:e-?\d+)?")


def evaluated(text):
    text = re.sub(r"\[\d+ more terms\]|…,", "", text).replace("×", "*").replace("·", "@")
    text = NUMBER.sub(lambda match: f"Fraction('{match[0]}')", text)
    names = {
        "Fraction": Fraction,
        "np": np,
        "σ": lambda z: 1 / (1 + math.exp(-z)),
        "tanh": math.tanh,
        "relu": lambda z: max(z, 0),
    }
    return eval(text.replace("[", "np.array([").replace("]", "])").replace("²", "**2"), names)


def assert_lines_are_true(moments):
    checked = 0
    for step in (moment.step for moment in moments):
        for line in worked_step(step, 0, 12 if step.notation.as_vectors or step.batch else 2):
            text = re.sub(r"^ *(\d\. )?(Batch \S+ |[abc]: )?", "", str(line)).partition(" →")[0]
            text = re.sub(r"^Mean of \d+ steps?:", "w =", text)
            name, *sides = re.split(" [=≈] ", text.replace("Error:", "Error =", 1))
            if len(sides) > 1 and re.fullmatch(r"[zwbθΣηαδho]\S*|Error", name):
                values = [evaluated(side) for side in sides]
                size = max(float(number) for number in NUMBER.findall(text))
                slack = 0.003 * (1 + size) ** 2 if "≈" in text else 0 if step.scenario.exact else 1e-9
                assert all(np.all(abs(values[0] - value) <= slack) for value in values), line
                checked += 1
    assert checked


def state(moment):
    position = moment.position
    neurons = [(n.weights.tolist(), np.array(n.bias).tolist()) for n in (*moment.neurons, *moment.result)]
    return (
        position.step,
        position.epoch,
        position.seen,
        position.updates,
        position.mistakes,
        neurons,
        moment.ending,
    )


def assert_panels_fill_the_screen(screen):
    """Looks at each widget's own lines, since the screen would crop them."""
    assert [strip.cell_length for strip in screen.strips] == [screen.size.width] * screen.size.height
    if screen.app.screen.is_modal or screen.size.width < 30 or screen.size.height < 10:
        return
    covered = np.zeros(screen.size[::-1], dtype=int)
    for widget in screen.widgets:
        area = widget.region
        if not area.area:
            continue
        assert screen.size.region.contains_region(area)
        covered[area.y : area.bottom, area.x : area.right] += (
            widget.id != "card"
        )  # which lies over the others
        assert len(widget.lines) <= area.height and max(map(width_of, widget.lines)) <= area.width, widget
        if isinstance(widget, Panel):
            assert len(widget.box.lines) <= area.height - 2, widget
    assert (covered == 1).all()
