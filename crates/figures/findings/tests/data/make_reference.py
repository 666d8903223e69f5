"""Writes reference.json: SciPy's exact tests, and statsmodels' discoveries and robust regression."""

import json
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.multitest import multipletests

RIDGE = 2.0
rng = np.random.default_rng(0)

tables = []
for most in [3, 10, 100, 5000] * 15:
    bases = rng.integers(1, most + 1, 2)
    counts = rng.binomial(bases, rng.uniform(0, 0.6) + np.array([0, rng.uniform(0, 0.05)]))
    chance = stats.fisher_exact(np.stack([counts, bases - counts])).pvalue
    tables.append([int(counts[0]), int(bases[0]), int(counts[1]), int(bases[1]), chance])

chances = rng.uniform(size=60) ** 4

# Each row's tone on three topics: 0 complains, 1 praises, 2 is neutral and 3 does not mention it.
tones = rng.integers(0, 4, (150, 3))
x = np.column_stack([tones[:, topic] == side for topic in range(3) for side in (0, 1)] + [np.ones(150)])
y = np.round(x @ [-2, 1, -0.5, 0, 0, 0.3, 6] + rng.normal(size=150), 1)
# A ridge is least squares with a made-up row for each coefficient. Those rows have no residual to count.
fit = sm.OLS(np.r_[y, np.zeros(6)], np.vstack([x, np.sqrt(RIDGE) * np.eye(6, 7)])).fit()
scores = x * (fit.resid / (1 - fit.get_influence().hat_matrix_diag))[:150, None]
errors = np.sqrt(np.diag(fit.normalized_cov_params @ scores.T @ scores @ fit.normalized_cov_params))
half, shares = stats.t.ppf(0.975, 150 - 7) * errors, x.mean(0)
plain = sm.OLS(y, x).fit(cov_type="HC3", use_t=True).conf_int()

reference = {
    "tables": tables,
    "chances": chances.tolist(),
    "discoveries": multipletests(chances, 0.05, "fdr_bh")[0].tolist(),
    "tones": tones.tolist(),
    "ratings": y.tolist(),
    "costs": (np.stack([-fit.params, -fit.params - half, -fit.params + half]) * shares).T[:6:2].tolist(),
    "hc3": (-plain[:6:2, ::-1] * shares[:6:2, None]).tolist(),
}
Path(__file__).with_name("reference.json").write_text(json.dumps(reference) + "\n")
