"""Saving, and asking before edits are dropped."""

from collections.abc import Callable
from pathlib import Path

from gate_tui.errors import printable
from gate_tui.session.session import Session
from gate_tui.tui.dialogs.base import Dialog, Prompt, Question


def save_prompt(
    session: Session, then: Callable[[], Dialog | None] | None = None, behind: Dialog | None = None
) -> Prompt:
    def save(path: Path, overwrite: bool) -> Dialog | None:
        session.save(path, overwrite=overwrite)
        return then() if then else behind

    def named(name: str) -> Dialog | None:
        path = session.files.path_for(name)
        if not session.files.exists(path):
            return save(path, False)
        answers = {("y", "overwrite"): lambda: save(path, True), ("n", "choose another name"): lambda: prompt}
        return Question(f"{printable(str(path))} exists. Overwrite it?", answers, behind)

    session.files.check_can_save()
    suggested = str(session.saved_as or f"my-{Path(session.root.origin.name).stem.removeprefix('my-')}.yaml")
    prompt = Prompt(
        "Save as:", named, printable(suggested), "The file will reproduce this run, edits and all.", behind
    )
    return prompt


def unless_unsaved(session: Session, verb: str, action: Callable[[], Dialog | None]) -> Dialog | None:
    """Does the action, after asking if it would drop edits."""
    if not session.unsaved:
        return action()
    answers: dict[tuple[str, str], Callable[[], Dialog | None]] = {
        ("w", "save first"): lambda: save_prompt(session, action),
        ("y", f"{verb} anyway"): action,
        ("n", "stay"): lambda: None,
    }
    return Question(f"Your edits are not saved. {verb.capitalize()} anyway?", answers)
