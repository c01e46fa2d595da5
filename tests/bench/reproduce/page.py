"""Fills template.md with the measured tables, beside the published numbers."""
import os
import platform
import re
from pathlib import Path
from statistics import fmean, median, pstdev, stdev
from string import Template

import sklearn
from measure import duration
from paper_sets import SETS

from . import published
from .experiments import SAMPLES, nodes
from .learners import LEARNERS


def table(columns, rows):
    lines = ["| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |"
             for row in [columns, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])


def mean(scores, field):
    return f"{fmean(getattr(score, field) for score in scores):.1f}"


def spread(scores, field):
    return f"{mean(scores, field)} ± {pstdev(getattr(score, field) for score in scores):.1f}"


def random_samples(results):
    rows = []
    for name, scores in results.scores["random"].items():
        seeds = [fmean(score.accuracy for score in scores[start:start + len(SETS)])
                 for start in range(0, len(scores), len(SETS))]
        rows.append([name, f"{fmean(seeds):.1f} ± {stdev(seeds):.1f}",
                     *(mean(scores, field) for field in ("unseen", "balanced", "training")),
                     f"{100 * fmean(score.accuracy == 100 for score in scores):.1f}",
                     mean(scores, "rules")])
    return table(["learner", "accuracy", "unseen", "balanced", "training", "concept found (%)",
                  "rules"], rows)


def responses(results):
    return [" | ".join(score.answer) for score in results.scores["sets"]["greedy"]]


def as_published(response, paper_set):
    return sorted(response.split(" | ")) == sorted(paper_set.published.split(" | "))


def growth(sizes):
    """The geometric mean of the ratios between neighbours."""
    return f"{(sizes[-1] / sizes[0]) ** (1 / (len(sizes) - 1)):.1f}"


def table4(results):
    rows = []
    for i, (s, stated, response) in enumerate(zip(SETS, published.ROWS, responses(results))):
        traced = results.traces[i][0]
        rows.append([i + 1, len(s.examples),
                     f"{traced['converged_at']} ({stated['converges']:.0f})",
                     f"`{response}`" + ("" if as_published(response, s) else f" (`{s.published}`)"),
                     f"{nodes(traced):,} ({stated['nodes']:,.0f})",
                     f"{duration(results.tree_seconds[i])} ({stated['seconds']:.3f} s)",
                     duration(results.fit_seconds[i])])
    return table(["set", "size", "F", "response", "nodes", "tree", "fit"], rows)


def table5(results):
    rows = []
    for name, scores in results.scores["sets"].items():
        determined = [s for i, s in enumerate(scores, 1) if i not in published.UNDETERMINED]
        rows.append([name, spread(scores, "accuracy"), mean(determined, "accuracy"),
                     spread(scores, "rules"), mean(scores, "training"),
                     duration(median(score.seconds for score in scores))])
    rows += [[f"published {name}", *cells] for name, cells in published.SUMMARY.items()]
    return table(["learner", "accuracy, all 29", "accuracy, the 26", "rules", "training",
                  "median fit"], rows)


def table6(results):
    def cell(i, name, key):
        score, stated = results.scores["sets"][name][i], published.ROWS[i]
        return (f"{score.accuracy:.0f} / {score.rules} "
                f"({stated[key + '_accuracy']:.0f} / {stated[key + '_rules']:.0f})")

    def sampled(i, name):
        return f"{fmean(s.accuracy for s in results.scores['random'][name][i::len(SETS)]):.0f}"

    return table(["set", "greedy", "CART", "JRip", "random: " + ", ".join(LEARNERS)], [
        [s.path.stem, cell(i, "greedy", "ctl"), cell(i, "CART", "cart"), cell(i, "JRip", "ripper"),
         ", ".join(sampled(i, name) for name in LEARNERS)] for i, s in enumerate(SETS)])


def table7(results):
    rows = []
    for depth, row in results.depths.items():
        mean_nodes, most_nodes, seconds, recovered = published.DEPTHS[depth]
        rows.append([depth, f"{row.mean_nodes:,.0f} ({mean_nodes:,})",
                     f"{row.most_nodes:,} ({most_nodes:,})",
                     f"{duration(row.tree_seconds)} ({seconds} s)", duration(row.fit_seconds),
                     f"{row.recovered} ({recovered})", row.correct])
    return table(["depth", "mean nodes", "most nodes", "mean tree", "mean fit", "recovered",
                  "correct"], rows)


def plot_name(figure):
    return f"plots/figure-{figure.number}.svg"


def figure_section(figure):
    def cell(value):
        return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    series = {**figure.curves, **figure.stated}
    xs = list(dict.fromkeys(x for points in series.values() for x in points))
    xs = xs if isinstance(xs[0], str) else sorted(xs)
    data = table([f"{figure.y} by {figure.x}", *xs],
                 [[name, *(cell(points.get(x)) for x in xs)] for name, points in series.items()])
    return (f"### Figure {figure.number}: {figure.title.lower()}\n\n{figure.note}\n\n"
            f"![{figure.title}]({plot_name(figure)})\n\n{data}")


def machine():
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"^model name\s*: (.*)", info.read_text(), re.M)
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


def render(results, figures):
    return Template(Path(__file__).with_name("template.md").read_text("utf-8")).substitute(
        sklearn=sklearn.__version__, machine=machine(), samples=SAMPLES,
        same=sum(map(as_published, responses(results), SETS)),
        growth=growth([row.mean_nodes for row in results.depths.values()]),
        random=random_samples(results), table4=table4(results), table5=table5(results),
        table6=table6(results), table7=table7(results),
        figures="\n\n".join(map(figure_section, figures)))
