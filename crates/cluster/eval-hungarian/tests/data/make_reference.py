"""Writes reference.json: scikit-learn's and SciPy's scores of random confusion tables."""

import json
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn import metrics


def case(table: np.ndarray) -> dict[str, object]:
    classes, clusters = (np.repeat(ids.ravel(), table.ravel()) for ids in np.indices(table.shape))
    rows, columns = linear_sum_assignment(table, maximize=True)
    names = np.full(table.shape[1], -1)
    names[columns] = rows
    predicted = names[clusters]
    present = np.unique(classes)
    scores = [
        metrics.accuracy_score(classes, predicted),
        metrics.f1_score(classes, predicted, labels=present, average="macro"),
        metrics.normalized_mutual_info_score(classes, clusters),
        metrics.adjusted_mutual_info_score(classes, clusters),
        metrics.adjusted_rand_score(classes, clusters),
    ]
    return {"table": table.tolist(), "scores": scores}


def main() -> None:
    rng = np.random.default_rng(0)
    shapes = [(4, 4), (3, 9), (8, 3), (1, 4), (5, 1), (12, 15)]
    tables = [(1000 * rng.random(shape) ** 4).astype(int) + 1 for shape in shapes]
    small = [
        [[1]],
        [[1, 0], [0, 1]],
        [[3, 2], [2, 0]],
        [[4, 0, 1], [0, 0, 0], [1, 0, 2]],
    ]
    tables += [np.array(table) for table in [*small, [[400_000, 9], [1, 3]]]]
    lines = ",\n".join(json.dumps(case(table)) for table in tables)
    Path(__file__).with_name("reference.json").write_text(f"[{lines}]\n")


if __name__ == "__main__":
    main()
