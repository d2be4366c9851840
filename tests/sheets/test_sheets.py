import errno
import zipfile

import pytest
from openpyxl import load_workbook

from autograder.sheets import workbook as writing
from tests.graded import FORMULA, graded_class, standing
from tests.systems import as_csv
from tests.teaching import LESSON, RIGHT, WRITTEN, mark_by_hand, submit, teach


@pytest.fixture
def folder(tmp_path_factory):
    folder = graded_class(tmp_path_factory)
    teach(folder, "sheets", LESSON, "--markers", "one", "two")
    return folder


def sheet(folder, name):
    return folder.root / "marking" / LESSON / f"{name}.xlsx"


def rows(path):
    header, *values = load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in values]


def enter(folder, name, mark, comment=None, save_as=None):
    workbook = load_workbook(sheet(folder, name))
    workbook.active["G2"], workbook.active["H2"] = mark, comment
    workbook.save(sheet(folder, save_as or name))


def test_a_sheet_holds_the_question_the_guide_and_answers_as_text_but_no_blank_answer(folder):
    (first,), (second,) = rows(sheet(folder, "one")), rows(sheet(folder, "two"))
    assert (first["student"], first["answer"], first["out_of"]) == ("007", WRITTEN["written-length"], 2)
    assert "Why does the length double?" in first["prompt"]
    assert first["marking_guide"].endswith("One mark for the factor.")
    assert (second["student"], second["answer"]) == ("=1+1", FORMULA)
    assert "f" not in {cell.data_type for cell in load_workbook(sheet(folder, "two")).active[2]}


def test_marks_and_comments_reach_the_export_and_the_feedback(folder):
    enter(folder, "one", 1.5, "Say why the root gives 2.")
    assert "1 still to mark" in teach(folder, "marks", LESSON)
    assert standing(folder, "007") == ("graded", "6.5", "7")
    assert "Say why the root gives 2." in folder.feedback("007", LESSON).read_text("utf-8")
    assert "Conflicts" not in teach(folder, "marks", LESSON)


def test_making_sheets_again_overwrites_nobodys_marking(folder):
    enter(folder, "one", 2)
    teach(folder, "sheets", LESSON, "--markers", "one")
    assert (rows(sheet(folder, "one"))[0]["mark"], len(rows(sheet(folder, "one-2")))) == (2, 2)


def test_a_sheet_saved_as_csv_with_decimal_commas_and_a_mangled_id_is_taken(folder):
    row = rows(sheet(folder, "one"))[0] | {"student": 7, "mark": "0,5", "comment": "Fast; überlegt."}
    path = folder.root / "returned.csv"
    path.write_bytes(
        as_csv([["Marked on Monday"], map(str.title, row), [], row.values()], delimiter=";").encode()
    )
    teach(folder, "marks", LESSON, path)
    assert standing(folder, "007") == ("graded", "5.5", "7")


def test_a_csv_sheets_separator_is_found_though_an_answer_is_full_of_others(folder):
    row = rows(sheet(folder, "one"))[0] | {"answer": "one; two\n" * 5, "mark": 1}
    path = folder.root / "returned.csv"
    path.write_text(as_csv([row, row.values()]))
    assert "Took 1 mark" in teach(folder, "marks", LESSON, path)


def test_two_sheets_that_disagree_are_listed_and_neither_is_taken(folder):
    enter(folder, "one", 1)
    enter(folder, "one", 2, save_as="second-opinion")
    enter(folder, "two", 0)
    printed = teach(folder, "marks", LESSON, "--overwrite")
    assert "007, written-length: 1 in one.xlsx row 2, 2 in second-opinion.xlsx row 2" in printed
    assert (standing(folder, "007")[0], standing(folder, "'=1+1")[0]) == ("needs_review", "graded")


def test_a_mark_entered_in_formgrader_gives_way_only_when_asked(folder):
    mark_by_hand(folder, "007", 2)
    enter(folder, "one", 1)
    assert "differs from the mark 2" in teach(folder, "marks", LESSON)
    assert standing(folder, "007")[1] == "7"
    teach(folder, "marks", LESSON, "--overwrite")
    assert standing(folder, "007")[1] == "6"


@pytest.mark.parametrize("mark", [2.5, -1, "1/2", "nan"])
def test_a_mark_that_is_no_number_in_range_is_listed(folder, mark):
    enter(folder, "one", mark)
    assert "is not a number from 0 to 2" in teach(folder, "marks", LESSON)
    assert standing(folder, "007")[0] == "needs_review"


def test_an_answer_that_has_changed_takes_a_mark_from_a_new_sheet_alone(folder):
    enter(folder, "one", 2)
    teach(folder, "marks", LESSON)
    submit(folder, "007", RIGHT | {"written-length": "I do not know."})
    teach(folder, "grade", LESSON)
    assert "007 has changed this answer" in teach(folder, "marks", LESSON)
    assert standing(folder, "007")[0] == "needs_review"

    teach(folder, "sheets", LESSON, "--markers", "again")
    enter(folder, "again", 0)
    teach(folder, "marks", LESSON)
    assert standing(folder, "007")[:2] == ("graded", "5")


def save_as_ods(path, table):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in table)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def test_an_ods_sheet_is_taken_and_what_cannot_be_read_is_listed_but_blocks_nothing(folder):
    ref = rows(sheet(folder, "one"))[0]["ref"]
    (returned := sheet(folder, "one").with_name("returned")).mkdir()
    save_as_ods(returned / "one.ods", [["mark", "comment", "ref"], [1.5, "Good.", ref]])
    sheet(folder, "two").write_bytes(sheet(folder, "two").read_bytes()[:900])
    sheet(folder, "three").with_suffix(".numbers").write_bytes(b"PK")
    printed = teach(folder, "marks", LESSON)
    assert "two.xlsx is not a whole workbook" in printed
    assert "three.numbers is of a kind that cannot be read" in printed
    assert standing(folder, "007") == ("graded", "6.5", "7")


def test_marks_are_found_behind_a_tab_of_the_markers_own(folder):
    enter(folder, "one", 2)
    workbook = load_workbook(sheet(folder, "one"))
    workbook.create_sheet("notes", 0)["A1"] = "Be kind."
    workbook.save(sheet(folder, "one"))
    assert "Took 1 mark" in teach(folder, "marks", LESSON)


def test_a_disk_that_fills_between_two_sheets_leaves_neither(folder, monkeypatch):
    def with_room_for_one(path, content):
        if path.stem == "four":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        path.write_bytes(content)

    monkeypatch.setattr(writing, "replace_file", with_room_for_one)
    assert "No space left" in teach(folder, "sheets", LESSON, "--markers", "three", "four", expect=1)
    assert sorted(path.stem for path in sheet(folder, "one").parent.iterdir()) == ["one", "two"]
