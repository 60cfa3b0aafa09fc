"""The names that the app makes up for scenarios. They are stored in English, and translated when shown."""

from gate_tui.i18n import to_translate, tr, translated

GATE = to_translate("{name} gate")
WITH_PRODUCTS = to_translate("{name} with products")
AS_A_CIRCUIT = to_translate("{name} as a circuit")
EDITED = to_translate("{name} (edited)")
CUSTOM_TABLE, CUSTOM_CIRCUIT = to_translate("Custom table"), to_translate("Custom circuit")
_LONGEST_STEM = 100


def derived_name(name: str, form: str) -> str:
    """Names what an edit makes of a scenario, as in "XOR with products"."""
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
