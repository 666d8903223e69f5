//! On noise, and on planted differences.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_differences::{Cause, Difference, Measure, Panel, differences};
use whyclust_tally::{Column, Filter, Role, Row, RowFacts, Rows, Tally, TextId, TextMentions, Tone, TopicId};

const ROWS: usize = 3000;

/// The differences among rows of ten topics. Bin 0 has topic 0 in a `planted` share of its rows, and `copies` of one text.
fn trial(seed: u64, role: Role, bins: usize, planted: f64, copies: usize) -> Vec<Difference> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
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
    differences(&Panel::new(&Tally::new(rows.into(), TopicId::first(10).collect(), false, texts))).significant
}

#[test]
fn noise_and_copies_are_no_findings_and_a_doubled_share_is_one() {
    for (role, bins, copies) in [(Role::Group, 50, 0), (Role::Date, 24, 0), (Role::Group, 10, 100)] {
        let false_ones = (0..1000).filter(|&seed| !trial(seed, role, bins, 0.1, copies).is_empty()).count();
        assert!(false_ones <= 50, "{false_ones} among {bins} bins");
    }
    let is_planted = |difference: &Difference| difference.topic.0 == 0 && difference.bins.start == 0;
    let hits = (0..1000).filter(|&seed| trial(seed, Role::Group, 10, 0.2, 0).iter().any(is_planted)).count();
    assert!(hits >= 900, "{hits}");
}

#[test]
fn blank_groups_are_among_the_rest_and_missing_dates_are_not_before() {
    for (role, outside) in [(Role::Group, 200), (Role::Date, 100)] {
        let names = ["first", "second", "(blank)"].map(String::from).into();
        let column =
            Column { regular: 2, ..Column::new("", role, names, (0..300).map(|row| row / 100).collect()) };
        let rows = (0..300).map(|row| vec![(usize::from(row / 100 == 1), None)]);
        let differences = differences(&Panel::new(&Tally::of_topics(2, rows, vec![column]))).significant;
        let rise = differences.iter().find(|difference| difference.topic.0 == 1 && difference.is_higher());
        assert_eq!([rise.unwrap().outside.count, rise.unwrap().outside.base], [0, outside]);
        assert!(differences.iter().all(|difference| difference.bins.end <= 2));
    }
}

/// A row, before or after some day.
struct Answer {
    group: usize,
    words: usize,
    hash: u64,
    topics: Vec<(usize, Option<Tone>)>,
}

/// The significant and the explained differences over time, among rows that `answer` makes by whether they are late.
fn over_time(answer: impl Fn(bool, &mut ChaCha8Rng) -> Answer) -> [Vec<Difference>; 2] {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let answers: Vec<Answer> = (0..ROWS).map(|row| answer(row % 2 == 1, &mut rng)).collect();
    let column = |role, of_row: Vec<usize>| Column::new("", role, vec![String::new(); 2], of_row);
    let periods = column(Role::Date, (0..ROWS).map(|row| row % 2).collect());
    let groups = column(Role::Group, answers.iter().map(|answer| answer.group).collect());
    let facts = Row::first(ROWS).map(|row| RowFacts::new(row, Some(TextId(row.0)))).collect();
    let text_of = |answer: &Answer| TextMentions {
        words: answer.words,
        ..TextMentions::of_topics(answer.hash, &answer.topics)
    };
    let rows = Rows::new(facts, vec![periods, groups], None);
    let tally = Tally::new(rows.into(), TopicId::first(4).collect(), true, answers.iter().map(text_of));
    let found = differences(&Panel::new(&tally));
    [found.significant, found.explained]
        .map(|list| list.into_iter().filter(|difference| difference.column == 0).collect())
}

