import shutil
import subprocess

import pytest
from helpers import Screen

from gate_tui.i18n import ENGLISH, speaking


@pytest.fixture(autouse=True)
def closing_screens():
    yield
    for screen in list(Screen.running):
        screen.close()


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Sets aside the developer's own language, and undoes any that a test has chosen."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    with speaking(ENGLISH):
        yield


@pytest.fixture(autouse=True)
def progress_file(tmp_path_factory, monkeypatch):
    """Gives each test a state folder of its own, and returns where the course's ticks go."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    return folder / "gate-tui" / "progress.json"


@pytest.fixture
def new_key(tmp_path):
    """Makes a throw-away SSH key, and returns its path."""
    if not shutil.which("ssh"):
        pytest.skip("needs OpenSSH")

    def make(name):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
        return tmp_path / name

    return make
