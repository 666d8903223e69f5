"""Write reference.json: scikit-learn's shrunk linear discriminant on seeded unit vectors."""

import json
from pathlib import Path

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

rng = np.random.default_rng(0)
labels = np.array([0] * 20 + [1] * 8 + [2] * 12)
points = rng.normal(size=(3, 6))[labels] + rng.normal(size=(40, 6)) * np.arange(1, 7) / 3
points = (points / np.linalg.norm(points, axis=1, keepdims=True)).round(4)
model = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.3).fit(points, labels)
reference = {
    "points": points.ravel().tolist(),
    "labels": labels.tolist(),
    "scores": model.decision_function(points).round(6).tolist(),
}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference) + "\n")
