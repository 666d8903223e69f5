//! How alike two points are.

use ndarray::{Array2, ArrayView2, Axis};
use whyclust_regression::product;

/// How quickly the likeness falls as the cosine does.
const SHARPNESS: f32 = 2.0;

/// The likeness of two points with this cosine: 1 for equal ones.
pub fn likeness(cosine: f32) -> f32 {
    (SHARPNESS * (cosine - 1.0)).exp()
}

/// The likeness of each of some points to each of others.
pub fn kernel(vectors: ArrayView2<f32>, rows: &[usize], columns: &[usize]) -> Array2<f32> {
    let mut cosines = product(vectors.select(Axis(0), rows).view(), vectors.select(Axis(0), columns).t());
    cosines.par_mapv_inplace(likeness);
    cosines
}
