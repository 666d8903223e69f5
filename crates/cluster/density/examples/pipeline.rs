//! Vectors to neighbours, to a layout, to clusters, on three generated groups.

use ndarray::Array2;
use rand::{Rng, SeedableRng};
use whyclust_density::{Hdbscan, Umap, hdbscan, umap};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut x = Array2::from_shape_fn((300, 30), |(i, j)| f32::from(i % 3 == j) + rng.gen_range(-0.2..0.2));
    for mut row in x.rows_mut() {
        row /= row.dot(&row).sqrt();
    }

    let neighbors = whyclust_similarity::nearest(x.view(), 14, 0, &|_, _| true)?;
    let start = whyclust_spectral::principal_components(x.view(), 5)?;
    let config = Umap::default();
    let points =
        umap(neighbors.indices.view(), neighbors.cosines.view(), start.view(), &config, &|_, _| true)?;
    let labels = hdbscan(points.view(), &Hdbscan::default())?;
    println!("first labels: {:?}", &labels[..9]);
    println!("outliers: {}", labels.iter().filter(|label| label.is_none()).count());
    Ok(())
}
