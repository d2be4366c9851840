"""Print every benchmark as one table."""

from benchmarks import copies, explorers, grading, learning, quiz, releasing, table, term

table.main(*(module.measure for module in (term, learning, explorers, releasing, grading, copies, quiz)))
