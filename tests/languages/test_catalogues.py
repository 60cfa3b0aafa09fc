import pytest
import translations
from babel.messages import Catalog

from gate_tui.i18n import language_of, languages


@pytest.fixture(scope="module")
def wanted():
    return translations.template()


@pytest.mark.parametrize("path", translations.catalogue_files(), ids=lambda path: path.parts[-3])
def test_a_catalogue_is_complete_and_compiled(path, wanted):
    """To mend it, run tools/translations.py and translate what it lists."""
    catalogue = translations.read(path)
    assert list(translations.faults(catalogue, wanted)) == []
    assert path.with_suffix(".mo").read_bytes() == translations.compiled(catalogue)


def test_the_template_has_the_code_and_the_course(wanted):
    assert "zh" in languages()
    assert wanted.get("Your answer") and wanted.get("{n:,} row").pluralizable
    for text in ("OR gate", "Add the bias too.", "it would take more epochs", "‖x‖² is 3² + 4²."):
        assert wanted.get(text, "scenario")


def test_each_kind_of_fault_is_found():
    wanted, catalogue = Catalog(), Catalog("zh")
    for message in ("new", "empty", "guessed", "step {n:,}", "fine {n}"):
        wanted.add(message)
    for message, text in {"empty": "", "step {n:,}": "第 {n} 步", "fine {n}": "好 {n}", "old": "旧"}.items():
        catalogue.add(message, text)
    catalogue.add("guessed", "猜", flags=["fuzzy"])
    assert list(translations.faults(catalogue, wanted)) == [
        "missing: 'new'",
        "missing: 'empty'",
        "fuzzy: 'guessed'",
        "other fields: 'step {n:,}'",
        "stale: 'old'",
    ]


@pytest.mark.parametrize(
    ("environ", "code"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_SG.utf8"}, "zh"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:zh_CN:en"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "zh"}, "unnamed"),
        ({}, "unnamed"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(environ, code):
    assert language_of(environ, "unnamed") == code
