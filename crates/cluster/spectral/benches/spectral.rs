//! Diffusion and the eigensolver on a graph of 20 planted groups.

use divan::Bencher;
use ndarray::Array2;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sprs::{CsMat, TriMat};
use whyclust_spectral::{Affinity, Config, Diffusion, diffuse, embed};

fn main() {
    divan::main();
}

/// Each node draws nine edges inside its group and one anywhere.
fn planted(n: usize, rng: &mut ChaCha8Rng) -> CsMat<f32> {
    let mut edges = TriMat::new((n, n));
    for node in 0..n {
        for edge in 0..10 {
            let other =
                if edge == 0 { rng.gen_range(0..n) } else { rng.gen_range(0..n / 20) * 20 + node % 20 };
            edges.add_triplet(node, other, 0.5);
            edges.add_triplet(other, node, 0.5);
        }
    }
    edges.to_csr()
}

#[divan::bench(args = [5_000, 20_000], sample_count = 5)]
fn diffusion(bencher: Bencher, n: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let graph = planted(n, &mut rng);
    let x = Array2::from_shape_simple_fn((n, 384), || rng.gen_range(-1.0..1.0));
    bencher.bench(|| diffuse(graph.view(), x.view(), &Diffusion::default()).unwrap());
}

#[divan::bench(args = [5_000, 20_000], sample_count = 5)]
fn embedding(bencher: Bencher, n: usize) {
    let graph = planted(n, &mut ChaCha8Rng::seed_from_u64(0));
    bencher.bench(|| embed(&Affinity::Sparse(graph.view()), &Config { k: 20, ..Config::default() }).unwrap());
}
