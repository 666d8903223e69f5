//! Approximate neighbours: matrix products within inverted lists, then a look at neighbours' neighbours.

use std::sync::Mutex;

use ndarray::{Array2, ArrayView2, Axis};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::error::{Meter, check_dense};
use crate::exact::{BLOCK, products};
use crate::lists::{Lists, gather, lock};
use crate::{Neighbors, Progress, Result};

/// Cells that each row searches.
const PROBES: usize = 16;
/// The shortest working list, and the links of a row that the refinement follows, at a cost of their square.
const MIN_WIDTH: usize = 16;
/// Sampled rows a centroid, and the Lloyd's steps that are taken on them.
const TRAINING: (usize, usize) = (24, 4);
/// Rows a task of the refinement.
const TASK: usize = 2048;

/// Finds most of the `k` nearest other rows of each unit row of `x`, in `O(n^1.5 d)` time with a small constant.
///
/// The rows are divided among `2 √n` cells. Each row is compared with all rows of its nearest cells, then with
/// its neighbours' neighbours. The result depends on `seed` and the row order, but not on the thread count.
/// Recall is high on data with clusters or few intrinsic dimensions, such as sentence vectors, and low on noise.
pub fn approximate(x: ArrayView2<f32>, k: usize, seed: u64, progress: Progress) -> Result<Neighbors> {
    let n = x.nrows();
    let _span = tracing::info_span!("approximate_neighbors", n, k).entered();
    check_dense(x)?;
    let k = k.min(n.saturating_sub(1));
    if k == 0 {
        return Ok(Neighbors::none(n));
    }
    let width = (k + k / 6).max(MIN_WIDTH).min(n - 1);
    let meter = Meter::new(progress, 3 * n);
    let cells = Cells::new(x, width, seed, &meter)?;
    let lists = cells.search(x, width, &meter)?;
    refine(x, &lists, &cells, &meter)?;
    let lists: Vec<_> = lists.iter().map(lock).collect();
    Ok(gather(n, k, lists.iter().flat_map(|list| list.rows()).map(|list| &list[..k])))
}

struct Cells {
    /// The rows in each cell.
    members: Vec<Vec<usize>>,
    /// The rows that search each cell.
    visitors: Vec<Vec<usize>>,
    /// Each row's nearest cells, its own first.
    nearest: Array2<u32>,
    /// Whether a row searches all cells, because its nearest could not fill its list.
    settled: Vec<bool>,
}

impl Cells {
    fn new(x: ArrayView2<f32>, width: usize, seed: u64, meter: &Meter) -> Result<Self> {
        let centroids = centroids(x, (2 * x.nrows().isqrt()).min(x.nrows()), seed);
        let count = centroids.nrows();
        let probes = PROBES.min(count);
        let mut nearest = Vec::with_capacity(x.nrows() * probes);
        for rows in x.axis_chunks_iter(Axis(0), 16 * BLOCK) {
            nearest.extend(nearest_cells(rows, centroids.view(), probes));
            meter.advance(rows.nrows())?;
        }
        let nearest = Array2::from_shape_vec((x.nrows(), probes), nearest).expect("a full list a row");
        let (mut members, mut visitors) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        nearest.column(0).iter().enumerate().for_each(|(row, &cell)| members[cell as usize].push(row));
        let mut settled = vec![false; x.nrows()];
        for (row, cells) in nearest.outer_iter().enumerate() {
            if cells.iter().map(|&cell| members[cell as usize].len()).sum::<usize>() > width {
                cells.iter().for_each(|&cell| visitors[cell as usize].push(row));
            } else {
                visitors.iter_mut().for_each(|cell| cell.push(row));
                settled[row] = true;
            }
        }
        Ok(Self { members, visitors, nearest, settled })
    }

    /// One full list for each row.
    fn search(&self, x: ArrayView2<f32>, width: usize, meter: &Meter) -> Result<Vec<Mutex<Lists>>> {
        let lists: Vec<_> = (0..x.nrows()).map(|_| Mutex::new(Lists::new(1, width))).collect();
        let cells = self.members.par_iter().zip(&self.visitors);
        let blocks =
            cells.flat_map(|(members, visitors)| members.par_chunks(BLOCK).map(move |m| (m, visitors)));
        blocks.try_for_each_init(Vec::new, |tile, (members, visitors)| {
            let inside = take_rows(x, members);
            for visitors in visitors.chunks(BLOCK / 2) {
                let tile = products(take_rows(x, visitors).view(), inside.view(), tile);
                for (&row, cosines) in visitors.iter().zip(tile.chunks_mut(members.len())) {
                    if let Ok(own) = members.binary_search(&row) {
                        cosines[own] = f32::NEG_INFINITY;
                    }
                    lock(&lists[row]).offer_many(0, cosines, |member| members[member] as u32);
                }
            }
            meter.advance(members.len())
        })?;
        Ok(lists)
    }
}

