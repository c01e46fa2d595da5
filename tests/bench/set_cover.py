"""How near the greedy and local filters come to the best known covers of the standard instances."""
from harness import ctl_json
from measure import duration, heading, row, verdict

# The start of each family's file names, and how many percent above the best known local may be.
FAMILIES = {"scp4": 1, "scpe": 1, "scpclr": 1, "stn": 1, "scpcyc": 3}
SCP41_OPTIMUM = 429


def compare(name, files, best, percent, *flags):
    greedy, local = ([ctl_json("cover", file, "--filter", filter, "--time-limit", 2, *flags)
                      for file in files] for filter in ("greedy", "local"))
    totals = [sum(report["cost"] for report in reports) for reports in (greedy, local)]
    target = best * (100 + percent) // 100
    row(name, len(files), *(f"{total} ({total / best - 1:+.1%})" for total in totals), best,
        verdict(f"at most {target}", totals[1] <= target),
        duration(max(report["seconds"] for report in local)))


def main(options):
    if not options.data or not (options.data / "set-cover").is_dir():
        print("\nSkipped set_cover: it needs --data, the folder that holds set-cover/.")
        return
    folder = options.data / "set-cover"
    lines = (folder / "best-known.tsv").read_text().splitlines()[1:]
    known = {name: int(cost) for name, cost, *_ in (line.split("\t") for line in lines)}
    heading("Total cost of set covers, with unit costs and at most 2 s an instance",
            "family", "instances", "greedy", "local", "best known", "target", "longest run")
    for family, percent in FAMILIES.items():
        names = [name for name in known if name.startswith(family)]
        compare(family, [folder / name for name in names], sum(known[name] for name in names),
                percent, "--unicost")
    compare("scp41, with its costs", [folder / "scp41.txt"], SCP41_OPTIMUM, 0)
