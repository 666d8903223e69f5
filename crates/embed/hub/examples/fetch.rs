//! Fetches the runtime and a model: `cargo run -p whyclust-hub --example fetch [NAME]`.

use whyclust_hub::{Cache, DEFAULT_MODEL};

fn main() -> Result<(), String> {
    let name = std::env::args().nth(1).unwrap_or(DEFAULT_MODEL.into());
    let progress = |what: &str, done: u64, total: Option<u64>| {
        if total == Some(done) {
            eprintln!("fetched {what} ({} MB)", done / 1_000_000);
        }
    };
    let fetch = || {
        let cache = Cache::from_env()?;
        println!("{}", cache.runtime(&progress)?.display());
        println!("{}", cache.model(&name, None, &progress)?.folder.display());
        Ok(())
    };
    fetch().map_err(|error: whyclust_hub::Error| error.to_string())
}
