//! Finds how many groups some vectors have, and how stable each is.

#[path = "../tests/blobs/mod.rs"]
mod blobs;

use whyclust_diffusion::{Config, Context, Error, cluster, stability};

fn main() -> Result<(), Error> {
    let (space, config) = (blobs::blobs(1200, 6, 0), Config::default());
    let found = cluster(&space, None, &config, &Context::default())?;
    let topics: Vec<Option<usize>> = found.labels.iter().copied().map(Some).collect();
    println!("{} topics, {:?}", found.clusters(), found.diagnostics);
    println!("stability {:.2?}", stability(&space, &topics, found.clusters(), &config)?);
    Ok(())
}
