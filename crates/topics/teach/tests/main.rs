//! Lessons on planted clusters.

use ndarray::Array2;
use rand::{Rng, SeedableRng};
use whyclust_teach::{Coded, Lesson, Standing, ask};

/// Six subjects in turn. Subjects 2n and 2n + 1 are related.
fn planted(rows: usize) -> Array2<f32> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let value = |(row, axis): (usize, usize)| {
        rng.gen_range(-0.1..0.1) + f32::from(axis == row % 6) + 0.6 * f32::from(axis == 6 + row % 6 / 2)
    };
    let mut vectors = Array2::from_shape_fn((rows, 30), value);
    for mut vector in vectors.outer_iter_mut() {
        vector /= vector.dot(&vector).sqrt();
    }
    vectors
}

/// One class for each pair of related subjects.
fn paired_classes(rows: usize) -> Vec<Option<usize>> {
    (0..rows).map(|row| Some(row % 6 / 2)).collect()
}

fn coded(point: usize, code: usize) -> Coded {
    Coded::new(point, vec![code])
}

#[test]
fn a_correction_reaches_its_subject_and_no_further() {
    let vectors = planted(300);
    let prior = paired_classes(300);
    let lesson = Lesson {
        standings: vec![Standing::Open, Standing::Open, Standing::Open, Standing::New],
        ..Lesson::new(vectors.view(), &prior, 0)
    };
    assert_eq!(lesson.teach(&[]).classes, prior);
    let taught = lesson.teach(&[coded(1, 3), coded(7, 3)]);
    assert!((0..300).all(|row| taught.classes[row] == if row % 6 == 1 { Some(3) } else { prior[row] }));
    assert!(!taught.gone.contains(&true));
}

#[test]
fn asked_rows_teach_a_new_frame() {
    let vectors = planted(300);
    let prior = paired_classes(300);
    let standings = [vec![Standing::Open; 3], vec![Standing::New; 6]].concat();
    let lesson = Lesson { standings, ..Lesson::new(vectors.view(), &prior, 0) };
    let answers = |count: usize| -> Vec<Coded> {
        let asked = ask(vectors.view(), &[false; 300], count, 0).unwrap();
        asked.into_iter().map(|row| coded(row, 3 + row % 6)).collect()
    };
    let taught = lesson.teach(&answers(6));
    assert!((0..300).all(|row| taught.classes[row] == Some(3 + row % 6)));
    assert_eq!(taught.gone[..3], [true; 3]);
    // With one row a code, no row can be told from the others.
    let right = |rows: Vec<Coded>| {
        lesson
            .guesses(&rows)
            .into_iter()
            .zip(&rows)
            .filter(|(guess, row)| *guess == Some(row.codes[0]))
            .count()
    };
    assert_eq!(right(answers(6)), 0);
    assert_eq!(right(answers(60)), 60);
}
