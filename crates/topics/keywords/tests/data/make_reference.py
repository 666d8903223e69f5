"""Writes reference.json: BERTopic's c-TF-IDF and gensim's NPMI on generated documents."""

import itertools
import json
import random
from importlib.metadata import version
from pathlib import Path

from bertopic.vectorizers import ClassTfidfTransformer
from gensim.corpora import Dictionary
from gensim.models.coherencemodel import CoherenceModel
from sklearn.feature_extraction.text import CountVectorizer

WORDS = [f"w{i}" for i in range(40)]
CLASSES = 4


def document(rng: random.Random, label: int) -> list[str]:
    """Zipf-like words, from an order that is rotated for each class."""
    order = WORDS[7 * label :] + WORDS[: 7 * label]
    weights = [1 / rank for rank in range(1, len(order) + 1)]
    return rng.choices(order, weights, k=rng.choice([0, 1, 3, 9, 10, 11, 25]))


def main() -> None:
    rng = random.Random(0)
    labels = rng.choices(range(CLASSES), [5, 3, 2, 1], k=70)
    documents = [document(rng, label) for label in labels]
    joined = [
        " ".join(w for d, label in zip(documents, labels) if label == c for w in d) for c in range(CLASSES)
    ]
    vectorizer = CountVectorizer()
    counts = vectorizer.fit_transform(joined)
    terms = vectorizer.get_feature_names_out()
    weightings = []
    for bm25, reduce in itertools.product([False, True], repeat=2):
        model = ClassTfidfTransformer(bm25_weighting=bm25, reduce_frequent_words=reduce)
        rows = model.fit_transform(counts).toarray()
        classes = [{t: round(w, 10) for t, w in zip(terms, r) if w} for r in rows]
        weightings.append({"bm25": bm25, "reduce": reduce, "classes": classes})

    topics = [WORDS[0:5], WORDS[7:12], WORDS[3:40:6], ["w0", "w38"]]
    npmi = CoherenceModel(
        topics=topics,
        texts=documents,
        dictionary=Dictionary(documents),
        coherence="c_npmi",
        processes=1,
    )
    reference = {
        "versions": {name: version(name) for name in ["bertopic", "gensim"]},
        "documents": [" ".join(words) for words in documents],
        "labels": labels,
        "weightings": weightings,
        "topics": [" ".join(words) for words in topics],
        "npmi": npmi.get_coherence_per_topic(),
        "mean_npmi": npmi.get_coherence(),
    }
    path = Path(__file__).with_name("reference.json")
    path.write_text(json.dumps(reference, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
