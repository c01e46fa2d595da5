"""The ffi plugin: each form of signature from learning to prediction, and each mistake."""
import re
import shutil
from pathlib import Path

import pytest
from harness import SOURCE, build_library, ctl, learn, paths, predict, write, write_examples

LIBC = "libc.so.6"
FUNCTIONS = r"""
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int variable = 1;
bool odd(const char *s) { return strlen(s) % 2; }
int dirty(const char *s) { return 0x7f00 | odd(s); }
signed char minus(const char *s) { return -(int)strlen(s); }
size_t huge(const char *s) { return odd(s) ? (size_t)-1 : 0; }
bool ends_x(const char *s, size_t n) { return n && s[n - 1] == 'x'; }
bool odd_first(int n, const char *s) { return n % 2; }
int divides(const char *s, long n) { return atol(s) % n == 0; }
int at(const char *s, int n, char c) { return n < (int)strlen(s) && s[n] == c; }
size_t count(const char *s, char c) { size_t n = 0; while (*s) n += *s++ == c; return n; }
int same(int a, int b) { return a == b; }
int ascii_only(int c) { if (c < 1 || c > 127) abort(); return 1; }
int logged(const char *s) { fprintf(stderr, "call <%s>\n", s); return odd(s); }
"""


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    return build_library(tmp_path_factory.mktemp("ffi") / "functions", FUNCTIONS)


def bind(library, symbol, signature, extra="", use="root any"):
    return write("c.ini", f"[config]\nextends = paper\n[vocabulary]\nuse = {use}\n[predicate F]\n"
                 f"plugin = ffi\nlibrary = {library}\nsymbol = {symbol}\n"
                 f"signature = {signature}\n{extra}\n")


def examples(positives, negatives):
    return write_examples([(word, "+") for word in positives.split()] +
                          [(word, "-") for word in negatives.split()])


def refusal(*binding):
    return ctl("plugins", "-c", bind(*binding), status=1).err


# The last two words are not among the examples: one to accept, and one to reject.
@pytest.mark.parametrize("symbol, signature, positives, negatives, rule, yes, no", [
    ("odd", "bool(string)", "a abc", "ab abcd", "F", "abcde", ""),
    ("dirty", "bool(string)", "a abc", "ab abcd", "F", "abcde", ""),
    ("minus", "int8_t(string) == n", "ab cd", "a abc", "F[-2]", "xy", "wxyz"),
    ("minus", "int8_t(string) >= -5..0", "a ab", "abc", "F[-2]", "", "wxyz"),
    ("huge", "size_t(string) > 5", "a", "ab", "F", "abc", ""),
    ("huge", "size_t(string) >= 1..2", "a", "ab", "F[", "abc", ""),
    ("ends_x", "bool(string, length)", "ax éx", "xa b", "F", "ééx", ""),
    ("odd_first", "bool(int length, string)", "a aé", "é ab", "F", "€", "éé"),
    ("divides", "int(string, long 2..9)", "7 14 21", "2 3 15", "F[7]", "700", "8"),
    ("count", "size_t(string, 'a'..'z') >= n", "bb abcb", "b aacc", "F[2,b]", "bbb", "ab"),
    ("at", "int(string, 0..3, char 'a'..'c')", "ab cbc", "ba cc", "F[1,b]", "zb", "b"),
    ("same", "int(any wchar_t, wchar_t 'α'..'ω')", "aβ βγ", "αγ b", "F[β]", "xβx", "δ"),
    ("ascii_only", "int(all char)", "a bc", "é a€", "F", "", "😀"),
    ("fnmatch", 'int("?.[ch]", string, 0) == 0', "a.c b.h", "a.o ab.c", "F", "é.c", "c"),
    ("strcmp", r'int(string, "a\",;\\") == 0', 'a",;\\', "a b", "F", 'a",;\\', 'a",;'),
    ("strncmp", 'int(string, "abz", size_t 2) == 0', "ab abc", "a ba", "F", "abd", "b"),
    ("strtol", "long(string, NULL, 0x10) <= 255", "ff 1", "100", "F", "a0", "fff"),
    ("strchr", "pointer(string, 'a'..'z')", "aq qb", "ab c", "F[q]", "q", "z"),
    ("strlen", "size_t(string)", "abc abcde", "a ab", "F[3]", "a" * 99, ""),
    ("strlen", "size_t(string) == n", "abc xyz", "ab abcd", "F[3]", "123", "12345"),
    ("atoi", "int(string) >= n", "5000 70000", "4999 -3", "F[5000]", "5001", "12"),
    ("toupper", "int(first char) == n", "ab Ac", "ba é", "F[65]", "a", ""),
    ("isdigit", "int(first char)", "1a 2", "a1 é", "F", "9z", ""),
    ("isdigit", "int(last char)", "a1 2", "1a 1é", "F", "é9", ""),
    ("isdigit", "int(any char)", "a1b é2", "ab é", "F", "xx3", ""),
    ("isdigit", "int(all char)", "12 3", "1a 1é", "F", "456", "4x6"),
    ("iswupper", "int(first wint_t)", "Éa Ab", "éA a", "F", "Ωx", "ωX"),
])
def test_a_signature_is_learned_saved_and_predicted(functions, symbol, signature, positives,
                                                    negatives, rule, yes, no):
    config = bind(functions if re.search(rf"^[\w ]+ {symbol}\(", FUNCTIONS, re.M)
                  else LIBC, symbol, signature)
    [path] = paths(learn("-c", config, examples(positives, negatives), "-o", "m.json"))
    assert path.startswith(rule) and "->" not in path
    assert predict("m.json", [yes, no], "-c", config) == ["+", "-"]


