"""Keys as a Chinese input method sends them: ？ for ?, ｑ for q, and 。 for a full stop."""

from textual import events
from textual.keys import _character_to_key

from gate_tui.parsing.values import narrowed

_PUNCTUATION = str.maketrans("。《》", ".<>")


def key_character(character: str) -> str:
    """Returns what the key that sent this character has on it."""
    return narrowed(character).translate(_PUNCTUATION)


def as_typed(event: events.Key) -> events.Key:
    """Names the key that was pressed, for bindings. An entry still gets the character that was sent."""
    sent = event.character or ""
    pressed = key_character(sent)
    if pressed == sent or len(pressed) != 1:
        return event
    return events.Key("space" if pressed == " " else _character_to_key(pressed), sent)
