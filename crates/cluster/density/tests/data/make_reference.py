"""Writes reference.json: the hdbscan package's labels, and umap-learn's graph and curves."""

import json
from pathlib import Path

import numpy as np
from hdbscan import HDBSCAN
from sklearn.datasets import make_blobs
from sklearn.neighbors import NearestNeighbors
from umap.umap_ import find_ab_params, fuzzy_simplicial_set


def main() -> None:
    rng = np.random.default_rng(0)
    sizes, spreads = [150, 100, 80, 40, 25, 12], [1.2, 0.4, 0.9, 0.3, 0.6, 0.2]
    blobs, _ = make_blobs(sizes, n_features=3, cluster_std=spreads, random_state=0)
    points = np.vstack([blobs, rng.uniform(-10, 10, (60, 3))]).round(3).astype("f4")
    runs = []
    for size, samples in [(10, None), (5, 1), (15, 4), (30, None)]:
        model = HDBSCAN(size, samples, approx_min_span_tree=False)
        runs.append([size, samples, model.fit_predict(points).tolist()])

    x = rng.normal(size=(12, 4))
    search = NearestNeighbors(n_neighbors=5, metric="cosine").fit(x)
    distances, indices = search.kneighbors(x)
    distances = distances.round(4)
    graph = fuzzy_simplicial_set(x, 5, None, "cosine", {}, indices, distances)[0]
    reference = {
        "points": points.astype("f8").round(3).ravel().tolist(),
        "runs": runs,
        "indices": indices[:, 1:].ravel().tolist(),
        "cosines": (1 - distances[:, 1:]).round(4).ravel().tolist(),
        "graph": graph.toarray().astype("f8").round(6).ravel().tolist(),
        "curves": [[d, *find_ab_params(1.0, d)] for d in [0.0, 0.1, 0.5, 1.0]],
    }
    text = json.dumps(reference, separators=(",", ":"))
    Path(__file__).with_name("reference.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
