//! On noise, and on planted differences.

use rand::{Rng, SeedableRng};
use whyclust_findings::{Difference, differences};
use whyclust_tally::{Column, Role, Row, RowFacts, Rows, Tally, TextId, TextMentions, TopicId};

const ROWS: usize = 3000;

/// The differences among rows of ten topics. Bin 0 has topic 0 in a `planted` share of its rows, and `copies` of one text.
fn trial(seed: u64, role: Role, bins: usize, planted: f64, copies: usize) -> Vec<Difference> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut texts = Vec::new();
    for row in 0..ROWS {
        let bin = row % bins;
        if bin == 0 && row < copies * bins {
            texts.push(TextMentions::of_topics(0, &[(0, None)]));
            continue;
        }
        let share = if bin == 0 { planted } else { 0.1 };
        let topic = if rng.gen_bool(share) { 0 } else { rng.gen_range(1..10) };
        texts.push(TextMentions::of_topics(row as u64, &[(topic, None)]));
    }
    let column = Column::new("", role, vec![String::new(); bins], (0..ROWS).map(|row| row % bins).collect());
    let facts = Row::first(ROWS).map(|row| RowFacts::new(row, Some(TextId(row.0)))).collect();
    let rows = Rows::new(facts, vec![column], None);
    differences(&Tally::new(rows.into(), TopicId::first(10).collect(), false, texts))
}

#[test]
fn noise_and_copies_are_no_findings_and_a_doubled_share_is_one() {
    for (role, bins, copies) in [(Role::Group, 50, 0), (Role::Date, 24, 0), (Role::Group, 10, 100)] {
        assert!((0..100).filter(|&seed| !trial(seed, role, bins, 0.1, copies).is_empty()).count() <= 5);
    }
    let is_planted = |difference: &Difference| difference.topic.0 == 0 && difference.bins.start == 0;
    let hits = (0..1000).filter(|&seed| trial(seed, Role::Group, 10, 0.2, 0).iter().any(is_planted)).count();
    assert!(hits >= 880, "{hits}");
}

#[test]
fn blank_groups_are_among_the_rest_and_missing_dates_are_not_before() {
    for (role, outside) in [(Role::Group, 200), (Role::Date, 100)] {
        let names = ["first", "second", "(blank)"].map(String::from).into();
        let column =
            Column { regular: 2, ..Column::new("", role, names, (0..300).map(|row| row / 100).collect()) };
        let rows = (0..300).map(|row| vec![(usize::from(row / 100 == 1), None)]);
        let differences = differences(&Tally::of_topics(2, rows, vec![column]));
        let rise = differences.iter().find(|difference| difference.topic.0 == 1 && difference.is_higher());
        assert_eq!([rise.unwrap().outside.count, rise.unwrap().outside.base], [0, outside]);
        assert!(differences.iter().all(|difference| difference.bins.end <= 2));
    }
}
