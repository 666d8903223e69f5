//! Intervals hold in simulations with a known truth, and a check says whom it speaks for.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_check::{Case, Check, Checked, Guess, Guesses, Line, Weakness, estimate};
use whyclust_sample::Sample;
use whyclust_tally::{Row, Tally, TopicId};

const ROWS: usize = 2000;
const CODE: TopicId = TopicId(0);

/// Rows with their true codes, and a rule's guesses.
struct World {
    has_code: Vec<bool>,
    guesses: Vec<Guess>,
    weights: Vec<f64>,
}

impl World {
    /// The rule is right about so large a part of the rows, and elsewhere says yes as often as the truth does.
    fn new(share: f64, skill: f64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let has_code: Vec<bool> = (0..ROWS).map(|_| rng.gen_bool(share)).collect();
        let guess = |&has_code: &bool| if rng.gen_bool(skill) { has_code } else { rng.gen_bool(share) };
        let guesses = has_code.iter().map(guess).map(Guess::certain).collect();
        Self { has_code, guesses, weights: vec![1.0; ROWS] }
    }

    fn tally(&self, rows: usize) -> Tally {
        Tally::of_topics(1, vec![Vec::new(); rows], Vec::new())
            .with_facts(|row, facts| facts.weight = self.weights[row.0])
    }

    fn truth(&self) -> f64 {
        let with_code = self.weights.iter().zip(&self.has_code).filter(|(_, has_code)| **has_code);
        with_code.map(|(weight, _)| weight).sum::<f64>() / self.weights.iter().sum::<f64>()
    }

    fn code_more(&self, sample: &mut Sample, tally: &Tally, count: usize, seed: u64) {
        sample.draw(tally, &[CODE], count, seed);
        let codes_of = |row: Row| (row, self.has_code[row.0].then_some(CODE).into_iter().collect());
        sample.answer(tally, &sample.last_drawn(tally).into_iter().map(codes_of).collect::<Vec<_>>());
    }

    fn check(&self, sample: &Sample, tally: &Tally) -> Check {
        let lines = vec![(Line::Topic(CODE), vec![CODE]), (Line::NotCoded, vec![CODE])];
        Check::new(sample, tally, lines, Guesses::from([(CODE, self.guesses.clone())]).into())
    }

    fn check_of(&self, count: usize, seed: u64) -> Check {
        let tally = self.tally(ROWS);
        let mut sample = Sample::default();
        self.code_more(&mut sample, &tally, count, seed);
        self.check(&sample, &tally)
    }

    /// The share of 300 draws whose interval holds, and their mean margin.
    fn coverage(&self, check_of: impl Fn(u64) -> Check) -> [f64; 2] {
        let shares: Vec<Checked> = (0..300).map(|seed| check_of(seed).of_topic(CODE).unwrap()).collect();
        let holding = shares.iter().filter(|checked| (checked.low..=checked.high).contains(&self.truth()));
        [holding.count() as f64 / 300.0, shares.iter().map(Checked::margin).sum::<f64>() / 300.0]
    }
}

#[test]
fn intervals_hold_for_any_rule_and_a_better_rule_narrows_them() {
    for share in [0.02, 0.3] {
        let mut margins = Vec::new();
        for skill in [0.0, 0.8, 0.98] {
            let world = World::new(share, skill);
            let [coverage, margin] = world.coverage(|seed| world.check_of(200, seed));
            assert!(coverage >= 0.91, "{coverage} for a share of {share} and a skill of {skill}");
            margins.push(margin);
        }
        assert!(margins[1] < 0.8 * margins[0] && margins[2] < margins[1], "{margins:?}");
    }
}

#[test]
fn intervals_hold_with_weights_that_go_with_the_code() {
    let mut world = World::new(0.15, 0.6);
    for (row, weight) in world.weights.iter_mut().enumerate() {
        *weight = (1 + row % 4) as f64 * if world.has_code[row] { 250.0 } else { 100.0 };
    }
    let [coverage, _] = world.coverage(|seed| world.check_of(200, seed));
    assert!(world.truth() > 0.28 && coverage >= 0.91, "{coverage}");
}

#[test]
fn a_wave_is_left_out_until_it_is_topped_up() {
    let mut world = World::new(0.1, 0.7);
    // The wave has many that the rule misses.
    for row in (1200..ROWS).step_by(3) {
        world.has_code[row] = true;
    }
    let [before, after] = [1200, ROWS].map(|rows| world.tally(rows));
    let sample_of = |seed: u64| {
        let mut sample = Sample::default();
        world.code_more(&mut sample, &before, 200, seed);
        sample
    };
    let check = world.check(&sample_of(0), &after);
    assert_eq!([check.rows, check.speaks_for, check.later], [200, 1200, 800]);
    assert_eq!(check.rows_to_top_up(), 134);
    assert_eq!(check.of_topic(CODE), world.check(&sample_of(0), &before).of_topic(CODE));

    let topped_up = |seed: u64| {
        let mut sample = sample_of(seed);
        world.code_more(&mut sample, &after, 100, seed);
        world.check(&sample, &after)
    };
    assert_eq!([topped_up(0).rows, topped_up(0).later], [300, 0]);
    let [coverage, _] = world.coverage(topped_up);
    assert!(coverage >= 0.9, "{coverage}");
}

#[test]
fn a_census_is_exact_and_a_few_rows_are_no_check() {
    let world = World::new(0.3, 0.5);
    let census = world.check_of(ROWS, 0);
    let checked = census.of_topic(CODE).unwrap();
    assert!((checked.share - world.truth()).abs() < 1e-6 && checked.margin() == 0.0);
    assert!((census.of(&Line::NotCoded).unwrap().share + checked.share - 1.0).abs() < 1e-6);
    assert!(!world.check_of(29, 0).has_shares());
}

#[test]
fn the_rows_that_it_asks_for_give_the_wanted_margin() {
    let world = World::new(0.3, 0.6);
    let more = world.check_of(200, 0).rows_for(0.025).unwrap();
    assert!((world.check_of(200 + more, 0).margin() / 0.025 - 1.0).abs() < 0.12);
}

#[test]
fn rare_codes_and_poor_rules_are_weak() {
    let weakness = |share, skill| World::new(share, skill).check_of(200, 0).of_topic(CODE).unwrap().weak;
    assert_eq!(weakness(0.01, 0.5), Some(Weakness::Share));
    assert_eq!(weakness(0.3, 0.0), Some(Weakness::Rule));
    assert_eq!(weakness(0.3, 0.8), None);
}

#[test]
fn with_a_constant_guess_it_is_wilsons_interval() {
    let guess = Guess { probability: 0.2, is_found: false };
    let case =
        |row: usize| Case { weight: 1.0, stratum: 0, guess, has_code: (row < 100).then_some(row < 20) };
    let checked = estimate(&(0..1_000_000).map(case).collect::<Vec<_>>());
    // statsmodels' proportion_confint(20, 100, method="wilson").
    assert!((checked.low - 0.133_367).abs() < 1e-4 && (checked.high - 0.288_829).abs() < 1e-4, "{checked}");
}
