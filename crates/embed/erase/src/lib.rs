//! Takes the directions of an unwanted concept out of vectors.
//!
//! An [`Eraser`] projects off a few orthogonal axes. That is linear, so a vector stays the sum of its erased parts. Finding
//! the axes of `c` classes takes O(nd + cd) a step, and erasing O(d) an axis.
//!
//! ```
//! let mut x = ndarray::Array2::from_shape_fn((40, 2), |(row, axis)| [(row % 2) as f32, (row / 2) as f32 / 40.0][axis]);
//! let members: Vec<(usize, usize)> = (0..40).map(|row| (row, row % 2)).collect();
//! whyclust_erase::Eraser::of_classes(x.view(), &members, 0).apply(x.view_mut());
//! assert!(x.column(0).iter().all(|value| value.abs() < 1e-4));
//! ```

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, ArrayViewMut2, Axis};
use rand::{SeedableRng, seq::SliceRandom};

const POWER_STEPS: usize = 40;
const SHUFFLES: usize = 10;
/// Classes that explain less than this share of the variance along an axis differ there only in their mix of subjects.
const LEAST_SHARE: f32 = 0.15;
/// More axes than this would take subjects with them.
const MOST_AXES: usize = 32;

/// A projection off some axes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Eraser {
    /// One row an axis: orthogonal, and of unit length.
    pub axes: Array2<f32>,
}

/// The axis along which rows reach furthest, and their sum of squares along it.
fn leading(rows: ArrayView2<f32>) -> (Array1<f32>, f32) {
    let longest = rows.outer_iter().max_by(|a, b| a.dot(a).total_cmp(&b.dot(b)));
    let (mut axis, mut size) = (longest.map_or(Array1::zeros(rows.ncols()), |row| row.to_owned()), 0.0);
    for _ in 0..POWER_STEPS {
        let mut next = Array1::zeros(axis.len());
        rows.outer_iter().for_each(|row| next.scaled_add(row.dot(&axis), &row));
        size = next.dot(&next).sqrt();
        axis = next / size.max(f32::MIN_POSITIVE);
    }
    (axis, size)
}

/// For each class, its mean less the mean of all, times the root of its size.
fn contrasts(
    x: ArrayView2<f32>,
    members: &[(usize, usize)],
    classes: impl Iterator<Item = usize>,
) -> Array2<f32> {
    let count = members.iter().map(|&(_, class)| class + 1).max().unwrap_or(0);
    let (mut sums, mut sizes) = (Array2::zeros((count, x.ncols())), Array1::<f32>::zeros(count));
    for (&(row, _), class) in members.iter().zip(classes) {
        sums.row_mut(class).scaled_add(1.0, &x.row(row));
        sizes[class] += 1.0;
    }
    let (mean, sizes) = (sums.sum_axis(Axis(0)) / members.len().max(1) as f32, sizes.insert_axis(Axis(1)));
    (sums - &sizes * &mean) / sizes.mapv(|size| size.max(1.0).sqrt())
}

impl Eraser {
    /// Erases the axes along which classes differ clearly, and by more than chance. `members` pairs rows of `x` with classes.
    pub fn of_classes(x: ArrayView2<f32>, members: &[(usize, usize)], seed: u64) -> Self {
        let (mut classes, mut rng) = (
            Vec::from_iter(members.iter().map(|&(_, class)| class)),
            rand_chacha::ChaCha8Rng::seed_from_u64(seed),
        );
        let real = contrasts(x, members, classes.iter().copied());
        let shuffled = (0..SHUFFLES).map(|_| {
            classes.shuffle(&mut rng);
            leading(contrasts(x, members, classes.iter().copied()).view()).1
        });
        let (chance, mut eraser) = (shuffled.fold(1e-6, f32::max), Self::default());
        eraser.extend(real.view(), MOST_AXES.min(x.ncols() / 2), chance);
        let is_clear = |axis: &usize| {
            let axis = eraser.axes.row(*axis);
            let (along, between) =
                (Array1::from_iter(members.iter().map(|&(row, _)| x.row(row).dot(&axis))), real.dot(&axis));
            between.dot(&between) >= LEAST_SHARE * along.var(0.0) * members.len() as f32
        };
        Self { axes: eraser.axes.select(Axis(0), &Vec::from_iter((0..eraser.axes.nrows()).filter(is_clear))) }
    }

    /// Also erases the `count` axes along which `rows` reach furthest, as long as their sum of squares is over `least`.
    pub fn extend(&mut self, rows: ArrayView2<f32>, count: usize, least: f32) {
        let mut left = rows.to_owned();
        for _ in 0..count {
            self.apply(left.view_mut());
            match leading(left.view()) {
                (axis, size) if size > least => self.push(axis.view()),
                _ => break,
            }
        }
    }

    fn push(&mut self, axis: ArrayView1<f32>) {
        if self.is_empty() {
            self.axes = Array2::zeros((0, axis.len()));
        }
        self.axes.push_row(axis).expect("the rows are as wide as the axes");
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.axes.is_empty()
    }

    /// Erases each row.
    pub fn apply(&self, mut rows: ArrayViewMut2<f32>) {
        for mut row in rows.outer_iter_mut().filter(|_| !self.is_empty()) {
            self.axes.outer_iter().for_each(|axis| row.scaled_add(-row.dot(&axis), &axis));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn class_means_become_equal_and_chance_erases_nothing() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut x = Array2::from_shape_fn((600, 30), |(row, axis)| {
            rng.gen_range(-1.0..1.0) + f32::from(axis == row % 3)
        });
        let by = |class: fn(usize) -> usize| Vec::from_iter((0..600).map(|row| (row, class(row))));
        assert!(Eraser::of_classes(x.view(), &by(|row| row / 3 % 4), 0).is_empty());
        let eraser = Eraser::of_classes(x.view(), &by(|row| row % 3), 0);
        assert!(
            (eraser.axes.dot(&eraser.axes.t()) - Array2::<f32>::eye(2))
                .iter()
                .all(|error| error.abs() < 1e-4)
        );
        eraser.apply(x.view_mut());
        assert!(
            contrasts(x.view(), &by(|row| row % 3), (0..600).map(|row| row % 3))
                .iter()
                .all(|gap| gap.abs() < 1e-3)
        );
    }
}
