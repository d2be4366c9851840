"""A problem, its verdict and the state of a sitting, in the words and outputs that a notebook shows."""

import base64
from collections.abc import Sequence
from html import escape

from course.checking.card import paragraph
from course.problems.drill import Drill
from course.problems.family import Illustration, Problem

Output = dict[str, object]


def picture_html(picture: Illustration) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.svg().encode()).decode()}"
    return f'<img src="{source}" alt="{escape(picture.description)}">'


def question(problem: Problem) -> list[Output]:
    """The picture stands between the statement and the options."""
    picture = [_output("text/html", picture_html(problem.picture))] if problem.picture else []
    return [*_markdown([problem.statement]), *picture, *_markdown(problem.options)]


def heading(drill: Drill) -> str:
    lesson = int(drill.family.lesson.partition("-")[0])
    return f"<b>{escape(drill.family.title)}</b> <span>Lesson {lesson} · {_occasion(drill)}</span>"


def advice(drill: Drill) -> str:
    return paragraph("Press Enter for another problem." if drill.is_over else drill.problem.key.advice)


def _occasion(drill: Drill) -> str:
    """Why this problem came up."""
    if drill.earlier is None:
        return "new"
    if drill.earlier.was_missed:
        return "you missed the last one like it"
    return "due: has it stuck?" if drill.earlier.is_due(drill.now()) else "extra practice"


def verdict(drill: Drill) -> list[Output]:
    marking = drill.marking
    if marking is None or (marking.state == "unread" and drill.is_over):
        return []
    if marking.state == "unread":
        return _markdown([f"**Type that again.** {marking.sentence}"])
    if marking.state == "right":
        return _markdown(["**✓ Right.**"])
    onward = "" if drill.is_over else "Change your answer, or press Enter again for the solution."
    return _markdown([f"**✗ Not {marking.reply}.** {marking.sentence}", onward])


def solution(drill: Drill) -> list[Output]:
    return _markdown(["**Solution**", drill.problem.solution]) if drill.is_over else []


def tally(drill: Drill) -> str:
    return _standing(drill) + (paragraph(drill.trouble) if drill.trouble else "")


def _standing(drill: Drill) -> str:
    now, known = drill.now(), [drill.recalls.get(family.name) for family in drill.pool]
    new, due = known.count(None), sum(each.is_due(now) for each in known if each)
    firm = sum(each.is_firm(now) for each in known if each)
    score = f"{sum(drill.results)} of {len(drill.results)} right at the first try. " if drill.results else ""
    if new or due:
        return f"{score}Of {len(known)} kinds of problem, {new} new, {due} due and {firm} firm."
    days = max(1, round((min(each.due for each in known if each) - now) / 86400))
    wait = "tomorrow" if days == 1 else f"in {days} days"
    return f"{score}Nothing more is due, so this is a good place to stop. Come back {wait}."


def _markdown(paragraphs: Sequence[str]) -> list[Output]:
    text = "\n\n".join(filter(None, paragraphs))
    return [_output("text/markdown", text)] if text else []


def _output(kind: str, content: str) -> Output:
    return {"output_type": "display_data", "data": {kind: content}, "metadata": {}}
