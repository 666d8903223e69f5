//! A graph's nodes as points, from the lowest eigenvectors of its Laplacian.

use ndarray::{Array2, Axis, s};

use crate::affinity::Graph;
use crate::eigh::eigh;
use crate::laplacian::{Operator, Pairs};
use crate::linalg::fix_signs;
use crate::{Affinity, Config, Eigenvectors, Error, Result, Solver, chebyshev};

/// Up to this many nodes, [`Solver::Auto`] solves in full.
const DENSE_NODES: usize = 256;

/// The result of [`embed`].
#[derive(Debug, Clone, PartialEq)]
pub struct Embedding {
    /// The Laplacian's eigenvalue for each column, in rising order.
    pub eigenvalues: Vec<f64>,
    /// One row a node and `k` columns, each with its entry of largest size positive.
    ///
    /// If the root mean square of the rows' lengths is under 0.1 or over 1,000, all are divided by it, so that
    /// they suit `f32` and the tolerances of k-means.
    pub coordinates: Array2<f32>,
}

/// Embeds the nodes of a graph with `config.k` eigenvectors of its Laplacian.
///
/// Each connected component has an eigenvector of eigenvalue 0. If there are more of them than are needed,
/// a matrix gives those of its largest components.
pub fn embed(affinity: &Affinity, config: &Config) -> Result<Embedding> {
    let k = config.k;
    let _span = tracing::info_span!("spectral_embedding", k, laplacian = %config.laplacian).entered();
    let laplacian = Operator::new(Graph::new(affinity)?, config.laplacian);
    let n = laplacian.len();
    if k == 0 || k > n {
        return Err(Error::BadK { k, nodes: n });
    }
    let skipped = usize::from(config.eigenvectors == Eigenvectors::Paper && k < n);
    let wanted = k + skipped;
    let Pairs { values, vectors } = lowest_pairs(&laplacian, wanted, config)?.lowest(wanted);
    let mut points = vectors.slice_move(s![.., skipped..]);
    if config.eigenvectors == Eigenvectors::Sklearn {
        points /= &laplacian.root_mass.view().insert_axis(Axis(1));
    }
    fix_signs(&mut points);
    let spread = (points.fold(0.0, |sum, value| sum + value * value) / n as f64).sqrt();
    let factor = if (0.1..=1e3).contains(&spread) { 1.0 } else { spread.recip() };
    Ok(Embedding {
        eigenvalues: values[skipped..].iter().map(|value| value * laplacian.scale).collect(),
        coordinates: points.mapv(|value| (value * factor) as f32),
    })
}

fn lowest_pairs(laplacian: &Operator, wanted: usize, config: &Config) -> Result<Pairs> {
    let n = laplacian.len();
    let known = laplacian.null_space(wanted);
    if known.values.len() == wanted {
        return Ok(known);
    }
    let is_small = n <= DENSE_NODES.max(3 * chebyshev::block_size(wanted));
    let mut pairs = match config.solver {
        #[cfg(feature = "arpack")]
        Solver::Arpack if n > 1 => crate::arpack::solve(laplacian, known, wanted, config.seed),
        Solver::Chebyshev => chebyshev::solve(laplacian, known, wanted, config.seed, chebyshev::MAX_ROUNDS),
        Solver::Auto if !is_small => {
            chebyshev::solve(laplacian, known, wanted, config.seed, chebyshev::MAX_ROUNDS)
        }
        _ => solve_dense(laplacian, known, wanted),
    }?;
    // A value that rounding made negative would be sorted before the exact zeros of the null space.
    for value in &mut pairs.values {
        if *value <= 0.0 {
            *value = 0.0;
        }
    }
    Ok(pairs)
}

/// Extends the pairs in `known` to the lowest `wanted`, by forming the whole Laplacian.
fn solve_dense(laplacian: &Operator, known: Pairs, wanted: usize) -> Result<Pairs> {
    let Pairs { mut values, mut vectors } = known;
    let matrix = laplacian.apply(Array2::eye(laplacian.len()).view(), 0.0)?;
    // This moves the known pairs above the rest of the spectrum, which ends at 2.
    let matrix = matrix + 3.0 * vectors.dot(&vectors.t());
    // `eigh` gives the largest first, and the lowest are wanted.
    let negated = eigh(-matrix)?;
    let missing = wanted - values.len();
    values.extend(negated.values.iter().take(missing).map(|value| -value));
    vectors.append(Axis(1), negated.vectors.slice(s![.., ..missing])).expect("equal heights");
    Ok(Pairs { values, vectors })
}
