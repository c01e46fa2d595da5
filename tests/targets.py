"""Runs exported models for real: in grep, SQLite, PostgreSQL and Python."""
import contextlib
import glob
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile

from harness import ctl, write

COLUMN = 'the "te`xt"'


def run_regex(model, words, label):
    """The indices of the words that grep finds. Records end in NUL, to allow newlines."""
    pattern = ctl("show", model, "--as", "regex", f"--label={label}").out
    assert pattern.count("\n") == 1 and pattern.isascii()
    result = subprocess.run(["grep", "-Pzn", "-e", pattern[:-1]], capture_output=True,
                            input="".join(word + "\0" for word in words).encode(),
                            env={**os.environ, "LC_ALL": "C.UTF-8"})
    assert result.returncode < 2 and not result.stderr, result.stderr
    return [int(record.split(b":")[0]) - 1 for record in result.stdout.split(b"\0")[:-1]]


def run_python(model, words):
    module = {}
    exec(ctl("show", model, "--as", "python").out, module)
    return [module["classify"](word) for word in words]


def run_sqlite(model, words):
    expression = ctl("show", model, "--as", "sql", "--column", COLUMN).out
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE words ([{COLUMN}] TEXT COLLATE NOCASE)")
        database.executemany("INSERT INTO words VALUES (?)", [(word,) for word in words])
        rows = database.execute(f"SELECT {expression} FROM words ORDER BY rowid")
        return [label for label, in rows]


def postgres_programs():
    """The folder of the server's programs, or None."""
    found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and os.path.dirname(os.path.realpath(found[-1]))


@contextlib.contextmanager
def postgres_server(programs):
    """Starts a server that listens only on a socket in a folder of its own, and gives a runner."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # a socket's path must be short
        owner = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(folder, **owner)
        environment = {"PATH": os.environ["PATH"], "LC_ALL": "C", "PGCLIENTENCODING": "UTF8"}

        def run(program, *arguments, **options):
            result = subprocess.run([f"{programs}/{program}", *arguments], env=environment,
                                    capture_output=True, **options)
            assert result.returncode == 0, result.stderr
            return result.stdout

        def control(program, *arguments):
            run(program, "-D", f"{folder}/data", *arguments, cwd=folder, **owner)

        def run_postgres(model, words, conforming="on"):
            expression = ctl("show", model, "--as", "sql", "--dialect", "postgres",
                             "--column", COLUMN).out
            name = COLUMN.replace('"', '""')
            script = write("query.sql", f"""SET standard_conforming_strings = {conforming};
                SELECT json_agg({expression} ORDER BY place)
                FROM json_array_elements_text($words${json.dumps(words)}$words$)
                WITH ORDINALITY AS words("{name}", place);""")
            return json.loads(run("psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-h", folder,
                                  "-U", "test", "-f", script, "postgres"))

        control("initdb", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
        control("pg_ctl", "start", "-w", "-l", f"{folder}/log",
                "-o", f"-k {folder} -c listen_addresses= -c fsync=off -c jit=off")
        try:
            yield run_postgres
        finally:
            control("pg_ctl", "stop", "-m", "immediate")
