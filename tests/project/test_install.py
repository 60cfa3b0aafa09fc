import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from gate_tui.scenario.bundled import bundled


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
@pytest.mark.slow
def test_a_wheel_carries_the_scenarios_and_data(tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--out-dir", tmp_path, Path(__file__).parents[2]], check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)

    def run(*args):
        return subprocess.run(
            [sys.executable, *args], cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    assert run("-c", "from gate_tui.scenario import bundled; print(bundled.FOLDER)").startswith(str(tmp_path))
    assert len(run("-m", "gate_tui", "list").splitlines()) == len(bundled())
    assert "Converged" in run("-m", "gate_tui", "train", "iris")
    assert "Wrote" in run("-m", "gate_tui", "new", "mine")
