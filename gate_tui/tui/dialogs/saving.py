"""Saving, and asking before edits are dropped."""

from enum import Enum
from pathlib import Path

from gate_tui.errors import printable
from gate_tui.i18n import to_translate, tr
from gate_tui.session.session import Session
from gate_tui.tui.dialogs.base import Action, Dialog
from gate_tui.tui.dialogs.prompts import Choice, Prompt, Question


def save_prompt(session: Session, then: Action | None = None) -> Prompt:
    def save(path: Path, overwrite: bool) -> Dialog | None:
        session.save(path, overwrite=overwrite)
        return then() if then else None

    def named(name: str) -> Dialog | None:
        path = session.files.path_for(name)
        if not session.files.exists(path):
            return save(path, False)
        return Question(
            tr("{path} exists. Overwrite it?", path=printable(str(path))),
            Choice("y", to_translate("overwrite"), lambda: save(path, True)),
            Choice("n", to_translate("choose another name"), None),
        )

    session.files.check_can_save()
    suggested = str(session.saved_as or f"my-{Path(session.root.origin.name).stem.removeprefix('my-')}.yaml")
    return Prompt(
        tr("Save as"), named, printable(suggested), tr("The file will reproduce this run, edits and all.")
    )


class Leaving(Enum):
    """A way to leave the run: the question, and the label of its yes."""

    QUIT = to_translate("Your edits are not saved. Quit anyway?"), to_translate("quit anyway")
    OPEN = to_translate("Your edits are not saved. Open anyway?"), to_translate("open anyway")
    GO_ON = to_translate("Your edits are not saved. Go on anyway?"), to_translate("go on anyway")


def unless_unsaved(session: Session, leaving: Leaving, action: Action) -> Dialog | None:
    """Does the action, after asking if it would drop edits."""
    if not session.unsaved:
        return action()
    question, anyway = leaving.value
    return Question(
        tr(question),
        Choice("w", to_translate("save first"), lambda: save_prompt(session, action)),
        Choice("y", anyway, action),
        Choice("n", to_translate("stay"), lambda: None),
    )
