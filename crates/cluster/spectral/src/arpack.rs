//! The lowest eigenpairs by arpack-ng's implicitly restarted Lanczos method.
//!
//! Lanczos follows one vector, so it can miss copies of a repeated eigenvalue and still report small
//! residuals. It is therefore run again beside the pairs found, until it finds nothing lower.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::sync::{Mutex, PoisonError};

use arpack_ng_sys::{dsaupd_c, dseupd_c};
use ndarray::{Array2, ArrayView2, Axis, ShapeBuilder, aview1};

use crate::laplacian::{Operator, Pairs, Spectrum};
use crate::linalg::{deflate, noise};
use crate::{Error, Result};

const TOLERANCE: f64 = 1e-9;
const MAX_RESTARTS: i32 = 3000;

/// The library's code for `A x = λ x`, with no matrix on the right.
const STANDARD_PROBLEM: &CStr = c"I";
/// Its code for the algebraically largest eigenvalues.
const LARGEST_VALUES: &CStr = c"LA";
/// Its code for an eigenvector with each of them.
const ALL_VECTORS: &CStr = c"A";

/// The library keeps a solve's state in static variables.
static LIBRARY: Mutex<()> = Mutex::new(());

/// Extends the pairs in `known` to the lowest `wanted`.
pub(crate) fn solve(laplacian: &Operator, known: Pairs, wanted: usize, seed: u64) -> Result<Pairs> {
    // A rayon worker that waits inside a product may start another solve, and would then wait for its own
    // lock. So the solve gets a pool of its own, and its caller blocks on a plain thread.
    let threads = rayon::current_num_threads();
    let run = || {
        let _lock = LIBRARY.lock().unwrap_or_else(PoisonError::into_inner);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
        pool.install(|| solve_until_none_is_missed(laplacian, known, wanted, seed))
    };
    std::thread::scope(|scope| scope.spawn(run).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn solve_until_none_is_missed(
    laplacian: &Operator,
    mut known: Pairs,
    wanted: usize,
    seed: u64,
) -> Result<Pairs> {
    let n = laplacian.len();
    let Spectrum { lower, upper } = laplacian.spectrum(known.vectors.view(), !seed)?;
    // Flipped about `top`, the wanted end is the largest and the pairs already known are at 0.
    let width = (upper - lower).max(1e-3);
    let top = upper + width;
    for run in 0..=wanted as u64 + 1 {
        let known_count = known.values.len();
        if known_count == n {
            return Ok(known);
        }
        let flipped = |vector: ArrayView2<f64>| {
            let mut vector = vector.to_owned();
            deflate(vector.view_mut(), known.vectors.view());
            let mut image = laplacian.apply(vector.view(), top)? / -width;
            deflate(image.view_mut(), known.vectors.view());
            Ok(image)
        };
        let count = (wanted - known_count).clamp(1, n - 1);
        let flipped_pairs = largest(flipped, n, count, seed.wrapping_add(run))?;
        let values: Vec<f64> = flipped_pairs.values.iter().map(|value| top - value * width).collect();
        if known_count == wanted && values[0] >= known.values[wanted - 1] - 100.0 * TOLERANCE * width {
            return Ok(known);
        }
        known.values.extend(values);
        known.vectors.append(Axis(1), flipped_pairs.vectors.view()).expect("equal heights");
        known = known.lowest(wanted);
    }
    Err(Error::NotConverged { iterations: wanted + 2 })
}

/// The `count < n` largest eigenpairs of a symmetric operator. The caller holds [`LIBRARY`].
fn largest(
    apply: impl Fn(ArrayView2<f64>) -> Result<Array2<f64>>,
    n: usize,
    count: usize,
    seed: u64,
) -> Result<Pairs> {
    let mut lanczos = Lanczos::new(n, count, seed)?;
    while lanczos.advance() {
        let image = apply(aview1(lanczos.operand()).insert_axis(Axis(1)))?;
        if !image.sum().is_finite() {
            return Err(Error::NotFinite);
        }
        for (slot, value) in lanczos.product_mut().iter_mut().zip(image) {
            *slot = value;
        }
    }
    lanczos.into_pairs()
}

/// The sizes and buffers of one solve, with the library's names for them. The library never sees the operator: it
/// returns whenever it needs a product, and is called again once that is in place. [`LIBRARY`] must be held throughout.
struct Lanczos {
    /// `n`: the size of the operator.
    rows: i32,
    /// `nev`: the pairs wanted.
    count: i32,
    /// `ncv`: the vectors of the Lanczos basis.
    basis_size: i32,
    /// `lworkl`: the length of `work`.
    work_size: i32,
    /// `ido`: what the library asks for next.
    request: i32,
    /// `info`
    status: i32,
    /// `iparam`
    settings: [i32; 11],
    /// `ipntr`: positions in `exchange` and `work`, counted from 1.
    offsets: [i32; 14],
    /// `resid`: the start vector, and later the residual.
    residual: Array2<f64>,
    /// `v`
    basis: Vec<f64>,
    /// `workd`: where operands and products are handed over.
    exchange: Vec<f64>,
    /// `workl`
    work: Vec<f64>,
}

/// A size as the library takes it. It indexes with 32 bits, and its own code for a bad size is -1.
fn to_i32(size: usize) -> Result<i32> {
    i32::try_from(size).map_err(|_| Error::Arpack(-1))
}

impl Lanczos {
    fn new(n: usize, count: usize, seed: u64) -> Result<Self> {
        let basis_size = (2 * count + 1).max(40).min(n);
        let work_size = basis_size * (basis_size + 8);
        // The longest buffer must be within reach of its indexes too.
        to_i32(n * basis_size.max(3))?;
        Ok(Self {
            rows: to_i32(n)?,
            count: to_i32(count)?,
            basis_size: to_i32(basis_size)?,
            work_size: to_i32(work_size)?,
            request: 0,
            // This says that the start vector is given.
            status: 1,
            // Exact shifts, the limit on restarts, block size 1 and the plain mode.
            settings: [1, 0, MAX_RESTARTS, 1, 0, 0, 1, 0, 0, 0, 0],
            offsets: [0; 14],
            residual: noise(n, 1, seed),
            basis: vec![0.0; n * basis_size],
            exchange: vec![0.0; 3 * n],
            work: vec![0.0; work_size],
        })
    }

    /// Runs the library until it needs a product (`true`) or has finished (`false`).
    fn advance(&mut self) -> bool {
        // SAFETY: every buffer has the length that dsaupd documents for these sizes, and the lock is held.
        unsafe {
            dsaupd_c(
                &mut self.request,
                STANDARD_PROBLEM.as_ptr(),
                self.rows,
                LARGEST_VALUES.as_ptr(),
                self.count,
                TOLERANCE,
                self.residual.as_mut_ptr(),
                self.basis_size,
                self.basis.as_mut_ptr(),
                self.rows,
                self.settings.as_mut_ptr(),
                self.offsets.as_mut_ptr(),
                self.exchange.as_mut_ptr(),
                self.work.as_mut_ptr(),
                self.work_size,
                &mut self.status,
            );
        }
        self.request.abs() == 1
    }

    /// The vector that the operator is to be applied to.
    fn operand(&self) -> &[f64] {
        &self.exchange[self.offsets[0] as usize - 1..][..self.rows as usize]
    }

    /// Where the library expects the result.
    fn product_mut(&mut self) -> &mut [f64] {
        &mut self.exchange[self.offsets[1] as usize - 1..][..self.rows as usize]
    }

    /// The result, once [`Self::advance`] has returned `false`.
    fn into_pairs(mut self) -> Result<Pairs> {
        let restarts = self.settings[2];
        let converged = self.settings[4];
        match self.status {
            0 if converged >= self.count => {}
            0 | 1 => return Err(Error::NotConverged { iterations: restarts as usize }),
            code => return Err(Error::Arpack(code)),
        }

        let mut values = vec![0.0; self.count as usize];
        let mut vectors = Array2::zeros((self.rows as usize, self.count as usize).f());
        let mut selection = vec![0; self.basis_size as usize];
        let wants_vectors = 1;
        let unused_shift = 0.0;
        // SAFETY: as in `advance`, with the state that dsaupd left; the outputs hold `count` values and columns.
        unsafe {
            dseupd_c(
                wants_vectors,
                ALL_VECTORS.as_ptr(),
                selection.as_mut_ptr(),
                values.as_mut_ptr(),
                vectors.as_mut_ptr(),
                self.rows,
                unused_shift,
                STANDARD_PROBLEM.as_ptr(),
                self.rows,
                LARGEST_VALUES.as_ptr(),
                self.count,
                TOLERANCE,
                self.residual.as_mut_ptr(),
                self.basis_size,
                self.basis.as_mut_ptr(),
                self.rows,
                self.settings.as_mut_ptr(),
                self.offsets.as_mut_ptr(),
                self.exchange.as_mut_ptr(),
                self.work.as_mut_ptr(),
                self.work_size,
                &mut self.status,
            );
        }
        if self.status == 0 { Ok(Pairs { values, vectors }) } else { Err(Error::Arpack(self.status)) }
    }
}
