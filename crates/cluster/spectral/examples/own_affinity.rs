//! Splits a small graph with each Laplacian, and prints what the split cuts.

use ndarray::Array2;
use whyclust_spectral::{Affinity, Config, Laplacian, Result, cuts, embed};

fn main() -> Result<()> {
    let weights = Array2::from_shape_fn((8, 8), |(i, j)| if i / 5 == j / 5 { 1.0 } else { 0.05 });
    let affinity = Affinity::Dense(weights.view());
    for &laplacian in Laplacian::ALL {
        let embedding = embed(&affinity, &Config { k: 2, laplacian, ..Config::default() })?;
        let labels: Vec<_> = embedding.coordinates.column(1).iter().map(|&y| usize::from(y > 0.0)).collect();
        println!("{laplacian}: {:.3?} {labels:?} {:.3?}", embedding.eigenvalues, cuts(&affinity, &labels)?);
    }
    Ok(())
}
