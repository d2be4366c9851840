"""Diagnose an exception that an answer raised, or should have raised."""

import re
from collections.abc import Iterator

from course.checking.diagnosis.findings import Diagnosis, Trial
from course.checking.plain import as_numbers

NOT_CALLED = "A function stands where a value is needed. A call has round brackets: `x.mean()`, not `x.mean`."
HOLDS_INTEGERS = (
    "An array of integers cannot hold fractions, and nor can a copy of it. The array that receives them must "
    "be one of decimals, such as `np.zeros` makes."
)

# The name, a pattern in "Kind: message" with the line that raised below it, and the sentence.
_ERRORS = [
    ("caret_for_power", r"for \^|bitwise_xor", "In Python `^` is not a power. Write `**`, as in `x**2`."),
    (
        "not_a_function",
        r"^TypeError: .* is not callable",
        "Something that is not a function is followed by round brackets. An index takes square ones, a "
        "product needs its `*`, and the likes of `.shape` and `.values` take none. A variable can also hide "
        "a function of the same name, such as `sum`.",
    ),
    (
        "numpy_name_cut_short",
        r"^NameError: name '(inv|solve|qr|matrix_rank|linalg|sqrt|cos|sin|arccos|log10|clip|diag|eye|zeros"
        r"|column_stack|argmax|argmin)'.*\n.*\b\1(\(|\.(inv|solve|norm|qr|det|lstsq|matrix_rank))",
        "In code, NumPy's functions need their full names, such as `np.sqrt` and `np.linalg.inv`.",
    ),
    (
        "size_not_set",
        r"^NameError: name '[np]'",
        "That name has no value. If it is a size from a formula, read it off an input, with `len` or "
        "`.shape`.",
    ),
    (
        "undefined_name",
        r"^NameError",
        "That name has no value. Check its spelling and its capitals: `y` is not `Y`. If it comes from "
        "another cell, run that cell. A function from another lesson must be copied into this one.",
    ),
    (
        "used_before_set",
        r"^UnboundLocalError",
        "That variable is used before it has a value: no line that sets it has run yet.",
    ),
    (
        "arrays_not_in_a_list",
        r"^TypeError: \w*stack\(\) takes 1 positional",
        "The arrays go in as one list, in square brackets: `np.column_stack([u, v])`.",
    ),
    (
        "wrong_parameters",
        r"^TypeError: \S+\(\) (takes \d+|missing \d+ required) positional",
        "A function was given a different number of inputs than it takes. Check each call, and that your "
        "`def` line is as the exercise gave it.",
    ),
    (
        "method_not_called",
        r"^TypeError: .*(builtin_function_or_method|'method'|'function'|type (function|method))",
        NOT_CALLED,
    ),
    (
        "loops_over_a_number",
        r"^TypeError: 'int' object is not iterable",
        "A single number stands where a loop, or a function such as `sum`, needs a list or an array. The "
        "numbers from 0 to n − 1 are `range(n)`.",
    ),
    (
        "entry_used_as_index",
        r"^(IndexError: only integers|TypeError: .*cannot be interpreted as an integer)",
        "A position or a size must be a whole number. `for v in x` gives the entries; "
        "`for i in range(len(x))` gives the positions.",
    ),
    (
        "index_past_the_end",
        r"^IndexError: (index \d+ is out of bounds|list .*index out of range)",
        "An index is out of range. Positions run from 0 to size − 1, and each axis has its own size.",
    ),
    (
        "shapes_do_not_fit",
        r"^ValueError: (matmul: Input operand|shapes .* not aligned|operands could not be broadcast)",
        "The shapes on that line do not fit. Write the shape under each factor: `@` needs the inner sizes "
        "to be equal, and `+`, `-` and `*` work entry by entry.",
    ),
    (
        "cannot_be_stacked",
        r"^ValueError: all the input arrays must have same number of dim.*\n(?!.*column_stack)",
        "The arrays that you join have different numbers of axes. `np.column_stack` stands a 1-D array up "
        "as a column.",
    ),
    (
        "cannot_be_stacked",
        r"^ValueError: all the input array",
        "The arrays that you join do not fit. Side by side they need equally many rows; one above the "
        "other, equally many columns.",
    ),
    (
        "brackets_missing",
        r"^TypeError: (Cannot interpret .* as a data type|Field elements must be|array\(\) takes from)"
        r".*\n.*\b(zeros|ones|empty|full|array)\(",
        "A shape or a list needs its own brackets: `np.zeros((2, 3))`, `np.array([[1, 2], [3, 4]])`.",
    ),
    ("stored_in_integers", r"Cannot cast ufunc .* to dtype\('int", HOLDS_INTEGERS),
    (
        "array_in_a_test",
        r"^ValueError: The truth value of an array",
        "A whole array stands where one True or False is needed. `if`, `and` and `or` need one, and so do "
        "`min`, `max` and `sorted` when they compare two items.",
    ),
    (
        "array_for_a_number",
        r"setting an array element with a sequence\.\n|only \S+ arrays can be converted to Python scalars",
        "A whole array stands where one number is needed. Is a sum or an index missing?",
    ),
    (
        "too_many_indices",
        r"^IndexError: (too many indices|invalid index to scalar)",
        "There are more indices than axes. A matrix takes two, a vector one, and a single number none.",
    ),
    (
        "list_for_an_array",
        r"^TypeError: (unsupported operand .*'list'|can't multiply sequence|list indices .* not tuple)"
        r"|^AttributeError: 'list' object has no attribute '(T|shape|sum|mean|reshape)'",
        "Python's own sequences, such as lists, cannot do that. If you mean an array, this value is not one.",
    ),
    (
        "appends_to_an_array",
        r"^AttributeError: 'numpy.ndarray' object has no attribute 'append'",
        "An array cannot grow. Only a list has `.append`, so it must stay a list until the last item is in.",
    ),
    (
        "matrix_not_square",
        r"^LinAlgError: Last 2 dimensions of the array must be square",
        "That step needs a square matrix, and is given another shape. Even where X is tall, XᵀX is square.",
    ),
    (
        "sides_do_not_fit",
        r"^(ValueError: solve1?: Input operand|LinAlgError: Incompatible dimensions)",
        "The right-hand side needs one entry for each row of the matrix. Print the shapes of the two inputs "
        "that you give to the solver.",
    ),
    (
        "names_without_a_list",
        r"^KeyError: \('[^']*', '",
        'Several columns of a table are picked with a list, so the brackets are double: `table[["a", "b"]]`.',
    ),
    (
        "singular_matrix",
        r"^LinAlgError: Singular matrix",
        "The matrix on that line has dependent columns, so it has no inverse. Print it, and its shape.",
    ),
]


def diagnose_exception(trial: Trial) -> Iterator[Diagnosis]:
    """An exception speaks for itself, so the one that is shown is enough."""
    raised = trial.got.raised
    if raised and raised.ends_the_check:
        yield Diagnosis(
            "endless_loop", f"The loop on line {raised.line_number} had to be stopped. {raised.message}"
        )
    # An error that the learner raises says what the learner thinks has happened.
    if raised and not re.search(r"(^|:)\s*raise\b", raised.line):
        text = f"{raised.kinds[0]}: {' '.join(raised.message.split())}\n{raised.line}"
        yield from (Diagnosis(name, says) for name, pattern, says in _ERRORS if re.search(pattern, text))
    if trial.want.raised:
        kind = trial.want.raised.kinds[0]
        if trial.got.raised:
            yield Diagnosis(
                "wrong_exception", f"This input must raise `{kind}`, and your function raised another error."
            )
        elif as_numbers(trial.got.value) is None:
            says = (
                f"This input must raise `{kind}`. That takes `raise`: neither `print` nor `return` does it."
            )
            yield Diagnosis("error_not_raised", says)
        else:
            yield Diagnosis(
                "bad_input_accepted",
                f"This input must raise `{kind}`, and your function returns a result instead.",
            )
