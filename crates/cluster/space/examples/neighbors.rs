//! Equal vectors become one point, and each point gets its nearest other one.

use whyclust_space::{Error, Space, Vectors};

fn main() -> Result<(), Error> {
    let vectors = ndarray::array![[1.0, 0.0], [0.8, 0.6], [1.0, 0.0], [0.0, 1.0]];
    let space = Space::new(Vectors::dense(vectors), 0);
    let neighbors = space.neighbors(1, &Default::default())?;
    println!("points {:?}", space.point_of);
    println!("nearest\n{}", neighbors.indices);
    Ok(())
}
