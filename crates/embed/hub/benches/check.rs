//! Checking a model folder with weights of so many megabytes, for the first time and again.

use std::fs;

use tempfile::{TempDir, tempdir};
use whyclust_hub::Cache;

fn model(megabytes: usize) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("config.json"), "{}").unwrap();
    fs::write(folder.path().join("model.safetensors"), vec![1; megabytes << 20]).unwrap();
    folder
}

fn check(cache: &TempDir, model: &TempDir) -> String {
    Cache::at(cache.path()).model(&model.path().to_string_lossy(), None, &|_, _, _| {}).unwrap().revision
}

#[divan::bench(args = [10, 100], sample_count = 3)]
fn first(bencher: divan::Bencher, megabytes: usize) {
    let model = model(megabytes);
    bencher.bench(|| check(&tempdir().unwrap(), &model));
}

#[divan::bench(args = [10, 100])]
fn again(bencher: divan::Bencher, megabytes: usize) {
    let cache = tempdir().unwrap();
    let model = model(megabytes);
    check(&cache, &model);
    bencher.bench(|| check(&cache, &model));
}

fn main() {
    divan::main();
}
