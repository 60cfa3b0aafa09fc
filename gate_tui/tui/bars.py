"""The line at the top, with the pages, and the keys for the line at the bottom."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from textual.binding import Binding

from gate_tui.analysis.diagnosis import Cause
from gate_tui.explain.steps import headline
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import pretty
from gate_tui.scenario.goals import HandWork, Inseparable, SmallCircuit
from gate_tui.session.commands import Where
from gate_tui.session.session import Snapshot
from gate_tui.text.lines import Box, Line, clickable, grounded, padded, plain, shortened, width_of
from gate_tui.text.palette import SELECTED
from gate_tui.text.theme import Look
from gate_tui.tui.bindings import hint
from gate_tui.tui.controls import Controls
from gate_tui.tui.navigation import Navigation
from gate_tui.tui.pages import COMPARE, TRAIN, WHY, Room

_LEAST_NAME = 10
_TASK_COMMANDS: dict[type, list[str]] = {
    SmallCircuit: ["build"],
    HandWork: ["practice"],
    Inseparable: ["edit"],
}
_PAGE_COMMANDS = {COMPARE: "pin", "neuron": "probe", WHY: "picture"}


def status(snapshot: Snapshot, navigation: Navigation, width: int, look: Look) -> Box:
    """Gives the scenario's name, the pages, and as many of the run's facts as fit. A page's spot is the page."""
    scene = snapshot.scene
    if navigation.is_too_small:
        return Box((), [plain(tr("step {n}", n=scene.moment.number))])
    name = scene.scenario.title
    if scene.wiring:
        name = (
            scene.wiring.circuit.scenario.title
            if navigation.is_on_circuit
            else tr("gate {name}", name=pretty(scene.wiring.circuit.names[scene.wiring.gate]))
        )
    if snapshot.task:
        name = snapshot.task.opened.title if not scene.wiring or navigation.is_on_circuit else name
    name = look.text(f"*{name}" if snapshot.unsaved else name)
    facts = [look.text(" · ".join(each)) for each in _facts(snapshot)]
    for tabs in _tabs(navigation, look):
        room = width - sum(width_of(line) for line, _ in tabs) - 4
        if room - cell_len(facts[-1]) >= min(_LEAST_NAME, cell_len(name)):
            break
    right = next((each for each in facts if cell_len(each) + cell_len(name) <= room), facts[-1])
    name = shortened(name, max(0, room - cell_len(right)), look)
    gap = " " * (room - cell_len(name) - cell_len(right) + 1)
    line, at = clickable(
        [(plain(f" {name} ", "title"), None), *tabs, (plain(f"{gap}{right} ", "strong"), None)]
    )
    return Box((), [grounded(padded(line, width, look), "bar")], at=at)


def _facts(snapshot: Snapshot) -> list[list[str]]:
    """Returns ever fewer facts. The arithmetic and the step always stay."""
    scene, step = snapshot.scene, snapshot.scene.step
    _, model, rate, arithmetic = headline(scene.scenario, step.epoch if step else 1)
    number = tr("step {n}", n=step.number if step else 0)
    if step is None and not (snapshot.lesson.trains and scene.scenario.trains):
        return [[arithmetic, number]]
    if step is None:
        return [[model, rate, arithmetic, number], [rate, arithmetic, number], [arithmetic, number]]
    epoch, sample = (
        tr("epoch {n}", n=step.epoch),
        tr("sample {n}/{all}", n=step.turn, all=step.scenario.epoch_length),
    )
    return [
        [model, rate, arithmetic, epoch, sample, number],
        [rate, arithmetic, epoch, number],
        [arithmetic, epoch, number],
        [arithmetic, number],
    ]


def _tabs(navigation: Navigation, look: Look) -> Iterator[list[tuple[Line, object]]]:
    """Yields ever narrower bars of pages. A window that shows one panel at a time counts them instead."""
    current = navigation.page

    def tab(text: str, is_open: bool) -> Line:
        return plain(look.text(f" {text} "), SELECTED if is_open else "")

    if navigation.room is not Room.SMALL:
        yield [(tab(tr(page.title), page is current), page) for page in navigation.pages]
    count = f"{navigation.place + 1}/{len(navigation.stops)}"
    yield [(tab(f"{tr(current.title)} {count}", True), hint("page"))]
    yield []


