"""Configurations: vocabularies for a task, and the ways in which INI files can be misread."""
import pytest
from harness import SAME_ENDS, SOURCE, build_library, ctl, ctl_json, learn, paths, write

BASE = "[config]\nextends = paper\n"
THREE_ONES = SOURCE / "examples/paper/04-three-ones.txt"


def used(*arguments):
    return [type["name"] for type in ctl_json("plugins", *arguments)["types"] if type["used"]]


def refusal(text):
    return ctl("plugins", "-c", write("c.ini", text), status=1).err


def pattern_of(text):
    return ctl_json("plugins", "-c", write("c.ini", text))["types"][-1]["settings"]


def test_use_and_drop_choose_the_vocabulary():
    assert used("-c", write("c.ini", BASE + "[vocabulary]\nuse = root any s e\n")) == [
        "ROOT", "ANY", "S", "E"]
    assert "HAS" not in used("-c", "paper", "--set", "vocabulary.drop=has")


def test_declared_predicates_and_later_plugins_join_whatever_use_says():
    build_library("palindrome", SOURCE / "examples/plugins/palindrome.c")
    write("base/b.ini",
          BASE + "[vocabulary]\nuse = s\n[predicate p]\nplugin = regex\npattern = a\n")
    config = write("sub/c.ini",
                   "[config]\nextends = ../base/b.ini\n[plugins]\nload = ../palindrome.so\n")
    assert used("-c", config) == ["ROOT", "ANY", "S", "PALINDROME", "p"]


def test_a_types_range_and_trimming_can_be_set():
    config = write("c.ini", BASE + "[predicate has]\ntrim = off\n[vocabulary]\nuse = has\n")
    assert paths(learn("-c", config, THREE_ONES)) == ["HAS[3,1]"]
    ctl("learn", "-c", config, "--set", "predicate.has.max=2", THREE_ONES, status=3)


def test_a_flag_overrides_the_file():
    config = write("c.ini", BASE + "[learn]\ndepth = 2\n")
    ctl("learn", "-c", config, SAME_ENDS, status=3)
    assert learn("-c", config, "--depth", 3, SAME_ENDS)["training_errors"] == 0


def test_no_configuration_is_read_from_the_current_folder():
    write("paper.ini", "broken")
    write("paper", "broken")
    assert learn("-c", "paper", SAME_ENDS)["training_errors"] == 0


def test_a_file_as_windows_saves_it_reads_the_same():
    text = "\ufeff; note\r\n[Config]\r\n  Extends = Paper\r\n\r\n[ LEARN ]\r\n\tDepth=2 ; two"
    ctl("learn", "-c", write("c.ini", text), SAME_ENDS, status=3)


@pytest.mark.parametrize("text, line, cause", [
    ("[lern]\n", 3, "unknown section 'lern'; did you mean 'learn'?"),
    ("[learn]\n\ndpth = 3\n", 5, "unknown key 'dpth'; did you mean 'depth'?"),
    ("[learn]\nfilter = gredy\n", 4, "did you mean 'greedy'?"),
    ("[learn]\ndepth = 3x\n", 4, "depth must be a whole number"),
    ("[vocabulary]\nuse = s lenn\n", 4, "did you mean 'LEN'?"),
    ("[predicate has]\ntrim = of\n", 4, "did you mean 'off'?"),
    ("[predicate eq]\nmax = 3\n", 3, "EQ has no argument with a range"),
    ("[predicate p]\nplugin = regx\n", 4, "did you mean 'regex'?"),
    ("[predicate p]\nplugin = regex\n", 3, "needs the key 'pattern'"),
    ("[predicate s]\nplugin = regex\npattern = a\n", 4, "two node types are named s"),
    ("[predicate empty]\n", 3, "a new predicate needs the key 'plugin'"),
    ("[learn]\ndepth = 3\ndepth = 4\n", 5, "depth was already given"),
    ("[learn]\ndepth 3\n", 4, "expected KEY = VALUE"),
    ("[learn\n", 3, "no closing ']'"),
    ("[learn] depth = 3\n", 3, "unexpected text"),
    ("[plugins]\nload =\n", 4, "the name of the plugin is empty"),
    ("[predicate " + "p" * 40 + "]\n", 3, "49 bytes at most"),
    ("[predicate p]\nplugin = regex\npattern = " + "a" * 190 + "\n", 5, "199 bytes at most"),
    ("[predicate p]\nplugin = regex\npattern = a ;b\n", 5, "would cut pattern short"),
    ('[predicate p]\nplugin = regex\npattern = "a ;b"\n', 5, "would cut pattern short"),
    ("[predicate p]\nplugin = regex\npattern = a\n  b\n", 6, "an indented line repeats"),
    ("[learn]\npositive = a\0b\n", 4, "NUL"),
])
def test_a_mistake_is_named_with_its_line(text, line, cause):
    message = refusal(BASE + text)
    assert f"c.ini:{line}: " in message and cause in message


def test_the_longest_line_and_a_longer_comment_are_read_whole():
    pattern = "a;#=" * 47 + "z"
    text = f"{BASE}; {'x' * 500}\n[predicate p]\nplugin = regex\npattern = {pattern}\n"
    assert pattern_of(text) == f"pattern={pattern}"


def test_a_key_before_any_section_is_refused():
    assert "c.ini:1: expected a [section]" in refusal("depth = 3\n")


def test_a_folder_is_no_configuration(tmp_path):
    assert "Is a directory" in ctl("plugins", "-c", tmp_path, status=1).err


def test_a_cycle_in_extends_is_an_error():
    write("b.ini", "[config]\nextends = ./c.ini\n")
    assert "a cycle in extends" in refusal("[config]\nextends = b.ini\n")
