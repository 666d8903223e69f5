//! Simulated ratings from 1 to 5, whose true costs are known.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use whyclust::findings::{Effect, ratings};
use whyclust::{Tally, Tone};

use crate::statistics::share;
use crate::table::Table;

const ROWS: usize = 1000;
/// The truth is what the regression finds on so many rows.
const ALL_ROWS: usize = 1_000_000;
/// The shares of the rows that complain about a topic, and that praise it.
const SHARES: [f64; 4] = [0.003, 0.01, 0.05, 0.2];
/// For each share there is a topic with each of these effects on a rating, before that is rounded and held to its scale.
const EFFECTS: [f64; 3] = [0.0, 1.0, 2.5];

fn effects(rows: usize, usual_rating: f64, rng: &mut ChaCha8Rng) -> Vec<Effect> {
    let topics = SHARES.len() * EFFECTS.len();
    let mut mentions = vec![Vec::new(); rows];
    let mut given = Vec::new();
    for of_row in &mut mentions {
        let mut rating = usual_rating + rng.sample::<f64, _>(StandardNormal);
        for topic in 0..topics {
            let lot = rng.r#gen::<f64>() / SHARES[topic / EFFECTS.len()];
            if lot < 2.0 {
                let tone = if lot < 1.0 { Tone::Negative } else { Tone::Positive };
                rating += f64::from(tone.score()) * EFFECTS[topic % EFFECTS.len()];
                of_row.push((topic, Some(tone)));
            }
        }
        given.push(rating.round().clamp(1.0, 5.0));
    }
    let tally = Tally::of_topics(topics, mentions, Vec::new())
        .with_facts(|row, facts| facts.rating = Some(given[row.0]));
    ratings(&tally).map(|costs| costs.effects).unwrap_or_default()
}

pub fn table(seeds: u64) -> Table {
    let mut table = Table::new(["Ratings of 1,000 rows", "3 complaints", "10", "50", "200"]);
    for (name, usual_rating) in [("Mid-scale", 3.0), ("Most at the ceiling", 6.0), ("Most at the floor", 0.5)]
    {
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let truths = effects(ALL_ROWS, usual_rating, rng);
        let mut holds = vec![Vec::new(); SHARES.len()];
        for _ in 0..seeds {
            for (topic, (effect, truth)) in effects(ROWS, usual_rating, rng).iter().zip(&truths).enumerate() {
                // A cost is of these rows, with the complaints that they have.
                let cost = truth.per_complaint * effect.complaints as f64 / ROWS as f64;
                let holds_cost = (effect.cost_low..=effect.cost_high).contains(&cost);
                holds[topic / EFFECTS.len()].extend((effect.complaints > 0).then_some(holds_cost));
            }
        }
        table.row(name, holds.into_iter().map(|holds| format!("{:.1}", 100.0 * share(holds))));
    }
    table
}
