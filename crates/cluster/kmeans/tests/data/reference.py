"""Write reference.json: scikit-learn's and SciPy's answers on seeded blobs."""

import json
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score


def case(dimensions: int) -> dict[str, object]:
    rng = np.random.default_rng(dimensions)
    centres = rng.normal(size=(4, dimensions)) * 4 / dimensions**0.25
    points = (centres[np.arange(40) % 4] + rng.normal(size=(40, dimensions))).round(2)
    weights = rng.integers(1, 5, size=len(points))
    repeated = np.repeat(points, weights, axis=0)
    tree = linkage(repeated, "ward")
    cuts = {k: fcluster(tree, k, "maxclust") for k in (2, 4, 7, 15)}
    return {
        "points": points.tolist(),
        "inertia": KMeans(4, n_init=50, random_state=0).fit(points).inertia_,
        "weights": weights.tolist(),
        "costs": (tree[1 - len(points) :, 2] ** 2 / 2).tolist(),
        "silhouettes": [[k, silhouette_score(repeated, c)] for k, c in cuts.items()],
    }


Path(__file__).with_suffix(".json").write_text(json.dumps([case(3), case(40)]) + "\n")
