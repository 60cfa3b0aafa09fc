"""Text for LaTeX, such that plain pdflatex prints it as it is."""

import re
import unicodedata

from gate_tui.text.theme import GREEK, LONE_GREEK

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{longtable}
\setlength{\parindent}{0pt}
\renewcommand{\arraystretch}{1.5}
\newcommand{\fact}[2]{\hangindent=5.5em\makebox[5.5em][l]{\textbf{#1}}#2\par\smallskip}
\newcommand{\working}[2]{\hangindent=3em\hspace*{#1}#2\par}
\raggedright
\begin{document}"""

_MATH = {
    "×": r"\times", "·": r"\cdot", "≈": r"\approx", "≠": r"\neq", "≥": r"\geq", "≤": r"\leq", "±": r"\pm",
    "→": r"\rightarrow", "←": r"\leftarrow", "η": r"\eta", "θ": r"\theta", "α": r"\alpha", "δ": r"\delta",
    "σ": r"\sigma", "γ": r"\gamma", "Δ": r"\Delta", "Σ": r"\Sigma", "‖": r"\|", "½": r"\frac12", "²": "{}^2",
    "<": "<", ">": ">", "|": "|", "\\": r"\backslash", "{": r"\{", "}": r"\}", "~": r"\sim",
}  # fmt: skip
_TEXT = {char: f"\\{char}" for char in "#$%&_"} | {
    "^": r"\^{}", '"': r'\texttt{"}', "`": r"\`{}", "[": "{[}", "]": "{]}", "*": "{*}", "-": "-{}", "…": r"\dots{}",
    "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "æ": r"\ae{}", "Æ": r"\AE{}",
}  # fmt: skip
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
# A subscripted letter, the target or output, a minus sign, a Greek symbol, or any one character.
_TOKEN = re.compile(
    r"(?P<letter>\b[a-zαδ]{1,2})?(?P<index>[₀-₉]+)|\by_(?P<role>true|pred)\b|(?P<minus>(?<![\w-])-(?=[\d ]|[wxα][₀-₉]))"
    rf"|(?P<greek>{LONE_GREEK})|.",
    re.DOTALL,
)


def escaped(text: str) -> str:
    return _TOKEN.sub(_token, unicodedata.normalize("NFC", text))


def _token(match: re.Match[str]) -> str:
    if match["index"]:
        letters = " ".join(_MATH.get(char, char) for char in match["letter"] or "")
        return f"\\({letters or '{}'}_{{{match['index'].translate(_SUBSCRIPTS)}}}\\)"
    if match["greek"]:
        return rf"\(\{GREEK[match[0]]}\)"
    if match["role"]:
        return rf"\(y_{{\mathrm{{{match['role']}}}}}\)"
    return r"\(-\)" if match["minus"] else _character(match[0])


def _character(char: str) -> str:
    if char in _MATH:
        return rf"\({_MATH[char]}\)"
    if char in _TEXT or char.isascii():
        return _TEXT.get(char, char)
    base, *marks = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    from anyascii import anyascii

    # Other scripts need fonts that pdflatex lacks.
    return "".join(map(_character, anyascii(char)))
