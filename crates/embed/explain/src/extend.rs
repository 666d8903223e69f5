//! Adding pieces to a rule, which leaves the others as they are.

use ndarray::{Array1, Array2, ArrayView1, Axis, s};
use rayon::prelude::*;

use crate::discriminant::{Scatter, TYPICAL_MARGIN, whiten};
use crate::{Error, Level, Rule, Target, Vectors};

/// A new piece that takes its parent's place has the same weights, and this much more bias.
const REPLACING_LEAD: f64 = 1e-3;

/// The piece that wins most of a group's rows before the group has a piece.
struct Parent {
    piece: usize,
    /// Halfway between the mean of the group and that of the rows that the parent keeps.
    midpoint: Array1<f64>,
}

impl Rule {
    /// Adds a piece for each group of rows, which leads to the group's topic, or to no topic for `None`. It is the piece
    /// that a discriminant would have given the group, stated as a step away from the piece that has most of the group now.
    pub fn extend(&mut self, vectors: &Vectors, groups: &[(Option<usize>, Vec<usize>)]) -> Result<(), Error> {
        let level = &mut self.levels[0];
        let old_pieces = level.bias.len();
        let old_labels: Vec<usize> =
            (0..vectors.rows()).into_par_iter().map(|row| level.winner(&vectors.row(row)).piece).collect();
        let mut new_labels = old_labels.clone();
        for (group, (_, members)) in groups.iter().enumerate() {
            for &row in members {
                new_labels[row] = old_pieces + group;
            }
        }
        let old_classes = CentredMeans::new(vectors, &old_labels, old_pieces);
        let (new_means, new_sizes) = vectors.means(&new_labels, old_pieces + groups.len());

        // A row for each old piece, then for each group: how its mean differs from its parent's.
        let mut offsets = old_classes.means.clone();
        let mut parents = Vec::new();
        for (_, members) in groups {
            let piece = most_common_label(members, &old_labels, old_pieces)?;
            let group_mean = mean_of(vectors, members);
            let parent_mean = to_f64(new_means.row(piece));
            offsets.push_row((&group_mean - &parent_mean).view()).expect("the rows are equally wide");
            parents.push(Parent { piece, midpoint: (group_mean + parent_mean) / 2.0 });
        }
        let whitened = whiten(vectors, &new_labels, &new_means, offsets.clone(), Scatter::Covariance)?;
        let old_scale = old_classes.scale_of(level, &whitened);

        for (group, ((topic, members), parent)) in groups.iter().zip(parents).enumerate() {
            let step = whitened.row(old_pieces + group);
            let kept_by_parent = new_sizes[parent.piece];
            let replaces_parent = kept_by_parent == 0;
            let scale = match old_scale {
                _ if replaces_parent => 0.0,
                Some(scale) => scale,
                // The group's mean then wins by the typical margin.
                None => 2.0 * TYPICAL_MARGIN / step.dot(&offsets.row(old_pieces + group)).max(1e-9),
            };
            let lead = if replaces_parent { REPLACING_LEAD } else { 0.0 };
            let log_odds = (members.len().max(1) as f64 / kept_by_parent.max(1) as f64).ln();
            let weights = to_f64(level.weights.row(parent.piece)) + &step * scale;
            let bias = level.bias[parent.piece] + lead + scale * (log_odds - step.dot(&parent.midpoint));

            let weights = weights.mapv(|weight| weight as f32);
            level.weights.push_row(weights.view()).expect("the rows are equally wide");
            level.bias.push(bias);
            level.targets.push(Target::from_topic(*topic));
        }
        Ok(())
    }
}

/// The mean of each class, less the mean of all vectors.
struct CentredMeans {
    means: Array2<f64>,
    sizes: Array1<f64>,
}

impl CentredMeans {
    fn new(vectors: &Vectors, labels: &[usize], classes: usize) -> Self {
        let (means, sizes) = vectors.means(labels, classes);
        let means = means.mapv(f64::from);
        let sizes: Array1<f64> = sizes.iter().map(|&size| size as f64).collect();
        let overall_mean = sizes.dot(&means) / sizes.sum();
        Self { means: means - overall_mean, sizes }
    }

    /// The factor by which a level's pieces were scaled when they were fitted, if that can be told. The first rows of
    /// `whitened` are the weights that these classes get with no scaling.
    fn scale_of(&self, level: &Level, whitened: &Array2<f64>) -> Option<f64> {
        let scaled = self.separation(level.weights.mapv(f64::from));
        let unscaled = self.separation(whitened.slice(s![..self.sizes.len(), ..]).to_owned());
        (unscaled > 1e-6 && scaled > 0.0).then(|| scaled / unscaled)
    }

    /// The sum over the classes of `size * (weights . mean)`.
    fn separation(&self, weights: Array2<f64>) -> f64 {
        (weights * &self.means).sum_axis(Axis(1)).dot(&self.sizes)
    }
}

/// The label that most of `rows` have. Of labels that tie, the last.
fn most_common_label(rows: &[usize], labels: &[usize], classes: usize) -> Result<usize, Error> {
    let mut votes = vec![0; classes];
    for &row in rows {
        votes[labels[row]] += 1;
    }
    (0..classes).max_by_key(|&label| votes[label]).ok_or(Error::Labels)
}

fn mean_of(vectors: &Vectors, rows: &[usize]) -> Array1<f64> {
    let (means, _) = vectors.select(rows).means(&vec![0; rows.len()], 1);
    to_f64(means.row(0))
}

fn to_f64(row: ArrayView1<f32>) -> Array1<f64> {
    row.mapv(f64::from)
}
