"""Print every benchmark as one table."""

from benchmarks import copies, explorers, grading, learning, quiz, releasing, site, table, term

MODULES = (term, learning, explorers, releasing, grading, copies, quiz, site)
table.main(*(module.measure for module in MODULES))
