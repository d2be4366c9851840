import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course import datasets
from course.datasets.tables import limits, numbers

HEADER = "name,age,height,income\n"
BODY = "Zoë,34,1.725,52000\nBé,51,1.6,-1250.5\nCa,29,,118000\n"
CLEAN = HEADER + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = pd.DataFrame(
    {
        "name": ["Zoë", "Bé", "Ca"],
        "age": [34, 51, 29],
        "height": [1.725, 1.6, np.nan],
        "income": [52000, -1250.5, 118000],
    }
)
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", " | "),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("52000", "52.000").replace("1250", "1.250"),
    "thousands spaces": EUROPEAN.replace("52000", "52\xa0000"),
    "thousands commas": CLEAN.replace("52000", '"52,000"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "spaces": CLEAN.replace(",", " , "),
    "title": "Survey, spring\n\n" + CLEAN,
    "export details": "Author,A\nRows,3\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "group names": "Person,Person,Body,Money\n" + CLEAN,
    "units": HEADER + ",years,m,EUR\n" + BODY,
    "empty rows": CLEAN.replace("Bé", "\n   \n,,,\nBé") + ",,,\n\n",
    "trailing separator": HEADER + BODY.replace("\n", ",\n"),
    "totals": CLEAN + "Total,114,3.325,168749.5\n",
    "footnote": CLEAN + "\nSource: a survey\n",
    "minus sign": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-1250.5", "(1250.5)"),
    "currency": CLEAN.replace("52000", "$52000").replace("-", "-$"),
    "spreadsheet error": CLEAN.replace(",,", ",#DIV/0!,"),
    "infinity": CLEAN.replace(",,", ",inf,"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_table(load, way):
    pd.testing.assert_frame_equal(load(SAVED[way])[0], EXPECTED)


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ("title", "names from row 3"),
        ("units", "Skipped row 2"),
        ("totals", "Dropped row 5, a summary ('Total')"),
        ("footnote", "Dropped row 6"),
        ("currency", "income: read without its $ sign"),
        ("infinity", "height: infinity"),
        ("decimal commas", "comma as the decimal mark"),
    ],
)
def test_what_was_skipped_or_changed_is_reported(load, way, words):
    assert words in load(SAVED[way])[1]


def test_the_report_names_missing_constant_and_text_columns(load):
    table, report = load(datasets.study().to_csv(index=False))
    pd.testing.assert_frame_equal(table, datasets.study().drop(columns=["hand", "delay"]))
    assert "240 rows; columns: 10 of numbers, 2 of text" in report
    assert "empty: delay." in report
    assert "constant: hand (always R)." in report
    assert "numbers: id, sex." in report
    assert "SES (19), MMSE (3), CDR (4), left_hippocampus (2)" in report
    assert f"Rows with none: {len(table.dropna())} of 240" in report


@pytest.mark.parametrize(
    ("content", "cause", "options", "column"),
    [
        ("a;b\n1.234;1\n2.500;2\n", "1.234 or 1234", {"decimal": ","}, [1234, 2500]),
        ("a;b\n1.234;1\n2.500;2\n", "1.234 or 1234", {"decimal": "."}, [1.234, 2.5]),
        ("a;b\n" + "1;2\n" * 60 + "1.234;2,5\n", "1.234 or 1234", {"decimal": ","}, [1] * 60 + [1234]),
        ('a,b\n"1,234",1\n"2,500",2\n', "1234 or 1.234", {"decimal": "."}, [1234, 2500]),
        ("land,2019,2020\nA,1,2\nB,3,4\n", "header=1", {"header": 1}, ["A", "B"]),
        ("a,b\né,1\nü,2\n".encode("cp1252"), "cp1252", {"encoding": "cp1252"}, ["é", "ü"]),
    ],
)
def test_an_ambiguous_file_is_refused_until_an_option_settles_it(load, content, cause, options, column):
    with pytest.raises(datasets.TableError, match=cause):
        load(content)
    assert load(content, **options)[0].iloc[:, 0].tolist() == column


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (HEADER, "fewer than two rows"),
        ("1,2\n3,4\n5,6\n", "Row 1 holds numbers"),
        ("a\n1\n3\n", "only one column"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Row 3 has more cells"),
        ("a,b\n" + "1,2\n" * 70 + "3,4,5\n", "Row 72 has more cells"),
        ('a,b\n1,2\n3,"4\n5,6\n', "row 3 is never closed"),
        ("a,b\n1,x\n1,x\n", "empty or constant"),
        (b"PK\x03\x04 cut short", "as a workbook"),
        (b"\x89PNG\r\n\x1a\n\x00", "not Unicode"),
    ],
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(load, content, cause):
    with pytest.raises(datasets.TableError, match=rf"Cannot load table\.csv\..*{cause}"):
        load(content)