def test_an_end_character_can_be_trimmed():
    config = bind(LIBC, "isdigit", "int(first char)")
    learn("-c", config, examples("12a 345", "1a2 a12 1"), "-o", "m.json")
    assert predict("m.json", ["99", "9x"], "-c", config) == ["+", "-"]


def test_the_function_is_called_once_for_each_distinct_residual(functions):
    config = bind(functions, "logged", "int(string)", use="root any s e")
    data = examples("xab yab abx xabb", "xxab yyab abxy xaab yabb xbbb")
    calls = ctl("pool", "-c", config, data).err.splitlines()
    assert calls.count("call <ab>") == 1


@pytest.mark.parametrize("extra, phrase", [("", "has F of at least 3"),
                                           ("english = is {n} bytes or more", "is 3 bytes or")])
def test_a_rule_is_read_in_english(extra, phrase):
    config = bind(LIBC, "strlen", "size_t(string)", extra)
    assert phrase in ctl("learn", "-c", config, examples("abc", "ab")).out


@pytest.mark.parametrize("signature, cause", [
    ("", "expected a result type"),
    ("double(string)", "column 1: expected a result type"),
    ("int string", "expected '('"),
    ("int()", "column 5: expected string"),
    ("int(string", "expected ',' or ')'"),
    ("int(string) = 0", "expected a comparison"),
    ("int(string) == 0 x", "expected the end"),
    ("long(string)", "needs a comparison"),
    ("int(char)", "a type needs a value"),
    ("int(first int)", "followed by char"),
    ("int(1)", "exactly one argument"),
    ("int(string, all char)", "exactly one argument"),
    ("int(all char, length)", "length goes once"),
    ("int(string, 1.5)", "expected an integer"),
    ("int(string, 4294967296)", "does not fit"),
    ("int(string, long 99999999999999999999)", "too large"),
    ("size_t(string) == -1", "does not fit"),
    ("int(string, 9..2)", "end above its start"),
    ("int(string, 1..2) >= n", "at most one integer"),
    ("int(string, 'é')", "needs the type wchar_t"),
    ("int(string, 'ab')", "one character"),
    ("int(string, wchar_t 'a'..'😀')", "4096 characters"),
    ('int(string, "a)', "closing quote"),
    (r'int(string, "\d")', "only escapes"),
    ('int(string, "a ;b")', "starts a comment"),
    ("int(string" + ", 0" * 8 + ")", "limit of 8"),
    ("bool(string) >= n", "only a numeric result"),
    ("int(string) < n", ">= or =="),
    ("int(all char) == n", "no single result"),
])
def test_a_mistake_in_a_signature_is_named(signature, cause):
    message = refusal(LIBC, "atoi", signature)
    assert cause in message and "c.ini:" in message


def test_a_phrase_must_match_what_is_learned():
    assert "needs {n}" in refusal(LIBC, "strlen", "size_t(string)", "english = is long")
    assert "has {text}" in refusal(LIBC, "atoi", "int(string)", "english = is {text}")


def test_a_function_that_cannot_be_loaded_is_named(functions):
    broken = build_library("broken", "int absent(void); int f(char *s) { return absent(); }")
    for library, symbol, cause in [("./absent.so", "f", "absent.so: No such file"),
                                   ("libabsent.so.9", "f", "libabsent.so.9: cannot open"),
                                   ("", "atoi", "must name a library"),
                                   (broken, "f", "undefined symbol: absent"),
                                   (functions, "absent", "no symbol 'absent'"),
                                   (functions, "", "no symbol ''"),
                                   (functions, "variable", "not a function")]:
        assert cause in refusal(library, symbol, "int(string)")


def test_a_length_is_never_cut_to_fit(functions):
    config = bind(functions, "odd_first", "bool(uint8_t length, string)")
    assert "256 does not fit" in ctl("learn", "-c", config, examples("a", "b" * 256), status=1).err


def test_a_model_cannot_pass_an_argument_outside_the_range(functions):
    config = bind(functions, "divides", "int(string, long 2..9)")
    learn("-c", config, examples("7 14", "2 3"), "-o", "m.json")
    write("m.json", Path("m.json").read_text().replace("F[7]", "F[0]"))
    assert "outside the range" in ctl("predict", "m.json", "-c", config, stdin="7\n", status=1).err


def test_a_model_needs_its_binding_unchanged():
    learn("-c", bind(LIBC, "isdigit", "int(all char)"), examples("1", "a"), "-o", "m.json")
    message = ctl("predict", "m.json", status=1).err
    assert "symbol = isdigit" in message and "(-c)" in message
    for changed in [(LIBC, "isalpha", "int(all char)"), (LIBC, "isdigit", "int(any char)"),
                    ("libm.so.6", "isdigit", "int(all char)")]:
        assert "another binding" in ctl("predict", "m.json", "-c", bind(*changed), status=1).err


@pytest.mark.parametrize("name, rule, words", [("luhn", "luhn", ["79927398713", "79927398710"]),
                                               ("isdigit", "ends_in_digit", ["x6", "6x"]),
                                               ("fnmatch", "c_source", ["z.h", "z.hs"])])
def test_a_shipped_example_learns_its_predicate(name, rule, words):
    shutil.copytree(SOURCE / "examples" / "ffi", "ffi")
    build_library("ffi/libluhn", Path("ffi/luhn.c"))
    report = learn("-c", f"ffi/{name}.ini", f"ffi/{name}.txt", "-o", "m.json")
    assert [path.rstrip("%").lower() for path in paths(report)] == [rule]
    assert predict("m.json", words, "-c", f"ffi/{name}.ini") == ["+", "-"]
