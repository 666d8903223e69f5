//! One code's lesson among 40,000 clauses.

use whyclust_code_rules::{Axes, Bag, Ground, Texts, Vectors};

const CLAUSES: usize = 40_000;
const CLAUSES_PER_TEXT: usize = 8;

#[divan::bench(args = [100, 1_000], sample_count = 3)]
fn coded_texts(bencher: divan::Bencher, count: usize) {
    let vectors = Vectors::dense(ndarray::Array2::from_shape_fn((CLAUSES, 512), |(row, axis)| {
        ((row * axis) as f32).sin() / 16.0
    }));
    let clauses_of = |text: usize| text * CLAUSES_PER_TEXT..(text + 1) * CLAUSES_PER_TEXT;
    let texts = Texts::new((0..CLAUSES / CLAUSES_PER_TEXT).map(|text| (clauses_of(text).collect(), 1)));
    let axes = Axes::of(&vectors, 0).unwrap();
    let ground = Ground { vectors: &vectors, axes: &axes, texts: &texts };
    let first = ground.sketch(&(0..CLAUSES).step_by(40).collect::<Vec<_>>());
    let examples = axes.locate(vectors.select(&(0..count * CLAUSES_PER_TEXT).collect::<Vec<_>>()));
    let bags: Vec<Bag> = (0..count).map(|text| Bag::new(clauses_of(text), text % 5 == 0)).collect();
    let open: Vec<usize> = (count..texts.count()).collect();
    bencher.bench(|| ground.teach(&first, &examples, &bags, &open));
}

fn main() {
    divan::main();
}
