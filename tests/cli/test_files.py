"""Reading files of examples as people and spreadsheets save them."""
import ctypes

import pytest
from harness import BUILD, SANITIZED, ctl, ctl_json, learn, predict, write

ROWS = [("apple pie", "sweet"), ("abé", "sweet"), ("acorn", "sweet"), ("a b c", "sweet"),
        ("bacon", "salty"), (" ant", "salty"), ("", "salty"), ("olive oil", "salty")]


def table(form, rows=ROWS):
    return "".join(form.format(*row, i) for i, row in enumerate(rows))


def model_of(*arguments, **options):
    report = learn("-c", "paper", *arguments, **options)
    rules = [(rule["path"], rule["label"], rule["covered"]) for rule in report["rules"]]
    return rules, report["default"], report["examples"]


TSV, CSV = table("{0}\t{1}\n"), table("{0},{1}\n")
FORMS = {
    "lines": table("{0} {1}\n"),
    "csv": CSV,
    "semicolons and quotes": table('"{0}";"{1}"\r\n'),
    "tabs and quotes": table('"{0}"\t"{1}"\n'),
    "label first": table("{1}\t{0}\n"),
    "label first in lines": table("{1} {0}\n"),
    "bom, header, no last newline": "\ufeffText,Label\r\n" + table("{0},{1}\r\n")[:-2],
    "cr": table("{0}\t{1}\r"),
    "titles": "My foods,\nExported, today\n,\ntext,class\n" + CSV + ",\n\n",
    "title without header": "My foods\n\n" + table("{0} {1}\n"),
    "excel hint": "sep=;\n" + table("{0};{1}\n"),
    "more columns": "id,category,weight,text\n" + table("{2},{1},0,{0}\n"),
    "row numbers": table("{2},{0},{1},,\n"),
    "joined files": "text,label\n" + table("{0},{1}\n", ROWS[:3]) + "text,label\n"
                    + table("{0},{1}\n", ROWS[3:]),
    "spellings": TSV.replace("sweet", " SWEET ", 1),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_examples(form):
    assert model_of("--positive", "sweet", stdin=FORMS[form]) == (
        [("S[a]%", "sweet", 4)], "salty", 8)


@pytest.mark.parametrize("content, flags", [
    (TSV.encode("utf-16"), ["--encoding", "utf-16"]),
    (TSV.encode("cp1252"), ["--encoding", "windows-1252"]),
    (table("{0}:{1}\n"), ["--separator", ":"]),
    ("dish,taste\n" + CSV, ["--header"]),
    ("dish,cook,taste\n" + table("{0},x{2},{1}\n"),
     ["--text-column", 1, "--label-column", "Taste"]),
    (table('"{0}"\t{1}\n'), ["--format", "csv", "--separator", "tab"]),
])
def test_flags_settle_the_layout(content, flags):
    assert model_of(write("f", content), *flags) == model_of(stdin=TSV)


@pytest.mark.parametrize("content, message", [
    ("dish,taste\n" + CSV, "f:1: \"taste\" is the only label that appears just once"),
    (CSV * 40 + "a,b,sweet\n", "f:321: expected 2 columns separated by ',', but found 3"),
    (TSV + "two words\n", "f:9: expected 2 columns separated by tabs, but found 1"),
    (CSV + '"open,sweet\nb,salty\n', "f:9: a quote is opened and never closed"),
    (CSV + "abc,\n", "f:9: the label is empty"),
    (TSV.encode("cp1252"), "f:2: byte 0xE9 is not valid UTF-8; if the file has another encoding"),
    (b"a\t+\nb\0\t-\n", "f:2: holds a NUL"),
    (table("{0}:{1}\n", ROWS[1:3]), "--separator"),
    (table("a {2}:{1}\n"), "neither looks like labels"),
    (table("a{2} {2}:{1}\n"), "8 rows have 8 different labels"),
    (table("{0},x{2},{1}\n"), "cannot tell which of the 3 columns"),
    ("text,label\n", "f: no examples"),
])
def test_what_cannot_be_read_for_sure_is_refused(content, message):
    assert message in ctl("learn", write("f", content), status=1).err


@pytest.mark.parametrize("content", [
    "10 b\n01 a\n", "10 1\n01 0\n11 1\n0 0\n", "label +\ntext -\n", "a,b +\nc,d -\n",
    "name\tnoun\nrun\tverb\ncat\tnoun\n", '"a\t+\nb"\t-\n',
])
def test_rows_that_resemble_something_else_are_examples(content):
    assert model_of(stdin=content)[2] == content.count("\n")


def test_the_commonest_spelling_wins_across_class_files_and_in_eval():
    classes = ["--class", f"yes={write('a', 'a1')}", "--class", "Yes=" + str(write("b", "a2\na3")),
               "--class", "no=" + str(write("c", "b1\n"))]
    assert '"yes" is read as "Yes"' in ctl("learn", "-c", "paper", *classes, "-o", "m").err
    assert predict("m", ["a", "b"]) == ["Yes", "no"]
    assert ctl_json("eval", "m", *classes)["accuracy"] == 1
    assert ctl_json("eval", "m", "-", stdin="a\tYES\nb\tNo \n")["accuracy"] == 1
    ctl("learn", *classes, "-o", "b", status=2)


def test_compare_matches_the_test_labels_to_each_file():
    files = write("a", "a yes\nb no\n"), write("b", "a Yes\nb No\n")
    report = ctl_json("compare", "-c", "paper", *files, "--test", write("t", "a YES\nb no\n"))
    assert {result["accuracy"] for result in report["results"]} == {1}


def test_a_weight_column_is_read_when_asked_for():
    file = write("f", "text,label,weight\na,+,1\nb,-,1\nb,+,0\n")
    ctl("learn", "-c", "paper", file, status=3)
    ctl("learn", "-c", "paper", file, "--weight-column", "weight")


def test_predict_decodes_across_blocks_and_names_a_bad_line():
    ctl("learn", "-c", "paper", "-o", "m", stdin="日 +\n本 -\n")
    text = ("日\n本\n" * 30000).encode("shift_jis")
    result = ctl("predict", "m", "--encoding", "sjis", stdin=text + b"\xff\n", status=1)
    assert result.out == "+\n-\n" * 30000 and ":60001: byte 0xFF" in result.err


@pytest.mark.skipif(SANITIZED, reason="Python cannot load a sanitized library")
@pytest.mark.parametrize("before, encoding, text, added", [
    ("a +\nb -", "utf-8", "c d", "\nc d +\n"),
    ("label;id;text\r\n+;1;a\r\n-;2;b\r\n", "utf-8", 'c;"', '+;;"c;"""\r\n'),
    ("a\t+\nb\t-\n", "utf-16", "é", "é\t+\n"),
    ("", "utf-8", "", "\t+\n"),
    ("a\t+\nb\t-\n", "utf-8", "c\td", ""),
    ("a\t+\nb\t-\n", "latin1", "日", ""),
])
def test_a_row_is_appended_in_the_layout_of_the_file_or_not_at_all(before, encoding, text, added):
    file = write("f", before.encode(encoding))
    options = (ctypes.c_char_p * 2)(f"encoding={encoding}".encode(), None)
    status = ctypes.CDLL(BUILD / "libconceptree.so").ctl_data_append(
        b"f", options, text.encode(), ctypes.c_size_t(len(text.encode())), b"+",
        ctypes.create_string_buffer(2048))
    assert (status == 0, file.read_bytes()) == (bool(added), (before + added).encode(encoding))
