"""The numbers that the paper states. published.tsv has those of Tables 4 and 6, a row a set."""
import csv
from pathlib import Path

with open(Path(__file__).with_name("published.tsv"), newline="") as table:
    ROWS = [{key: float(value) for key, value in row.items()}
            for row in csv.DictReader(table, delimiter="\t")]

# The sets that Table 6 marks as not determining their concept.
UNDETERMINED = (1, 5, 20)

# Table 5: accuracy on all sets and on the other 26, rules, training accuracy, median fit.
SUMMARY = {
    "CTL": ("95.5 ± 16.6", "100.0", "1.3 ± 0.5", "100.0", "1.39 s"),
    "CART": ("72.1 ± 24.2", "72.9", "4.1 ± 2.3", "98.3", "560 µs"),
    "RIPPER": ("77.2 ± 18.7", "77.7", "1.4 ± 0.5", "87.8", "7.28 ms"),
}

# Table 7, by depth: mean nodes, most nodes, mean seconds, concepts recovered.
DEPTHS = {
    2: (202, 295, 0.014, 11),
    3: (1069, 1742, 0.124, 24),
    4: (5479, 10331, 1.245, 29),
    5: (28064, 61383, 13.564, 28),
}

# What the text says of the figures. Those of Figures 15 and 18b are approximate there.
LINE_SECONDS = 0.112  # Figure 14's mean
LONGEST_WORD_SECONDS = {6: 0.375}  # Figure 15: the middle of 0.35 to 0.4
NODES_BY_VOCABULARY = {"S, E": 1300, "+NOT": 9100}  # Figure 18a: the first and the full vocabulary
NODES_BY_LENGTH = {3: 4400, 8: 11800}  # Figure 18b
