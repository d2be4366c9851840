"""The overview as plain text. Its marks are ASCII, which every terminal can show."""

from course.workspace.overview import LessonProgress, Overview, Place, Remedy, Trouble

_MARKS = {"done": "#", "deferred": "~", "tried": "x", "unchecked": "?", "open": "."}


def as_text(overview: Overview) -> str:
    width = max(len(lesson.outline.title) for lesson in overview.lessons)
    lines = []
    for track, lessons in overview.tracks.items():
        lines += [track.value, *(_row(lesson, width) for lesson in lessons), ""]
    lines.append(f"{overview.done} of {overview.total} done, not counting what is optional.")
    lines.append(
        "(# done, x not right yet, ? not checked as it stands, . to do; optional exercises in brackets)"
    )
    if overview.has_deferred:
        lines.append("(~ counts as done: its form is right, and the verdict comes with your feedback)")
    if overview.practice:
        lines.append(f"Kinds of practice problem: {overview.practice}.")
    lines.append(_step(overview.place) if overview.place else "You have finished the course.")
    if other := overview.other_place:
        lines.append(f"Or: {_step(other)}")
    lines += [_trouble(lesson, lesson.trouble) for lesson in overview.lessons if lesson.trouble]
    return "\n".join(lines)


def _row(lesson: LessonProgress, width: int) -> str:
    marks = "".join(
        ("[{}]" if t.question.is_optional else "{}").format(_MARKS[t.state]) for t in lesson.tasks
    )
    count = f"{lesson.done:2}/{len(lesson.required):<2}"
    return f"{lesson.outline.number}  {lesson.outline.title:{width}}  {count}  {marks.replace('][', '')}"


def _step(place: Place) -> str:
    path = place.lesson.outline.path
    return f"Continue in {path}. Next: {place.next_task.name}." if place.next_task else f"Start with {path}."


def _trouble(lesson: LessonProgress, trouble: Trouble) -> str:
    line = f"{lesson.outline.name}: {trouble.text}"
    if Remedy.TAKE_RENAMED in trouble.remedies:
        return f"{line} The start page offers to bring it back."
    return f"{line} Run `ols-learn update {lesson.outline.number}`." if trouble.remedies else line
