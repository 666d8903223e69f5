//! Planted spikes are found, and what only looks like one is not.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_differences::Panel;
use whyclust_spikes::{of_topics, of_volume};
use whyclust_tally::{Column, Day, Role, Tally, TopicPosition};

const DAYS: i32 = 200;

/// For each day, so many texts on average, of which such a share has topic 0. Those of `batch_day` are of another group.
fn tally(seed: u64, rate: impl Fn(i32) -> f64, share: impl Fn(i32) -> f64, batch_day: i32) -> Tally {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut days = Vec::new();
    for day in 0..DAYS {
        days.extend((0..1000).filter(|_| rng.gen_bool(rate(day) / 1000.0)).map(|_| day));
    }
    let topic_on = |&day: &i32| vec![(if rng.gen_bool(share(day)) { 0 } else { rng.gen_range(1..10) }, None)];
    let topics: Vec<_> = days.iter().map(topic_on).collect();
    let groups = days.iter().map(|&day| usize::from(day == batch_day)).collect();
    Tally::of_topics(10, topics, vec![Column::new("", Role::Group, vec![String::new(); 2], groups)])
        .with_facts(|row, facts| facts.day = Some(Day(days[row.0])))
}

fn has_any(tally: &Tally) -> bool {
    let panel = Panel::new(tally);
    !(of_volume(&panel).is_empty() && of_topics(&panel).is_empty())
}

#[test]
fn a_busy_day_and_a_week_of_one_topic_are_found() {
    for seed in 0..10 {
        let rate = |day| if day == 50 { 70.0 } else { 15.0 };
        let tally = tally(seed, rate, |day| if (120..127).contains(&day) { 0.45 } else { 0.1 }, -1);
        let panel = Panel::new(&tally);
        let [volume] = &of_volume(&panel)[..] else { panic!("seed {seed}") };
        assert!(volume.days == (Day(50)..=Day(50)) && (13.0..17.0).contains(&volume.usual));
        let [spike] = &of_topics(&panel)[..] else { panic!("seed {seed}") };
        assert!(spike.topic == TopicPosition(0) && spike.days.contains(&Day(123)));
    }
}

#[test]
fn one_spike_is_no_part_of_what_is_usual_around_another() {
    let rate = |day| match day {
        50 => 70.0,
        60 => 900.0,
        _ => 15.0,
    };
    let spikes = of_volume(&Panel::new(&tally(0, rate, |_| 0.1, -1)));
    assert!(
        spikes.len() == 2 && spikes.iter().all(|spike| (13.0..17.0).contains(&spike.usual)),
        "{spikes:?}"
    );
}

#[test]
fn noise_rhythms_lasting_rises_and_batches_are_no_spikes() {
    let steady = |_| 15.0;
    let usual = |_| 0.1;
    for seed in 0..5 {
        assert!(!has_any(&tally(seed, steady, usual, -1)));
        assert!(!has_any(&tally(seed, |day| if day % 7 == 0 { 60.0 } else { 8.0 }, usual, -1)));
        assert!(!has_any(&tally(seed, |day| if day % 30 == 0 { 400.0 } else { 0.0 }, usual, -1)));
        assert!(!has_any(&tally(seed, |day| if day > 100 { 45.0 } else { 10.0 }, usual, -1)));
        assert!(!has_any(&tally(seed, steady, |day| if day > 100 { 0.4 } else { 0.1 }, -1)));
        assert!(!has_any(&tally(seed, steady, |day| if day == 80 { 1.0 } else { 0.1 }, 80)));
    }
}
