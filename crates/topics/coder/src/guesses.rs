//! What a topic's rule would say of each text if it had not been taught that text.

use rayon::prelude::*;
use whyclust_check::{Guess, Guesses};
use whyclust_code_rules::{Bag, Taught, Vectors};
use whyclust_glossary::{TextId, TopicId};
use whyclust_learn::rule_vectors;
use whyclust_model::{Result, Verdicts};
use whyclust_texts::Distinct;

use crate::coder::Coder;
use crate::evidence::Evidence;
use crate::lesson::{teachable, untaught};

/// The texts are dealt into so many folds. Each is judged by a rule that was taught the coded texts of the others.
pub const FOLDS: usize = 5;
/// The vectors of so many texts beyond the sample are in memory at once.
const BLOCK: usize = 2048;

/// The fold of a text. Coded or not, it depends on the text alone, so a drawn row is judged just as any other.
pub fn fold_of(text: TextId, verdicts: &Verdicts) -> usize {
    let key = verdicts.corpus().text(text).key;
    usize::from(key[key.len() - 1]) % FOLDS
}

/// Whether a text has a topic by the rules alone.
pub fn is_given(text: TextId, topic: TopicId, verdicts: &Verdicts) -> bool {
    let mut clauses = verdicts.clauses().of(text).iter();
    clauses.any(|clause| verdicts.on_clauses()[clause.id().0].topics().any(|other| other == topic))
}

/// The guess on a text with these points.
fn guess(taught: &Taught, points: impl Iterator<Item = usize> + Clone) -> Guess {
    Guess { probability: taught.probability(points.clone()), is_found: taught.finds(points) }
}

impl Coder<'_> {
    /// For each of some topics of the model, the guess on each text.
    pub fn guesses(&mut self, topics: &[TopicId]) -> Result<Guesses> {
        let Self { model, verdicts, points, .. } = *self;
        let frame = &model.frame;
        let evidence = self.evidence(frame)?;
        let ground = self.ground()?;
        let open = self.open_texts(frame, &ground);
        let rules_of = |&topic: &TopicId| {
            let bags_without = |fold: usize| -> Vec<Bag> {
                let others =
                    evidence.on(topic).filter(|(statement, _)| fold_of(statement.text, verdicts) != fold);
                others.map(Evidence::bag).collect()
            };
            let lessons: Vec<Vec<Bag>> = (0..FOLDS).map(bags_without).collect();
            let untaught = untaught(frame, topic, &ground, verdicts, points);
            ground.teach_each(&untaught, &evidence.examples, &lessons, &open)
        };
        let learns = |&topic: &TopicId| frame.is_found(topic) || teachable(frame, topic).next().is_some();
        let learners: Vec<TopicId> = topics.iter().copied().filter(learns).collect();
        let rules: Vec<Vec<Taught>> = learners.par_iter().map(rules_of).collect();

        let on_sample = |by_fold: &Vec<Taught>| {
            let of_text = |text: TextId| {
                guess(&by_fold[fold_of(text, verdicts)], ground.texts.points_of(text.0).iter().copied())
            };
            verdicts.corpus().ids().map(of_text).collect()
        };
        let mut by_topic: Vec<Vec<Guess>> = rules.par_iter().map(on_sample).collect();
        for fold in 0..FOLDS {
            let is_beyond =
                |&text: &TextId| ground.texts.points_of(text.0).is_empty() && fold_of(text, verdicts) == fold;
            for texts in verdicts.corpus().ids().filter(is_beyond).collect::<Vec<_>>().chunks(BLOCK) {
                let vectors = self.vectors_of(texts)?;
                for (by_text, by_fold) in by_topic.iter_mut().zip(&rules) {
                    guess_beyond_sample(&by_fold[fold], texts, &vectors, verdicts, by_text);
                }
            }
        }

        let mut guesses: Guesses = learners.into_iter().zip(by_topic).collect();
        // A rule that no lesson has changed can speak for itself.
        for &topic in
            topics.iter().filter(|&&topic| teachable(frame, topic).all(|rule| rule.untaught.is_none()))
        {
            let found = || verdicts.corpus().ids().map(|text| is_given(text, topic, verdicts));
            let by_text = guesses.entry(topic).or_insert_with(|| found().map(Guess::certain).collect());
            for (guess, is_found) in by_text.iter_mut().zip(found()) {
                guess.is_found = is_found;
            }
        }
        Ok(guesses)
    }

    /// The vectors of some texts' clauses, one text after another.
    fn vectors_of(&mut self, texts: &[TextId]) -> Result<Vectors> {
        let clauses = self.verdicts.clauses();
        let of_texts: Vec<Distinct> =
            texts.iter().flat_map(|&text| clauses.of(text)).map(|clause| clauses.get(clause.id())).collect();
        rule_vectors(&self.model.reading, &of_texts, self.features, self.context)
    }
}

fn guess_beyond_sample(
    taught: &Taught,
    texts: &[TextId],
    vectors: &Vectors,
    verdicts: &Verdicts,
    guesses: &mut [Guess],
) {
    let taught = taught.on(vectors);
    let mut first = 0;
    for &text in texts {
        let end = first + verdicts.clauses().of(text).len();
        guesses[text.0] = guess(&taught, first..end);
        first = end;
    }
}
