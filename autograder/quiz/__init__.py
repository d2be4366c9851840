"""`quiz`: a lesson in which each student has different numbers, and its papers for printing."""
