//! Counts against a plain recount with sets, on seeded random tables.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_tally::{
    Column, Count, Filter, Role, Row, RowFacts, Rows, Tally, TextId, TextMentions, TextSpan, Tone, TopicId,
    TopicPosition,
};

const IDS: [TopicId; 4] = [TopicId(0), TopicId(2), TopicId(3), TopicId(9)];
const TEXTS: usize = 40;
const ROWS: usize = 150;

fn random_text(rng: &mut ChaCha8Rng) -> TextMentions {
    let mut text = TextMentions::default();
    for start in 0..rng.gen_range(1..5) {
        let topic = IDS.choose(rng).copied().filter(|_| rng.gen_bool(0.8));
        text.mentions.push(TextSpan { span: start..start + 1, topic, tone: Some(rng.gen_range(-1.0..1.0)) });
        text.topics.extend(topic.filter(|topic| !text.topics.contains(topic)));
    }
    text
}

/// A respondent's rows are scattered, some rows have no text, and most texts have copies.
fn random_tally(rng: &mut ChaCha8Rng) -> Tally {
    let mut facts = Vec::new();
    for _ in 0..ROWS {
        let respondent = rng.gen_range(0..60);
        facts.push(RowFacts {
            text: rng.gen_bool(0.9).then(|| TextId(rng.gen_range(0..TEXTS))),
            respondent,
            weight: 1.0 + respondent as f64 / 8.0,
            rating: rng.gen_bool(0.7).then(|| rng.gen_range(1..=5).into()),
        });
    }
    let bins = (0..ROWS).map(|_| rng.gen_range(0..3)).collect();
    let column = Column::new("group", Role::Group, vec![String::new(); 3], bins);
    let texts: Vec<TextMentions> = (0..TEXTS).map(|_| random_text(rng)).collect();
    Tally::new(Rows::new(facts, vec![column], None).into(), IDS.into(), true, texts)
}

fn assert_counts(count: &Count, tally: &Tally, is_counted: impl Fn(Row) -> bool) {
    let rows: Vec<&RowFacts> = Row::first(ROWS)
        .filter(|&row| is_counted(row))
        .map(|row| tally.rows().get(row))
        .filter(|row| row.text.is_some())
        .collect();
    let respondents: BTreeSet<usize> = rows.iter().map(|row| row.respondent).collect();
    assert_eq!(count.rows, rows.len());
    assert_eq!(count.respondents, respondents.len());
    assert_eq!(
        count.weight,
        respondents.iter().map(|&respondent| 1.0 + respondent as f64 / 8.0).sum::<f64>()
    );
    assert_eq!(count.rated, rows.iter().filter(|row| row.rating.is_some()).count());
    assert_eq!(count.rating_sum, rows.iter().filter_map(|row| row.rating).sum::<f64>());
}

/// A row's tone on a topic, from its mentions alone.
fn tone_on(tally: &Tally, row: Row, topic: TopicId) -> Option<Tone> {
    let scores = tally.mentions_of(row).filter(|mention| mention.topic == Some(topic));
    scores.filter_map(|mention| mention.tone).reduce(|sum, score| sum + score).map(Tone::of)
}

#[test]
fn counts_equal_a_recount_of_the_mentions() {
    for seed in 0..20 {
        let tally = random_tally(&mut ChaCha8Rng::seed_from_u64(seed));
        let column = &tally.rows().columns[0];
        for (bin, counts) in tally.count_by(column, &Filter::default()).iter().enumerate() {
            let is_in_bin = |row: Row| column.bin(row) == bin;
            let has_no_topic = |row: Row| tally.mentions_of(row).all(|mention| mention.topic.is_none());
            assert_counts(&counts.all, &tally, is_in_bin);
            assert_counts(&counts.no_topic, &tally, |row| is_in_bin(row) && has_no_topic(row));
            let with_main_topic: usize = counts.topics.iter().map(|topic| topic.main.rows).sum();
            assert_eq!(with_main_topic + counts.no_topic.rows, counts.all.rows);
            for (position, topic) in TopicPosition::first(IDS.len()).zip(IDS) {
                let tone_of = |row: Row| tone_on(&tally, row, topic).filter(|_| is_in_bin(row));
                assert_counts(&counts[position].mentioned, &tally, |row| tone_of(row).is_some());
                for tone in Tone::ALL {
                    let among = vec![(column, bin..bin + 1)];
                    let filter = Filter { among, ..Filter::on_topic(position, Some(tone)) };
                    assert_counts(counts[position].with_tone(tone), &tally, |row| tone_of(row) == Some(tone));
                    assert_counts(&tally.total(&filter), &tally, |row| tone_of(row) == Some(tone));
                }
            }
        }
    }
}

#[test]
fn a_pair_counts_the_rows_that_mention_both() {
    let tally = random_tally(&mut ChaCha8Rng::seed_from_u64(0));
    let pairs = tally.count_pairs(&Filter::default());
    assert_eq!(pairs.len(), IDS.len() * (IDS.len() - 1));
    for ((first, second), count) in pairs {
        let mentions = |row: Row, topic: TopicPosition| tone_on(&tally, row, IDS[topic.0]).is_some();
        assert_counts(&count, &tally, |row| mentions(row, first) && mentions(row, second));
    }
}
