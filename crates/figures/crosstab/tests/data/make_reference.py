"""Writes reference.json: random respondents, and statsmodels' means and tests of them by site, with and without weights."""

import json
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from statsmodels.stats.proportion import proportions_ztest
from statsmodels.stats.weightstats import DescrStatsW

rng = np.random.default_rng(0)
SITES = 4

site = np.repeat(np.arange(SITES), [220, 160, 130, 90])
weight = np.round(rng.lognormal(0.2 * site, 0.4), 2)
chances = np.array([[0.5, 0.25, 0.3, 0.2], [0.15, 0.2, 0.4, 0.15], [0.2, 0.2, 0.2, 0.55]])
has_code = rng.uniform(size=(3, len(site))) < chances[:, site]
rating = rng.binomial(10, np.array([0.7, 0.8, 0.72, 0.6])[site])
churned = rng.uniform(size=len(site)) < np.array([0.15, 0.15, 0.4, 0.2])[site]

# In the order of the crosstab: a net of two codes, the three codes, not coded, the mean, the NPS and the outcome.
votes = 100.0 * (rating >= 9) - 100.0 * (rating <= 6)
net = np.asarray(has_code[:2].any(axis=0))
not_coded = np.asarray(~has_code.any(axis=0))
lines = [net, *has_code, not_coded, rating, votes, churned]


def signed_p(values: np.ndarray, weights: np.ndarray, first: int, second: int) -> float:
    """The two-sided p-value, with the sign of the first site's lead."""
    if first == second:
        return 1.0
    sides = [values[site == first], values[site == second]]
    if values.dtype == bool and (weights == 1).all():
        z, p = proportions_ztest([side.sum() for side in sides], [len(side) for side in sides])
    else:
        both = (site == first) | (site == second)
        design = sm.add_constant((site[both] == first).astype(float))
        fit = sm.WLS(values[both].astype(float), design, weights=weights[both]).fit(cov_type="HC1")
        z, p = fit.tvalues[1], fit.pvalues[1]
    return float(f"{np.copysign(p, z):.3g}")


def table(weights: np.ndarray) -> dict[str, object]:
    columns = [site >= 0, *(site == value for value in range(SITES))]
    pairs = [(first, second) for first in range(SITES) for second in range(SITES)]
    return {
        "weighted": [weights[column].sum() for column in columns],
        "effective": [weights[column].sum() ** 2 / (weights[column] ** 2).sum() for column in columns],
        "means": [[DescrStatsW(line[rows] * 1.0, weights[rows]).mean for rows in columns] for line in lines],
        "tests": [[(*pair, signed_p(line, weights, *pair)) for pair in pairs] for line in lines],
    }


reference = {
    "sites": site.tolist(),
    "weights": weight.tolist(),
    "codes": [np.flatnonzero(codes).tolist() for codes in has_code.T],
    "ratings": rating.tolist(),
    "churned": churned.tolist(),
    "unweighted": table(np.ones(len(site))),
    "weighted": table(weight),
}
Path(__file__).with_name("reference.json").write_text(json.dumps(reference, separators=(",", ":")) + "\n")
