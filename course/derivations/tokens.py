"""Cut a plainly spelled line into tokens. `X'Xb` is four of them, and `chain` is one word of prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from course.derivations.spelling import GREEK
from course.derivations.vocabulary import Vocabulary

TokenKind = Literal["number", "name", "function", "method", "sign", "derivative", "by", "prose", "unknown"]

FUNCTIONS = {
    **{name: name for name in ("sum", "mean", "var", "cov", "std", "norm", "sqrt", "inv", "dot", "solve")},
    **{name: name for name in ("matmul", "crossprod", "pinv", "square", "hat", "bar", "tilde")},
    **dict.fromkeys(["diff", "grad", "gradient", "derivative", "deriv", "D"], "diff"),
    **dict.fromkeys(["transpose", "t"], "T"),
    "inverse": "inv", "avg": "mean", "average": "mean", "inner": "dot", "sd": "std", "pow": "power",
    "power": "power", "sigma": "sum",
}  # fmt: skip
_SHORT_WORDS = {
    "an", "as", "at", "be", "by", "do", "eq", "if", "in", "is", "it", "my", "no", "of", "ok", "on", "or",
    "so", "to", "up", "us", "we", "wrt", "qed", "been", "next", "yet", "why", "try",
}  # fmt: skip
_COEFFICIENTS = {"intercept": "alpha", "slope": "beta"}
_VARIABLE = r"[^\W\d_][\u0302]?(?:lpha|eta|heta|am)?(?:_?hat|\u0302|_?[01]\b)?"
_TOKEN = re.compile(
    rf"""# d/db, ∂_b, ∇_b, and the ∇b of ∇b(f)
    (?P<derivative>[d∂]\s*/\s*[d∂]\s*|[d∂D]_|(?:∇|grad)\s*_\s*\{{?|(?P<nabla>∇)(?={_VARIABLE}(?:\s*[\[(]|\s+\w)))
        (?P<variable>{_VARIABLE})(?:(?<=_\{{.)\}}|(?<=_\{{..)\}})?
    # the /db of df/db
    | (?P<by>/\s*[d∂]\s*(?P<divisor>{_VARIABLE})(?![a-z]))
    # Σ or sum with its limits, which are always 1 to n
    | (?P<sigma>(?:Σ|[Ss]um|SUM)(?:
        (?:_\{{[^{{}}]*\}}|_\([^()]*\)|_?[ijk]\s?=\s?[01]|_1|_[ijk](?![a-z]{{2}}))(?:\^(?:\{{\s*\w\s*\}}|\(\w\)|\w))?
        | \s*[(\[][ijk]\s*=\s*1\s*(?:to|\.\.+|:|,)\s*[nN][)\]])|Σ)
    | (?P<transpose>\^\s*(?:[Tt'](?!ranspose)|\{{\s*[Tt']\s*\}}|\(T\))|\.T(?!ranspose)(?:\(\))?|\.')
    | (?P<inverse_transpose>\^(?:-T|\{{-\s*T\}}|\(-T\)))
    | (?P<prose>(?i:i\.e|e\.g|w\.r\.t|q\.e\.d)\b\.?|[A-Za-z]{{3,}}'(?:s|t|ll|re)\b|\d(?:st|nd|rd|th)\b)
    | (?P<number>\d+(?:\.\d+)?(?:e-?\d+)?(?:\.(?=\s*[*/)+]))?|(?<![\w)])\.\d+)
    | (?P<method>(?<=\S)\.(?:[a-z]+(?=\()|I\b))
    | (?P<word>~?[^\W\dΣ](?:[^\WΣ]|[\u0300-\u036f~])*)
    | (?P<sign><?(?:=+|-+)>|:=|==|\*\*|\.[*/^]|\S)""",
    re.VERBOSE,
)
_NAME = re.compile(r"(/?)\s*([ds]\w+)")
_SIGNS = {"==": "=", ":=": "=", "./": "/", ".^": "^"}
_BINDING = ("+", "*", "/", "@", "^", "**", "·")


@dataclass(frozen=True)
class Token:
    kind: TokenKind
    text: str
    """A name as it was declared, a function's one name, a derivative's variable, or else what was typed."""
    start: int
    end: int
    indexed: bool = False

    def is_sign(self, *signs: str) -> bool:
        return self.kind == "sign" and self.text in signs


def bracketed(tokens: Sequence[Token]) -> list[Token]:
    start, end = tokens[0].start, tokens[-1].end
    return [Token("sign", "[", start, start), *tokens, Token("sign", "]", end, end)]


def tokenize(line: str, vocabulary: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.search(line, at):
        # A name such as `d_x` or `df` is no derivative where it has been declared.
        name = _NAME.match(line, found.start())
        if name and not found["word"] and name[2] in vocabulary.spellings:
            tokens += [Token("sign", "/", *name.span(1))] * bool(name[1])
            tokens.append(Token("name", _declared(name[2], vocabulary), *name.span(2)))
            at = name.end()
        elif found["nabla"] and _declared(found["variable"], vocabulary) != vocabulary.variable:
            at = found.end("nabla")  # ∇f(b), where ∇b(f) names the variable.
            tokens.append(Token("sign", "∇", found.start(), at))
        else:
            tokens += _tokens(found, vocabulary)
            at = found.end()
    for i in reversed(range(len(tokens))):
        tokens[i] = _in_context(tokens[i], tokens[i - 1] if i else None, tokens[i + 1 : i + 2], line)
    return tokens


def _declared(spelling: str, vocabulary: Vocabulary) -> str:
    return vocabulary.spellings.get(spelling, (spelling, False))[0]


def _tokens(found: re.Match[str], vocabulary: Vocabulary) -> Iterator[Token]:
    text, (start, end) = found[0], found.span()
    if variable := found["variable"] or found["divisor"]:
        yield Token("by" if found["by"] else "derivative", _declared(variable, vocabulary), start, end)
    elif found["sigma"]:
        yield Token("sign", "Σ", start, end)
    elif found["transpose"]:
        yield Token("sign", "ᵀ", start, end)
    elif found["inverse_transpose"]:
        yield from (Token("sign", "ᵀ", start, end), Token("method", "I", end, end))
    elif found["word"]:
        yield from _word(found, vocabulary)
    elif found["sign"]:
        yield Token(
            "sign", "=>" if text.endswith(">") and text != ">" else _SIGNS.get(text, text), start, end
        )
    else:
        kind: TokenKind = "prose" if found["prose"] else "number" if found["number"] else "method"
        yield Token(kind, text.removeprefix(".") if found["method"] else text, start, end)


def _word(found: re.Match[str], vocabulary: Vocabulary) -> list[Token]:
    word, (start, end) = found[0], found.span()
    before, after = found.string[:start], found.string[end:]
    called = after.startswith(("(", "{", "["))
    function = FUNCTIONS.get(word) or FUNCTIONS.get(word.lower() if len(word) > 1 else "")
    if word not in vocabulary.spellings:
        if after.lstrip().startswith("=") and _COEFFICIENTS.get(word.lower()) in vocabulary.symbols.names:
            return [Token("name", _COEFFICIENTS[word.lower()], start, end)]
        if function and (called or function in ("sum", "diff", "inv", "sqrt", "mean", "var")):
            return [Token("function", function, start, end)]
        if word.lower() in _SHORT_WORDS and not (before[-1:].strip() not in ("", "(", "[") or called):
            return [Token("prose", word, start, end)]
    if pieces := _names(word, start, vocabulary, transposable=before.endswith(")")):
        # XTX is spelled as a name of its own, so the power in XTX^-1 is of all of it.
        is_one_name = any(piece.is_sign("ᵀ") for piece in pieces[1:-1]) and re.match(r"\^[({]?-", after)
        return bracketed(pieces) if is_one_name else pieces
    if word[0] == "d" and re.search(r"/\s*[d∂]", after):
        pieces = _names(word[1:], start + 1, vocabulary, transposable=False)
        if pieces is not None:
            return [Token("sign", "∂", start, start + 1), *pieces]
    reads_as_english = word.isascii() and word.isalpha() and word not in GREEK and not called
    is_prose = reads_as_english and len(word) > 2 and re.search("[aeiouAEIOU]|[LR]HS", word)
    return [Token("prose" if is_prose else "unknown", word, start, end)]


def _names(word: str, start: int, vocabulary: Vocabulary, transposable: bool) -> list[Token] | None:
    if word not in vocabulary.spellings and vocabulary.is_objective(word):
        return [Token("name", word, start, start + len(word))]
    return _split(word, start, vocabulary, transposable) if len(word) <= 24 else None


def _split(word: str, start: int, vocabulary: Vocabulary, transposable: bool) -> list[Token] | None:
    """The symbols that make up a word such as `xb` or `XTy`, each as long as it can be."""
    if not word:
        return []
    for length in range(len(word), 0, -1):
        piece, end = word[:length], start + length
        if piece in vocabulary.spellings:
            name, indexed = vocabulary.spellings[piece]
            token = Token("name", name, start, end, indexed)
        elif transposable and piece in ("T", "t", "_T", "_t") and vocabulary.symbols.has_matrices:
            token = Token("sign", "ᵀ", start, end)
        elif piece in ("sum", "mean", "inv"):
            token = Token("function", piece, start, end)
        else:
            continue
        rest = _split(word[length:], end, vocabulary, transposable=token.kind == "name")
        if rest is not None:
            return [token, *rest]
    return None


def _in_context(token: Token, before: Token | None, after: list[Token], line: str) -> Token:
    """A word is prose among words, and a symbol among operators."""
    typed = line[token.start : token.end]
    following = after[0] if after else None
    if token.kind == "prose":
        bound = before and before.is_sign(*_BINDING) and not (following and following.kind == "prose")
        binds = following and following.is_sign(*_BINDING) and not (before and before.kind == "prose")
        return replace(token, kind="unknown") if bound or binds else token
    if token.kind == "function" and not line[token.end :].startswith(("(", "{", "[")):
        ends = following is None or following.is_sign(":", "=", ",", ")", ".", "]")
        if ends or (following and following.kind == "prose") or token.text in ("mean", "var"):
            return replace(token, kind="prose", text=typed)
    stands_alone = before is None or before.kind == "prose" or before.is_sign("(")
    if typed in ("a", "A", "I") and stands_alone and following and following.kind == "prose":
        return replace(token, kind="prose", text=typed)
    return token
