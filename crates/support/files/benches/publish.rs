//! Replacing a file of so many megabytes: hashing, syncing, and checking the old one.

use whyclust_files::{Folder, Inputs};

#[divan::bench(args = [1, 30], sample_count = 5)]
fn replace(bencher: divan::Bencher, megabytes: usize) {
    let scratch = tempfile::tempdir().unwrap();
    let bytes = vec![7; megabytes << 20];
    let mut folder = Folder::create(scratch.path(), Inputs::default()).unwrap();
    bencher.bench_local(|| {
        let staging = folder.stage().unwrap();
        staging.write("table", |file| file.write_all(&bytes)).unwrap();
        staging.publish().unwrap()
    });
}

fn main() {
    divan::main();
}
