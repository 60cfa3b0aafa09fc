"""Messages are ready for translation, and no code depends on their words."""

import ast
import gettext
import string

import pytest
from helpers import ROOT, Screen, bundled, cli, cli_json

from gate_tui import i18n
from gate_tui.cli import options

CALLS = [
    (path.name, node)
    for path in (ROOT / "gate_tui").rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("tr", "tr_n", "to_translate")
]


def fields_in(message):
    return {field for _, field, _, _ in string.Formatter().parse(message) if field is not None}


def test_each_message_is_whole_and_its_fields_are_named_and_given():
    assert len(CALLS) > 400
    for name, call in CALLS:
        messages = call.args[: 2 if call.func.id == "tr_n" else 1]
        assert not any(isinstance(each, ast.JoinedStr | ast.BinOp) for each in messages), (name, call.lineno)
        used = {
            field for each in messages if isinstance(each, ast.Constant) for field in fields_in(each.value)
        }
        given = {keyword.arg for keyword in call.keywords} | ({"n"} if call.func.id == "tr_n" else set())
        assert all(map(str.isidentifier, used)), (name, call.lineno)
        assert call.func.id == "to_translate" or None in given or used <= given, (name, call.lineno)


class Capitals(gettext.NullTranslations):
    """A language whose every message differs from the English, but is just as long."""

    def gettext(self, message):
        parts = string.Formatter().parse(message)
        return "".join(
            self._upper(text) + ("" if field is None else f"{{{field}:{spec}}}")
            for text, field, spec, _ in parts
        )

    def ngettext(self, one, many, n):
        return self.gettext(super().ngettext(one, many, n))

    def _upper(self, text):
        return "".join(char.upper() if char.isascii() else char for char in text)


def speak_in_capitals(monkeypatch):
    """Under a code of its own, so that nothing in it is cached as another language's."""
    usual = i18n.catalogue_of
    monkeypatch.setattr(i18n, "catalogue_of", lambda code: Capitals() if code == "caps" else usual(code))
    monkeypatch.setattr(options, "language_of", lambda environ: "caps")
    i18n.speak("caps")


def everything_shown(name):
    screen = Screen(bundled(name, "max_epochs=2"), (60, 14))
    texts = [screen.press(keys).text for keys in ("space", "e", "v space space", "v f")]
    screen.resize(80, 24)
    texts += screen.visit_every_view()
    texts.append(cli("trace", name, "--set", "max_epochs=1", "--format", "markdown").stdout)
    return "\n".join([*texts, cli(name, "--plain", "--practice", input="7\n7\n7 7 7\nq\nb\n").stdout])


@pytest.mark.parametrize("name", ["or", "xor", "xor-circuit", "adatron", "xor-mlp", "three-classes"])
def test_another_language_changes_the_words_and_nothing_else(name, monkeypatch):
    english = everything_shown(name)
    speak_in_capitals(monkeypatch)
    other = everything_shown(name)
    assert other != english and other.upper() == english.upper()


def test_a_sheet_in_another_language_is_marked_alike(monkeypatch, tmp_path):
    speak_in_capitals(monkeypatch)
    sheet = cli("worksheet", "or", "--answers", "--student", "A", "--format", "csv").stdout
    (tmp_path / "a.csv").write_text(sheet)
    monkeypatch.undo()
    i18n.speak("en")
    assert (
        "FOR EACH STEP" in sheet and cli_json("check", "or", tmp_path / "a.csv")["sheets"][0]["mark"] == 100
    )
