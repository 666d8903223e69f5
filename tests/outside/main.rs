//! A project that uses two stages and the default method, and nothing else of whyclust. It splits two triangles that
//! share one weak edge, and counts the groups among some vectors.

use std::error::Error;

use whyclust_diffusion::{Space, Vectors, cluster};
use whyclust_kmeans::{Points, kmeans};
use whyclust_spectral::{Affinity, Config, embed};

/// The cluster of each corner of the triangles.
fn split_triangles() -> Result<Vec<usize>, Box<dyn Error>> {
    let mut edges = sprs::TriMat::new((6, 6));
    for (from, to) in [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5), (2, 3)] {
        let is_inside_triangle = from / 3 == to / 3;
        let weight = if is_inside_triangle { 100.0 } else { 1.0 };
        edges.add_triplet(from, to, weight);
        edges.add_triplet(to, from, weight);
    }
    let graph: sprs::CsMat<f32> = edges.to_csr();
    let embedding = embed(&Affinity::Sparse(graph.view()), &Config { k: 2, ..Config::default() })?;
    let points = Points::Dense(embedding.coordinates.view());
    Ok(kmeans(points, &whyclust_kmeans::Config::new(2))?.labels)
}

/// The number of clusters among unit vectors in two tight bundles.
fn count_bundles() -> Result<usize, Box<dyn Error>> {
    let vectors = ndarray::Array2::from_shape_fn((60, 2), |(row, axis)| {
        let angle = (row % 2) as f32 * 2.0 + row as f32 * 0.001;
        if axis == 0 { angle.cos() } else { angle.sin() }
    });
    let space = Space::new(Vectors::dense(vectors), 0);
    Ok(cluster(&space, None, &Default::default(), &Default::default())?.clusters())
}

fn main() -> Result<(), Box<dyn Error>> {
    let labels = split_triangles()?;
    let with_first: Vec<String> = labels.iter().map(|&label| (label == labels[0]).to_string()).collect();
    println!("{}", with_first.join(" "));
    println!("{} topics", count_bundles()?);
    Ok(())
}
