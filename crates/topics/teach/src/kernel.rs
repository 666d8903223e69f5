//! How alike two points are.

use ndarray::{Array2, ArrayView2, Axis};
use whyclust_regression::product;

const SHARPNESS: f32 = 2.0;

/// The likeness of two points with this cosine: 1 for twins.
pub fn likeness(cosine: f32) -> f32 {
    (SHARPNESS * (cosine - 1.0)).exp()
}

/// The likeness of each of some points to each of others.
pub fn kernel(places: ArrayView2<f32>, rows: &[usize], columns: &[usize]) -> Array2<f32> {
    let mut cosines = product(places.select(Axis(0), rows).view(), places.select(Axis(0), columns).t());
    cosines.par_mapv_inplace(likeness);
    cosines
}
