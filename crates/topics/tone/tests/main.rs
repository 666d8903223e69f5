//! The rule on planted vectors.

use ndarray::Array2;
use whyclust_glossary::Tone;
use whyclust_tone::{Anchors, Clause, Rows, context, conviction, correction, learn, phrases, tone};

#[test]
fn a_corpus_teaches_the_rule_its_own_words() {
    // Axis 0 is the phrases' tone. Axis 1 is the corpus's own word for it, which half of the clauses use alone.
    // Each side starts with the 28 bare phrases, so the 29th is the first complaint.
    let (pairs, _) = Anchors::bare().enumerate().filter(|&(_, bare)| bare == Some(true)).nth(28).unwrap();
    let side = |row: usize| [0.6, -0.6, 0.0][(row / pairs).min(2)];
    let anchors =
        Anchors(Array2::from_shape_fn((phrases().count(), 3), |(row, axis)| [side(row), 0.0, 0.8][axis]));
    let sign = |row: usize| if row % 4 < 2 { 1.0 } else { -1.0 };
    let vectors = Array2::from_shape_fn((400, 3), |(row, axis)| {
        [0.3 * sign(row) * (row % 2) as f32, 0.6 * sign(row), 0.7][axis]
    });
    let texts: Vec<Vec<Clause>> = (0..200)
        .map(|text| [2 * text, 2 * text + 1].map(|row| Clause { row, contrasts: false }).into())
        .collect();
    let nouns = Array2::zeros((0, 3));
    let rows = Rows { anchors: &anchors, nouns: nouns.view(), clauses: vectors.view() };
    let tones = |texts| learn(rows, texts).scores(vectors.view()).map(|&score| Tone::of(tone(score)));
    assert_eq!(tones(&[])[0], Tone::Neutral);
    assert!(tones(&texts).iter().enumerate().all(|(row, tone)| tone.score() == sign(row)));
}

#[test]
fn a_plain_statement_stays_neutral_in_an_angry_text() {
    let around = context(&[-0.2, -6.0], &[false, false])[0];
    let tone_of = |score: f32, opinion: f32| Tone::of(tone(conviction(score, opinion) * (score + around)));
    assert_eq!(
        [tone_of(-0.2, 2.0), tone_of(-2.0, -3.0), tone_of(-2.0, 2.0)],
        [Tone::Neutral, Tone::Neutral, Tone::Negative]
    );
}

#[test]
fn a_contrast_turns_the_context_round() {
    assert_eq!(context(&[3.0], &[false]), [0.0]);
    assert!(context(&[3.0, 0.0], &[false, false])[1] > 0.0);
    assert!(context(&[3.0, 0.0], &[false, true])[1] < 0.0);
}

#[test]
fn a_correction_reaches_its_twins_and_spares_the_rest() {
    // Each of 100 subjects has an axis, and four clauses.
    let clauses = Array2::from_shape_fn((400, 100), |(row, axis)| f32::from(row % 100 == axis));
    let change =
        correction(clauses.slice(ndarray::s![..1, ..]), &[-6.0], clauses.view()).scores(clauses.view());
    assert!(change[100] < -3.0);
    assert!((1..100).all(|row| change[row].abs() < 0.1));
}
