//! Neighbours and full-graph degrees of six directions.

use ndarray::Array2;
use whyclust_similarity::{FullGraph, Negatives, Result, Rows, nearest};

fn main() -> Result<()> {
    let angles = [0.0_f32, 10.0, 25.0, 170.0, 180.0, 200.0];
    let x =
        Array2::from_shape_fn((6, 2), |(row, axis)| (angles[row] - 90.0 * axis as f32).to_radians().cos());
    println!("two nearest of each:\n{}", nearest(x.view(), 2, 0, &|_, _| true)?.indices);
    for negatives in Negatives::ALL {
        let graph = FullGraph::new(Rows::Dense(x.view()), negatives, 1.0)?;
        let degrees = graph.apply(Array2::ones((6, 1)).view());
        println!("{negatives:>12} degrees: {:.2}", degrees.column(0));
    }
    Ok(())
}
