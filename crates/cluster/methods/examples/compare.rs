//! Clusters the same few vectors by each method.

use whyclust_methods::{Clustering, Error, Method, cluster};
use whyclust_space::{Space, Vectors};

fn main() -> Result<(), Error> {
    let angle = |row: usize| (row / 20) as f32 * 1.5 + row as f32 * 0.01;
    let vectors =
        ndarray::Array2::from_shape_fn((40, 2), |(row, axis)| [angle(row).cos(), angle(row).sin()][axis]);
    let space = Space::new(Vectors::dense(vectors), 0);
    for &method in Method::ALL {
        let options = Clustering { method, ..Clustering::default() };
        let labels = cluster(&space, Some(2), &options, &Default::default())?.labels;
        let marks: String = labels.iter().map(|label| label.map_or('.', |label| ['a', 'b'][label])).collect();
        println!("{:10}{marks}", method.name());
    }
    Ok(())
}
