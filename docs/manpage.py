"""Prints ctl's man page, made from its help so that the two never differ. Usage: manpage.py CTL"""
import re
import subprocess
import sys

CLOSING = """.SH EXIT STATUS
0: done. 1: bad input, configuration, plugin or I/O. 2: bad usage.
3: a strict run left positives uncovered. 130: interrupted.
.SH ENVIRONMENT
.TP
.B CONCEPTREE_HOME
The folder that holds the bundled plugins/ and config/. By default it is found beside the library.
.SH SEE ALSO
The manual in the documentation folder of Conceptree."""


def output(*arguments: str) -> list[str]:
    text = subprocess.run([sys.argv[1], *arguments], check=True, capture_output=True, text=True)
    return text.stdout.replace("\\", "\\e").replace("-", "\\-").splitlines()


def describe(command: str) -> None:
    usage, summary, _, *options = output(command, "--help")
    print(f'.SS "{usage.removeprefix("Usage: ")}"\n{summary}')
    for option in options:
        flags, meaning = re.split(r"  +", option.strip(), maxsplit=1)
        print(f".TP\n.B {flags}\n\\&{meaning}")


def main() -> None:
    overview = output("--help")
    print(f'.TH CTL 1 "" "{output("--version")[0]}"')
    print(".SH NAME\nctl \\- learn short, readable rules from labelled strings")
    print(".SH SYNOPSIS\n.B ctl\n.I COMMAND\n[ARGUMENT]...")
    print(f".SH DESCRIPTION\n{overview[1]}\nA FILE of \\- is standard input.\n.SH COMMANDS")
    for line in overview:
        if line.startswith("  "):
            describe(line.split()[0])
    print(CLOSING)


main()
