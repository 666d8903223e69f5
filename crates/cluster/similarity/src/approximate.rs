//! Approximate neighbours: matrix products within inverted lists, then a look at neighbours' neighbours.

use std::sync::Mutex;

use ndarray::{Array2, ArrayView2, Axis};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::error::{Meter, check_dense};
use crate::exact::{BLOCK, products};
use crate::lists::{EXCLUDED, Lists, gather, lock};
use crate::{Neighbors, Progress, Result};

/// Cells that each row searches.
const PROBES: usize = 16;
/// The shortest working list, and the links of a row that the refinement follows, at a cost of their square.
const MIN_WIDTH: usize = 16;
/// The centroids are fitted to a sample with this many rows for each.
const SAMPLE_PER_CENTROID: usize = 24;
/// The Lloyd's steps that are taken on that sample.
const TRAINING_STEPS: usize = 4;
/// The rows that one parallel task of the refinement takes.
const TASK: usize = 2048;
/// In place of a row's number, where no row has met a candidate yet. An `Option` would double the size of a table
/// that the refinement's inner loop reads at random.
const NO_ROW: usize = usize::MAX;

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

/// The rows, divided by their nearest centroid.
struct Cells {
    /// The rows in each cell.
    members: Vec<Vec<usize>>,
    /// The rows that search each cell.
    visitors: Vec<Vec<usize>>,
    /// Each row's nearest cells, its own first.
    nearest: Array2<u32>,
    /// Whether a row searches all cells, because its nearest could not fill its list.
    searches_all: Vec<bool>,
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

        let mut members = vec![Vec::new(); count];
        for (row, &cell) in nearest.column(0).iter().enumerate() {
            members[cell as usize].push(row);
        }

        let mut visitors = vec![Vec::new(); count];
        let mut searches_all = vec![false; x.nrows()];
        for (row, cells) in nearest.outer_iter().enumerate() {
            let rows_in_reach: usize = cells.iter().map(|&cell| members[cell as usize].len()).sum();
            if rows_in_reach > width {
                for &cell in cells {
                    visitors[cell as usize].push(row);
                }
            } else {
                for cell_visitors in &mut visitors {
                    cell_visitors.push(row);
                }
                searches_all[row] = true;
            }
        }
        Ok(Self { members, visitors, nearest, searches_all })
    }

    /// One full list for each row.
    fn search(&self, x: ArrayView2<f32>, width: usize, meter: &Meter) -> Result<Vec<Mutex<Lists>>> {
        let lists: Vec<_> = (0..x.nrows()).map(|_| Mutex::new(Lists::new(1, width))).collect();
        let cells = self.members.par_iter().zip(&self.visitors);
        let blocks = cells
            .flat_map(|(members, visitors)| members.par_chunks(BLOCK).map(move |block| (block, visitors)));
        blocks.try_for_each_init(Vec::new, |tile, (members, visitors)| {
            offer_members(x, members, visitors, &lists, tile);
            meter.advance(members.len())
        })?;
        Ok(lists)
    }
}

/// Offers some `members` of a cell, in rising order, to the list of each of its `visitors`. `tile` is scratch space.
fn offer_members(
    x: ArrayView2<f32>,
    members: &[usize],
    visitors: &[usize],
    lists: &[Mutex<Lists>],
    tile: &mut Vec<f32>,
) {
    let member_vectors = take_rows(x, members);
    for visitors in visitors.chunks(BLOCK / 2) {
        let tile = products(take_rows(x, visitors).view(), member_vectors.view(), tile);
        for (&visitor, cosines) in visitors.iter().zip(tile.chunks_mut(members.len())) {
            if let Ok(itself) = members.binary_search(&visitor) {
                cosines[itself] = EXCLUDED;
            }
            lock(&lists[visitor]).offer_many(0, cosines, |member| members[member] as u32);
        }
    }
}

fn take_rows(x: ArrayView2<f32>, rows: &[usize]) -> Array2<f32> {
    let mut taken = Array2::zeros((rows.len(), x.ncols()));
    for (mut copy, &row) in taken.outer_iter_mut().zip(rows) {
        copy.assign(&x.row(row));
    }
    taken
}

/// Spherical k-means on a sample.
fn centroids(x: ArrayView2<f32>, count: usize, seed: u64) -> Array2<f32> {
    let sample_size = (SAMPLE_PER_CENTROID * count).min(x.nrows());
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let rows = rand::seq::index::sample(&mut rng, x.nrows(), sample_size).into_vec();
    let sample = take_rows(x, &rows);
    let mut centroids = take_rows(x, &rows[..count]);
    for _ in 0..TRAINING_STEPS {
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
        lists.indices().collect::<Vec<u32>>()
    };
    x.axis_chunks_iter(Axis(0), BLOCK).into_par_iter().map_init(Vec::new, of_block).flatten_iter().collect()
}

/// Offers each row the rows within two links of it, following links in either direction, unless it has met
/// them in a cell already.
fn refine(x: ArrayView2<f32>, lists: &[Mutex<Lists>], cells: &Cells, meter: &Meter) -> Result<()> {
    let links = links(lists);
    let home_cells = cells.nearest.column(0).to_vec();
    // Rows of one cell have many candidates in common, so this order finds them in the cache.
    let order = cells.members.concat();
    let new_table = || vec![NO_ROW; lists.len()];
    order.par_chunks(TASK).try_for_each_init(new_table, |last_met_by, rows| {
        for &row in rows.iter().filter(|&&row| !cells.searches_all[row]) {
            let mut list = lock(&lists[row]);
            let vector = x.row(row);
            let searched_cells = cells.nearest.row(row).to_slice().expect("stored by rows");
            let two_links_away = links[row].iter().flat_map(|&other| &links[other as usize]);
            for &other in links[row].iter().chain(two_links_away) {
                let is_new = last_met_by[other as usize] != row;
                last_met_by[other as usize] = row;
                if is_new && !searched_cells.contains(&home_cells[other as usize]) {
                    list.offer(0, vector.dot(&x.row(other as usize)), other);
                }
            }
        }
        meter.advance(rows.len())
    })
}

/// Each row's best candidates, followed by at most as many of the rows that have it among theirs.
fn links(lists: &[Mutex<Lists>]) -> Vec<Vec<u32>> {
    let mut links: Vec<Vec<u32>> =
        lists.iter().map(|list| lock(list).indices().take(MIN_WIDTH).collect()).collect();
    let width = links[0].len();
    // By rank, so that a hub's limited room goes to the rows that rank it highest.
    for rank in 0..width {
        for row in 0..links.len() {
            let other = links[row][rank] as usize;
            if links[other].len() < 2 * width && !links[other].contains(&(row as u32)) {
                links[other].push(row as u32);
            }
        }
    }
    links
}
