//! Ordering and segmenting short texts.

#[divan::bench(args = [2_000, 20_000], sample_count = 5)]
fn corpus(bencher: divan::Bencher, rows: usize) {
    let texts: Vec<String> =
        (0..rows).map(|row| format!("Parcel {row} came late, and the box was broken.")).collect();
    bencher.bench(|| whyclust_texts::Corpus::from_texts(&texts));
}

fn main() {
    divan::main();
}