def key_hints(snapshot: Snapshot, controls: Controls) -> tuple[list[Binding], list[Binding]]:
    """Returns the keys that matter now, the most needed first, and those that are always shown."""
    practice, task = snapshot.scene.practice, snapshot.task

    def offered(*words: str) -> list[Binding]:
        return [hint(word) for word in words if controls.is_offered(word)]

    if task and task.is_introducing:
        return [hint("begin")], [hint("help"), hint("quit")]
    first = offered("lesson" if task.is_solved else "answer", "hint") if task else []
    leaving = offered("stop", "done") or [hint("quit")]
    if practice and practice.is_step_done:
        return [*first, hint("check", to_translate("go on")), *offered("page")], leaving
    if practice:
        return [hint("check"), *(offered("tell") or [hint("help")]), *first, *offered("page")], leaving
    if controls.builder:
        words = [
            "add",
            "another",
            "learn",
            "give",
            "remove",
            "rename",
            "undo",
            "hand",
            "want",
            "save",
            "page",
        ]
        return [*first, *offered(*words)], [hint("help"), *leaving]
    if controls.editor:
        own = controls.editor.words if controls.navigation.lone_view else []
        words = ["tool", *own, "undo", *([] if task else ["save"]), "output", "page", "probe"]
        return [*first, *offered(*words)], [hint("help"), *leaving]
    inputs = len(controls.session.root.samples.input_names)
    switch_keys = f"1-{min(inputs, 9)}" if inputs > 2 else "1 2"[: 2 * inputs - 1]
    of_the_run = [
        hint(word, label, switch_keys if word == "switch" else "")
        for word, label in _once_each(_run_hints(snapshot, controls))
        if controls.is_offered(word)
    ]
    return [*first, *of_the_run], [hint("commands"), hint("help"), hint("quit")]


def _once_each(hints: Iterator[tuple[str, str]]) -> Iterable[tuple[str, str]]:
    labels: dict[str, str] = {}
    for word, label in hints:
        labels.setdefault(word, label)
    return labels.items()


def _run_hints(snapshot: Snapshot, controls: Controls) -> Iterator[tuple[str, str]]:
    """Yields commands' words, each with another label than its own if it needs one."""
    scene, navigation = snapshot.scene, controls.navigation
    moment, diagnosis, page = scene.moment, scene.insight.diagnosis, navigation.page.name
    has_ended = bool(scene.wiring.circuit.outcome if scene.wiring else moment.ending)
    if snapshot.is_busy:
        yield "play", to_translate("stop here")
    elif snapshot.playing:
        yield from (("play", to_translate("pause")), ("faster", ""), ("slower", ""))
    if scene.probe is not None:
        yield "leave", to_translate("clear probe")
    elif navigation.is_zoomed:
        yield from (("leave", to_translate("unzoom")), ("zoom", to_translate("next panel")))
    is_plain_lesson = not snapshot.lesson.goal  # one with a goal offers the next when it is solved
    words = ["lesson"] if has_ended and is_plain_lesson else []
    if snapshot.task and not snapshot.task.is_solved:
        words += _TASK_COMMANDS.get(type(snapshot.lesson.goal), ())
        words += ["set"] if snapshot.lesson.locked else []
    if diagnosis and diagnosis.cause is Cause.INSEPARABLE and not moment.scenario.samples.contradiction:
        words += ["products", "wire"] if page == WHY else ["products", "wire", "proof"]
    yield from ((word, "") for word in words)
    if not has_ended or page == COMPARE:
        yield "step", to_translate("reveal") if snapshot.revealing else ""
    if Where.CIRCUIT in controls.places:
        words = (
            ["switch", "build", "choose", "gate", "page", "reset"]
            if has_ended
            else ["finish", "switch", "build", "page", "gate", "choose", "play"]
        )
    elif has_ended:
        words = ["back", "reset", "page", "open", "edit", "set", "zoom"]
    else:
        words = ["back"] if moment.number or scene.coming else []
        words += ["page", "play"] if page != TRAIN or navigation.lone_view else ["play", "finish", "page"]
        words += [
            *(["lesson"] if is_plain_lesson else []),
            "epoch",
            "next",
            "reset",
            "zoom",
            "edit",
            "set",
            "reveal",
            "open",
        ]
    if Where.CIRCUIT not in controls.places:
        words.insert(
            int(page != WHY), "home" if scene.wiring and page != WHY else _PAGE_COMMANDS.get(page, "output")
        )
    yield from ((word, "") for word in words if not (snapshot.playing and word == "play"))
