//! Ward's hierarchy over weighted points: about O(m^2 d) time, and O(md) memory.

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use crate::Error;

/// The joining of two groups, each named by its lowest leaf.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Merge {
    /// The group that keeps its name.
    pub kept: usize,
    /// The group that joins it.
    pub joined: usize,
    /// Its cost: in Ward's tree, the rise in the sum of squared distances to the group means.
    pub cost: f64,
}

/// A hierarchy over leaves `0..leaves()`.
#[derive(Debug, Clone)]
pub struct Tree {
    merges: Vec<Merge>,
}

/// The groups while a tree is built, each at the position of its lowest leaf.
struct Groups {
    centres: Array2<f32>,
    weights: Vec<f64>,
    balance: f64,
}

/// The group that another can join most cheaply.
#[derive(Clone, Copy)]
struct Partner {
    group: usize,
    cost: f64,
}

/// Summed in eight lanes, which compiles to vector instructions.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    let (a_chunks, a_tail) = a.as_chunks::<8>();
    let (b_chunks, b_tail) = b.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..8 {
            lanes[lane] += (a[lane] - b[lane]).powi(2);
        }
    }
    lanes.iter().sum::<f32>() + a_tail.iter().zip(b_tail).map(|(a, b)| (a - b).powi(2)).sum::<f32>()
}

impl Groups {
    fn cost(&self, a: usize, b: usize) -> f64 {
        let centre = |group: usize| self.centres.row(group).to_slice().expect("standard layout");
        let size = self.weights[a] * self.weights[b] / (self.weights[a] + self.weights[b]);
        f64::from(squared_distance(centre(a), centre(b))) * size.powf(self.balance)
    }

    /// A group's cheapest partner among the later `open` ones. The last group gets itself, at an infinite cost.
    fn partner(&self, group: usize, open: &[usize]) -> Partner {
        open.iter()
            .filter(|&&other| other > group)
            .map(|&other| Partner { group: other, cost: self.cost(group, other) })
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
            .unwrap_or(Partner { group, cost: f64::INFINITY })
    }

    fn join(&mut self, kept: usize, joined: usize) {
        self.weights[kept] += self.weights[joined];
        let shift = &self.centres.row(joined) - &self.centres.row(kept);
        self.centres.row_mut(kept).scaled_add((self.weights[joined] / self.weights[kept]) as f32, &shift);
    }
}

impl Tree {
    /// Merges `centres`, each standing for `weights[i]` points, cheapest first.
    pub fn ward(centres: ArrayView2<f32>, weights: &[usize]) -> Result<Self, Error> {
        Self::balanced(centres, weights, 1.0)
    }

    /// Ward's tree with the sizes' part in the cost raised to a power: `distance^2 (ab / (a + b))^balance`.
    /// Above 1 the groups come out more even; below 1, small distinct groups last longer.
    pub fn balanced(centres: ArrayView2<f32>, weights: &[usize], balance: f64) -> Result<Self, Error> {
        let _span = tracing::info_span!("ward").entered();
        if weights.is_empty() || weights.len() != centres.nrows() || weights.contains(&0) {
            return Err(Error::Shape("Ward's tree needs centres, and a positive weight for each"));
        }
        if let Some(row) = centres.outer_iter().position(|centre| !centre.dot(&centre).is_finite()) {
            return Err(Error::NotFinite(row));
        }
        let weights = weights.iter().map(|&weight| weight as f64).collect();
        let mut groups = Groups { centres: centres.as_standard_layout().into_owned(), weights, balance };
        // The groups that have not joined another yet.
        let mut open: Vec<usize> = (0..centres.nrows()).collect();
        let mut partners: Vec<Partner> = open.par_iter().map(|&group| groups.partner(group, &open)).collect();
        let mut merges = Vec::new();
        while open.len() > 1 {
            let cheapest = open.iter().min_by(|&&a, &&b| partners[a].cost.total_cmp(&partners[b].cost));
            let kept = *cheapest.expect("groups are open");
            let Partner { group: joined, cost } = partners[kept];
            merges.push(Merge { kept, joined, cost });
            groups.join(kept, joined);
            open.retain(|&group| group != joined);

            for &group in &open {
                let partner = &mut partners[group];
                if partner.group == kept || partner.group == joined {
                    *partner = groups.partner(group, &open);
                } else if group < kept {
                    let cost = groups.cost(group, kept);
                    if cost < partner.cost {
                        *partner = Partner { group: kept, cost };
                    }
                }
            }
        }
        Ok(Self { merges })
    }

    /// Number of leaves.
    pub fn leaves(&self) -> usize {
        self.merges.len() + 1
    }

    /// The merges, in the order in which they were made.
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
            if parent == leaf {
                groups.push(count);
                count += 1;
            } else {
                // A parent is a lower leaf, so it has its group already.
                groups.push(groups[parent]);
            }
        }
        groups
    }
}
