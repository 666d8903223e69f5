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

/// Steps of the power iteration that finds an axis.
const POWER_STEPS: usize = 40;
/// The classes are shuffled so many times, to see how far they differ by chance.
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

/// The axis along which some rows reach furthest.
struct LeadingAxis {
    direction: Array1<f32>,
    /// The rows' sum of squares along it.
    sum_of_squares: f32,
}

/// Power iteration, starting from the longest row.
fn leading_axis(rows: ArrayView2<f32>) -> LeadingAxis {
    let longest = rows.outer_iter().max_by(|a, b| a.dot(a).total_cmp(&b.dot(b)));
    let mut direction = longest.map_or(Array1::zeros(rows.ncols()), |row| row.to_owned());
    let mut sum_of_squares = 0.0;
    for _ in 0..POWER_STEPS {
        let mut next = Array1::zeros(direction.len());
        for row in rows.outer_iter() {
            next.scaled_add(row.dot(&direction), &row);
        }
        sum_of_squares = next.dot(&next).sqrt();
        direction = next / sum_of_squares.max(f32::MIN_POSITIVE);
    }
    LeadingAxis { direction, sum_of_squares }
}

/// For each class, its mean less the mean of all, times the root of its size. `classes` has the class of each of `rows`.
fn contrasts(x: ArrayView2<f32>, rows: &[usize], classes: &[usize]) -> Array2<f32> {
    let class_count = classes.iter().max().map_or(0, |last| last + 1);
    let mut sums = Array2::zeros((class_count, x.ncols()));
    let mut sizes = Array1::<f32>::zeros(class_count);
    for (&row, &class) in rows.iter().zip(classes) {
        sums.row_mut(class).scaled_add(1.0, &x.row(row));
        sizes[class] += 1.0;
    }
    let mean = sums.sum_axis(Axis(0)) / rows.len().max(1) as f32;
    let sizes = sizes.insert_axis(Axis(1));
    (sums - &sizes * &mean) / sizes.mapv(|size| size.max(1.0).sqrt())
}

/// The most that the classes differ along any axis when they are dealt out at random.
fn chance_level(x: ArrayView2<f32>, rows: &[usize], mut classes: Vec<usize>, seed: u64) -> f32 {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut most: f32 = 1e-6;
    for _ in 0..SHUFFLES {
        classes.shuffle(&mut rng);
        most = most.max(leading_axis(contrasts(x, rows, &classes).view()).sum_of_squares);
    }
    most
}

impl Eraser {
    /// Erases the axes along which classes differ clearly, and by more than chance. `members` pairs rows of `x` with classes.
    pub fn of_classes(x: ArrayView2<f32>, members: &[(usize, usize)], seed: u64) -> Self {
        let (rows, classes): (Vec<usize>, Vec<usize>) = members.iter().copied().unzip();
        let contrasts = contrasts(x, &rows, &classes);
        let chance = chance_level(x, &rows, classes, seed);
        let mut candidates = Self::default();
        candidates.extend(contrasts.view(), MOST_AXES.min(x.ncols() / 2), chance);

        let mut clear_axes = Vec::new();
        for (index, axis) in candidates.axes.outer_iter().enumerate() {
            let positions: Array1<f32> = rows.iter().map(|&row| x.row(row).dot(&axis)).collect();
            let between_classes = contrasts.dot(&axis);
            if between_classes.dot(&between_classes) >= LEAST_SHARE * positions.var(0.0) * rows.len() as f32 {
                clear_axes.push(index);
            }
        }
        Self { axes: candidates.axes.select(Axis(0), &clear_axes) }
    }

    /// Also erases the `count` axes along which `rows` reach furthest, as long as their sum of squares is over `least`.
    pub fn extend(&mut self, rows: ArrayView2<f32>, count: usize, least: f32) {
        let mut residuals = rows.to_owned();
        for _ in 0..count {
            self.apply(residuals.view_mut());
            let axis = leading_axis(residuals.view());
            if axis.sum_of_squares > least {
                self.push(axis.direction.view());
            } else {
                break;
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
        if self.is_empty() {
            return;
        }
        for mut row in rows.outer_iter_mut() {
            for axis in self.axes.outer_iter() {
                row.scaled_add(-row.dot(&axis), &axis);
            }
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
        let members_by =
            |class: fn(usize) -> usize| -> Vec<_> { (0..600).map(|row| (row, class(row))).collect() };
        let unrelated_classes = members_by(|row| row / 3 % 4);
        assert!(Eraser::of_classes(x.view(), &unrelated_classes, 0).is_empty());

        let members = members_by(|row| row % 3);
        let eraser = Eraser::of_classes(x.view(), &members, 0);
        let errors = eraser.axes.dot(&eraser.axes.t()) - Array2::<f32>::eye(2);
        assert!(errors.iter().all(|error| error.abs() < 1e-4));

        eraser.apply(x.view_mut());
        let (rows, classes): (Vec<usize>, Vec<usize>) = members.into_iter().unzip();
        assert!(contrasts(x.view(), &rows, &classes).iter().all(|gap| gap.abs() < 1e-3));
    }
}
