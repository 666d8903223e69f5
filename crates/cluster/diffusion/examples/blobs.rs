//! Finds how many groups some vectors have, and how stable each is.

#[path = "../tests/blobs/mod.rs"]
mod blobs;

use whyclust_diffusion::{Config, Context, Error, cluster, stability};

fn main() -> Result<(), Error> {
    let space = blobs::blobs(1200, 6, 0);
    let config = Config::default();
    let clustering = cluster(&space, None, &config, &Context::default())?;
    println!("{} topics, {:?}", clustering.clusters(), clustering.diagnostics);

    let topics: Vec<Option<usize>> = clustering.labels.iter().copied().map(Some).collect();
    println!("stability {:.2?}", stability(&space, &topics, clustering.clusters(), &config)?);
    Ok(())
}
