"""Lesson 1: vectors, their lengths and the distances between them."""

from collections.abc import Iterator

import numpy as np

from course.authoring import Case, Forbidden, Generator, Lesson, Vector, Wrong, cases

lesson = Lesson("01-vectors")


def masses(rng: Generator) -> Iterator[Case]:
    for grams in rng.integers(27, 63, 5) * 100 + rng.choice([25, 75], 5):
        yield (int(grams),)


@lesson.function(
    examples=[(3500,)],
    cases=masses,
    hints=(
        "A kilogram is 1000 grams, and Python divides with `/`.",
        "You need one line, indented by four spaces. It starts with `return` and uses the name `grams`.",
    ),
)
def to_kilograms(grams: float) -> float:
    return grams / 1000


@to_kilograms.mistake(
    "That is 1000 times the grams. A kilogram is the larger unit, so the number must shrink."
)
def multiplies(grams: float) -> float:
    return grams * 1000


@to_kilograms.mistake("That is the grams divided by 100. A kilogram is 1000 grams.")
def divides_by_a_hundred(grams: float) -> float:
    return grams / 100


lesson.value(
    "combination_by_hand",
    3 * np.array([2, -1]) - 2 * np.array([1, -4]),
    Wrong("minus_times_minus", [4, -11], "Look at the second entry: subtracting 2 · (−4) adds 8."),
    Wrong("adds_both", [8, -11], "It is as if you added the two scaled vectors. The second is subtracted."),
    Wrong("not_scaled", [1, 3], "That is the difference of the vectors. Scale them by 3 and 2 first."),
    Wrong("scales_first_entries", [4, 3], "A scalar multiplies every entry, not only the first."),
    Wrong("entries_added_up", 9, "A combination of vectors is a vector. Keep its two entries apart."),
    hints=(
        "3(2, −1) is (6, −3). What is 2(1, −4)?",
        "Take (2, −8) away from (6, −3). The second entry is −3 − (−8).",
    ),
)


@lesson.function(
    examples=[([40, 190], [50, 196])],
    cases=cases.vector_pairs,
    hints=(
        "How would you find the number halfway between 40 and 50?",
        "The same arithmetic works on whole arrays. Python divides before it adds, so mind the brackets.",
    ),
)
def midpoint(x: Vector, y: Vector) -> Vector:
    return np.mean([x, y], axis=0)


@midpoint.mistake(
    "Only y is halved, as in `x + y / 2`, where Python divides before it adds. The whole sum must be halved."
)
def sum_without_brackets(x: Vector, y: Vector) -> Vector:
    return x + y / 2


@midpoint.mistake("That is half of the arrow from x to y. The midpoint is x plus that.")
def half_the_way_there(x: Vector, y: Vector) -> Vector:
    return (y - x) / 2


@midpoint.mistake("That is half of the arrow from y to x. The midpoint is y plus that.")
def half_the_way_back(x: Vector, y: Vector) -> Vector:
    return (x - y) / 2


@midpoint.mistake(
    "That is the average of all the entries, in one number. The midpoint has an average for each entry."
)
def averages_everything(x: Vector, y: Vector) -> float:
    return np.mean([x, y]).item()


@midpoint.mistake(
    "Your result has the vectors end to end, as `+` leaves two lists. Only arrays add entry by entry."
)
def joins_lists(x: Vector, y: Vector) -> Vector:
    return np.array(list(x) + list(y)) / 2


@midpoint.mistake("It is as if you used only the first two entries. It must work for any number of them.")
def midpoint_in_the_plane(x: Vector, y: Vector) -> Vector:
    return np.array([x[0] + y[0], x[1] + y[1]]) / 2


@midpoint.mistake(
    "It is as if you divided by the number of entries. Two vectors are averaged, so the divisor is 2."
)
def divides_by_the_entries(x: Vector, y: Vector) -> Vector:
    return (x + y) / len(x)


@lesson.function(
    examples=[([3, 4, 12],)],
    cases=cases.vectors,
    hints=(
        "Start from the loop that added up 3, 4 and 12. What should the total gain at each position now?",
        "The square of `a` is `a**2`. Put `return` after the loop, level with `for`.",
    ),
)
def sum_of_squares(x: Vector) -> float:
    return float(x @ x)


@sum_of_squares.mistake(
    "That is the square of the sum. The square belongs on each entry, before they are added."
)
def square_of_the_sum(x: Vector) -> float:
    return x.sum() ** 2


@sum_of_squares.mistake("That is the sum of the entries, and not of their squares.")
def not_squared(x: Vector) -> float:
    return x.sum()


