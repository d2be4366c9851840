"""A quiz's answers as they stand in code cells. What follows `answer_1 =` is text, and is never run.

The student's kernel and the grader both put it in quotes first, so they read it alike.
"""

import re
import unicodedata

from course.problems.typed import LONGEST_ANSWER

ID = "student_id"
LONGEST_ID = 100
EDITION = "# Edition "
"""With a digest of the statements, it tells a quiz's notebook from another's: their cell ids are the same."""

# It goes on over the lines below, until one is blank or begins with a word, as `print(answer_1)` does.
_ASSIGNMENT = re.compile(
    rf"^([ \t]*(?:{ID}|answer_\d+))[ \t]*=(?!=)"
    r"(.*(?:\n(?=[ \t]*\S)(?![ \t]*(?!sqrt|pi\b|np\.)[A-Za-z_%!]).*)*)",
    re.MULTILINE,
)
_COMMENT = re.compile(r"#[^\r\n]*")
_QUOTES = "\"'“”‘’`"
# With no quote or backslash in it, any text can stand between two quotes.
_UNQUOTED = str.maketrans("\\\r\0", "∖  ", _QUOTES)


def answer_name(number: int) -> str:
    return f"answer_{number}"


def with_quotes(cell: str) -> str:
    """Comments are kept, since they may hold the working. A blank is left as it is."""

    def quoted(found: re.Match[str]) -> str:
        text, comments = _bare(found[2]), _COMMENT.findall(found[2])
        if _is_stub(found[2]):
            return found[0]
        return f'{found[1]} = "{text}"' + "  " * bool(comments) + "\n".join(comments)

    return _ASSIGNMENT.sub(quoted, cell)


def typed_in(cell: str, name: str) -> str:
    """In a cell that does not give the name a value, all that was typed is taken for the answer."""
    given = [found[2] for found in _ASSIGNMENT.finditer(cell) if found[1].strip() == name]
    if answers := [text for text in given if not _is_stub(text)]:
        return _bare(answers[-1])
    return _bare(_ASSIGNMENT.sub("", cell))


def paper_id(typed: object) -> str:
    """Capitals, spaces and quotes make no difference. Empty if there is no id."""
    text = "" if typed is ... else unicodedata.normalize("NFKC", str(typed)).casefold()
    kept = (each for each in text if each.isprintable() and not each.isspace() and each not in _QUOTES)
    return "".join(kept)[:LONGEST_ID]


def _is_stub(text: str) -> bool:
    return _COMMENT.sub("", text).strip() == "..."


def _bare(text: str) -> str:
    """On one line, without comments, quotes, or what is left of the stub's dots."""
    text = _COMMENT.sub("", text).strip()[: 2 * LONGEST_ANSWER]
    text = text.removeprefix("...").removesuffix("...").strip()
    if not text.startswith(tuple("'‘’")):
        text = re.sub(r"""(?<=[)\]])['’](?="?$)""", "′", text)  # That is a transpose, and no quote.
    text = re.sub(r"(?<=[,;(\[])\s*\n\s*|\s*\n\s*(?=[)\]=])", " ", text.translate(_UNQUOTED).strip())
    return re.sub(r"\s*\n\s*", "; ", text)
