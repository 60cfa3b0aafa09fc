import shutil
import subprocess

import pytest
from helpers import Screen


@pytest.fixture(autouse=True)
def closing_screens():
    yield
    for screen in list(Screen.running):
        screen.close()


@pytest.fixture
def new_key(tmp_path):
    """Makes a throw-away SSH key, and returns its path."""
    if not shutil.which("ssh"):
        pytest.skip("needs OpenSSH")

    def make(name):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
        return tmp_path / name

    return make
