//! UMAP's layout, by stochastic gradient descent that does not depend on the thread count.
//!
//! Within an epoch each point moves only itself, and sees the others where the last epoch left them. Its
//! random draws come from a stream of its own. So the points of an epoch can be taken in any order.

use ndarray::{Array2, ArrayView1, ArrayView2};
use rayon::prelude::*;
use sprs::CsMat;

use crate::forces::Forces;
use crate::{Error, Progress, Result, check_finite, check_setting, fuzzy};

/// The most dimensions of a layout.
pub const MAX_DIMENSIONS: usize = 128;
/// Random points that repel a point each time one of its edges attracts it.
const NEGATIVE_SAMPLES: usize = 5;

/// Settings of [`umap`]. The defaults are BERTopic's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Umap {
    /// Of the layout, from 1 to [`MAX_DIMENSIONS`].
    pub dimensions: usize,
    /// How close neighbours are drawn, from 0 (for clustering) to 1.
    pub min_dist: f32,
    /// Passes over the graph. `None` is 500 up to 10,000 points and 200 above, as in umap-learn.
    pub epochs: Option<usize>,
    /// Seeds the negative samples.
    pub seed: u64,
}

impl Default for Umap {
    fn default() -> Self {
        Self { dimensions: 5, min_dist: 0.0, epochs: None, seed: 0 }
    }
}

/// Lays out `n` points in `config.dimensions` so that neighbours stay close.
///
/// `indices` and `cosines` list each point's neighbours without the point itself, so umap-learn's 15
/// neighbours are 14 columns. `start` holds the first positions at any scale, such as the vectors' principal
/// components. Columns that it lacks start as noise, and spare ones are ignored.
pub fn umap(
    indices: ArrayView2<u32>,
    cosines: ArrayView2<f32>,
    start: ArrayView2<f32>,
    config: &Umap,
    progress: Progress,
) -> Result<Array2<f32>> {
    let n = indices.nrows();
    let Umap { dimensions, min_dist, epochs, seed } = *config;
    let _span = tracing::info_span!("umap", n, dimensions).entered();
    let in_range = (1..=MAX_DIMENSIONS).contains(&dimensions);
    check_setting(in_range, "the number of dimensions", dimensions as f64, "from 1 to 128")?;
    check_setting((0.0..=1.0).contains(&min_dist), "the minimum distance", min_dist.into(), "from 0 to 1")?;
    if cosines.dim() != indices.dim() || start.nrows() != n {
        return Err(Error::Mismatch);
    }
    check_finite(cosines)?;
    check_finite(start)?;
    let descent = Descent {
        graph: fuzzy::graph(indices, cosines)?,
        forces: Forces::new(min_dist.into()),
        epochs: epochs.unwrap_or(if n <= 10_000 { 500 } else { 200 }),
        seed: Stream::new(seed).next(),
    };
    let layout = first_layout(start, dimensions, seed);
    // A width known at compile time keeps a point in registers. Padding stays zero, as no force acts on it.
    match dimensions {
        ..=2 => descent.run::<2>(layout, progress),
        3..=8 => descent.run::<8>(layout, progress),
        9..=32 => descent.run::<32>(layout, progress),
        _ => descent.run::<MAX_DIMENSIONS>(layout, progress),
    }
}

/// Each column of `start` stretched over 0 to 10, with a little noise to part equal points.
fn first_layout(start: ArrayView2<f32>, dimensions: usize, seed: u64) -> Array2<f32> {
    let mut stream = Stream::new(!seed);
    let mut noise = || (stream.next() >> 40) as f32 / (1 << 24) as f32;
    let mut layout = Array2::from_shape_simple_fn((start.nrows(), dimensions), || 1e-3 * noise());
    for (mut column, start) in layout.columns_mut().into_iter().zip(start.columns()) {
        let start = start.mapv(f64::from);
        let low = start.fold(f64::INFINITY, |low, &value| low.min(value));
        let range = start.fold(f64::MIN_POSITIVE, |range, value| range.max(value - low));
        column.zip_mut_with(&start, |place, value| *place += ((value - low) / range * 10.0) as f32);
    }
    layout
}

/// SplitMix64, which is cheap enough to seed anew for each point in each epoch.
struct Stream {
    state: u64,
}

impl Stream {
    fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// A number in `0..n`.
    fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.next()) * n as u128) >> 64) as usize
    }
}

struct Descent {
    graph: CsMat<f32>,
    forces: Box<Forces>,
    epochs: usize,
    seed: u64,
}

impl Descent {
    fn run<const D: usize>(&self, layout: Array2<f32>, progress: Progress) -> Result<Array2<f32>> {
        let mut current: Vec<[f32; D]> = layout.outer_iter().map(padded).collect();
        let mut next = current.clone();
        for epoch in 0..self.epochs {
            next.par_iter_mut().enumerate().with_min_len(128).for_each(|(point, place)| {
                *place = self.moved(point, &current, epoch);
            });
            std::mem::swap(&mut current, &mut next);
            if !progress(epoch as u64 + 1, self.epochs as u64) {
                return Err(Error::Cancelled);
            }
        }
        Ok(Array2::from_shape_fn(layout.dim(), |(point, axis)| current[point][axis]))
    }

    /// Where `point` is after one epoch.
    fn moved<const D: usize>(&self, point: usize, places: &[[f32; D]], epoch: usize) -> [f32; D] {
        let rate = 1.0 - epoch as f32 / self.epochs as f32;
        // Seeds that lie close together are mixed once before use.
        let plain_seed = self.seed.wrapping_add((epoch * places.len() + point) as u64);
        let mut stream = Stream::new(Stream::new(plain_seed).next());
        let attraction = |square| self.forces.attraction(square);
        let repulsion = |square| self.forces.repulsion(square);

        let mut place = places[point];
        let edges = self.graph.indptr().outer_inds_sz(point);
        for (&neighbor, &weight) in self.graph.indices()[edges.clone()].iter().zip(&self.graph.data()[edges])
        {
            // An edge acts in a share of the epochs equal to its weight, evenly spread.
            if (weight * epoch as f32) as i32 == (weight * (epoch + 1) as f32) as i32 {
                continue;
            }
            // Twice, for the edge in each direction.
            for _ in 0..2 {
                place = pushed(place, &place, &places[neighbor], rate, attraction);
            }
            let attracted = place;
            for _ in 0..NEGATIVE_SAMPLES {
                let other = stream.below(places.len());
                if other != point {
                    place = pushed(place, &attracted, &places[other], rate, repulsion);
                }
            }
        }
        place
    }
}

/// A row of the layout, with zeros after it.
fn padded<const D: usize>(row: ArrayView1<f32>) -> [f32; D] {
    std::array::from_fn(|axis| row.get(axis).copied().unwrap_or(0.0))
}

/// `place` moved by the force that `other` has on a point at `from`, with each coordinate's step limited.
#[inline(always)]
fn pushed<const D: usize>(
    place: [f32; D],
    from: &[f32; D],
    other: &[f32; D],
    rate: f32,
    force: impl Fn(f32) -> f32,
) -> [f32; D] {
    let difference: [f32; D] = std::array::from_fn(|axis| from[axis] - other[axis]);
    // The squared distance is summed in four lanes, which compiles to vector instructions.
    let mut lanes = [0.0; 4];
    for axis in 0..D {
        lanes[axis % 4] += difference[axis] * difference[axis];
    }
    let factor = force((lanes[0] + lanes[2]) + (lanes[1] + lanes[3]));
    std::array::from_fn(|axis| place[axis] + rate * (factor * difference[axis]).clamp(-4.0, 4.0))
}
