"""Text for LaTeX, such that it prints as it is. Chinese needs XeLaTeX, and all else only pdflatex."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from gate_tui.text.lines import CHINESE
from gate_tui.text.theme import GREEK, LONE_GREEK

_CLASS = r"\documentclass[11pt]{article}"
# Editors read the first line. The font that ctex chooses may lack a rare character of a name, so the last of
# these that is installed stands in. If none has it, LaTeX reports an error rather than print a box.
_SPARE_FONTS = (
    "WenQuanYi Micro Hei",
    "Microsoft YaHei",
    "Songti SC",
    "Noto Sans CJK SC",
    "Noto Serif CJK SC",
)
_FOR_CHINESE = (
    "% !TeX program = xelatex",
    _CLASS,
    r"\usepackage[scheme=plain]{ctex}",
    r"\xeCJKsetup{AutoFallBack=true}",
    *(rf"\IfFontExistsTF{{{font}}}{{\def\sparefont{{{font}}}}}{{}}" for font in _SPARE_FONTS),
    r"\ifdefined\sparefont\setCJKfallbackfamilyfont{\CJKrmdefault}{\sparefont}\fi",
    r"\tracinglostchars=3",
)
_PREAMBLE = r"""\usepackage[margin=2cm]{geometry}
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
    "√": r"\surd", "<": "<", ">": ">", "|": "|", "\\": r"\backslash", "{": r"\{", "}": r"\}", "~": r"\sim",
}  # fmt: skip
_TEXT = {char: f"\\{char}" for char in "#$%&_"} | {
    "^": r"\^{}", '"': r'\texttt{"}', "`": r"\`{}", "[": "{[}", "]": "{]}", "*": "{*}", "-": "-{}", "…": r"\dots{}",
    "“": "{``}", "”": "{''}",
    "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "æ": r"\ae{}", "Æ": r"\AE{}",
}  # fmt: skip
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_IS_CHINESE = re.compile(f"[{CHINESE}]")
_BYTES_IN_MEMORY = 2**22
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
# A subscripted letter, the target or output, a minus sign, a Greek symbol, or any one character.
_TOKEN = re.compile(
    r"(?P<letter>\b[a-zαδ]{1,2})?(?P<index>[₀-₉]+)|\by_(?P<role>true|pred)\b|(?P<minus>(?<![\w-])-(?=[\d ]|[wxα][₀-₉]))"
    rf"|(?P<greek>{LONE_GREEK})|.",
    re.DOTALL,
)


def document(body: Iterable[str]) -> Iterator[str]:
    """Puts a preamble before the lines. It depends on all of them, so a long body waits in a file."""
    with SpooledTemporaryFile(_BYTES_IN_MEMORY, "w+", encoding="utf-8") as waiting:
        is_ascii = True
        for line in body:
            is_ascii &= line.isascii()
            print(line, file=waiting)
        yield from (_CLASS, _PREAMBLE) if is_ascii else (*_FOR_CHINESE, _PREAMBLE)
        waiting.seek(0)
        yield from (line.rstrip("\n") for line in waiting)
    yield r"\end{document}"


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
    if char in _TEXT or char.isascii() or _IS_CHINESE.match(char):
        return _TEXT.get(char, char)
    base, *marks = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    from anyascii import anyascii

    # Other scripts need fonts that pdflatex lacks.
    return "".join(map(_character, anyascii(char)))
