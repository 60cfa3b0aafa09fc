import json

import pytest
import yaml
from helpers import ROOT, blocks, cli
from jsonschema import Draft202012Validator

FILES = [*sorted((ROOT / "scenarios").rglob("*.yaml")), ROOT / "gate_tui/scenario/starter.yaml"]


@pytest.fixture(scope="module")
def errors():
    schema = json.loads(cli("schema").stdout)
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    return lambda text: [
        e.message for e in validator.iter_errors(json.loads(json.dumps(yaml.safe_load(text))))
    ]


def test_every_bundled_and_documented_scenario_fits(errors):
    texts = [*(path.read_text() for path in FILES), *blocks("yaml")]
    assert [error for text in texts for error in errors(text)] == []


@pytest.mark.parametrize(
    "text",
    [
        "name: none",
        "{gate: OR, data: iris}",
        "{gate: OR, at_zero: up}",
        "{gate: OR, rtae: 1}",
        "{gate: OR, bias: low}",
    ],
)
def test_a_slip_is_caught(errors, text):
    assert errors(text)