/// A long answer that mentions each topic, and complains about it, with these chances.
fn answer(rng: &mut ChaCha8Rng, mentions: impl Fn(usize) -> f64, complains: impl Fn(usize) -> f64) -> Answer {
    let mut topics = Vec::new();
    for topic in 0..4 {
        let tone = if rng.gen_bool(complains(topic)) { Tone::Negative } else { Tone::Positive };
        topics.extend(rng.gen_bool(mentions(topic)).then_some((topic, Some(tone))));
    }
    Answer { group: 0, words: rng.gen_range(20..60), hash: rng.r#gen(), topics }
}

fn assert_only_explained_by(cause: Cause, [significant, explained]: [Vec<Difference>; 2]) {
    assert_eq!(significant, []);
    assert!(
        !explained.is_empty() && explained.iter().all(|difference| difference.verdict.cause == Some(cause))
    );
}

#[test]
fn a_change_of_mix_is_no_trend() {
    assert_only_explained_by(
        Cause::Mix(1),
        over_time(|is_late, rng| {
            let group = usize::from(rng.gen_bool(if is_late { 0.1 } else { 0.7 }));
            Answer { group, ..answer(rng, |topic| if topic == group { 0.4 } else { 0.1 }, |_| 0.3) }
        }),
    );
}

#[test]
fn longer_texts_are_no_trend() {
    assert_only_explained_by(
        Cause::Length,
        over_time(|is_late, rng| {
            let words = rng.gen_range(20..if is_late { 100 } else { 50 });
            Answer { words, ..answer(rng, |_| words as f64 / 200.0, |_| 0.3) }
        }),
    );
}

#[test]
fn only_complaints_beyond_the_general_mood_are_news() {
    let general = |is_late: bool| if is_late { 0.5 } else { 0.25 };
    assert_only_explained_by(
        Cause::Mood,
        over_time(|is_late, rng| answer(rng, |_| 0.3, |_| general(is_late))),
    );
    let [significant, _] = over_time(|is_late, rng| {
        answer(rng, |_| 0.3, |topic| if is_late && topic == 2 { 0.9 } else { general(is_late) })
    });
    let [news] = &significant[..] else { panic!("{significant:?}") };
    assert!(news.topic.0 == 2 && news.measure == Measure::Complaints);
}

#[test]
fn equal_short_answers_each_count_and_long_copies_once() {
    for (words, is_news) in [(1, true), (3, true), (12, false)] {
        let [significant, _] = over_time(|is_late, rng| {
            if rng.gen_bool(if is_late { 0.12 } else { 0.01 }) {
                return Answer { group: 0, words, hash: 7, topics: vec![(0, Some(Tone::Neutral))] };
            }
            answer(rng, |topic| if topic == 0 { 0.02 } else { 0.3 }, |_| 0.3)
        });
        let is_rise =
            |difference: &Difference| difference.topic.0 == 0 && difference.measure == Measure::Mentions;
        assert_eq!(significant.iter().any(is_rise), is_news, "{words} words");
    }
}

#[test]
fn more_remarks_in_as_many_words_are_no_trend() {
    assert_only_explained_by(
        Cause::Length,
        over_time(|is_late, rng| answer(rng, |_| if is_late { 0.4 } else { 0.2 }, |_| 0.3)),
    );
}

/// The differences of 600 rows along two periods, of which the second has far more of topic 0.
fn rise_along(role: Role, group_of: impl Fn(usize) -> usize) -> Vec<Difference> {
    let periods = Column::new("", role, vec![String::new(); 2], (0..600).map(|row| row % 2).collect());
    let groups = Column::new("", Role::Group, vec![String::new(); 600], (0..600).map(group_of).collect());
    let rows = (0..600).map(|row| vec![(usize::from(row % 4 != 1 && row % 10 != 0), None)]);
    let mut found = differences(&Panel::new(&Tally::of_topics(2, rows, vec![periods, groups]))).significant;
    found.retain(|difference| difference.column == 0);
    found
}

#[test]
fn groups_of_one_and_names_of_waves_hide_no_change() {
    assert!(!rise_along(Role::Date, |row| row).is_empty());
    assert!(!rise_along(Role::Wave, |row| row % 2).is_empty());
    assert_eq!(rise_along(Role::Date, |row| row % 2), []);
}

#[test]
fn rows_that_a_filter_leaves_out_change_no_test() {
    const KEPT: usize = 300;
    // Among the first rows, the later ones are longer and have more of topic 0.
    let tally_of = |count: usize| {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut texts = Vec::new();
        for row in 0..count {
            let topic = usize::from(rng.gen_bool([0.9, 0.5][row % 2]));
            let words = 10 * (row % 2) + rng.gen_range(20..60);
            texts.push(TextMentions { words, ..TextMentions::of_topics(row as u64, &[(topic, None)]) });
        }
        let periods =
            Column::new("", Role::Date, vec![String::new(); 2], (0..count).map(|row| row % 2).collect());
        let groups =
            Column::new("", Role::Group, vec![String::new(); 3], (0..count).map(|row| row % 3).collect());
        let facts = Row::first(count).map(|row| RowFacts::new(row, Some(TextId(row.0)))).collect();
        let rows = Rows::new(facts, vec![periods, groups], None);
        Tally::new(rows.into(), TopicId::first(2).collect(), false, texts)
    };
    let filtered = tally_of(ROWS).restricted(&Filter::passing(&|row| row.0 < KEPT));
    let alone = differences(&Panel::new(&tally_of(KEPT))).significant;
    assert!(!alone.is_empty());
    assert_eq!(differences(&Panel::new(&filtered)).significant, alone);
}
