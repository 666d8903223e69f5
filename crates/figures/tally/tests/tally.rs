//! Counts against a plain recount with sets, on seeded random tables.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_tally::{
    Column, Count, Counts, Filter, Role, Row, RowFacts, Rows, Tally, TextId, TextMentions, TextSpan, Tone,
    TopicId, TopicPosition,
};

const IDS: [TopicId; 4] = [TopicId(0), TopicId(2), TopicId(3), TopicId(9)];
const TEXTS: usize = 40;
const ROWS: usize = 150;
const RESPONDENTS: usize = 60;

fn random_text(rng: &mut ChaCha8Rng) -> TextMentions {
    let mut text = TextMentions::default();
    for start in 0..rng.gen_range(1..5) {
        let topic = IDS.choose(rng).copied().filter(|_| rng.gen_bool(0.8));
        text.mentions.push(TextSpan { span: start..start + 1, topic, tone: Some(rng.gen_range(-1.0..1.0)) });
        text.topics.extend(topic.filter(|topic| !text.topics.contains(topic)));
    }
    text
}

fn rating_of(respondent: usize) -> Option<f64> {
    (respondent % 7 > 1).then_some((respondent % 5) as f64)
}

/// A respondent's rows are scattered, some rows have no text, and most texts have copies.
fn random_tally(rng: &mut ChaCha8Rng) -> Tally {
    let mut facts = Vec::new();
    for _ in 0..ROWS {
        let respondent = rng.gen_range(0..RESPONDENTS);
        facts.push(RowFacts {
            outcome: None,
            day: None,
            text: rng.gen_bool(0.9).then(|| TextId(rng.gen_range(0..TEXTS))),
            respondent,
            weight: 1.0 + respondent as f64 / 8.0,
            rating: rating_of(respondent),
        });
    }
    let bins = (0..ROWS).map(|_| rng.gen_range(0..3)).collect();
    let column = Column::new("group", Role::Group, vec![String::new(); 3], bins);
    let texts: Vec<TextMentions> = (0..TEXTS).map(|_| random_text(rng)).collect();
    Tally::new(Rows::new(facts, vec![column], None).into(), IDS.into(), true, texts)
}

/// Checks a count of the respondents who have texts among some rows, and for whom `is_counted` holds of those.
fn assert_counts(count: &Count, tally: &Tally, among: &[Row], is_counted: impl Fn(&[Row]) -> bool) {
    let mut counted = Vec::new();
    for respondent in 0..RESPONDENTS {
        let mut rows = among.to_vec();
        rows.retain(|&row| tally.rows().get(row).respondent == respondent);
        rows.retain(|&row| tally.rows().get(row).text.is_some());
        if !rows.is_empty() && is_counted(&rows) {
            counted.push(respondent);
        }
    }
    let weight_of = |respondent: usize| 1.0 + respondent as f64 / 8.0;
    let weighted = |&respondent: &usize| Some(weight_of(respondent) * rating_of(respondent)?);
    let ratings: Vec<f64> = counted.iter().filter_map(weighted).collect();
    assert_eq!(count.respondents, counted.len());
    assert_eq!(count.weight, counted.iter().copied().map(weight_of).sum::<f64>());
    assert_eq!(count.rating.respondents, ratings.len());
    assert_eq!(count.rating.sum, ratings.iter().sum::<f64>());
}

/// The tone of some rows on a topic, from the mentions of their different texts alone.
fn tone_on(tally: &Tally, rows: &[Row], topic: TopicId) -> Option<Tone> {
    let mut seen = BTreeSet::new();
    let distinct = rows.iter().filter(|&&row| seen.insert(tally.rows().get(row).text));
    let mentions = distinct.flat_map(|&row| tally.mentions_of(row));
    let scores = mentions.filter(|mention| mention.topic == Some(topic)).filter_map(|mention| mention.tone);
    scores.reduce(|sum, score| sum + score).map(Tone::of)
}

/// Checks the counts of the rows in some bins of the tally's column.
fn assert_recount(counts: &Counts, tally: &Tally, bins: Range<usize>) {
    let column = &tally.rows().columns[0];
    let among: Vec<Row> = Row::first(ROWS).filter(|&row| bins.contains(&column.bin(row))).collect();
    let has_no_topic = |rows: &[Row]| IDS.iter().all(|&topic| tone_on(tally, rows, topic).is_none());
    assert_counts(&counts.all, tally, &among, |_| true);
    assert_counts(&counts.no_topic, tally, &among, has_no_topic);
    for (position, topic) in TopicPosition::first(IDS.len()).zip(IDS) {
        let is_main = |row: &&Row| tally.mentions_of(**row).find_map(|mention| mention.topic) == Some(topic);
        assert_eq!(counts[position].main_rows, among.iter().filter(is_main).count());
        assert_counts(&counts[position].mentioned, tally, &among, |rows| {
            tone_on(tally, rows, topic).is_some()
        });
        for tone in Tone::ALL {
            let filter =
                Filter { among: vec![(column, bins.clone())], ..Filter::on_topic(position, Some(tone)) };
            let has_tone = |rows: &[Row]| tone_on(tally, rows, topic) == Some(tone);
            assert_counts(counts[position].with_tone(tone), tally, &among, has_tone);
            assert_counts(&tally.total(&filter), tally, &among, has_tone);
        }
    }
}

#[test]
fn counts_equal_a_recount_of_the_mentions() {
    for seed in 0..20 {
        let tally = random_tally(&mut ChaCha8Rng::seed_from_u64(seed));
        let column = &tally.rows().columns[0];
        assert!(tally.has_overlapping_bins(column));
        assert_recount(&tally.count(&Filter::default()), &tally, 0..column.bins.len());
        for (bin, counts) in tally.count_by(column, &Filter::default()).iter().enumerate() {
            assert_recount(counts, &tally, bin..bin + 1);
        }
    }
}

#[test]
fn a_pair_counts_the_respondents_who_mention_both() {
    let tally = random_tally(&mut ChaCha8Rng::seed_from_u64(0));
    let all_rows: Vec<Row> = Row::first(ROWS).collect();
    let pairs = tally.count_pairs(&Filter::default());
    assert_eq!(pairs.len(), IDS.len() * (IDS.len() - 1));
    for ((first, second), count) in pairs {
        let mentions = |rows: &[Row], topic: TopicPosition| tone_on(&tally, rows, IDS[topic.0]).is_some();
        assert_counts(&count, &tally, &all_rows, |rows| mentions(rows, first) && mentions(rows, second));
    }
}
