//! Clusters points finely, merges the clusters into a tree and picks its best cut.

use whyclust_kmeans::{Config, Error, Points, Silhouettes, Tree, kmeans};

fn main() -> Result<(), Error> {
    let points =
        ndarray::Array2::from_shape_fn((90, 2), |(i, j)| (i % 3 * 10) as f32 + ((i * (j + 1)) as f32).sin());
    let fine = kmeans(Points::Dense(points.view()), &Config::new(12))?;
    let tree = Tree::ward(fine.centres.view(), &fine.sizes)?;
    let scores = Silhouettes::new(points.view())?.of_cuts(&fine.labels, &tree)?;
    for (k, score) in scores.iter().enumerate().skip(2) {
        println!("{k:2} groups: silhouette {score:.2}");
    }
    Ok(())
}
