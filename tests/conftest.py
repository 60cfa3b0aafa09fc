import shutil
import subprocess

import pytest


@pytest.fixture
def new_key(tmp_path):
    """Makes a throw-away SSH key, and returns its path."""
    if not shutil.which("ssh"):
        pytest.skip("needs OpenSSH")

    def make(name):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
        return tmp_path / name

    return make
