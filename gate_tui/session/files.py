"""All of a session's file access."""

from pathlib import Path

from gate_tui.scenario import limits
from gate_tui.scenario.changes import load
from gate_tui.scenario.errors import Place, ScenarioError, suggestion
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.library import bundled, describe
from gate_tui.scenario.model import Scenario

_MOST_LISTED = 200


class Files:
    def offered(self) -> list[str]:
        """What the picker lists: the bundled scenarios, then those in the current folder."""
        here = sorted(path.name for pattern in ("*.yaml", "*.yml") for path in Path().glob(pattern))
        return [*bundled(), *here[:_MOST_LISTED]]

    def about(self, name: str) -> tuple[str, str]:
        """A bundled scenario's name and description."""
        return describe(name) if name in bundled() else ("", "A file in this folder.")

    def open(self, name: str, overrides: Settings | None = None) -> Scenario:
        """An existing file first, then a bundled name."""
        try:
            path, source = self._find(name)
            with path.open("rb") as file:
                content = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise ScenarioError(
                Place(name), f"cannot read this ({reason})", "Give the path of a scenario file."
            ) from None
        return load(content, source, overrides)

    def create(self, path: Path, text: str) -> None:
        """Writes a new file, and never over an old one."""
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise ScenarioError(
                Place(str(path)), f"cannot create this ({error.strerror})", "Choose another name."
            ) from None

    def _find(self, name: str) -> tuple[Path, str]:
        path, library = Path(name).expanduser(), bundled()
        # So that the documented `gate-tui scenarios/or.yaml` also works outside the checkout.
        short = name.lower().removeprefix("scenarios/").removesuffix(".yaml")
        if path.exists() and not (path.is_dir() and short in library):
            return path, name
        if short in library:
            return library[short], library[short].name
        with_suffix = Path(f"{path}.yaml")
        if with_suffix.is_file():
            return with_suffix, f"{name}.yaml"
        fix = suggestion(name, self.offered(), "`gate-tui list` shows the bundled ones.")
        raise ScenarioError(Place(name), "there is no such file or bundled scenario", fix)
