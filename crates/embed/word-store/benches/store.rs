//! Writing texts of 12 words to a store and reading them back.

use whyclust_word_store::{Error, Packed, Record, Store};

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn write_and_replay(texts: u128) -> Result<usize, Error> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let parts = ndarray::Array2::from_shape_fn((13, 384), |(i, j)| ((i * j) as f32).sin());
    let record = Record { parts, tokens: vec![1.0; 13], unknown_share: 0.0, residual: None };
    let mut store = Store::open(&folder.path().join("words.bin"))?;
    let records: Vec<_> = (0..texts).map(|text| (text.to_le_bytes(), Packed::new(&record))).collect();
    store.append(&records)?;
    let mut parts_read = 0;
    for (key, _) in &records {
        parts_read += store.get(key)?.map_or(0, |packed| packed.unpack().tokens.len());
    }
    Ok(parts_read)
}

fn main() {
    divan::main();
}
