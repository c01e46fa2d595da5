"""The project's own order: its stages, its exports, and the README."""
import os
import re
import subprocess

from harness import BUILD, SOURCE, run_transcripts

ARCHITECTURE = (SOURCE / "docs/architecture.md").read_text()
STAGES = re.findall(r"^\| `(\w+)` \|", ARCHITECTURE, re.M)


def exported(library):
    listing = subprocess.run(["nm", "-D", "--defined-only", library], check=True, text=True,
                             capture_output=True).stdout
    names = {name for *_, name in map(str.split, listing.splitlines()) if name[0] != "_"}
    return names - {"mangle_path"}  # which a build for coverage adds


def test_each_stage_includes_only_from_earlier_ones():
    assert sorted(STAGES) == sorted(path.name for path in (SOURCE / "core").iterdir()
                                    if path.is_dir())
    for file in (SOURCE / "core").glob("*/*.[ch]"):
        allowed = STAGES[:STAGES.index(file.parent.name) + 1]
        assert set(re.findall(r'#include "(\w+)/', file.read_text())) <= set(allowed), file


def test_the_library_exports_its_header_and_nothing_else():
    header = re.sub(r"/\*.*?\*/", "", (SOURCE / "include/conceptree/conceptree.h").read_text(),
                    flags=re.S)
    assert exported(BUILD / "libconceptree.so") == set(re.findall(r"\b(ctl_\w+)\(", header))


def test_each_plugin_exports_one_symbol():
    assert {frozenset(exported(plugin)) for plugin in (BUILD / "plugins").glob("*.so")} == {
        frozenset(["ctl_plugin_entry"])}


def test_the_readme_shows_real_output(tmp_path):
    (tmp_path / "run").symlink_to(BUILD / "ctl")
    (tmp_path / "examples").symlink_to(SOURCE / "examples")
    run_transcripts(SOURCE / "README.md", tmp_path, os.environ)


def test_the_manuals_links_lead_somewhere_and_the_readme_lists_every_page():
    pages = sorted((SOURCE / "docs").glob("*.md"))
    for page in [*SOURCE.glob("*.md"), *pages]:
        for link in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", page.read_text()):
            assert (page.parent / link).exists(), (page.name, link)
    assert all(f"docs/{page.name}" in (SOURCE / "README.md").read_text() for page in pages)
