"""The families, one module a lesson. None imports course.exercises, so all of them may be handed out."""
