"""Outside plugins, patterns and concepts, and the models that use them."""
import json
import os
from pathlib import Path

import pytest
from harness import (BUILD, SAME_ENDS, SOURCE, build_library, ctl, learn, paths, predict, write,
                     write_examples)

HEADER = "#include <conceptree/plugin.h>\n#include <string.h>\n"
PALINDROMES = SOURCE / "examples/plugins/palindrome.txt"
PALINDROME = (SOURCE / "examples/plugins/palindrome.c").read_text()


def config(text="", name="c.ini"):
    return write(name, "[config]\nextends = paper\n" + text)


def with_plugin(source, name="mine"):
    return config(f"[plugins]\nload = {build_library(name, source)}\n", f"{name}.ini")


def with_pattern(pattern, more=""):
    return config("[vocabulary]\nuse = s\n[predicate p]\nplugin = regex\n"
                  f"pattern = {pattern}\n{more}")


def test_a_plugin_with_older_shorter_descriptors_loads():
    old = with_plugin(HEADER + """
        static int yes(const ctl_call *call, ctl_word word) { return word.bytes == 5; }
        static int no(const ctl_call *call, ctl_word word) { return 0; }
        static const struct { const char *name, *english; void *test; } types[] = {
            {"NEVER", "is nothing", no}, {"FIVE", "has five bytes", yes}};
        const ctl_plugin ctl_plugin_entry = {
            CTL_ABI_MAJOR, 0, offsetof(ctl_plugin, filters), sizeof types[0], 0, 0, "old",
            (const void *)types, 2, (const void *)1, 99, (const void *)1};""")
    report = learn("-c", old, "--set", "vocabulary.drop=len has", stdin="abcde +\nabe -\n")
    assert paths(report) == ["FIVE"]


def test_plugins_do_not_bind_to_each_others_functions():
    template = HEADER + """int shared(void) { return %d; }
        static int test(const ctl_call *call, ctl_word word) { return word.bytes == shared(); }
        static const ctl_node_type type = {"T%d", "is it", test};
        CTL_PLUGIN(.name = "p%d", .types = &type, .type_count = 1);"""
    loads = "".join(f"load = {build_library(f'p{n}', template % (n, n, n))}\n" for n in (1, 2))
    both = config(f"[plugins]\n{loads}[vocabulary]\nuse = t1 t2\n")
    assert paths(learn("-c", both, stdin="ab +\na -\n")) == ["T2"]


def test_bundled_plugins_are_found_when_the_library_is_reached_by_a_relative_path():
    environment = {**os.environ, "LD_LIBRARY_PATH": os.path.relpath(BUILD)}
    assert learn("-c", "paper", SAME_ENDS, program=os.path.relpath(BUILD / "ctl"), env=environment)


def test_a_model_with_an_outside_plugin_needs_it_supplied_at_the_same_revision():
    mine = with_plugin(PALINDROME)
    ctl("learn", "-c", mine, PALINDROMES, "-o", "m")
    assert ".so" not in Path("m").read_text()
    assert "needs the predicate PALINDROME (plugin palindrome)" in ctl("show", "m", status=1).err
    assert predict("m", ["aba", "ab"], "-c", mine) == ["+", "-"]
    newer = with_plugin(PALINDROME.replace(".test = test", ".test = test, .revision = 2"), "newer")
    assert "revision 2" in ctl("show", "m", "-c", newer, status=1).err


def test_a_model_file_never_causes_a_path_in_it_to_be_loaded():
    trap = build_library("trap", '#include <stdio.h>\n'
                         '__attribute__((constructor)) void mark(void) { fopen("loaded", "w"); }')
    ctl("learn", "-c", "paper", SAME_ENDS, "-o", "m")
    model = json.load(open("m"))
    relative = os.path.relpath(trap.with_suffix(""), BUILD / "plugins")
    for change in [{"plugin": str(trap)}, {"plugin": relative}, {"plugin": "trap"},
                   {"plugin": "concept", "predicate": "S", "settings": {"model": "m"}},
                   {"plugin": "ffi", "predicate": "S", "settings": {
                       "library": str(trap), "symbol": "mark", "signature": "int(string)"}}]:
        types = [{**model["types"][0], **change}, *model["types"][1:]]
        ctl("show", write("changed", json.dumps({**model, "types": types})), status=1)
    assert not Path("loaded").exists()


def test_a_model_with_a_pattern_is_self_contained_and_refuses_another_binding():
    ctl("learn", "-c", with_pattern(r"^\d+ #=;$"), "-o", "m", stdin="12 #=;\t+\n1x #=;\t-\n")
    assert predict("m", ["7 #=;", "7"]) == ["+", "-"]
    assert "another binding" in ctl("show", "m", "-c", with_pattern("x"), status=1).err


def test_trimming_removes_the_first_match_wherever_it_is():
    trimming = with_pattern("é+", "trim = on\n")
    lines = "aééb +\néab +\nab -\naéc -\nécb -\naac -\néac -\n"
    assert paths(learn("-c", trimming, stdin=lines)) == ["p% -> S[a]% -> S[b]%"]


def test_a_runaway_pattern_is_an_error_and_not_a_miss():
    result = ctl("learn", "-c", with_pattern("^(a+)+$"), stdin="a" * 60 + "b -\na +\n", status=1)
    assert "predicate p: match limit exceeded" in result.err


