//! From vectors to labels, the neighbour search included.

#[path = "../tests/blobs/mod.rs"]
mod blobs;

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn cluster(bencher: divan::Bencher, rows: usize) {
    bencher.with_inputs(|| blobs::blobs(rows, 20, 0)).bench_refs(|space| {
        whyclust_diffusion::cluster(space, None, &Default::default(), &Default::default())
    });
}

fn main() {
    divan::main();
}
