"""What a predicate costs by each of the four routes: bundled, outside, ffi and regex."""
import random
import subprocess
from statistics import median

from harness import SOURCE, learn, write, write_examples
from measure import duration, heading, row, verdict, warm_fit_seconds

FUNCTION = """int balanced(const char *text) {
    int excess = 0;
    for (; *text; text++) excess += (*text == '1') - (*text == '0');
    return excess == 0;
}"""
ONLY = "[config]\nextends = paper\n[learn]\ndepth = 2\n[vocabulary]\nuse = any\n[predicate p]\n"
EQ = "load = greedy\n[learn]\ndepth = 2\n[vocabulary]\nuse = eq"
ROUTES = {
    "bundled": "[plugins]\nload = paper\n" + EQ,
    "outside": "[plugins]\nload = ./out.so\n" + EQ,
    "ffi": ONLY + "plugin = ffi\nlibrary = ./plain.so\nsymbol = balanced\nsignature = int(string)",
    "regex": ONLY + "plugin = regex\npattern = ^(?:(0(?1)*+1)|(1(?2)*+0))*+$",
}


def main(_options):
    compiler = ["cc", "-O3", "-shared", "-fPIC", f"-I{SOURCE}/include"]
    sources = [*(SOURCE / "plugins/paper").glob("*.c"), SOURCE / "plugins/common/template.c"]
    subprocess.run([*compiler, f"-I{SOURCE}/plugins/common", *sources, "-o", "out.so"], check=True)
    subprocess.run([*compiler, write("plain.c", FUNCTION), "-o", "plain.so"], check=True)
    chance = random.Random(1)
    words = ["".join(chance.choices("01", k=chance.randint(16, 32))) for _ in range(50_000)]
    file = write_examples((w, "+" if 2 * w.count("0") == len(w) else "-") for w in words)
    configs = {route: write(f"{route}.ini", text) for route, text in ROUTES.items()}
    assert all(len(learn("-c", config, file)["rules"]) == 1 for config in configs.values())
    rounds = [{route: warm_fit_seconds(5, config, file) for route, config in configs.items()}
              for _ in range(7)]
    heading("Learning \"as many 0s as 1s\" from 50,000 strings, by the predicate's route",
            "route", "fit", "times the bundled", "target")
    for route in ROUTES:
        ratio = median(times[route] / times["bundled"] for times in rounds)
        row(route, duration(median(times[route] for times in rounds)), f"{ratio:.2f}",
            verdict("at most 1.2", ratio <= 1.2) if route == "outside" else "")
