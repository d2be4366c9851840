import xml.etree.ElementTree as ET

import pytest

from course.explorers.frame import WHOLE, chart, plane
from course.explorers.frame.drawing import draw_panels
from course.explorers.frame.viewport import Growth
from tests.explorers.seeing import collisions, cut_off, lost_marks


def picture(drawing):
    return ET.fromstring(f"<root>{drawing.svg}</root>")


@pytest.fixture
def plot():
    plot = chart(WHOLE, (0, 1), (0, 1), "x", "y")
    plot.dots([(0.5, 0.5), (0.5, 2), (0.7, 3)], "blue", "slopes")
    return plot


def test_a_chart_grows_only_on_the_side_that_needs_it(plot):
    drawing = draw_panels([plot])
    assert drawing.growths == [Growth(above=3)]
    assert drawing.notice.startswith("Zoomed out")
    assert lost_marks(picture(drawing)) == []


def test_under_a_drag_it_keeps_its_scale_and_counts_what_is_outside(plot):
    drawing = draw_panels([plot], [Growth()])
    assert drawing.notice == "Outside the picture: 2 of 3 slopes."
    assert lost_marks(picture(drawing)) == [(["dots", "blue"], range(2, 3), 3)]


def test_one_wild_mark_does_not_shrink_the_rest_to_a_dot(plot):
    plot.dots([(1e9, 0)], "green")
    drawing = draw_panels([plot])
    assert (drawing.growths, drawing.notice) == ([Growth(above=3)], "Outside the picture: a dot.")


def test_a_very_steep_line_crosses_where_it_should():
    plot = chart(WHOLE, (0, 1), (0, 1), "x", "y")
    plot.straight(-0.25e12, 1e12, "green")
    left, _, right, _ = picture(draw_panels([plot])).find("svg/path").get("d")[1:].split()
    view = plot.paper(Growth()).view
    assert float(left) == float(right) == pytest.approx(view.pixels((0.25, 0))[0], abs=0.1)


def test_labels_of_one_point_in_a_corner_all_find_room():
    plot = plane(WHOLE, 5)
    plot.key({"a key": "blue"})
    for k in range(6):
        plot.label((-8.8, 5), f"column {k}", "name blue")
    drawn = picture(draw_panels([plot]))
    assert collisions(drawn) == cut_off(drawn) == []
    assert sum("column" in text for text in drawn.itertext()) == 6


def test_text_that_is_written_over_other_text_or_the_edge_is_seen():
    plot = chart(WHOLE, (0, 1), (0, 1), "x", "y")
    for x, text in ((300, "first"), (320, "second"), (595, "third")):
        plot.write(x, 100, text, "ink")
    drawn = picture(draw_panels([plot]))
    assert (collisions(drawn), cut_off(drawn)) == ([("first", "second")], ["third"])