fn take_rows(x: ArrayView2<f32>, rows: &[usize]) -> Array2<f32> {
    let mut taken = Array2::zeros((rows.len(), x.ncols()));
    taken.outer_iter_mut().zip(rows).for_each(|(mut to, &row)| to.assign(&x.row(row)));
    taken
}

/// Spherical k-means on a sample.
fn centroids(x: ArrayView2<f32>, count: usize, seed: u64) -> Array2<f32> {
    let (size, steps) = ((TRAINING.0 * count).min(x.nrows()), TRAINING.1);
    let rows = rand::seq::index::sample(&mut ChaCha8Rng::seed_from_u64(seed), x.nrows(), size).into_vec();
    let (sample, mut centroids) = (take_rows(x, &rows), take_rows(x, &rows[..count]));
    for _ in 0..steps {
        let mut sums = Array2::<f32>::zeros(centroids.dim());
        for (row, cell) in sample.outer_iter().zip(nearest_cells(sample.view(), centroids.view(), 1)) {
            sums.row_mut(cell as usize).scaled_add(1.0, &row);
        }
        for (mut centroid, sum) in centroids.outer_iter_mut().zip(sums.outer_iter()) {
            let length = sum.dot(&sum).sqrt();
            if length > 0.0 {
                centroid.assign(&(&sum / length));
            }
        }
    }
    centroids
}

/// The `probes` nearest centroids of each row, best first, one row after another.
fn nearest_cells(x: ArrayView2<f32>, centroids: ArrayView2<f32>, probes: usize) -> Vec<u32> {
    let of_block = |tile: &mut Vec<f32>, rows: ArrayView2<f32>| {
        let mut lists = Lists::new(rows.nrows(), probes);
        for (row, cosines) in products(rows, centroids, tile).chunks(centroids.nrows()).enumerate() {
            lists.offer_many(row, cosines, |cell| cell as u32);
        }
        lists.rows().flatten().map(|&(_, cell)| cell).collect::<Vec<_>>()
    };
    x.axis_chunks_iter(Axis(0), BLOCK).into_par_iter().map_init(Vec::new, of_block).flatten_iter().collect()
}

/// Offers each row the rows within two links of it, following links in either direction, unless it has met
/// them in a cell already.
fn refine(x: ArrayView2<f32>, lists: &[Mutex<Lists>], cells: &Cells, meter: &Meter) -> Result<()> {
    let n = lists.len();
    let listed = |list: &Mutex<Lists>| {
        lock(list).rows().flatten().take(MIN_WIDTH).map(|&(_, row)| row).collect::<Vec<_>>()
    };
    let mut links: Vec<Vec<u32>> = lists.iter().map(listed).collect();
    let width = links[0].len();
    // By rank, so that a hub's limited room goes to the rows that rank it highest.
    for rank in 0..width {
        for row in 0..n {
            let other = links[row][rank] as usize;
            if links[other].len() < 2 * width && !links[other].contains(&(row as u32)) {
                links[other].push(row as u32);
            }
        }
    }
    // Rows of one cell have many candidates in common, so this order finds them in the cache.
    let (order, homes) = (cells.members.concat(), cells.nearest.column(0).to_vec());
    let fresh = || vec![usize::MAX; n];
    order.par_chunks(TASK).try_for_each_init(fresh, |last_seen_by, rows| {
        for &row in rows.iter().filter(|&&row| !cells.settled[row]) {
            let (mut list, vector) = (lock(&lists[row]), x.row(row));
            let searched = cells.nearest.row(row).to_slice().expect("stored by rows");
            let further = links[row].iter().flat_map(|&other| &links[other as usize]);
            for &other in links[row].iter().chain(further) {
                if std::mem::replace(&mut last_seen_by[other as usize], row) != row
                    && !searched.contains(&homes[other as usize])
                {
                    list.offer(0, vector.dot(&x.row(other as usize)), other);
                }
            }
        }
        meter.advance(rows.len())
    })
}
