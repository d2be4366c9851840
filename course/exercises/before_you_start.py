"""Lesson 0: the Python, sums, trigonometry and derivatives that the course uses."""

from collections.abc import Iterator

import numpy as np

from course.authoring import Case, Generator, Lesson, Wrong, cases
from course.derivations import NUMBER, Derivation, Shows, WorkedOut

lesson = Lesson("00-before-you-start")

Point = tuple[float, float]

lesson.value(
    "loop_by_hand",
    0 * 5 + 1 * 2 + 2 * 4,
    Wrong("positions_from_one", 21, "Positions start at 0, so i takes the values 0, 1 and 2."),
    Wrong("last_pass_only", 8, "That is the last pass alone. `+=` adds to what the total already holds."),
    Wrong("values_alone", 11, "Each value is multiplied by its position i before it is added."),
    hints=("Make a table with a row for each pass: i, then `values[i]`, then the total so far.",),
)


def lists_and_limits(rng: Generator) -> Iterator[Case]:
    yield [3750, 3800, 3250], 3500
    for n in cases.LENGTHS:
        masses = (50 * rng.choice(np.arange(55, 125), n, replace=False)).tolist()
        yield masses, sorted(masses)[n // 3]
    yield [3000, 3100], 5000


@lesson.function(
    cases=lists_and_limits,
    hints=(
        "Start a count at 0, before the loop. For which masses should it go up, and by how much?",
        "The `if` is indented inside the `for`. The `return` lines up with the `for`, so that it runs last.",
    ),
)
def count_heavier(masses: list[float], limit: float) -> int:
    return int(np.sum(np.greater(masses, limit)))


@count_heavier.mistake("Your count includes a mass that equals the limit. Heavier means `>`, not `>=`.")
def counts_the_limit(masses: list[float], limit: float) -> int:
    return sum(mass >= limit for mass in masses)


@count_heavier.mistake("That is the total of the heavy masses. In a count, each of them is worth 1.")
def adds_the_masses(masses: list[float], limit: float) -> float:
    return sum(mass for mass in masses if mass > limit)


@count_heavier.mistake("That is the number of lighter ones. `a > b` asks whether a is the greater.")
def counts_the_lighter(masses: list[float], limit: float) -> int:
    return sum(mass < limit for mass in masses)


lesson.choice(
    "traceback_choice",
    "b",
    Wrong(
        "blames_the_loop",
        "a",
        "No position is used here, and a position past the end would be an IndexError. Read the last line.",
    ),
    Wrong(
        "blames_a_name", "c", "A name with no value gives a NameError. Here `total` exists, and is an 'int'."
    ),
    Wrong("blames_the_return", "d", "The lowest arrow points at line 4, so the `return` was never reached."),
    because='The error arose in the function, but its cause was in the call: the quotes make "3800" text.',
    hints=("The last line names two kinds of value. Which thing in the code is a 'str'?",),
)


def lists_and_guesses(rng: Generator) -> Iterator[Case]:
    yield [2, 3, 7], 5
    for n in cases.LENGTHS:
        yield cases.entries(rng, n).tolist(), cases.entries(rng, 1).item()


@lesson.function(
    cases=lists_and_guesses,
    hints=(
        "Write the miss for one value first. That goes at the front of the comprehension.",
        "After it comes `for value in values`, and square brackets go round the whole.",
    ),
)
def list_of_misses(values: list[float], guess: float) -> list[float]:
    return np.subtract(values, guess).tolist()


@list_of_misses.mistake("Each entry is the guess minus the value. A miss is the value minus the guess.")
def guess_minus_value(values: list[float], guess: float) -> list[float]:
    return [guess - value for value in values]


@list_of_misses.mistake("Your misses have lost their signs. A value below the guess has a negative miss.")
def sizes_of_the_misses(values: list[float], guess: float) -> list[float]:
    return [abs(value - guess) for value in values]


@list_of_misses.mistake("That is the total of the misses. Return the list of them.")
def total_of_the_misses(values: list[float], guess: float) -> float:
    return sum(list_of_misses(values, guess))


def table_sizes(rng: Generator) -> Iterator[Case]:
    yield from [(2, 3), (3, 2), (1, 4), (3, 3)]
    yield tuple(rng.integers(4, 9, 2).tolist())


@lesson.function(
    cases=table_sizes,
    hints=(
        "The outer loop makes one row on each pass. Start that row as an empty list, inside the outer loop.",
        "Append products to the row in the inner loop. When that ends, append the row to the table.",
        "The numbers to multiply start at 1: `range(1, rows + 1)`.",
    ),
)
def times_table(rows: int, columns: int) -> list[list[int]]:
    return np.outer(np.arange(rows) + 1, np.arange(columns) + 1).tolist()


@times_table.mistake("Your numbers start at 0, as `range(rows)` does. Both factors must start at 1.")
def starts_at_zero(rows: int, columns: int) -> list[list[int]]:
    return [[i * j for j in range(columns)] for i in range(rows)]


@times_table.mistake("Your result is one long list of products. It must be a list of rows.")
def one_long_list(rows: int, columns: int) -> list[int]:
    return [entry for row in times_table(rows, columns) for entry in row]


@times_table.mistake(
    "Your rows and columns have changed places. The table must hold `rows` lists, of `columns` numbers each."
)
def loops_swapped(rows: int, columns: int) -> list[list[int]]:
    return times_table(columns, rows)


lesson.value(
    "sigma_by_hand",
    [sum(i * x for i, x in enumerate((4, 1, 3), 1)), sum(x + 2 for x in (4, 1, 3))],
    Wrong("index_from_zero", [7, 14], "In mathematics i starts where the Σ says, which here is 1."),
    Wrong(
        "constant_added_once", [15, 10], "The 2 is inside the bracket, so each of the three terms has one."
    ),
    Wrong("product_of_the_sums", [48, 14], "Multiply within each term first, and add the terms afterwards."),
    hints=("Write each sum out in full, as three terms. The first begins 1 · 4 + …",),
)


@lesson.function(
    cases=lists_and_guesses,
    hints=(
        "One term is a miss, squared. Put the miss in brackets before `** 2`.",
        "Add the terms with a running total, or give a comprehension of them to `sum`.",
    ),
)
def score_guess(values: list[float], guess: float) -> float:
    return len(values) * (np.var(values) + (np.mean(values) - guess) ** 2)


@score_guess.mistake(
    "That is the square of the total, in which the misses cancel. The score is the total of their squares."
)
def square_of_the_total(values: list[float], guess: float) -> float:
    return total_of_the_misses(values, guess) ** 2


@score_guess.mistake("It is as if you squared only the guess. The square belongs on the whole miss.")
def squares_the_guess(values: list[float], guess: float) -> float:
    return sum(value - guess**2 for value in values)


@score_guess.mistake(
    "It is as if you squared the two numbers and then subtracted. The square belongs on their difference."
)
def difference_of_squares(values: list[float], guess: float) -> float:
    return sum(value**2 - guess**2 for value in values)


def radii_and_angles(rng: Generator) -> Iterator[Case]:
    yield 2, 30
    for quarter in range(4):
        yield rng.integers(12, 60).item() / 10, 90 * quarter + rng.integers(5, 40).item()


@lesson.function(
    cases=radii_and_angles,
    hints=(
        "First turn the degrees into radians. 180 degrees are `np.pi` radians.",
        "The cosine and sine give the point on a circle of radius 1. How does a larger circle change both?",
    ),
)
def circle_point(radius: float, degrees: float) -> Point:
    point = radius * np.exp(1j * np.radians(degrees))
    return point.real, point.imag


@circle_point.mistake("It is as if you gave degrees to `np.cos` and `np.sin`. They take radians.")
def degrees_as_radians(radius: float, degrees: float) -> Point:
    return circle_point(radius, np.degrees(degrees))


@circle_point.mistake("Sine and cosine have changed places. The cosine is the distance across.")
def sine_across(radius: float, degrees: float) -> Point:
    return circle_point(radius, 90 - degrees)


@circle_point.mistake("That point is on the circle of radius 1. Both numbers must grow with the radius.")
def radius_left_out(radius: float, degrees: float) -> Point:
    return circle_point(1, degrees)


lesson.value(
    "derivative_by_hand",
    [6 * 1 - 12, 12 / 6],
    Wrong("height_for_slope", [-4, 2], "−4 is the height of the curve at x = 1. Put 1 into the derivative."),
    Wrong("constant_kept", [-1, 7 / 6], "The 5 only lifts the curve. Its derivative is 0."),
    Wrong("power_not_brought_down", [-9, 4], "The derivative of x² is 2x, so that of 3x² is 6x."),
    hints=("Differentiate the three terms one at a time. Then put in x = 1, and then set the result to 0.",),
)

lesson.add(
    Derivation(
        "derive_chain_rule",
        symbols={"x": NUMBER},
        start="diff((5 - 2 * x)**3, x)",
        goal=WorkedOut(),
        shows=[
            Shows(
                "the chain rule before you tidy up, with the inner derivative as a factor of its own, "
                "or else the cube multiplied out",
                "3 * (5 - 2 * x)**2 * (-2)",
                "diff(5 - 2 * x, x)",
                "diff(x**3, x)",
                "diff(125 - 150 * x + 60 * x**2 - 8 * x**3, x)",
            )
        ],
        hints=(
            "Call the inside u. What is the derivative of u³? Write that with 5 − 2x in place of u.",
            "Multiply by the derivative of the inside, which you may first write as `diff(5 - 2 * x, x)`.",
        ),
    )
)

lesson.value(
    "best_guess_by_hand",
    (1 + 2 * 7) / 3,
    Wrong(
        "plain_mean", 4, "That treats both alike. The second square has a 2 in front, and so does its slope."
    ),
    Wrong("least_score", 24, "That is the least score. Give the guess g at which it is reached."),
    Wrong("weight_squared", 5.8, "The 2 stands outside the square, so it is not squared."),
    hints=("The first term's derivative is −2(1 − g). Find the second's, add the two, and set that to 0.",),
)
