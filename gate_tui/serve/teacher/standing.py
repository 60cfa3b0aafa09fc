"""How each student stands, in a word: who has a hand up, is stuck, is idle or has finished."""

import time
from enum import IntEnum, auto
from typing import NamedTuple

from gate_tui.i18n import tr
from gate_tui.serve.leading import Leader
from gate_tui.serve.register import Member

_IDLE_MINUTES, _STUCK_MINUTES, _STUCK_ANSWERS = 2, 5, 3


class State(IntEnum):
    """Those who most need the teacher come first."""

    HAND = auto()
    STUCK = auto()
    IDLE = auto()
    WORKING = auto()
    SOLVED = auto()
    AWAY = auto()


ROLES = {
    State.HAND: "chip on weight",
    State.STUCK: "wrong",
    State.IDLE: "negative",
    State.WORKING: "",
    State.SOLVED: "right",
    State.AWAY: "quiet",
}


class Standing(NamedTuple):
    member: Member
    state: State
    text: str


def standings(leader: Leader) -> list[Standing]:
    """Lists everyone who is here or has work to come back to. Hands are in the order raised, and the rest by name."""
    members = (each for each in leader.register.members.values() if each.connection or each.report.has_work)
    recent = set(leader.register.of_this_class)

    def order(standing: Standing) -> tuple[object, ...]:
        member, state = standing.member, standing.state
        # Only the first two states move a row, or the list would never keep still.
        group = state if state in (State.HAND, State.STUCK, State.AWAY) else State.WORKING
        return (
            group,
            member.hand_raised_at or 0,
            member not in recent,
            member.name.casefold(),
            member.record.number,
        )

    return sorted((Standing(member, *_state_of(member, leader)) for member in members), key=order)


def _state_of(member: Member, leader: Leader) -> tuple[State, str]:
    report, offer = member.report, leader.register.offers.get(member.scenario)
    if not member.connection:
        return State.AWAY, tr("away")
    if member.hand_raised_at is not None:
        return State.HAND, tr("hand up")
    if leader.lead.presented:
        return State.WORKING, tr("following")
    is_solved = bool(report.point and report.point.task.is_solved)
    if report.wrong_in_a_row >= _STUCK_ANSWERS:
        return State.STUCK, tr("stuck: {n:,} wrong", n=report.wrong_in_a_row)
    if is_solved:
        return State.SOLVED, tr("solved")
    # The time spent following the teacher counts for neither.
    if (idle := _minutes_since(member.connection.typed_at, leader.released_at)) >= _IDLE_MINUTES:
        return State.IDLE, tr("idle {n} min", n=idle)
    on_it = _minutes_since(member.opened_at, leader.released_at)
    if offer and offer.has_goal and on_it >= _STUCK_MINUTES:
        return State.STUCK, tr("stuck {n} min", n=on_it)
    return State.WORKING, tr("working") if report.point else tr("choosing")


def _minutes_since(*times: float) -> int:
    return int(time.monotonic() - max(times)) // 60
