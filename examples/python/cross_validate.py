"""Cross-validates Conceptree beside a decision tree, on the naming styles of identifiers."""
from pathlib import Path

from conceptree import ConceptTreeClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

path = Path(__file__).resolve().parent.parent / "identifiers" / "styles.tsv"
X, y = zip(*(line.split("\t") for line in path.read_text().splitlines()))

rules = ConceptTreeClassifier()
tree = make_pipeline(CountVectorizer(analyzer="char_wb", ngram_range=(1, 3), lowercase=False),
                     DecisionTreeClassifier(random_state=0))
folds = StratifiedKFold(5, shuffle=True, random_state=0)
for name, model in [("Conceptree", rules), ("decision tree", tree)]:
    print(f"{name:14} {cross_val_score(model, X, y, cv=folds).mean():.1%}")

print(f"\nThe tree has {tree.fit(X, y)[-1].get_n_leaves()} leaves. The rules:\n")
print(rules.fit(X, y).show("english"))
