//! Adding pieces to a rule, which leaves the others as they are.

use ndarray::{Array1, Array2, ArrayView1, Axis};
use rayon::prelude::*;

use crate::discriminant::{TYPICAL_MARGIN, whiten};
use crate::{Error, Rule, Target, Vectors};

impl Rule {
    /// Adds a piece for each group of rows, which leads to its topic. It is the piece that a discriminant would have given
    /// the group, stated as a step away from the piece that has most of the group now.
    pub fn extend(&mut self, vectors: &Vectors, groups: &[(usize, Vec<usize>)]) -> Result<(), Error> {
        let level = &mut self.levels[0];
        let (pieces, wide) = (level.bias.len(), |row: ArrayView1<f32>| row.mapv(f64::from));
        let winners: Vec<usize> =
            (0..vectors.rows()).into_par_iter().map(|row| level.best(&vectors.row(row)).0).collect();
        let mut labels = winners.clone();
        for (group, (_, rows)) in groups.iter().enumerate() {
            rows.iter().for_each(|&row| labels[row] = pieces + group);
        }
        let ((before, sizes), (after, left)) =
            (vectors.means(&winners, pieces), vectors.means(&labels, pieces + groups.len()));
        let sizes = Array1::from_iter(sizes.iter().map(|&size| size as f64));
        let spokes = before.mapv(f64::from) - sizes.dot(&before.mapv(f64::from)) / sizes.sum();

        let (mut rows, mut parents) = (spokes.clone(), Vec::new());
        for (_, members) in groups {
            let mut votes = vec![0; pieces];
            members.iter().for_each(|&row| votes[winners[row]] += 1);
            let parent = (0..pieces).max_by_key(|&piece| votes[piece]).ok_or(Error::Labels)?;
            let own = vectors.select(members).means(&vec![0; members.len()], 1).0;
            let (own, other) = (wide(own.row(0)), wide(after.row(parent)));
            rows.push_row((&own - &other).view()).expect("the rows are equally wide");
            parents.push((parent, (own + other) / 2.0));
        }
        let whitened: Array2<f64> = whiten(vectors, &labels, &after, rows.clone(), true)?;
        // The scale at which the present pieces were made.
        let along = |weights: Array2<f64>| (weights * &spokes).sum_axis(Axis(1)).dot(&sizes);
        let (found, full) = (
            along(level.weights.mapv(f64::from)),
            along(whitened.slice(ndarray::s![..pieces, ..]).to_owned()),
        );

        for (group, ((topic, members), (parent, middle))) in groups.iter().zip(parents).enumerate() {
            let step = whitened.row(pieces + group);
            let scale = if full > 1e-6 && found > 0.0 {
                found / full
            } else {
                2.0 * TYPICAL_MARGIN / step.dot(&rows.row(pieces + group)).max(1e-9)
            };
            // A group that takes all of a piece's rows takes its place.
            let (scale, lead) = if left[parent] == 0 { (0.0, 1e-3) } else { (scale, 0.0) };
            let odds = (members.len().max(1) as f64 / left[parent].max(1) as f64).ln();
            let weights = (wide(level.weights.row(parent)) + &step * scale).mapv(|weight| weight as f32);
            level.weights.push_row(weights.view()).expect("the rows are equally wide");
            level.bias.push(level.bias[parent] + lead + scale * (odds - step.dot(&middle)));
            level.targets.push(Target::Topic(*topic));
        }
        Ok(())
    }
}
