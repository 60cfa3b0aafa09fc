"""Which pages a run has, and which views each one holds. The stylesheet gives them their sizes."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from gate_tui.i18n import to_translate
from gate_tui.scenario.lessons import lesson_of
from gate_tui.scenario.value_types import WHY_PICTURES
from gate_tui.teaching.hand_work import suits_hand_work
from gate_tui.training.scenario import Scenario
from gate_tui.views.catalogue import is_hidden
from gate_tui.views.circuit import least_rows
from gate_tui.views.pictures import main_plot, picture_side

TRAIN, CIRCUIT, COMPARE, WHY, EDIT, PRACTISE = "train", "circuit", "compare", "why", "edit", "practise"
BUILD, PROOF_PLOT = "build", "proof plot"
TOOLS, SOURCES = "tools", "sources"  # the editor's own panel, and the builder's
_OWN_PAGES = {"support": to_translate("Support"), "gram": to_translate("Gram")}
_MOST_WIRING_ROWS = 11  # that leave room for other panels in a small window
_MOST_LISTED_ROWS = 16  # of data, beside the plot in a small window


class Room(Enum):
    SMALL = auto()  # one panel at a time
    USUAL = auto()
    LARGE = auto()
    HUGE = auto()


class Page(NamedTuple):
    name: str
    title: str
    main: str  # the view that it is there for
    stacks: tuple[tuple[str, ...], ...]  # columns of views, or rows of them
    more: tuple[str, ...] = ()  # views that only zooming shows
    in_rows: bool = False

    @property
    def views(self) -> list[str]:
        return list(
            dict.fromkeys((self.main, *(view for stack in self.stacks for view in stack), *self.more))
        )


@lru_cache(maxsize=4)
def pages_of(
    scenario: Scenario, room: Room, *, circuit: Scenario | None, is_pinned: bool, picture: str
) -> tuple[Page, ...]:
    """Returns at most six, without the views that a lesson hides."""
    below: tuple[str, ...]
    is_large, traits = room in (Room.LARGE, Room.HUGE), scenario.traits
    plot = main_plot(scenario)
    curve, other_curve = ("loss", "errors") if traits.watches_loss else ("errors", "loss")
    table = ("table",) if scenario.samples.is_truth_table or scenario.rows <= _MOST_LISTED_ROWS else ()
    below = ("history", other_curve) if is_large or traits.watches_loss else ("history",)
    charts = Page(
        "charts", to_translate("Charts"), "history", (("weights",), below), (other_curve,), in_rows=True
    )
    if is_pinned:
        charts = Page(
            COMPARE,
            to_translate("Compare"),
            COMPARE,
            (("pinned plot", "current plot"), (COMPARE,)),
            tuple(charts.views),
            True,
        )
    lesson, why = lesson_of(scenario), _why_page(scenario, is_large, picture)
    edit = Page(EDIT, to_translate("Edit"), TOOLS, (("boundary", "table"), ("neuron", TOOLS)))
    if is_hidden("neuron", scenario):
        edit = edit._replace(stacks=(("boundary",), ("table", TOOLS)))
    practise = Page(PRACTISE, to_translate("Practise"), "practice", (("boundary", "table"), ("practice",)))
    if circuit:
        edit = Page(BUILD, to_translate("Build"), SOURCES, ((CIRCUIT,), ("signals", SOURCES)), in_rows=True)
    can_edit = lesson.allows("circuit") if circuit else lesson.allows("table", "weights", "bias")
    last = [
        *([edit] if can_edit else []),
        *([practise] if lesson.allows_practice and suits_hand_work(scenario) else []),
    ]
    if traits.is_network:
        return _shown(scenario, *_network_pages(scenario, plot, is_large), charts, why, *last)
    stacks: tuple[tuple[str, ...], ...]
    if traits.long_steps or scenario.config.batch != 1 or plot == "pictures":
        stacks = (plot, curve), ("step", "table") if is_large else ("step",)
    elif is_large:
        stacks = (plot, "table"), ("step", curve, "history") if room is Room.HUGE else ("step", curve)
    else:
        stacks = (plot, *table), ("step", curve)
    train = Page(TRAIN, to_translate("Train"), "step", stacks, ("boundary", "table"))
    if circuit:
        below = ("signals", "gate", "boundary") if is_large else ("signals", "gate")
        wiring = Page(CIRCUIT, to_translate("Circuit"), CIRCUIT, ((CIRCUIT,), below), in_rows=True)
        if not is_large and least_rows(circuit) > _MOST_WIRING_ROWS:
            wiring = wiring._replace(stacks=((CIRCUIT,),), more=below)
        hidden = Page("hidden", to_translate("Hidden"), "hidden", (("hidden",), ("signals", "gate")))
        train = train._replace(more=("neuron", "z", *charts.views))
        return _shown(scenario, wiring, train, hidden, why, *last)
    closer = Page(
        "neuron",
        to_translate("Neuron"),
        "neuron",
        (("pictures" if picture_side(scenario) else "boundary",), ("neuron", "z")),
    )
    for view in traits.views:  # the rule's own takes the neuron's place
        beside = (view, "neuron") if is_large else (view,)
        closer = Page(view, _OWN_PAGES[view], view, (("boundary",), beside), ("neuron", "z"))
    return _shown(scenario, train, closer, charts, why, *last)


def style_classes(page: Page, room: Room, scenario: Scenario) -> str:
    """Returns what the stylesheet needs to know, to size a page's panels."""
    if len(page.stacks) == 1:
        return "lone"
    shown = {view for stack in page.stacks for view in stack}
    has_more_lines = scenario.outputs > 1 or scenario.rule.has_own_result or scenario.config.decay
    classes = {
        f"page-{page.name}": True,
        "usual" if room is Room.USUAL else "large": True,
        "in-rows" if page.in_rows else "in-columns": True,
        "long-step": scenario.inputs.shape[1] > 2 or has_more_lines,
        "short-table": room is Room.HUGE and scenario.rows <= 4,
        "has-network": "network" in shown,
        "has-why-pictures": not shown.isdisjoint(WHY_PICTURES) and "step" not in shown,
        "one-tool": not lesson_of(scenario).allows("table"),
        "has-pictures": "pictures" in shown,
    }
    return " ".join(name for name, applies in classes.items() if applies)


