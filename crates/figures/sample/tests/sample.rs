//! Draws are fair, and only answers that cannot bias a share count.

use std::collections::BTreeSet;

use whyclust_sample::{Population, Sample};
use whyclust_tally::{Row, Tally, TextId, TopicId};

const TOPICS: [TopicId; 2] = [TopicId(0), TopicId(1)];
const NEWER: TopicId = TopicId(2);

fn tally(rows: usize) -> Tally {
    Tally::of_topics(3, vec![Vec::new(); rows], Vec::new())
}

fn draw(sample: &mut Sample, tally: &Tally, count: usize) -> Vec<Row> {
    sample.draw(tally, &TOPICS, count, 0);
    sample.last_drawn(tally)
}

fn answer(sample: &mut Sample, tally: &Tally, rows: &[Row], codes: &[TopicId]) {
    sample.answer(tally, &rows.iter().map(|&row| (row, codes.to_vec())).collect::<Vec<_>>());
}

fn counted_for(sample: &Sample, tally: &Tally, topic: TopicId) -> usize {
    sample.counted(&Population::new(sample, tally), &[topic], tally).len()
}

#[test]
fn every_row_is_as_likely_to_be_drawn() {
    let tally = tally(50);
    let mut times = [0; 50];
    for seed in 0..2000 {
        let mut sample = Sample::default();
        sample.draw(&tally, &TOPICS, 10, seed);
        for row in sample.last_drawn(&tally) {
            times[row.0] += 1;
        }
    }
    // Each has a mean of 400, and a deviation of 18.
    assert!(times.iter().all(|times| (335..465).contains(times)), "{times:?}");
}

#[test]
fn further_draws_take_other_rows_and_an_abandoned_one_harms_none() {
    let tally = tally(100);
    let mut sample = Sample::default();
    let first = draw(&mut sample, &tally, 40);
    let second = draw(&mut sample, &tally, 40);
    assert_eq!(first.iter().chain(&second).collect::<BTreeSet<_>>().len(), 80);
    answer(&mut sample, &tally, &second, &[]);
    assert_eq!(sample.progress(&tally).counted, 40);
    assert_eq!(sample.progress(&tally).waiting, first);

    let rest = draw(&mut sample, &tally, 100);
    assert_eq!(rest.len(), 60);
    answer(&mut sample, &tally, &rest, &[]);
    assert_eq!(sample.progress(&tally).counted, 100);
    assert_eq!(sample.draw(&tally, &TOPICS, 10, 0), 0);
}

#[test]
fn rows_that_were_not_drawn_or_follow_a_skipped_one_do_not_count() {
    let tally = tally(300);
    let mut sample = Sample::default();
    let drawn = draw(&mut sample, &tally, 60);
    let others: Vec<Row> = Row::first(300).filter(|&row| row != drawn[25] && row != drawn[59]).collect();
    answer(&mut sample, &tally, &others, &[]);
    let progress = sample.progress(&tally);
    assert_eq!([progress.drawn, progress.coded, progress.counted], [60, 58, 25]);
    assert_eq!(progress.skipped, [drawn[25]]);
    assert_eq!(progress.waiting, [drawn[25], drawn[59]]);
}

#[test]
fn a_changed_text_must_be_coded_again_and_an_erased_one_just_goes() {
    let before = tally(300);
    let mut sample = Sample::default();
    let drawn = draw(&mut sample, &before, 60);
    answer(&mut sample, &before, &drawn, &[]);
    let with_text = |text: Option<TextId>| {
        before.clone().with_facts(|row, facts| facts.text = if row == drawn[5] { text } else { facts.text })
    };
    assert_eq!(sample.progress(&with_text(Some(TextId(drawn[6].0)))).skipped, [drawn[5]]);
    assert_eq!(sample.progress(&with_text(None)).counted, 59);
}

#[test]
fn a_wave_gets_its_part_of_the_next_draw_first() {
    let mut sample = Sample::default();
    let drawn = draw(&mut sample, &tally(1000), 100);
    answer(&mut sample, &tally(1000), &drawn, &[]);
    let more = draw(&mut sample, &tally(1500), 80);
    assert_eq!(more.len(), 80);
    assert_eq!(more.iter().filter(|row| row.0 >= 1000).count(), 60);
}

#[test]
fn a_respondent_is_drawn_with_all_their_boxes() {
    let tally = tally(200).with_facts(|row, facts| facts.respondent = row.0 / 2);
    let mut sample = Sample::default();
    let drawn = draw(&mut sample, &tally, 30);
    assert!(drawn.len() == 60 && drawn.chunks(2).all(|boxes| boxes[0].0 / 2 == boxes[1].0 / 2));
    answer(&mut sample, &tally, &drawn[..41], &[]);
    assert_eq!(sample.progress(&tally).counted, 20);
}

#[test]
fn answers_tell_only_of_the_topics_that_their_coder_had_in_mind() {
    let tally = tally(300);
    let mut sample = Sample::default();
    let drawn = draw(&mut sample, &tally, 40);
    answer(&mut sample, &tally, &drawn, &TOPICS[..1]);
    assert_eq!([TOPICS[1], NEWER].map(|topic| counted_for(&sample, &tally, topic)), [40, 0]);

    let mut merged = sample.clone();
    merged.merge(&[TOPICS[1], NEWER]);
    assert_eq!(counted_for(&merged, &tally, TOPICS[1]), 0);

    let mut split = sample.clone();
    split.split(&[TOPICS[0], NEWER]);
    answer(&mut split, &tally, &drawn, &[NEWER]);
    assert_eq!([TOPICS[0], TOPICS[1], NEWER].map(|topic| counted_for(&split, &tally, topic)), [0, 40, 0]);

    answer(&mut sample, &tally, &drawn, &[NEWER]);
    assert_eq!(counted_for(&sample, &tally, NEWER), 40);
}

#[test]
fn a_coders_own_code_holds_for_a_later_batch_that_has_no_use_for_it() {
    let tally = tally(300);
    let mut sample = Sample::default();
    let drawn = draw(&mut sample, &tally, 80);
    answer(&mut sample, &tally, &drawn[..40], &[NEWER]);
    answer(&mut sample, &tally, &drawn[40..], &[]);
    assert_eq!(counted_for(&sample, &tally, NEWER), 80);
}
