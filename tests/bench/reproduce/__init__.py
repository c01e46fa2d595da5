"""Reproduces the paper's experiments, and rewrites docs/paper-results.md and its plots."""
from harness import SOURCE

from . import experiments, figures, page, plots

PAGE = SOURCE / "docs" / "paper-results.md"


def main(_options):
    results = experiments.run()
    drawn = figures.build(results)
    for figure in drawn:
        path = PAGE.parent / page.plot_name(figure)
        path.parent.mkdir(exist_ok=True)
        plots.save(figure, path)
    PAGE.write_text(page.render(results, drawn), "utf-8")
    print(f"\n### The paper's concepts, from random samples\n\n{page.random_samples(results)}")
    print(f"\nWrote {PAGE.relative_to(SOURCE)} and {len(drawn)} plots.")
