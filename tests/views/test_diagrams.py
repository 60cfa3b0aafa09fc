"""Circuits and networks, drawn from left to right."""

import random

import pytest
from helpers import Screen, bundled, scenario

from gate_tui.views.diagrams.routing import DOWN, LEFT, RIGHT, UP, Part, Spacing, laid_out

STEPS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}


def followed(layout, x, y):
    """Follows a wire as an eye would, straight on where it passes behind another. Returns where it ends."""
    ends, seen, waiting = set(), set(), [(x, y, RIGHT)]
    while waiting:
        x, y, way = waiting.pop()
        ways = int(layout.ways[y, x])
        if not ways:
            ends.add((x, y))
        elif (x, y, way) not in seen:
            seen.add((x, y, way))
            onward = (
                [RIGHT]
                if way == RIGHT and ways == UP | DOWN
                else [each for each in (UP, DOWN, RIGHT) if ways & each]
            )
            waiting += [
                (x + STEPS[each][0], y + STEPS[each][1], each) for each in onward if {way, each} != {UP, DOWN}
            ]
    return ends


@pytest.mark.parametrize("seed", range(60))
def test_each_wire_leads_to_just_the_ports_that_take_it(seed):
    rng = random.Random(seed)
    spacing = rng.choice([Spacing(1, 0, 1), Spacing(1, 1, 2), Spacing(2, 2, 3)])
    parts = [Part(f"x{n}", (), 6) for n in range(rng.choice([1, 2, 3, 12]))]
    for n in range(rng.choice([1, 3, 8, 20])):
        wires = rng.sample(
            [part.gives for part in parts], rng.randint(1, min(rng.choice([2, 3, 12]), len(parts)))
        )
        parts.append(Part(f"g{n}", tuple(wires), rng.randint(8, 14), len(wires) * spacing.ports + 2, 1))
    parts += [Part(None, (part.gives,), 5) for part in parts[-2:] if part.takes]
    layout = laid_out(tuple(parts), spacing)
    for part in parts:
        x, y = layout.corners[part]
        assert not layout.ways[y : y + part.height, x : x + part.width].any()
        ports = {
            (layout.corners[other][0], layout.corners[other][1] + other.first_port + place * spacing.ports)
            for other in parts
            for place, wire in enumerate(other.takes)
            if wire == part.gives
        }
        assert not ports or followed(layout, x + part.width, y + part.first_port) == ports
        assert all(column > x for column, _ in ports)


def test_only_a_wire_that_carries_1_is_doubled():
    lines = Screen("xor-circuit").press("f 1").panel("Wiring").splitlines()
    on, off = (next(line for line in lines if name in line)[:16] for name in ("x₁", "x₂"))
    assert "═" in on and "─" not in on and "─" in off and "═" not in off


def test_every_gate_of_a_large_circuit_can_be_brought_into_view():
    gates = {f"g{n}": f"AND(a, {'b' if n < 2 else f'g{n - 1}, g{n - 2}'})" for n in range(20)}
    screen = Screen(scenario(circuit=gates))
    assert "More" in screen.text
    for name in screen.session.circuit.names:
        assert f"└ {name}=" in screen.panel("Wiring")
        screen.press("down")


def test_a_network_is_lit_by_its_sample_and_hidden_in_reveal_mode():
    screen = Screen("xor-mlp").press("space*9")
    scene = screen.session.scene
    hidden = scene.scenario.seen_by_outputs(scene.moment.neurons, scene.scenario.inputs[scene.row])
    assert all(f"{value:.2f}" in screen.panel("Network") for value in hidden)
    assert "0." not in screen.press("v space").panel("Network").rpartition("\n")[0]


def test_every_neuron_of_a_large_network_can_be_scrolled_to():
    screen, seen = Screen(bundled("moons", "hidden=[20,3,3,3,3,20]")), ""
    for _ in range(40):
        seen += screen.panel("Network")
        screen.wheel("Network")
    assert all(f" {name} " in seen for layer in screen.session.scenario.hidden_names for name in layer)
