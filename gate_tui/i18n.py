"""Looks up the sentences that a student reads. Each is given whole, with named fields, so it can be translated.

The message must be written out in the call, where a tool such as Babel can find it.
"""

import gettext

_catalogue = gettext.NullTranslations()


def tr(message: str, /, **fields: object) -> str:
    """Returns the message in the user's language, with its fields filled in."""
    return _catalogue.gettext(message).format_map(fields)


def tr_n(one: str, many: str, n: int, /, **fields: object) -> str:
    """Does the same for a message whose form depends on a count, which is its field `n`."""
    return _catalogue.ngettext(one, many, n).format(n=n, **fields)


def tr_name(name: str) -> str:
    """Translates a name that has come from elsewhere, and so may hold braces that are no field."""
    return _catalogue.gettext(name) if name else ""


def to_translate(message: str) -> str:
    """Marks a message in a table. It is passed to `tr` when it is shown."""
    return message
