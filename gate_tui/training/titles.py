"""The names that the app makes up for scenarios. They are stored in English, and translated when shown."""

from gate_tui.i18n import Wording, catalogue_of, languages, to_translate, tr, translated
from gate_tui.parsing.node import Plain

GATE = to_translate("{name} gate")
WITH_PRODUCTS = to_translate("{name} with products")
AS_A_CIRCUIT = to_translate("{name} as a circuit")
EDITED = to_translate("{name} (edited)")
CUSTOM_TABLE, CUSTOM_CIRCUIT = to_translate("Custom table"), to_translate("Custom circuit")
_LONGEST_STEM = 100


def as_written(name: str) -> Plain:
    """Returns a name as the value of its setting, with any other languages that it has."""
    return {**name.versions} if isinstance(name, Wording) else name


def derived_name(name: str, form: str) -> Plain:
    """Names what an edit makes of a scenario, as in "XOR with products"."""
    if isinstance(name, Wording):
        return {
            code: _derived(text, catalogue_of(code).gettext(form) if code in languages() else form)
            for code, text in name.versions.items()
        }
    return _derived(name, form)


def _derived(name: str, form: str) -> str:
    stem = name if form == EDITED else _stem(name, GATE)
    return form.format(name=_stem(stem, form)[:_LONGEST_STEM])


def title_of(name: str) -> str:
    """Returns a scenario's name in the user's language."""
    if (title := translated(name)) != name:
        return title
    if name in (CUSTOM_TABLE, CUSTOM_CIRCUIT):
        return tr(name)
    for form in (EDITED, WITH_PRODUCTS, AS_A_CIRCUIT, GATE):
        if (stem := _stem(name, form)) != name and (form != GATE or stem.isupper()):
            return tr(form, name=title_of(stem))
    return title


def _stem(name: str, form: str) -> str:
    return name.removesuffix(form.format(name=""))
