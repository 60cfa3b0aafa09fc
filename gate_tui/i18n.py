"""The language that this process speaks, and the looking up of its sentences.

Each sentence is given whole, with named fields, and written out in the call, where it can be found.
The catalogues are in `locale/`, and `tools/translations.py` keeps them.
"""

import gettext
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

ENGLISH = "en"
DOMAIN, FOLDER = "gate-tui", Path(__file__).with_name("locale")
OF_A_SCENARIO = "scenario"  # the context of the bundled scenarios' texts

_language, _catalogue = ENGLISH, gettext.NullTranslations()


@cache
def languages() -> tuple[str, ...]:
    """Returns the code of each language that there is, with English first."""
    return ENGLISH, *sorted(path.parts[-3] for path in FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))


def language() -> str:
    return _language


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if code == ENGLISH else gettext.translation(DOMAIN, FOLDER, [code])


def speak(code: str) -> None:
    """Changes the language of the whole process. Each seat of a class is a process of its own."""
    global _language, _catalogue
    _language, _catalogue = code, catalogue_of(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _language
    speak(code)
    try:
        yield
    finally:
        speak(before)


def code_of(name: str) -> str:
    """Returns the language in a name such as zh_CN.UTF-8 or zh-Hans."""
    return re.split(r"[-_.@]", name.strip().lower())[0]


def language_of(environ: Mapping[str, str], otherwise: str = ENGLISH) -> str:
    """Reads the locale in the order that gettext does. `otherwise` is for one that names no language, as C."""
    name = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG") or _system_locale()
    if code_of(name) in ("", "c", "posix"):
        return otherwise
    wanted = map(code_of, (*environ.get("LANGUAGE", "").split(":"), name))
    return next((code for code in wanted if code in languages()), ENGLISH)


def _system_locale() -> str:
    if sys.platform != "win32":
        return ""
    import ctypes
    import locale

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")


def own_name_of(code: str) -> str:
    """Names a language for a list, so that its readers can find it whatever the list is written in."""
    with speaking(code):
        return tr("Language: English")


def tr(message: str, /, **fields: object) -> str:
    """Returns the message in the user's language, with its fields filled in."""
    return _catalogue.gettext(message).format_map(fields)


def tr_n(one: str, many: str, n: int, /, **fields: object) -> str:
    """Does the same for a message whose form depends on a count, which is its field `n`."""
    return _catalogue.ngettext(one, many, n).format(n=n, **fields)


def tr_as(context: str, word: str) -> str:
    """Translates a word that has another meaning elsewhere."""
    return _catalogue.pgettext(context, word)


def tr_name(name: str) -> str:
    """Translates a name that has come from elsewhere, and so may hold braces that are no field."""
    return _catalogue.gettext(name) if name else ""


def to_translate(message: str) -> str:
    """Marks a message in a table. It is passed to `tr` when it is shown."""
    return message


class Wording(str):
    """A scenario's text in several languages. As a plain string it is the English, or else the first."""

    versions: Mapping[str, str]

    @classmethod
    def of(cls, versions: Mapping[str, str]) -> "Wording":
        wording = cls(versions.get(ENGLISH) or next(iter(versions.values())))
        wording.versions = versions
        return wording


def in_every_language(message: str, /, **fields: object) -> Wording:
    """For a sentence that is made once, and shown later in whatever the language is then."""
    return Wording.of({code: catalogue_of(code).gettext(message).format_map(fields) for code in languages()})


def translated(text: str) -> str:
    """Returns a scenario's text in the user's language, if its file or the catalogue has that."""
    if isinstance(text, Wording):
        return text.versions.get(_language) or str(text)
    return text and _catalogue.pgettext(OF_A_SCENARIO, text)


def cached_by_language(size: int) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Takes the place of `lru_cache` for a function whose result has words in it."""

    def decorate(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        cached: Callable[..., Result] = lru_cache(size)(
            lambda _, *args, **keywords: function(*args, **keywords)
        )

        @wraps(function)
        def look_up(*args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
            return cached(_language, *args, **keywords)

        return look_up

    return decorate
