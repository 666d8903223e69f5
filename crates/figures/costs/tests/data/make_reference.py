"""Writes reference.json: statsmodels' weighted means and robust regressions."""

import json
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.weightstats import DescrStatsW

RIDGE = 2.0
ROWS = 150
rng = np.random.default_rng(0)

# Each row's tone on three topics: 0 complains, 1 praises, 2 is neutral and 3 does not mention it.
tones = rng.integers(0, 4, (ROWS, 3))
x = np.column_stack([tones[:, topic] == side for topic in range(3) for side in (0, 1)] + [np.ones(ROWS)])
y = np.round(x @ [-2, 1, -0.5, 0, 0, 0.3, 6] + rng.normal(size=ROWS), 1)


def case(weights: np.ndarray) -> dict[str, object]:
    scaled = weights / weights.mean()
    # A ridge is least squares with a made-up row for each coefficient. Those rows have no residual to count.
    design = np.vstack([x * np.sqrt(scaled)[:, None], np.sqrt(RIDGE) * np.eye(6, 7)])
    fit = sm.OLS(np.r_[y * np.sqrt(scaled), np.zeros(6)], design).fit()
    shares = DescrStatsW(x, weights).mean
    plain = sm.WLS(y, x, weights=weights).fit(cov_type="HC3")
    robust = stats.t.ppf(0.975, np.minimum(x.sum(0) - 1, ROWS - 7)) * plain.bse
    # The sandwich, if every residual has the pooled variance.
    bread = plain.normalized_cov_params @ (x * weights[:, None]).T
    variance = DescrStatsW(plain.resid**2, weights).mean * ROWS / (ROWS - 7)
    half = np.maximum(robust, stats.t.ppf(0.975, ROWS - 7) * np.sqrt(variance * (bread**2).sum(1)))
    costs = np.stack([-fit.params, -plain.params - half, -plain.params + half]) * shares
    return {
        "weights": weights.tolist(),
        "mean": DescrStatsW(y, weights).mean,
        "r2": sm.WLS(y, x, weights=weights).fit().rsquared,
        "costs": costs.T[:6:2].tolist(),
    }


cases = [case(np.ones(ROWS)), case(np.round(rng.lognormal(5, 0.6, ROWS)))]
reference = {"tones": tones.tolist(), "ratings": y.tolist(), "cases": cases}
Path(__file__).with_name("reference.json").write_text(json.dumps(reference) + "\n")
