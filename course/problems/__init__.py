"""Families of problems: practice draws from them in a notebook, and a quiz on the instructor's machine."""
