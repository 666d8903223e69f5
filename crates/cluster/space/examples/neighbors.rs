//! Equal vectors become one point, and each point gets its nearest other one.

use whyclust_space::{Error, Space, Vectors};

fn main() -> Result<(), Error> {
    let space =
        Space::new(Vectors::dense(ndarray::array![[1.0, 0.0], [0.8, 0.6], [1.0, 0.0], [0.0, 1.0]]), 0);
    println!("points {:?}\nnearest\n{}", space.point_of, space.neighbors(1, &Default::default())?.indices);
    Ok(())
}
