//! Learning from 2,000 of 20,000 texts, and embedding them all.

use ndarray::Array2;
use whyclust_student::{Correction, Student, Table, choose};

#[divan::bench(sample_count = 3)]
fn learn_and_embed(bencher: divan::Bencher) {
    let noise = |rows: usize| {
        Array2::from_shape_fn((rows, 384), |(row, axis)| ((row * axis + rows) as f32).sin() / 13.9)
    };
    let tokens_of = |text: u32| (1..13).map(|word| text * word * word % (word * 600)).collect();
    let texts: Vec<Vec<u32>> = (0..20_000).map(tokens_of).collect();
    let table = Table::centred(noise(30_000));
    bencher.bench(|| {
        let chosen = choose(&texts, 2_000);
        let correction = Correction::learn(&table, &texts, &chosen, noise(chosen.len()).view());
        let student = Student::new(correction, table.clone()).expect("the correction is for this table");
        texts.iter().map(|text| student.vector(text)[0]).sum::<f32>()
    });
}

fn main() {
    divan::main();
}
