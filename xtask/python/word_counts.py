"""Writes word_counts.json: ARI of NMF and LDA on the first 20 words of each post.

python xtask/python/word_counts.py ../shared/data/sets/ng4.jsonl
"""

import json
import sys
from pathlib import Path

import sklearn
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import adjusted_rand_score


def main(path: Path) -> None:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    texts = [" ".join(row["text"].split()[:20]) for row in rows]
    forums = [row["label"] for row in rows]
    k = len(set(forums))
    counts = CountVectorizer(stop_words="english", min_df=2).fit_transform(texts)
    tfidf = TfidfTransformer().fit_transform(counts)
    weights = {
        "nmf": NMF(k, random_state=0).fit_transform(tfidf),
        "lda": LatentDirichletAllocation(k, random_state=0).fit_transform(counts),
    }
    scores = {
        name: round(adjusted_rand_score(forums, found.argmax(axis=1)), 4) for name, found in weights.items()
    }
    result = json.dumps({"scikit_learn": sklearn.__version__, **scores})
    Path(__file__).with_suffix(".json").write_text(result + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