def test_a_windows_path_whose_backslashes_became_other_characters_is_explained():
    with pytest.raises(datasets.TableError, match=r"Write / for \\"):
        datasets.load("C:\temp\new.csv")


def test_a_missing_file_says_where_it_was_looked_for(tmp_path):
    with pytest.raises(datasets.TableError, match=f"no such file in .*{tmp_path.name}"):
        datasets.load(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("limit", "what"),
    [("FILE_BYTES", "bytes"), ("CELLS", "cells"), ("COLUMNS", "columns"), ("LINE_CHARACTERS", "characters")],
)
def test_an_oversized_file_is_refused_with_the_limit(load, monkeypatch, limit, what):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(datasets.TableError, match=f"more than 3 {what}"):
        load(CLEAN)


def test_a_word_among_numbers_is_kept_and_named(load):
    content = CLEAN.replace("51", "refused")
    table, report = load(content)
    assert table["age"].tolist() == ["34", "refused", "29"]
    assert "missing=['refused']" in report
    assert load(content, missing=["refused"])[0]["age"].isna().tolist() == [False, True, False]


def test_a_first_row_of_codes_for_missing_is_not_taken_for_units(load):
    assert len(load("id,x\na,refused\nb,1\nc,2\n", missing="refused")[0]) == 3


def test_an_unknown_encoding_is_named(load):
    with pytest.raises(datasets.TableError, match="no encoding called 'ansii'"):
        load(CLEAN, encoding="ansii")


def test_a_likely_code_for_missing_is_pointed_out_but_not_assumed(load):
    content = CLEAN.replace("51", "-999")
    table, report = load(content)
    assert table["age"].min() == -999
    assert "missing=[-999]" in report
    assert load(content, missing=-999)[0]["age"].min() == 29


def test_a_list_in_one_column_does_not_change_the_numbers_in_another(load):
    table, _ = load('answers,x\n"1,2",1.725\n"2,3",1.5\n')
    assert table["x"].tolist() == [1.725, 1.5]


def test_a_last_row_of_sums_is_dropped_without_a_label(load):
    table, report = load("x,y\n1,5\n2,7\n3,8\n4,9\n10,29\n")
    assert table["x"].tolist() == [1, 2, 3, 4]
    assert "sums" in report


def test_export_details_above_a_narrow_table_are_skipped(load):
    assert load("Author,A\nPlace,B\n\nx,y\n1,2\n3,5\n")[0].to_dict("list") == {"x": [1, 3], "y": [2, 5]}


def test_text_stays_text_and_truth_values_become_numbers(load):
    table, _ = load("drug,note,ill\nNone,=1+1,TRUE\nA,<b>,\nB,10²,false\n")
    assert table["drug"].tolist() == ["None", "A", "B"]
    assert table["note"].tolist() == ["=1+1", "<b>", "10²"]
    np.testing.assert_array_equal(table["ill"], [1, np.nan, 0])


def test_every_column_gets_a_name_of_its_own(load):
    assert list(load(",x,x,y,z\na,1,2,3,4\nb,4,3,2,1\n")[0]) == ["column 1", "x", "x (3)", "y", "z"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.floats(-1e9, 1e9), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_grouped_number_is_read_back(number, marks):
    written = f"{number:,.2f}".translate(str.maketrans(",.", marks))
    assert numbers.parse(written, marks[1]) == float(f"{number:.2f}")
