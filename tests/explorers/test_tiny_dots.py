import numpy as np

from course.explorers.frame.marks import Dots
from course.explorers.frame.viewport import Box, Viewport

VIEW = Viewport(Box(0, 0, 10, 10), (0, 10), (10, 0))


def test_tiny_dots_cover_their_pixels_with_one_stroke_for_those_that_touch():
    points = np.array([(2, 3), (2.2, 3.1), (2, 5), (2, 8), (3, 9), (-4, -1)], dtype=float)
    assert 'd="M-4 -1v0.01M2 3v2.01M2 8v0.01M3 9v0.01"' in Dots(points, "tiny").svg(VIEW)
    assert 'd=""' in Dots(np.empty((0, 2)), "tiny").svg(VIEW)
