//! Learning from 2,000 of 20,000 texts, and embedding them all.

use ndarray::Array2;
use whyclust_student::{Correction, Student, Table, choose};

#[divan::bench(sample_count = 3)]
fn learn_and_embed(bencher: divan::Bencher) {
    let noise = |rows: usize| {
        Array2::from_shape_fn((rows, 384), |(row, axis)| ((row * axis + rows) as f32).sin() / 13.9)
    };
    let texts: Vec<Vec<u32>> =
        (0..20_000u32).map(|at| (1..13).map(|word| at * word * word % (word * 600)).collect()).collect();
    let table = Table::centred(noise(30_000));
    bencher.bench(|| {
        let chosen = choose(&texts, 2_000);
        let student = Student::new(
            Correction::learn(&table, &texts, &chosen, noise(chosen.len()).view()),
            table.clone(),
        );
        student.map(|student| texts.iter().map(|text| student.vector(text)[0]).sum::<f32>())
    });
}

fn main() {
    divan::main();
}
