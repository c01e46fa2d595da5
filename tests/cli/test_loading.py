"""Loading plugins: what is missing, broken or of the wrong version is named with its cause."""
import pytest
from harness import SAME_ENDS, build_library, ctl, ctl_json, write


def load(path):
    config = write("c.ini", f"[config]\nextends = paper\n[plugins]\nload = {path}\n")
    return ctl("learn", "-c", config, SAME_ENDS, status=1).err


def test_without_its_plugin_the_predicates_are_gone():
    config = write("c.ini", "[plugins]\nload = greedy\n")
    assert ctl_json("plugins", "-c", config)["types"] == []
    assert "nothing to learn with" in ctl("learn", "-c", config, SAME_ENDS, status=1).err


def test_the_paper_plugin_has_the_eight_node_types():
    report = ctl_json("plugins", "-c", "paper")
    assert [type["name"] for type in report["types"]] == "ROOT ANY NOT S E HAS LEN EQ".split()
    assert {"greedy", "rarity"} <= {filter["name"] for filter in report["filters"]}


def test_a_missing_plugin_is_named_with_its_line():
    message = load("./absent.so")
    assert "c.ini:4" in message and "absent.so: No such file" in message
    assert "did you mean 'paper'" in load("papr")


def test_a_file_that_is_no_library_is_refused():
    junk = write("junk.so", "x" * 200).resolve()
    assert f"{junk}: invalid ELF header" in load(junk)


@pytest.mark.parametrize("source, cause", [
    ("int unrelated;", "does not export ctl_plugin_entry"),
    ('const ctl_plugin ctl_plugin_entry = {CTL_ABI_MAJOR + 1, 0};', "ABI version 2.0"),
    ('const ctl_plugin ctl_plugin_entry = {CTL_ABI_MAJOR, 99};', "ABI version 1.99"),
    ('void absent(void); void call(void) { absent(); } CTL_PLUGIN(.name = "p");',
     "undefined symbol: absent"),
    ('static const ctl_node_type t = {"T"}; CTL_PLUGIN(.name = "p", .types = &t, .type_count = 1);',
     "node type T needs a test"),
])
def test_a_broken_plugin_is_named_with_the_cause(source, cause):
    library = build_library("broken", "#include <conceptree/plugin.h>\n" + source)
    message = load(library)
    assert str(library) in message and cause in message
