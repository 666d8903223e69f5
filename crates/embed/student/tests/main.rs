//! A student of a teacher that sums rows of its own.

use ndarray::{Array2, Axis};
use rand::{Rng, SeedableRng};
use whyclust_student::{Correction, Student, Table, choose};

#[test]
fn it_comes_close_to_the_teacher_on_texts_that_it_has_not_read() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut random_rows = || Array2::<f32>::from_shape_simple_fn((60, 24), || rng.gen_range(-1.0..1.0));
    let table_rows = random_rows();
    let teacher_rows = &table_rows + &random_rows();
    let table = Table::centred(table_rows);
    let texts: Vec<Vec<u32>> = (0..2000).map(|_| (0..6).map(|_| rng.gen_range(0..60)).collect()).collect();
    let teach = |text: &[u32]| {
        let tokens: Vec<usize> = text.iter().map(|&token| token as usize).collect();
        let sum = teacher_rows.select(Axis(0), &tokens).sum_axis(Axis(0));
        &sum / sum.dot(&sum).sqrt()
    };
    let agreement = |count: usize| {
        let chosen = choose(&texts[..1900], count);
        let teacher =
            Array2::from_shape_fn((chosen.len(), 24), |(row, axis)| teach(&texts[chosen[row]])[axis]);
        let correction = Correction::learn(&table, &texts, &chosen, teacher.view());
        let student = Student::new(correction, table.clone()).unwrap();
        let parts = student.parts(&[&texts[0][..2], &texts[0][2..]]).sum_axis(Axis(0));
        assert!((student.vector(&texts[0]).dot(&parts) / parts.dot(&parts).sqrt() - 1.0).abs() < 1e-5);
        texts[1900..].iter().map(|text| student.vector(text).dot(&teach(text))).sum::<f32>() / 100.0
    };
    assert!(agreement(20) < 0.9);
    assert!(agreement(400) > 0.98);
    assert_eq!(Table::from_bytes(table.to_bytes()), Some(table));
}

#[test]
fn the_choice_covers_tokens_that_the_first_texts_lack() {
    let texts: Vec<Vec<u32>> = (0..1000).map(|text| vec![0, 1 + text / 50]).collect();
    let covered: std::collections::BTreeSet<u32> =
        choose(&texts, 40).into_iter().map(|index| texts[index][1]).collect();
    assert_eq!(covered.len(), 20);
}
