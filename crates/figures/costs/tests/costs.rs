//! Against statsmodels, and on planted outcomes.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use whyclust_costs::{outcomes, ratings};
use whyclust_tally::{Tally, Tone};

#[derive(Deserialize)]
struct Reference {
    tones: Vec<[usize; 3]>,
    ratings: Vec<f64>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    weights: Vec<f64>,
    mean: f64,
    r2: f64,
    costs: Vec<[f64; 3]>,
}

/// For each topic a row has 0 for a complaint, 1 for praise, 2 for neither, or 3 for no mention.
fn tally_of(rows: &[[usize; 3]]) -> Tally {
    let topics_of = |tones: &[usize; 3]| {
        let tone_of =
            |topic: usize| [Tone::Negative, Tone::Positive, Tone::Neutral].get(tones[topic]).copied();
        (0..3).filter_map(|topic| Some((topic, Some(tone_of(topic)?)))).collect()
    };
    Tally::of_topics(3, rows.iter().map(topics_of), Vec::new())
}

#[test]
fn weighted_means_costs_and_intervals_equal_statsmodels() {
    let reference: Reference = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    for case in reference.cases {
        let tally = tally_of(&reference.tones).with_facts(|row, facts| {
            facts.rating = Some(reference.ratings[row.0]);
            facts.weight = case.weights[row.0];
        });
        let regression = ratings(&tally).unwrap();
        assert!((regression.mean - case.mean).abs() < 1e-9);
        for (effect, expected) in regression.effects.iter().zip(case.costs) {
            for (ours, theirs) in [effect.cost, effect.cost_low, effect.cost_high].into_iter().zip(expected) {
                assert!((ours - theirs).abs() < 1e-4);
            }
        }
        // Ours is on held-out rows, and so a little lower.
        assert!((case.r2 - 0.2..case.r2).contains(&regression.r2.unwrap()));
    }
}

#[test]
fn an_outcome_goes_with_complaints_or_with_mentions_whichever_it_follows() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let rows: Vec<[usize; 3]> = (0..4000).map(|_| [0; 3].map(|_| rng.gen_range(0..4))).collect();
    for (by_tone, affected) in [(true, 1), (false, 3)] {
        let tally = tally_of(&rows).with_facts(|row, facts| {
            facts.outcome = Some(rng.gen_bool(if rows[row.0][0] < affected { 0.5 } else { 0.1 }));
        });
        let costs = outcomes(&tally).unwrap();
        assert_eq!(costs.by_tone, by_tone);
        assert!((costs.effects[0].cost - 0.4 * affected as f64 / 4.0).abs() < 0.025);
        assert!(costs.effects[1].cost.abs() < 0.025);
    }
}
