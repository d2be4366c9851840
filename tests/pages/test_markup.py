import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.pages.markup import LONGEST_FORMULA, LONGEST_TEXT, markdown

PIECES = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "<svg onload=alert(1)>",
    '<iframe src="page.html"></iframe>',
    '<div style="background:url(dot.png)">',
    "<style>@import 'a.css';</style>",
    '<meta http-equiv="refresh" content="0;url=a.html">',
    "[click](javascript:alert(1))",
    '<a href="javascript:alert(1)">',
    "![dot](dot.png)",
    "[mine](page.html)",
    '![" onerror="alert(1)](data:image/png;base64,AAAA)',
    r"$\text{<img src=x onerror=alert(1)>}$",
    r"$\href{javascript:alert(1)}{x}$",
    r'\begin{align}a\label{" onclick="alert(1)}\end{align}',
    *('<a href="', '">', "<math><mtext>", "<!--", "-->", "$x$", "$$", "`", "\n\n", '"', ">"),
]


def parsed(text, **options):
    return BeautifulSoup(markdown(text, **options), "html.parser")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.booleans())
def test_nothing_that_runs_or_fetches_survives(text, html):
    for tag in parsed(text, html=html).find_all(True):
        assert tag.name not in {"script", "iframe", "svg", "style", "meta"}
        assert not any(name.startswith("on") for name in tag.attrs)
        assert tag.get("src", "data:image/").startswith("data:image/")
        assert "url(" not in tag.get("style", "")
        assert tag.get("href", "https:").startswith(("http:", "https:", "mailto:"))


def test_a_students_angle_brackets_stay_as_they_were_typed():
    assert parsed("if a <b and c> d").get_text().strip() == "if a <b and c> d"


def test_a_lessons_harmless_tags_are_kept():
    assert parsed("<details><summary>Why</summary>So.</details>", html=True).summary.text == "Why"


@pytest.mark.parametrize(
    "text",
    [
        r"$\frac{a}{b}$",
        r"so $$\frac{a}{b}$$ holds",
        "$$\n\\frac{a}{b}\n$$",
        r"\begin{align}\frac ab\end{align}",
    ],
)
def test_mathematics_is_typeset(text):
    assert parsed(text).select_one("math mfrac").get_text() == "ab"


@pytest.mark.parametrize("latex", [r"\frac{a", "{" * 20 * LONGEST_FORMULA, r"\newcommand{\a}{{\a}}\a"])
def test_a_formula_that_cannot_be_typeset_is_shown_as_typed(latex):
    assert parsed(f"${latex}$").code.text == f"${latex}$"


def test_a_pasted_picture_is_shown_and_a_linked_one_is_named():
    page = parsed(
        "![](<attachment:my plot.png>) ![sketch](a.png)", attachments={"my plot.png": {"image/png": "AAAA"}}
    )
    assert [image["src"] for image in page.find_all("img")] == ["data:image/png;base64,AAAA"]
    assert "[picture: sketch]" in page.text


def test_a_very_long_answer_is_cut_and_says_so():
    assert "[7 more characters are not shown]" in markdown("a" * (LONGEST_TEXT + 7))


def test_one_picture_cannot_be_multiplied_into_a_huge_page():
    assert (
        len(parsed("![](attachment:a)" * 100, attachments={"a": {"image/png": "AAAA"}}).find_all("img")) == 1
    )


def test_half_a_surrogate_pair_costs_one_character():
    assert parsed("a\ud800b").get_text().strip() == "a?b"


def test_a_cell_with_too_many_displayed_formulas_is_shown_as_typed():
    text = "- $$<b>\n" * 5000
    assert parsed(text).pre.text == text


@pytest.mark.parametrize(
    "form", ["![my work]({})", '<img width="300" src="{}">', "![my work][photo]\n\n[photo]: {}"]
)
def test_a_photo_pasted_as_an_address_is_shown_whole_and_hides_no_words(form):
    address = f"data:image/jpeg;base64,{'A' * 160_000}"
    page = parsed(f"{form.format(address)}\n\nSo the length doubles.")
    assert page.img["src"] == address
    assert page.text.strip() == "So the length doubles."


def test_a_drawing_in_svg_is_shown_only_in_the_instructors_text():
    drawing = "![a plane](data:image/svg+xml;base64,AAAA)"
    assert parsed(drawing, html=True).img["src"] == "data:image/svg+xml;base64,AAAA"
    assert str(parsed(drawing)).strip() == "<p>[picture: a plane]</p>"


def test_a_long_formula_is_parted_at_wide_spaces_and_before_relations_outside_brackets():
    shown = markdown(
        r"$$f(a = b)^2 = \frac{c = d}{\operatorname{sd}(x)} < 3, \qquad x \approx \text{a = b}$$"
    )
    statements = BeautifulSoup(shown, "html.parser").select("math > .pieces")
    pieces = [[piece.text for piece in statement.children] for statement in statements]
    assert [len(each) for each in pieces] == [3, 2]
    assert [piece[0] for each in pieces for piece in each] == ["f", "=", "<", "x", "≈"]


def test_in_a_sentence_only_a_long_formula_is_parted():
    assert markdown(r"$\tilde{\mathbf{y}} = (-1, 1, 0)$").count("<math") == 1
    assert markdown("$9 + 0.25 + 1 + 6.25 + 4 = 20.5 = 41/2$").count("<math") == 3
