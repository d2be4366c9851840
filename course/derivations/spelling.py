"""One plain spelling for what is typed in LaTeX, Unicode, R, MATLAB or NumPy."""

import re
import unicodedata
from collections.abc import Callable

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "theta": "θ",
    "eta": "η", "lam": "λ", "lambda": "λ", "mu": "μ", "rho": "ρ", "sigma": "σ", "tau": "τ",
}  # fmt: skip
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}

# In a string without `r`, Python has turned the start of \beta, \top or \nabla into a control character.
_ESCAPED = re.compile(
    r"[\a\b\f\v](?=[A-Za-z])|\t(?=op\b|ilde|ext|imes|frac|herefore|heta|ag\{|o\b)"
    r"|\n(?=abla|eq\b|onumber)|\r(?=ight|Vert|vert|angle|m\b)"
)
_ESCAPE_LETTERS = dict(zip("\a\b\f\v\t\n\r", "abfvtnr", strict=True))

_COMMANDS = GREEK | {
    "varepsilon": "ε", "sum": "Σ", "Sigma": "Σ", "partial": "∂", "nabla": "∇", "cdot": "·", "times": "*",
    "ast": "*", "div": "/", "top": "T", "intercal": "T", "prime": "'", "langle": "<", "rangle": ">",
    "lVert": "|", "rVert": "|", "Vert": "|", "lvert": "|", "rvert": "|", "vert": "|", "neq": "≠", "ne": "≠",
    "equiv": "=", "quad": "  ", "qquad": "  ", "sqrt": " sqrt", "leftarrow": "#",
    **dict.fromkeys(["Rightarrow", "Longrightarrow", "Leftrightarrow", "Longleftrightarrow"], "=>"),
    **dict.fromkeys(["implies", "iff", "to", "rightarrow", "therefore"], "=>"),
    **dict.fromkeys(["left", "right", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr"], ""),
    **dict.fromkeys(["displaystyle", "limits", "nonumber", "bf", "rm", "blacksquare", "square", "qed"], ""),
    "checkmark": "",
}  # fmt: skip
_FONTS = r"math[a-z]+|boldsymbol|bm|pmb|vec|text[a-z]*|operatorname|boxed|underline"
_SIGNS = str.maketrans(
    dict.fromkeys("−–‐‑", "-") | dict.fromkeys("’‘′´ʹ", "'") | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("×∗", "*") | dict.fromkeys("÷⁄∕", "/") | dict.fromkeys("‖∥", "|")
    | dict.fromkeys("⇒⇔⟹⟺→⟶↔∴", "=>") | dict.fromkeys("—←∵", "#")
    | dict.fromkeys("$`&✓✔✅∎□■\u20d7\u200b\ufeff\ufe0f\u2061\u2062", "")
    | {"∑": "Σ", "⟨": "<", "⟩": ">", "√": " sqrt", "≡": "=", "≔": "=", "≟": "=", "\u0305": "\u0304", "⊤": "T"}
    | {"˜": "~", "ß": "β", "½": "(1/2)", "\t": "  "}
)  # fmt: skip
_RAISED = re.compile("[⁻⁺]?[⁰¹²³⁴-⁹ⁿ]+|⁻?[ᵀᵗ]")
_LOWERED = re.compile("[₀-₉ᵢⱼₖₙₚₓᵧᵦ₌₊]+")
_HABITS = (
    (r"\b(?:(?:np|numpy|sp|sympy|math)\.)?(?:linalg\.|la\.)|\b(?:np|numpy|sp|sympy|math)\.", ""),
    (r"%\*%", "@"),
    (r"^(\s*\w+\s*)<-", r"\1="),
    (r"(\b(?:alpha|beta|[abxyαβ]))[-. ](bar|hat|tilde)(?![a-z(])", r"\1_\2"),
    (r"(/\s*[d∂])\s*\((\w+)\)", r"\1\2"),
    (r"(?<![Σm])(\^\d|\^\{\d\})_i\b", r"_i\1"),
    (r"(Σ|sum)(\^(?:n|\{n\}))(_\{[^{}]*\}|_i=1)", r"\1\3\2"),
    (r"\bsum (?:over (?:all )?[ijk]|from [ijk] ?= ?1 to n)(?: of)?\b|\bsum of(?= [(\[])", "Σ"),
    (r",\s*(?:[ijk](?:\s*[=,]\s*1\s*(?:\.\.+|to|[:,])\s*n)?|\([ijk], ?1, ?n\))\s*(?=\))", ""),
    (r"(?<=\()[ijk]\s*=\s*1\s*(?:\.\.+|to|[:,])\s*n\s*,", ""),
    (r"\bdiag\([npk](?: ?\+ ?1)?\)", "I"),
    (r"\s+for\s+[ijk]\s+in\s+(?:range\((?:\w|len\(\w+\))+\)|1:n)", ""),
    (r"\[[ijk]\]|(?<=\w)\(i\)|_\s*\{\s*[ijk]\s*\}", "_i"),
    (r"_\{\s*(\w+)\s*\}", r"_\1"),
    (r"\b(?:eye|identity)\((?:[^()]|\(\w+\))*\)|(?<![A-Za-z])I_(?:\{[^{}]*\}|\([^()]*\)|[a-z])|\bId\b", "I"),
    (r"\bzeros(?:_like)?\((?:[^()]|\([^()]*\))*\)", "0"),
    (r"(?<![\w.])0_(?:\{[^{}]*\}|[a-z])", "0"),
    (r"[(\[]0(?:,\s*(?:0|\.\.\.|\\[lc]?dots))+[)\]](?:\^T|')?", "0"),
    (r"\|\|", "|"),
    (r"\|_2", "|"),
    (r"(\|\^2)_2", r"\1"),
    (r"\b(?:len|length)\(\w+\)", "n"),
    (r"\b(?:partial|del)\b\s*(?=/|\w+\s*(?:/|\(|$|=)|\()", "∂"),
    (r"\bnabla", "∇"),
    (r"\bgrad (b|beta|β)(?= ?[(\[])", r"∇_\1"),
    (r"\b(?:diff|deriv|derivative|gradient)_(?=\{?\w)", "∇_"),
    (r"\b(?:d_d|dd)(b|beta|alpha)(?=\s*[(\[])", r"d/d\1"),
    (r"(?<=[\w)]),\s*(?:wrt|w\.r\.t\.?)[\s=]+(?=\w+\s*\))", ", "),
    (r"(?<![\w/])d(?=\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*,\s*\w+\))", "diff"),
    (r"_?\{?(?:OLS|ols|LS|(?<=[_{])(?:ridge|lam|λ))\}?(?=\s*=)", ""),
    (r"(\b[abc]|[αβ]|alpha|beta)(?:\^?\*|\^\{\*\}|\^|_star|_opt|_min)(?=\s*=)", r"\1"),
    (r"(\bb|β|beta)(?:\^?\*|\^)(?=\s*[)\]]|(?<=\^)\s*$|\s+[-+]\s)", r"\1_hat"),
)


def with_backslashes(text: str) -> str:
    return _ESCAPED.sub(lambda found: "\\" + _ESCAPE_LETTERS[found[0]], text)


def plain_spelling(line: str) -> str:
    """Accents become combining marks, and whatever opens a comment becomes `#`."""
    if "\\" in line:
        line = _without_latex(line)
    line = _RAISED.sub(lambda found: "^" + found[0], line.translate(_SIGNS))
    line = _LOWERED.sub(lambda found: "_" + found[0].replace("ᵧ", "y"), line)
    line = unicodedata.normalize("NFKD", line).replace("=\u0338", "≠").translate(_SIGNS)
    for habit, plain in _HABITS:
        line = re.sub(habit, plain, line)
    return re.sub(r"%|(?<=\s)(?://|--\s|<--?\s|\.\.\.)|^//", "#", line)


def _without_latex(line: str) -> str:
    line = re.sub(r"\\(?:begin|end|tag|label)\{[^{}]*\}|\\[\[\]!]|\\+\s*$", "", line)
    if r"\)" in line:
        line = re.sub(r"\\[()]", "", line)
    if re.search(r"\\[a-z]{2}|\^\{", line):  # Elsewhere a lone backslash is MATLAB's.
        line = line.replace("\\ ", " ")
    line = re.sub(r"\\\\|\\[,;:]", " ", line)
    line = re.sub(r"\\([{}|_])", r"\1", line)
    line = re.sub(r"\\([A-Za-z]+)", lambda found: _COMMANDS.get(found[1], found[0]), line)
    line = _expanded(line, "stackrel|overset|underset", 2, lambda _, sign: sign)
    line = _expanded(line, "[bx]?cancel", 1, lambda text: f"({text})")
    line = _expanded(line, _FONTS, 1, lambda text: f" {text} " if len(text) > 1 else text)
    line = _expanded(line, "(?:wide)?hat", 1, lambda text: _accented(text, "hat"))
    line = _expanded(line, "(?:wide)?tilde", 1, lambda text: _accented(text, "tilde"))
    line = _expanded(line, "bar|overline", 1, lambda text: _accented(text, "bar"))
    line = _expanded(line, "underbrace|overbrace", 1, lambda text: f"({text})\0")
    line = re.sub(r"\0(?:[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|\w))?", "", line)
    return _expanded(line, "[dt]?frac", 2, _fraction)


def _expanded(line: str, command: str, arguments: int, meaning: Callable[..., str]) -> str:
    """Works from the right, so that an argument holds no command of the same kind."""
    for found in reversed(list(re.finditer(rf"\\(?:{command})(?![A-Za-z])", line))):
        rest, given = line[found.end() :], []
        for _ in range(arguments):
            argument, rest = _first_argument(rest.lstrip())
            given.append(argument.strip())
        # The space keeps the result from running into the name of a command before it.
        before = line[: found.start()]
        line = before + " " * bool(re.search(r"\\[A-Za-z]+$", before)) + meaning(*given) + rest
    return line


def _first_argument(text: str) -> tuple[str, str]:
    depth = 0
    for i, character in enumerate(text):
        depth += (character == "{") - (character == "}")
        if depth == 0:
            return text[1:i] if i else character, text[i + 1 :]
    return text, ""


def _accented(text: str, accent: str) -> str:
    if re.fullmatch(r"\w(?:_\S+)?", text):
        return text[0] + ACCENTS[accent] + text[1:]
    return f" {accent}({text})"


def _fraction(top: str, bottom: str) -> str:
    if re.match("[d∂]", top) and re.match(r"[d∂]\s*\w", bottom):
        function = top[1:].strip()
        return f" (∂({function})/∂{bottom[1:]})" if function else f" ∂/∂{bottom[1:]} "
    return f"(({top})/({bottom}))"
