"""Writes reference.json: exact tails from SciPy; stratified and weighted tests, and discoveries, from statsmodels."""

import json
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportions_ztest
from statsmodels.stats.weightstats import DescrStatsW

rng = np.random.default_rng(0)


def random_table(most: int) -> list[int]:
    """The hits and the base of two sides."""
    bases = rng.integers(8, most + 1, 2)
    shares = rng.choice([0.02, 0.1, 0.4]) * np.array([rng.uniform(1, 2), 1])
    hits = rng.binomial(bases, shares)
    return [int(hits[0]), int(bases[0]), int(hits[1]), int(bases[1])]


def mid_p(hits: int, base: int, other_hits: int, other_base: int) -> float:
    """Twice the exact tail, with half of the chance of the count itself."""
    distribution = stats.hypergeom(base + other_base, hits + other_hits, base)
    above = distribution.sf(hits) + distribution.pmf(hits) / 2
    below = distribution.cdf(hits - 1) + distribution.pmf(hits) / 2
    return float(min(1, 2 * (above if hits > distribution.mean() else below)))


tables = [random_table(most) for most in [30, 100, 400, 2000] * 25]
exact = [(table, mid_p(*table)) for table in tables if table[0] + table[2] > 2]

stratified = []
for _ in range(10):
    strata = [random_table(300) for _ in range(4)]
    cells = [[[a, b - a], [c, d - c]] for a, b, c, d in strata]
    stratified.append([strata, sm.stats.StratifiedTable(cells).test_null_odds().statistic])

weighted = []
for case in range(12):
    inside = rng.uniform(size=300) < 0.4
    weights = np.round(rng.lognormal(0.5 * inside, 0.5), 2)
    # In every other case the value goes with the weight.
    chance = 0.15 + 0.08 * inside + 0.2 * (case % 2) * (weights > 1.5)
    values = rng.binomial(1 if case < 8 else 4, chance).astype(float)
    design = sm.add_constant(inside.astype(float))
    robust = sm.WLS(values, design, weights=weights).fit(cov_type="HC1")
    means = [DescrStatsW(values[side], weights[side]).mean for side in (inside, ~inside)]
    sides = [list(zip(values[side], weights[side], strict=True)) for side in (inside, ~inside)]
    weighted.append([sides, means, robust.tvalues[1]])

# Where a side's weights are equal, the test is the usual one on its count, however large they are.
usual = [[table, proportions_ztest(table[::2], table[1::2])[0]] for table, _ in exact[:20]]

chances = rng.uniform(size=60) ** 4
reference = {
    "exact": exact,
    "stratified": stratified,
    "weighted": weighted,
    "usual": usual,
    "chances": chances.tolist(),
    "discoveries": multipletests(chances, 0.05, "fdr_bh")[0].tolist(),
}
Path(__file__).with_name("reference.json").write_text(json.dumps(reference) + "\n")
