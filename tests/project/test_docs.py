"""The manual's scenarios load, and its commands print what it says."""

import re
import shlex

import pytest
from helpers import PAGES, ROOT, blocks, cli, trained

from gate_tui.scenario.settings import SETTINGS


@pytest.mark.parametrize("block", blocks("yaml"))
def test_scenario_runs(block):
    assert trained(block)["epochs"] > 0


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_the_lines_shown(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command, *shown in (part.splitlines() for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]):
        result = cli(*shlex.split(command, comments=True)[1:])
        assert result.exit_code == 0
        assert [line for line in shown if line not in result.stdout.splitlines()] == []


def test_every_key_is_in_the_reference():
    reference = (ROOT / "docs" / "scenarios.md").read_text()
    assert [key for key in SETTINGS if f"`{key}`" not in reference] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("block", blocks("python"))
def test_python_example_holds(block):
    assert "assert" in block
    exec(block)
