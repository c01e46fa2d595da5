"""A copy that was installed and then moved, used from another folder with only its own files."""
import os
import re
import shutil
import subprocess

import pytest
from harness import BUILD, CC, SOURCE, run_transcripts, write


class Installation:
    def __init__(self, folder):
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet",
                        "--destdir", folder / "first"], check=True)
        [program] = (folder / "first").rglob("bin/ctl")
        self.prefix = program.parent.parent.rename(folder / "moved")
        [description] = self.prefix.rglob("conceptree.pc")
        compiler = write(folder / "tools" / "cc", f'#!/bin/sh\nexec {shutil.which("cc")} '
                         f'{" ".join(CC[1:])} "$@"\n')
        compiler.chmod(0o755)
        self.environment = {
            **os.environ, "PKG_CONFIG_PATH": str(description.parent),
            "PATH": f"{self.prefix / 'bin'}:{compiler.parent}:{os.environ['PATH']}"}

    def shell(self, script):
        result = subprocess.run(["bash", "-ec", script], env=self.environment, text=True,
                                capture_output=True)
        assert result.returncode == 0, result.stderr
        return result.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("install"))


@pytest.fixture(autouse=True)
def examples(installed, tmp_path):
    shutil.copytree(installed.prefix / "share/doc/conceptree/examples", tmp_path,
                    dirs_exist_ok=True)


@pytest.mark.parametrize("page", [page for page in sorted((SOURCE / "docs").glob("*.md"))
                                  if "```console" in page.read_text()], ids=lambda page: page.name)
def test_the_manuals_commands_print_what_it_shows(installed, page, tmp_path):
    run_transcripts(page, tmp_path, installed.environment)


def test_the_tutorial_shows_the_examples_own_code():
    sources = {path.read_text() for path in (SOURCE / "examples").rglob("*.*")}
    blocks = re.findall(r"```(?:c|ini)\n(.*?)```", (SOURCE / "docs/plugins.md").read_text(), re.S)
    assert blocks and set(blocks) <= sources
    assert len((SOURCE / "examples/plugins/palindrome.c").read_text().splitlines()) <= 25


def test_a_plugin_in_the_plugin_folder_loads_by_name(installed):
    out = installed.shell("""
        cc -shared -fPIC $(pkg-config --cflags conceptree) plugins/palindrome.c \\
            -o $(pkg-config --variable=plugindir conceptree)/palindrome.so
        ctl learn -c paper --set plugins.load=palindrome plugins/palindrome.txt -o m >/dev/null
        printf 'stats\\nstate\\n' | ctl predict m""")
    assert out == "+\n-\n"


def test_a_c_program_builds_against_the_library(installed):
    out = installed.shell("""
        cc c/classify.c $(pkg-config --cflags --libs conceptree) -o classify
        LD_LIBRARY_PATH=$(pkg-config --variable=libdir conceptree) ./classify 1000 111""")
    assert out.startswith("If the string ends with 0")
    assert out.endswith("1000 is even\n111 is odd\n")


@pytest.mark.parametrize("compiler", ["cc -std=c11 -x c", "g++ -std=c++11 -x c++"])
def test_the_headers_compile_as_c_and_as_cpp(installed, compiler):
    for header in ["conceptree.h", "plugin.h", "bits.h"]:
        write("use.txt", f"#include <conceptree/{header}>\n")
        installed.shell(f"{compiler} -Wall -Wextra -Wpedantic -Werror -fsyntax-only "
                        "$(pkg-config --cflags conceptree) use.txt")


def test_the_man_page_and_completion_know_the_options(installed):
    assert "\\-\\-depth N" in (installed.prefix / "share/man/man1/ctl.1").read_text()
    out = installed.shell(f"""
        . {installed.prefix}/share/bash-completion/completions/ctl
        try() {{ COMP_WORDS=(ctl "$@"); COMP_CWORD=$#; _ctl ctl; echo "${{COMPREPLY[@]}}"; }}
        try le; try learn --dep; try learn --filter rar""")
    assert out == "learn\n--depth\nrarity\n"