def _why_page(scenario: Scenario, is_large: bool, picture: str) -> Page:
    """Beside the proof is the plot of its rows, or else why learning works: one picture, or all in a large window."""
    beside = "step" if is_hidden("proof", scenario) else "proof"
    page = Page(WHY, to_translate("Why"), "proof", ((PROOF_PLOT, "proof table"), ("proof",)))
    if not scenario.traits.has_plain_neurons:
        return page
    if picture == PROOF_PLOT:
        return page._replace(more=WHY_PICTURES)
    stacks = (("weight_space", "theorem"), ("update", beside)) if is_large else ((picture,), (beside,))
    main = picture if is_hidden("proof", scenario) else "proof"
    return page._replace(main=main, stacks=stacks, more=(*WHY_PICTURES, PROOF_PLOT, "proof table"))


def _network_pages(scenario: Scenario, plot: str, is_large: bool) -> list[Page]:
    left = (plot, "table") if is_large else (plot,)
    pages = [
        Page(TRAIN, to_translate("Train"), "network", (left, ("network", "loss")), ("boundary",)),
        Page(
            "arithmetic",
            to_translate("Arithmetic"),
            "step",
            (("boundary", "table"), ("step",)),
            ("neuron", "z"),
        ),
    ]
    if scenario.hidden_names:
        pages.append(
            Page(
                "hidden",
                to_translate("Hidden"),
                "layer",
                (("layer",), ("layer table", "network") if is_large else ("layer table",)),
            )
        )
    return pages


def _shown(scenario: Scenario, *pages: Page) -> tuple[Page, ...]:
    kept, trains = [], lesson_of(scenario).trains
    for page in pages:
        if page.name in (TRAIN, "charts", "arithmetic") and not trains:
            continue
        stacks = tuple(
            filter(
                None,
                (tuple(view for view in stack if not is_hidden(view, scenario)) for stack in page.stacks),
            )
        )
        more = tuple(view for view in page.more if not is_hidden(view, scenario))
        if not is_hidden(page.main, scenario):
            kept.append(page._replace(stacks=stacks, more=more))
        elif stacks and page.name in (TRAIN, "charts"):
            kept.append(page._replace(main=stacks[0][0], stacks=stacks, more=more))
    return tuple(kept) or pages[:1]
