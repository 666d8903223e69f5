//! Ward's hierarchy over weighted points, by the nearest-neighbour chain: O(m^2 d) time, O(md) memory.

use ndarray::ArrayView2;

use crate::Error;

/// The joining of two groups, each named by its lowest leaf.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Merge {
    /// The group that keeps its name.
    pub kept: usize,
    /// The group that joins it.
    pub joined: usize,
    /// The rise in the sum of squared distances to the group means.
    pub cost: f64,
}

/// A hierarchy over leaves `0..leaves()`.
#[derive(Debug, Clone)]
pub struct Tree {
    merges: Vec<Merge>,
}

impl Tree {
    /// Merges `centres`, each standing for `weights[i]` points, cheapest first.
    pub fn ward(centres: ArrayView2<f32>, weights: &[usize]) -> Result<Self, Error> {
        let _span = tracing::info_span!("ward").entered();
        if weights.is_empty() || weights.len() != centres.nrows() || weights.contains(&0) {
            return Err(Error::Shape("Ward's tree needs centres, and a positive weight for each"));
        }
        if let Some(row) = centres.outer_iter().position(|centre| !centre.dot(&centre).is_finite()) {
            return Err(Error::NotFinite(row));
        }
        let mut centres = centres.as_standard_layout().into_owned();
        let mut weights: Vec<f64> = weights.iter().map(|&weight| weight as f64).collect();
        let mut heights = vec![0.0f64; weights.len()];
        let mut open: Vec<usize> = (0..weights.len()).collect();
        let (mut chain, mut merges) = (Vec::new(), Vec::new());
        while open.len() > 1 {
            if chain.is_empty() {
                chain.push(open[0]);
            }
            let tip = chain[chain.len() - 1];
            let before = chain.len().checked_sub(2).map(|at| chain[at]);
            let cost = |other: usize| {
                let pairs = centres.row(tip).into_iter().zip(centres.row(other));
                let square: f32 = pairs.map(|(a, b)| (a - b) * (a - b)).sum();
                f64::from(square) * (weights[tip] * weights[other]) / (weights[tip] + weights[other])
            };
            // The previous link comes first, so that it wins ties and the chain cannot cycle.
            let others =
                before.into_iter().chain(open.iter().copied().filter(|group| !chain.contains(group)));
            let (other, cost) =
                others.map(|g| (g, cost(g))).min_by(|a, b| a.1.total_cmp(&b.1)).expect("two groups are open");
            if Some(other) != before {
                chain.push(other);
                continue;
            }
            chain.truncate(chain.len() - 2);
            let (kept, joined) = (tip.min(other), tip.max(other));
            let share = (weights[joined] / (weights[kept] + weights[joined])) as f32;
            let shift = &centres.row(joined) - &centres.row(kept);
            centres.row_mut(kept).scaled_add(share, &shift);
            weights[kept] += weights[joined];
            // Rounding must not sort a merge before one that it builds on.
            heights[kept] = cost.max(heights[kept]).max(heights[joined]);
            merges.push(Merge { kept, joined, cost: heights[kept] });
            open.retain(|&group| group != joined);
        }
        merges.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(Self { merges })
    }

    /// Number of leaves.
    pub fn leaves(&self) -> usize {
        self.merges.len() + 1
    }

    /// The merges, cheapest first.
    pub fn merges(&self) -> &[Merge] {
        &self.merges
    }

    /// The group of each leaf when `k` groups are left (at least one, at most the leaves), numbered from 0.
    pub fn cut(&self, k: usize) -> Vec<usize> {
        let mut parents: Vec<usize> = (0..self.leaves()).collect();
        for merge in self.merges.iter().take(self.leaves().saturating_sub(k)) {
            parents[merge.joined] = merge.kept;
        }
        let mut groups: Vec<usize> = Vec::with_capacity(parents.len());
        let mut count = 0;
        for (leaf, &parent) in parents.iter().enumerate() {
            groups.push(if parent == leaf { count } else { groups[parent] });
            count += usize::from(parent == leaf);
        }
        groups
    }
}
