"""Where each panel goes, for a page and a terminal size."""

from textual.geometry import Region, Size

from gate_tui.training.scenario import Scenario
from gate_tui.views.catalogue import CIRCUIT_VIEWS, COMMON_VIEWS, special_views
from gate_tui.views.pictures import picture_side

OVERVIEW, EDITING, PROOF, CIRCUIT, COMPARE = "overview", "editing", "proof", "circuit", "compare"
SMALLEST = Size(30, 10)
BANNER_ROWS = 2

_WORKING_WIDTH = 49  # the longest line of a two-input gate's step, in its frame
_SMALLEST_OVERVIEW = Size(78, 22)
_ROOMY = Size(100, 32)
_BESIDE = {"layer": ("layer", "layer table"), "support": ("boundary", "support")}
_PICTURES_WIDTH = 36
_IN_OVERVIEW = ("boundary", "step", "table", "errors")


def has_overview(size: Size) -> bool:
    return size.width >= _SMALLEST_OVERVIEW.width and size.height >= _SMALLEST_OVERVIEW.height


def pages(size: Size, scenario: Scenario, is_circuit: bool, is_pinned: bool) -> tuple[str, ...]:
    """Returns the pages that `tab` goes through."""
    special = special_views(scenario, is_pinned)
    if not has_overview(size):
        first, *rest = COMMON_VIEWS
        return (*(CIRCUIT_VIEWS if is_circuit else ()), first, *special, *rest)
    others = (view for view in COMMON_VIEWS if view not in _IN_OVERVIEW)
    return (*([CIRCUIT] if is_circuit else []), OVERVIEW, *special, *others, *_IN_OVERVIEW)


def body(size: Size) -> Region:
    return Region(0, 1, size.width, size.height - 2 - BANNER_ROWS)


def bars(size: Size, terminal: Size) -> dict[str, Region]:
    return {
        "status": Region(0, 0, size.width, 1),
        "banner": Region(
            0, size.height - 1 - BANNER_ROWS, size.width, BANNER_ROWS + terminal.height - size.height
        ),
        "keys": Region(0, terminal.height - 1, size.width, 1),
    }


def arranged(page: str, size: Size, scenario: Scenario) -> dict[str, Region]:
    area = body(size)
    if page == EDITING:
        return _overview(size, scenario)
    if page == OVERVIEW:
        return _suited_overview(size, scenario)
    if page == COMPARE and has_overview(size):
        plots, curves = area.split_horizontal(-max(7, area.height // 3))
        pinned, current = plots.split_vertical(size.width // 2)
        return {"pinned plot": pinned, "current plot": current, COMPARE: curves}
    if page in _BESIDE and has_overview(size):
        left, right = area.split_vertical(size.width // 2 - 2)
        return dict(zip(_BESIDE[page], (left, right), strict=True))
    if page == PROOF and has_overview(size):
        plot, words = area.split_vertical(-max(_WORKING_WIDTH, size.width // 2))
        plot, table = plot.split_horizontal(-min(scenario.rows + 3, plot.height // 3 + 1))
        return {"proof plot": plot, "proof table": table, PROOF: words}
    if page == CIRCUIT and has_overview(size):
        wiring, right = area.split_vertical(size.width * 11 // 20)
        if size.height >= _ROOMY.height:
            wiring, signals = wiring.split_horizontal(-(wiring.height // 3))
            return {CIRCUIT: wiring, "hidden": right, "signals": signals}
        hidden, signals = right.split_horizontal(-max(7, right.height // 3))
        return {CIRCUIT: wiring, "hidden": hidden, "signals": signals}
    return {page: area}


def _suited_overview(size: Size, scenario: Scenario) -> dict[str, Region]:
    areas = _overview(size, scenario)
    if scenario.traits.long_steps or scenario.config.batch != 1:
        # Their steps are long, so the working takes its whole column.
        left, working = body(size).split_vertical(-areas["step"].width)
        plot, curve = left.split_horizontal(areas["boundary"].height - (areas["boundary"].height == 14))
        areas = {"boundary": plot, "errors": curve, "step": working}
    if picture_side(scenario) and not scenario.config.pca:
        plot, working = areas.pop("boundary"), areas["step"]
        wider = max(0, _PICTURES_WIDTH - plot.width)
        areas |= {"pictures": plot.grow((0, wider, 0, 0)), "step": working.grow((0, 0, 0, -wider))}
        if working.height > plot.height and "table" not in areas:
            areas["errors"] = areas["errors"].grow((0, wider, 0, 0))
    if scenario.traits.watches_loss:
        areas["loss"] = areas.pop("errors")
    return areas


def _overview(size: Size, scenario: Scenario) -> dict[str, Region]:
    area, inputs = body(size), scenario.inputs.shape[1]
    has_another_line = scenario.rule.has_own_result or scenario.outputs > 1 or scenario.config.decay
    working_rows = min(max(inputs - 2, 0), 4) + (14 if has_another_line else 13)
    if size.width >= _ROOMY.width and size.height >= _ROOMY.height:
        left, right = area.split_vertical(
            -max(_WORKING_WIDTH, min(72, size.width * (13 if picture_side(scenario) else 14) // 30))
        )
        plot, history = left.split_horizontal(left.height * 2 // 3)
        working, rest = right.split_horizontal(working_rows + 1)
        table, errors = rest.split_horizontal(min(scenario.rows + 3, max(7, rest.height * 11 // 21)))
        return {"boundary": plot, "history": history, "step": working, "table": table, "errors": errors}
    lowest = 7 if inputs <= 2 or scenario.rows <= 4 else 6
    top, bottom = area.split_horizontal(min(area.height - lowest, max(working_rows, area.height * 5 // 8)))
    plot, working = top.split_vertical(-_WORKING_WIDTH - min(8, max(0, size.width - 80) // 3))
    is_gate = scenario.samples.is_truth_table and scenario.rows <= 4 and inputs <= 2
    table, errors = bottom.split_vertical(
        plot.width if is_gate else max(plot.width, 41 if scenario.exact else 45)
    )
    return {"boundary": plot, "step": working, "table": table, "errors": errors}
