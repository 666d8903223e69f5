"""Writes reference.json: spectral embeddings, diffusion and axes of a small random input."""

import json
from pathlib import Path

import numpy as np
from scipy.linalg import eigh
from sklearn.decomposition import PCA
from sklearn.manifold import spectral_embedding
from sklearn.preprocessing import normalize


def main() -> None:
    rng = np.random.default_rng(0)
    x = (rng.normal(size=(3, 6))[np.arange(30) % 3] + rng.normal(size=(30, 6))).round(2)
    s = (normalize(x) @ normalize(x).T).clip(0).round(2)
    hollow = s - np.eye(30)
    degrees = hollow.sum(axis=1)
    laplacian = np.diag(degrees) - hollow
    masses = {
        "combinatorial": np.ones(30),
        "normalized": degrees,
        "rationormalized": degrees + 1,
    }
    arrays = {"x": x, "affinity": s}
    for name, mass in masses.items():
        values, vectors = eigh(laplacian / np.sqrt(np.outer(mass, mass)))
        arrays[f"{name} values"] = values[None, 1:5]
        arrays[f"{name} paper"] = vectors[:, 1:5]
    for name in ["combinatorial", "normalized"]:
        arrays[f"{name} sklearn"] = spectral_embedding(
            s,
            n_components=4,
            norm_laplacian=name == "normalized",
            drop_first=False,
            random_state=0,
        )
    walk = np.linalg.matrix_power(s / s.sum(axis=1, keepdims=True), 3)
    arrays["diffused"] = PCA(3).fit_transform(normalize(walk @ (x - x.mean(axis=0))))
    arrays["components"] = PCA(3).fit_transform(x)
    arrays["latent"] = np.linalg.svd(s)[2][:3].T
    lists = {name: array.round(7).tolist() for name, array in arrays.items()}
    text = json.dumps(lists, separators=(",", ":"))
    Path(__file__).with_name("reference.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