@sum_of_squares.mistake("It is as if you doubled each entry, as `* 2` does. A square is `** 2`.")
def doubles(x: Vector) -> float:
    return (x * 2).sum()


def vectors_and_zero(rng: Generator) -> Iterator[Case]:
    yield from cases.vectors(rng)
    yield (np.zeros(3),)


@lesson.function(
    examples=[([3, 4],)],
    cases=vectors_and_zero,
    forbids=Forbidden(
        "norm vector_norm hypot dist euclidean", "That is the length ready-made; build it from squares."
    ),
    hints=(
        "Read the formula from the inside out: square, add, take the root.",
        "Your `sum_of_squares` does the first two steps. Hand its result to `np.sqrt`.",
    ),
)
def norm(x: Vector) -> float:
    return float(np.linalg.norm(x))


@norm.mistake("That is the squared length. The norm is its square root.")
def no_square_root(x: Vector) -> float:
    return sum_of_squares(x)


@norm.mistake(
    "It is as if you added the entries and then squared. The square belongs on each entry, before they are "
    "added."
)
def root_of_the_squared_sum(x: Vector) -> float:
    return abs(x.sum())


@norm.mistake(
    "That is the sum of the sizes of the entries. The norm is one root, of the whole sum of their squares."
)
def root_of_each_term(x: Vector) -> float:
    return np.abs(x).sum()


@norm.mistake(
    "It is as if you took the root of each square and never added. The norm is one root, of their whole sum."
)
def squares_not_added(x: Vector) -> Vector:
    return np.abs(x)


@norm.mistake(
    "It is as if you halved the sum. `s ** 1/2` means `(s ** 1) / 2`; the square root is `np.sqrt(s)`."
)
def halves_the_sum(x: Vector) -> float:
    return sum_of_squares(x) / 2


@norm.mistake("That is the root of the sum of the entries. It is their squares that belong under the root.")
def entries_not_squared(x: Vector) -> float:
    return np.sqrt(x.sum())


@norm.mistake("That is the number of entries, as `len(x)` gives. The norm is the length of the arrow.")
def counts_the_entries(x: Vector) -> float:
    return len(x)


@norm.mistake("It is as if you used only the first two entries. It must work for any number of them.")
def norm_in_the_plane(x: Vector) -> float:
    return np.hypot(x[0], x[1])


@norm.mistake(
    "It is as if the entries were squared twice. Once is enough, and `sum_of_squares` squares what it is "
    "given."
)
def squares_twice(x: Vector) -> float:
    return norm(x**2)


@lesson.function(
    # Integers too, as a learner types them: a copy of that array cannot hold 0.6.
    examples=[([3, 4],), (np.array([3, 4]),)],
    cases=cases.vectors,
    hints=(
        "(3, 4) has length 5. What would you scale it by, to make the length 1?",
        "Divide the whole array by one number. Which of your functions gives that number?",
    ),
)
def unit_vector(x: Vector) -> Vector:
    return x / np.linalg.norm(x)


@unit_vector.mistake("That is x divided by its squared length. The divisor is the length itself, ‖x‖.")
def divides_by_the_squared_length(x: Vector) -> Vector:
    return x / sum_of_squares(x)


@unit_vector.mistake("The entries of your result add up to 1. It is the norm that must be 1.")
def divides_by_the_sum(x: Vector) -> Vector:
    return x / x.sum()


@unit_vector.mistake(
    "It is as if you divided by `len(x)`, which counts the entries. The divisor is the length of the arrow, "
    "‖x‖."
)
def divides_by_the_count(x: Vector) -> Vector:
    return x / len(x)


@unit_vector.mistake(
    "That is x times its length, which makes a long vector longer. The unit vector is x over its length."
)
def multiplies_by_the_length(x: Vector) -> Vector:
    return x * norm(x)


@unit_vector.mistake(
    "It is as if you divided each entry by its own size. They all have the same divisor, ‖x‖."
)
def divides_entry_by_entry(x: Vector) -> Vector:
    return np.sign(x)


@unit_vector.mistake(
    "It is as if you divided by the largest entry. The divisor is the length of the arrow, ‖x‖."
)
def divides_by_the_largest(x: Vector) -> Vector:
    return x / x.max()


@lesson.function(
    examples=[([1, 2], [4, 6])],
    cases=cases.vector_pairs,
    hints=(
        "Which vector is the arrow from y to x?",
        "Subtract first, and then measure the one vector that results.",
    ),
)
def distance(x: Vector, y: Vector) -> float:
    return float(np.linalg.norm(x - y))


