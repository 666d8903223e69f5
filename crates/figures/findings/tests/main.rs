//! Against SciPy and statsmodels, on noise, and on planted differences.

use rand::{Rng, SeedableRng};
use serde::de::DeserializeOwned;
use whyclust_findings::{Column, Mark, Row, Study, Tone, discoveries, fisher};

fn reference<T: DeserializeOwned>(name: &str) -> T {
    serde_json::from_value(
        serde_json::from_str::<serde_json::Value>(include_str!("data/reference.json")).unwrap()[name].take(),
    )
    .unwrap()
}

#[test]
fn tests_equal_scipy_and_statsmodels() {
    for (a, b, c, d, expected) in reference::<Vec<(usize, usize, usize, usize, f64)>>("tables") {
        assert!((fisher((a, b), (c, d)) / expected - 1.0).abs() < 1e-6, "{a}/{b} against {c}/{d}");
    }
    assert_eq!(discoveries(&reference::<Vec<f64>>("chances"), 0.05), reference::<Vec<bool>>("discoveries"));
}

#[test]
fn costs_and_intervals_equal_statsmodels() {
    let mark = |(topic, tone): (usize, usize)| {
        Some(Mark { topic, tone: Some(*[Tone::Negative, Tone::Positive, Tone::Neutral].get(tone)?) })
    };
    let marks: Vec<Vec<Mark>> = reference::<Vec<[usize; 3]>>("tones")
        .into_iter()
        .map(|tones| tones.into_iter().enumerate().filter_map(mark).collect())
        .collect();
    let rows = marks.iter().zip(0..).map(|(marks, text)| Row { text, marks }).collect();
    let found = Study { rows, topics: 3, columns: Vec::new() }
        .ratings(&reference::<Vec<Option<f64>>>("ratings"))
        .unwrap();
    for ((effect, ridge), plain) in
        found.effects.iter().zip(reference::<Vec<[f64; 3]>>("costs")).zip(reference::<Vec<[f64; 2]>>("hc3"))
    {
        assert!(
            [effect.cost, effect.cost_low, effect.cost_high]
                .iter()
                .zip(ridge)
                .all(|(a, b)| (a - b).abs() < 1e-6)
        );
        assert!((effect.cost_low - plain[0]).abs() < 0.06 && (effect.cost_high - plain[1]).abs() < 0.06);
    }
    assert!((0.4..0.65).contains(&found.r2.unwrap()));
}

/// Whether topic 0 is found in group 0, and whether anything is, among 3,000 rows of ten topics.
fn trial(seed: u64, groups: usize, is_time: bool, planted: f64, copies: usize) -> (bool, bool) {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let marks: Vec<[Mark; 1]> = (0..10).map(|topic| [Mark { topic, tone: None }]).collect();
    let mut row = |row: usize| match row % groups {
        0 if row < copies * groups => Row { text: 0, marks: &marks[0] },
        group => Row {
            text: row as u64,
            marks: &marks
                [if rng.gen_bool(if group == 0 { planted } else { 0.1 }) { 0 } else { rng.gen_range(1..10) }],
        },
    };
    let column = Column {
        name: String::new(),
        bins: vec![String::new(); groups],
        of_row: (0..3000).map(|row| Some(row % groups)).collect(),
        is_time,
    };
    let found =
        Study { rows: (0..3000).map(&mut row).collect(), topics: 10, columns: vec![column] }.differences();
    (found.iter().any(|found| (found.topic, found.bins.start) == (0, 0)), !found.is_empty())
}

#[test]
fn noise_and_copies_are_no_findings_and_a_doubled_share_is_one() {
    for (groups, is_time, copies) in [(50, false, 0), (24, true, 0), (10, false, 100)] {
        assert!((0..100).filter(|&seed| trial(seed, groups, is_time, 0.1, copies).1).count() <= 5);
    }
    let found = (0..1000).filter(|&seed| trial(seed, 10, false, 0.2, 0).0).count();
    assert!(found >= 880, "{found}");
}
