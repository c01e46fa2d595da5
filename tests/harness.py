"""Runs the built command, and builds plugins, as a user would."""
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.pop("CONCEPTREE_HOME", SOURCE / "build"))
os.environ.pop("LD_LIBRARY_PATH", None)  # meson sets it, and an installed copy must not see it
SANITIZE = os.environ.get("CONCEPTREE_SANITIZE", "none")
SANITIZED = SANITIZE != "none"
CC = ["cc", "-O1", "-Wall", "-Werror"] + ([f"-fsanitize={SANITIZE}"] if SANITIZED else [])
SAME_ENDS = SOURCE / "examples" / "paper" / "20-same-ends.txt"


def ctl(*arguments, stdin="", status=0, program=None, **options):
    """Runs ctl, checks its exit status, and returns the result with `out` and `err` as text."""
    result = subprocess.run(
        [program or BUILD / "ctl", *map(str, arguments)], capture_output=True, timeout=300,
        input=stdin if isinstance(stdin, bytes) else stdin.encode(), **options)
    result.out, result.err = result.stdout.decode(), result.stderr.decode(errors="replace")
    assert "Sanitizer" not in result.err and "runtime error" not in result.err, result.err
    assert result.returncode in (status if isinstance(status, tuple) else (status,)), result.err
    return result


def ctl_json(*arguments, **options):
    return json.loads(ctl(*arguments, "--json", **options).out)


def learn(*arguments, **options):
    return ctl_json("learn", *arguments, **options)


def paths(report):
    return [rule["path"] for rule in report["rules"]]


def predict(model, words, *arguments, **options):
    stdin = "".join(word + "\n" for word in words)
    return ctl("predict", model, *arguments, stdin=stdin, **options).out.split("\n")[:-1]


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_examples(examples, name="examples.tsv"):
    return write(name, "".join(f"{word}\t{label}\n" for word, label in examples))


def build_library(name, source, *flags):
    """Compiles C source, given as text or a path, into ./NAME.so."""
    source = source if isinstance(source, Path) else write(f"{name}.c", source)
    subprocess.run([*CC, "-shared", "-fPIC", f"-I{SOURCE / 'include'}", source, *flags,
                    "-o", f"{name}.so"], check=True)
    return Path(f"{name}.so").resolve()


def run_transcripts(page, folder, environment):
    """Runs a page's console blocks in one shell, and compares what they print with what it shows.
    A line of three dots stands for any lines."""
    script, expected = ["set -u"], []
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
        for line in block.splitlines():
            if line.startswith("$ "):
                script += [f"(s=$?; echo {shlex.quote(line)}; exit $s)", line[2:]]
            expected.append(line.rstrip())
    assert len(script) > 1
    result = subprocess.run(["bash", "-c", "\n".join(script)], cwd=folder, env=environment,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            stdin=subprocess.DEVNULL)
    printed = "".join(line.rstrip() + "\n" for line in result.stdout.splitlines())
    pattern = "".join("(?:.*\n)*?" if line == "..." else re.escape(line) + "\n"
                      for line in expected)
    if not re.fullmatch(pattern, printed):
        assert printed.splitlines() == expected
