//! The lowest eigenpairs by arpack-ng's implicitly restarted Lanczos method.
//!
//! Lanczos follows one vector, so it can miss copies of a repeated eigenvalue and still report small
//! residuals. It is therefore run again beside the pairs found, until it finds nothing lower.
#![allow(unsafe_code)]

use std::sync::{Mutex, PoisonError};

use arpack_ng_sys::{dsaupd_c, dseupd_c};
use ndarray::{Array2, ArrayView2, Axis, ShapeBuilder, aview1};

use crate::laplacian::{Found, Operator};
use crate::linalg::{deflate, noise};
use crate::{Error, Result};

const TOLERANCE: f64 = 1e-9;
const MAX_RESTARTS: i32 = 3000;

/// The library keeps a solve's state in static variables.
static LIBRARY: Mutex<()> = Mutex::new(());

/// Extends the pairs in `found` to the lowest `wanted`.
pub(crate) fn solve(laplacian: &Operator, found: Found, wanted: usize, seed: u64) -> Result<Found> {
    // A rayon worker that waits inside a product may start another solve, and would then wait for its own
    // lock. So the solve gets a pool of its own, and its caller blocks on a plain thread.
    let threads = rayon::current_num_threads();
    let run = || {
        let _lock = LIBRARY.lock().unwrap_or_else(PoisonError::into_inner);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
        pool.install(|| solve_until_none_is_missed(laplacian, found, wanted, seed))
    };
    std::thread::scope(|scope| scope.spawn(run).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn solve_until_none_is_missed(
    laplacian: &Operator,
    mut found: Found,
    wanted: usize,
    seed: u64,
) -> Result<Found> {
    let n = laplacian.len();
    let (lower, upper) = laplacian.spectrum(found.vectors.view(), !seed)?;
    // Flipped about `top`, the wanted end is the largest and the pairs already found are at 0.
    let width = (upper - lower).max(1e-3);
    let top = upper + width;
    for run in 0..=wanted as u64 + 1 {
        let have = found.values.len();
        if have == n {
            return Ok(found);
        }
        let flipped = |vector: ArrayView2<f64>| {
            let mut vector = vector.to_owned();
            deflate(vector.view_mut(), found.vectors.view());
            let mut image = laplacian.apply(vector.view(), top)? / -width;
            deflate(image.view_mut(), found.vectors.view());
            Ok(image)
        };
        let more = largest(flipped, n, (wanted - have).clamp(1, n - 1), seed.wrapping_add(run))?;
        let values: Vec<f64> = more.values.iter().map(|value| top - value * width).collect();
        if have == wanted && values[0] >= found.values[wanted - 1] - 100.0 * TOLERANCE * width {
            return Ok(found);
        }
        found.values.extend(values);
        found.vectors.append(Axis(1), more.vectors.view()).expect("equal heights");
        found = found.lowest(wanted);
    }
    Err(Error::NotConverged { iterations: wanted + 2 })
}

/// The `count < n` largest eigenpairs of a symmetric operator. The caller holds [`LIBRARY`].
fn largest(
    apply: impl Fn(ArrayView2<f64>) -> Result<Array2<f64>>,
    n: usize,
    count: usize,
    seed: u64,
) -> Result<Found> {
    let basis_size = (2 * count + 1).max(40).min(n);
    let work_size = basis_size * (basis_size + 8);
    // The library indexes with 32 bits, and its own code for a bad size is -1.
    let int = |value: usize| i32::try_from(value).map_err(|_| Error::Arpack(-1));
    int(n * basis_size.max(3))?;
    let (rows, nev, ncv, lworkl) = (int(n)?, int(count)?, int(basis_size)?, int(work_size)?);
    let (standard, which) = (c"I".as_ptr(), c"LA".as_ptr());
    let mut start = noise(n, 1, seed);
    let (mut basis, mut exchange, mut work) =
        (vec![0.0; n * basis_size], vec![0.0; 3 * n], vec![0.0; work_size]);
    // Exact shifts, the limit on restarts, block size 1 and the plain mode.
    let mut settings = [1, 0, MAX_RESTARTS, 1, 0, 0, 1, 0, 0, 0, 0];
    // A status of 1 says that `start` is given.
    let (mut request, mut status, mut offsets) = (0, 1, [0; 14]);
    loop {
        // SAFETY: every buffer has the length that dsaupd documents for these sizes, and the lock is held.
        #[rustfmt::skip]
        unsafe {
            dsaupd_c(&mut request, standard, rows, which, nev, TOLERANCE, start.as_mut_ptr(), ncv,
                basis.as_mut_ptr(), rows, settings.as_mut_ptr(), offsets.as_mut_ptr(), exchange.as_mut_ptr(),
                work.as_mut_ptr(), lworkl, &mut status);
        };
        if request.abs() != 1 {
            break;
        }
        let (from, to) = (offsets[0] as usize - 1, offsets[1] as usize - 1);
        let image = apply(aview1(&exchange[from..from + n]).insert_axis(Axis(1)))?;
        if !image.sum().is_finite() {
            return Err(Error::NotFinite);
        }
        exchange[to..to + n].iter_mut().zip(image).for_each(|(slot, value)| *slot = value);
    }
    match status {
        0 if settings[4] >= nev => {}
        0 | 1 => return Err(Error::NotConverged { iterations: settings[2] as usize }),
        code => return Err(Error::Arpack(code)),
    }
    let (mut values, mut vectors) = (vec![0.0; count], Array2::zeros((n, count).f()));
    let mut select = vec![0; basis_size];
    // SAFETY: as above, with the state that dsaupd left; the outputs hold `count` values and columns.
    #[rustfmt::skip]
    unsafe {
        dseupd_c(1, c"A".as_ptr(), select.as_mut_ptr(), values.as_mut_ptr(), vectors.as_mut_ptr(), rows, 0.0,
            standard, rows, which, nev, TOLERANCE, start.as_mut_ptr(), ncv, basis.as_mut_ptr(), rows,
            settings.as_mut_ptr(), offsets.as_mut_ptr(), exchange.as_mut_ptr(), work.as_mut_ptr(), lworkl,
            &mut status);
    };
    if status == 0 { Ok(Found { values, vectors }) } else { Err(Error::Arpack(status)) }
}
