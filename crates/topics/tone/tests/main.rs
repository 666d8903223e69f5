//! The rule on planted vectors.

use ndarray::Array2;
use whyclust_tone::{Anchors, Class, Clause, context, conviction, learn, phrases, tone};

#[test]
fn a_corpus_teaches_the_rule_its_own_words() {
    // Axis 0 is the phrases' tone. Axis 1 is the corpus's own word for it, which half of the clauses use alone.
    let pairs = Anchors::bare().enumerate().filter(|&(_, bare)| bare == Some(true)).nth(28).unwrap().0;
    let side = |row: usize| [0.6, -0.6, 0.0][(row / pairs).min(2)];
    let anchors =
        Anchors(Array2::from_shape_fn((phrases().count(), 3), |(row, axis)| [side(row), 0.0, 0.8][axis]));
    let sign = |row: usize| if row % 4 < 2 { 1.0 } else { -1.0 };
    let x = Array2::from_shape_fn((400, 3), |(row, axis)| {
        [0.3 * sign(row) * (row % 2) as f32, 0.6 * sign(row), 0.7][axis]
    });
    let texts: Vec<Vec<Clause>> = (0..200)
        .map(|text| [2 * text, 2 * text + 1].map(|row| Clause { row, contrasts: false }).into())
        .collect();
    let classes =
        |texts| learn(&anchors, x.view(), texts).scores(x.view()).map(|&score| Class::of(tone(score)));
    assert_eq!(classes(&[])[0], Class::Neutral);
    assert!(classes(&texts).iter().enumerate().all(|(row, class)| class.tone() == sign(row)));
}

#[test]
fn a_plain_statement_stays_neutral_in_an_angry_text() {
    let around = context(&[-0.2, -6.0], &[false, false])[0];
    let class = |own: f32, opinion: f32| Class::of(tone(conviction(own, opinion) * (own + around)));
    assert_eq!(
        [class(-0.2, 2.0), class(-2.0, -3.0), class(-2.0, 2.0)],
        [Class::Neutral, Class::Neutral, Class::Negative]
    );
}

#[test]
fn a_contrast_turns_the_context_round() {
    assert_eq!(context(&[3.0], &[false]), [0.0]);
    assert!(context(&[3.0, 0.0], &[false, false])[1] > 0.0 && context(&[3.0, 0.0], &[false, true])[1] < 0.0);
}
