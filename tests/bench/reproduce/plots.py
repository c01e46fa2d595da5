"""Draws a figure as a small SVG file. The same data gives the same bytes."""
import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

STYLE = {"svg.hashsalt": "conceptree", "svg.fonttype": "none", "font.size": 9,
         "axes.spines.top": False, "axes.spines.right": False}


def draw(figure):
    canvas = Figure(figsize=(5.6, 2.8))
    canvas.subplots_adjust(left=0.13, right=0.72, bottom=0.17, top=0.89)
    axes = canvas.subplots()
    for (name, points), marker in zip(figure.curves.items(), "os^v"):
        axes.plot(list(points), list(points.values()), marker=marker, markersize=4, label=name)
    for name, points in figure.stated.items():
        axes.plot(list(points), list(points.values()), "kx", label=name)
    axes.set(title=figure.title, xlabel=figure.x, ylabel=figure.y,
             yscale="log" if figure.log else "linear")
    if not axes.xaxis.have_units():
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return canvas


def save(figure, path):
    with matplotlib.rc_context(STYLE):
        draw(figure).savefig(path, metadata={"Date": None, "Creator": None})