def test_a_pattern_too_deep_for_the_jit_stack_still_matches():
    file = write_examples([("ab" * 20000 + "c", "+"), ("abd", "-")])
    assert paths(learn("-c", with_pattern("^(a|b)*c"), file)) == ["p"]


@pytest.mark.parametrize("pattern, more, cause", [
    ("(a", "", "missing closing parenthesis"), ("a*", "trim = on", "cannot trim"),
    (r"\C", "", r"\C"), ("", "", "empty")])
def test_a_bad_pattern_is_refused_with_its_line(pattern, more, cause):
    message = ctl("plugins", "-c", with_pattern(pattern, more), status=1).err
    assert "c.ini:6" in message and cause in message


def test_concepts_nest_and_the_model_needs_none_of_their_files():
    ctl("learn", "-c", "paper", "-o", "inner", stdin="0 +\n1 -\n")
    nested = config("[vocabulary]\nuse = s\n[predicate inner]\nplugin = concept\nmodel = inner\n")
    for level in range(1, 13):
        words = [("1" * ones + last, "+" if (ones, last) == (level, "0") else "-")
                 for ones in range(level + 2) for last in "01"]
        report = learn("-c", nested, "--depth", 3, write_examples(words), "-o", "inner")
    assert paths(report) == ["S[1]% -> inner"]
    assert Path("inner").stat().st_size < 100_000
    Path("inner").rename("whole")
    assert predict("whole", ["1" * 12 + "0", "1" * 11 + "0"]) == ["+", "-"]


def test_a_concept_can_stand_for_another_label():
    ctl("learn", "-c", "paper", "-o", "m", stdin="0 +\n1 -\n")
    text = "[vocabulary]\nuse = any\n[predicate c]\nplugin = concept\nmodel = m\nlabel = %s\n"
    assert paths(learn("-c", config(text % "-"), stdin="10 +\n01 -\n")) == ["c"]
    assert "no label 'x'" in ctl("plugins", "-c", config(text % "x"), status=1).err


def test_the_bundled_plugins_keep_the_contract():
    for name in (SOURCE / "config").glob("*.ini"):
        assert "ok  predicate" in ctl("plugins", "--check", "-c", name.stem).out


@pytest.mark.parametrize("code, fields, cause", [
    ("static int n; TEST { return n++ % 2; }", "", "not deterministic"),
    ("TEST { return word.text[word.bytes] == 0; }", "", "reads past the end"),
    ("TEST { return 1; } TRIM { *rest = word; return 0; }", ".trim = trim", "does not shorten"),
    ("TEST { return word.bytes > 0; } "
     "TRIM { *rest = ctl_word_of(word.text, word.bytes - 1); return 0; }",
     ".trim = trim", "bad UTF-8"),
    ("TEST { return 1; } LIST { return 0; }", ".list = list", "listing leaves it out"),
    ("TEST { return 0; } LIST { to->add(to, &call->args); return 0; }", ".list = list",
     "the test rejects it"),
    ("TEST { return 1; } "
     "static size_t none(const ctl_call *c, const ctl_word *w, uint32_t *i, size_t n) "
     "{ return 0; }",
     ".screen = none", "the screen drops it"),
])
def test_check_prints_an_input_that_breaks_a_predicate(code, fields, cause):
    broken = with_plugin(HEADER + f"""
        #define TEST static int test(const ctl_call *call, ctl_word word)
        #define TRIM static int trim(const ctl_call *call, ctl_word word, ctl_word *rest)
        #define LIST static int list(const ctl_call *call, ctl_word word, ctl_listing *to)
        {code}
        static const ctl_node_type type = {{"T", "is it", test, {fields}}};
        CTL_PLUGIN(.name = "p", .types = &type, .type_count = 1);""")
    message = ctl("plugins", "--check", "-c", broken, status=1).err
    assert 'predicate T on the input "' in message and cause in message


def with_filter(body):
    return with_plugin(HEADER + f"""
        static int cover(ctl_host *host, const ctl_cover_problem *problem, ctl_cover_answer *to) {{
            for (; to->count < problem->columns; to->count++)
                to->columns[to->count] = to->count;
            {body};
            return 0;
        }}
        static const ctl_filter filter = {{"f", "", cover}};
        CTL_PLUGIN(.name = "p", .filters = &filter, .filter_count = 1);""")


@pytest.mark.parametrize("body, cause", [
    ("to->count = 0", "not a cover"),
    ("to->columns[0] = 9999", "bad index 9999"),
    ("to->count = 9999", "chose 9999 columns"),
    ("if (to->count > 1) to->columns[1] = 0", "twice"),
    ('return host->fail(host, "no %s", "luck")', "no luck"),
    ("return CTL_FAILED", "without giving a cause"),
])
def test_a_bad_answer_from_a_filter_is_a_message_and_never_a_model(body, cause):
    broken = with_filter(body)
    result = ctl("learn", "-c", broken, "--filter", "f", SAME_ENDS, "-o", "m", status=1)
    assert "filter f: " in result.err and cause in result.err
    assert not result.out and not Path("m").exists()
    assert "on the input: column 0" in ctl("plugins", "--check", "-c", broken, status=1).err


def test_check_refutes_a_false_claim_of_optimality():
    result = ctl("plugins", "--check", "-c", with_filter("to->optimal = true"), status=1)
    assert "a cheaper cover refutes" in result.err
