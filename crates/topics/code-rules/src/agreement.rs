//! How well a lesson would have guessed its own codes.

use crate::axes::Examples;
use crate::bags::{Bag, Design};
use crate::ground::Ground;
use crate::scored::Scored;
use crate::texts::probability;

const FOLDS: usize = 5;
/// An estimate needs fewer steps than a rule.
const STEPS: u64 = 10;

/// How the texts that a rule gives a code compare with those that a person gave it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Agreement {
    /// Texts with the code.
    pub coded: usize,
    /// Texts that are given it.
    pub found: usize,
    /// Texts with both.
    pub both: usize,
}

impl Agreement {
    /// Counts one more text.
    pub fn add(&mut self, is_coded: bool, is_found: bool) {
        self.coded += usize::from(is_coded);
        self.found += usize::from(is_found);
        self.both += usize::from(is_coded && is_found);
    }

    /// The F1 score, from 0 to 1.
    pub fn score(&self) -> f64 {
        2.0 * self.both as f64 / (self.coded + self.found).max(1) as f64
    }
}

impl Ground<'_> {
    /// The agreement when each fifth of some bags is judged by a rule that was taught the others, and all that are `unjudged`.
    pub fn agreement(
        &self,
        first: &Scored,
        examples: &Examples,
        bags: &[Bag],
        unjudged: &[Bag],
    ) -> Agreement {
        let design = Design::new(examples, &self.start(first));
        let mut expected = 0.0;
        let mut judged = Vec::new();
        for fold in 0..FOLDS.min(bags.len()) {
            let others = (0..bags.len()).filter(|bag| bag % FOLDS != fold).map(|bag| &bags[bag]);
            let others: Vec<Bag> = others.chain(unjudged).cloned().collect();
            let parameters = design.fit(&others, STEPS);
            for Bag { examples, has_code, .. } in bags.iter().skip(fold).step_by(FOLDS) {
                let scores = || design.scores(examples.clone(), parameters.view());
                expected += probability(scores());
                judged.push((scores().fold(f32::MIN, f32::max), *has_code));
            }
        }
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut agreement = Agreement::default();
        for (rank, (_, has_code)) in judged.into_iter().enumerate() {
            agreement.add(has_code, rank < expected.round() as usize);
        }
        agreement
    }
}