@distance.mistake(
    "That is the difference of the two lengths. The distance is the length of the difference, x − y."
)
def subtracts_the_lengths(x: Vector, y: Vector) -> float:
    return norm(x) - norm(y)


@distance.mistake(
    "It is as if you compared the lengths, but equally long arrows can point apart. The distance is the "
    "length of x − y."
)
def compares_the_lengths(x: Vector, y: Vector) -> float:
    return abs(norm(x) - norm(y))


@distance.mistake("That is the squared distance. The distance is its square root.")
def squared_distance(x: Vector, y: Vector) -> float:
    return sum_of_squares(x - y)


@distance.mistake("That is the arrow from y to x. The distance is its length, a single number.")
def gives_the_arrow(x: Vector, y: Vector) -> Vector:
    return x - y


@distance.mistake(
    "That is the sum of the sizes of the differences. The distance is the root of the sum of their squares."
)
def adds_the_differences(x: Vector, y: Vector) -> float:
    return np.abs(x - y).sum()


@distance.mistake("It is as if you used only the first two entries. It must work for any number of them.")
def distance_in_the_plane(x: Vector, y: Vector) -> float:
    return np.hypot(x[0] - y[0], x[1] - y[1])


@distance.mistake("It is as if you squared and then subtracted. The squares belong on the differences.")
def difference_of_squares(x: Vector, y: Vector) -> float:
    return np.sqrt((x**2 - y**2).sum())


@distance.mistake(
    "It is as if you added the differences before squaring, so they cancel. It is their squares that must be "
    "added."
)
def differences_cancel(x: Vector, y: Vector) -> float:
    return abs((x - y).sum())


@distance.mistake("It is as if you added the squares of x and of y. The squares belong on the differences.")
def squares_of_both_added(x: Vector, y: Vector) -> float:
    return np.hypot(norm(x), norm(y))


lesson.choice(
    "shape_choice",
    "d",
    Wrong(
        "expects_matching_entries",
        "a",
        "It would be 0 if both had shape (342,). Look at what `flat - upright` gave for equal numbers.",
    ),
    Wrong("expects_an_error", "b", "An error would be kinder, but `flat - upright` ran without one."),
    Wrong(
        "expects_an_array",
        "c",
        "The norm gives one number, whatever goes in. Nor is the difference 342 zeros: look above.",
    ),
    because="The difference has shape (342, 342), and sets each bird against every other bird's guess.",
    hints=("`flat` and `upright` also hold the same numbers. Was their difference all zeros?",),
)


def crowds(rng: Generator) -> Iterator[Case]:
    """The nearest candidate stands first, last and in between, and the nearest is never very near."""
    for count, winner in ((3, 0), (3, 2), (4, 1), (5, 2), (6, 3), (2, 1), (1, 0)):
        x = cases.entries(rng, 3)
        steps = [unit_vector(cases.entries(rng, 3)) * rng.uniform(4, 9) for _ in range(count)]
        steps[winner] = unit_vector(steps[winner]) * 3
        yield x, [(x + step).round(2) for step in steps]


@lesson.function(
    examples=[
        ([0, 0], [np.array([0, 5]), np.array([3, 3])]),
        ([1, 1], [np.array([9, 1]), np.array([1, 3]), np.array([5, 4]), np.array([1, 11])]),
        ([5000, 0], [np.array([0, 0]), np.array([9000, 0]), np.array([0, 9000])]),
    ],
    cases=crowds,
    hints=(
        "Walk along the list and remember the position of the closest candidate so far.",
        "Let position 0 hold the record at first. When should position `i` take it over?",
    ),
)
def nearest(x: Vector, candidates: list[Vector]) -> int:
    return int(np.argmin(_distances(x, candidates)))


def _distances(x: Vector, candidates: list[Vector]) -> Vector:
    return np.linalg.norm(np.array(candidates) - x, axis=1)


@nearest.mistake("That is the smallest distance. Return the position of the candidate that has it.")
def gives_the_distance(x: Vector, candidates: list[Vector]) -> float:
    return _distances(x, candidates).min()


@nearest.mistake("That is the nearest candidate itself. Return its position in the list.")
def gives_the_candidate(x: Vector, candidates: list[Vector]) -> Vector:
    return candidates[nearest(x, candidates)]


@nearest.mistake("That is the farthest candidate. The nearest has the smallest distance.")
def finds_the_farthest(x: Vector, candidates: list[Vector]) -> int:
    return int(np.argmax(_distances(x, candidates)))
