//! What the user has said of single texts, as a lesson takes it.

use std::collections::BTreeSet;
use std::ops::Range;

use whyclust_code_rules::{Bag, Examples};
use whyclust_glossary::{ClauseId, TextId, TopicId};
use whyclust_learn::rule_vectors;
use whyclust_model::{Frame, Result, Verdicts};
use whyclust_texts::Distinct;

use crate::coder::Coder;

/// What was said of a whole text, or of one clause.
pub(crate) struct Statement {
    pub text: TextId,
    /// The clauses' places among the examples.
    pub examples: Range<usize>,
    /// The topics that they have.
    pub topics: Vec<TopicId>,
    /// Whether they have no others. A half of a clause does not tell.
    is_complete: bool,
    unasked: Vec<TopicId>,
    pub is_of_text: bool,
    /// Whether a language model said it.
    pub is_model_labelled: bool,
    weight: f32,
    /// Whether no lesson has taken it in.
    pub is_fresh: bool,
}

impl Statement {
    /// Whether its clauses have a topic, if it tells.
    pub fn has(&self, topic: TopicId) -> Option<bool> {
        let has_topic = self.topics.contains(&topic);
        (!self.unasked.contains(&topic) && (has_topic || self.is_complete)).then_some(has_topic)
    }
}

/// All statements, and the clauses that they are about. Those need not be in the sample.
pub(crate) struct Evidence {
    pub statements: Vec<Statement>,
    pub clauses: Vec<ClauseId>,
    pub examples: Examples,
}

impl Evidence {
    /// The statements that tell of a topic.
    pub fn on(&self, topic: TopicId) -> impl Iterator<Item = (&Statement, bool)> {
        self.statements.iter().filter_map(move |statement| Some((statement, statement.has(topic)?)))
    }

    pub fn bag((statement, has_code): (&Statement, bool)) -> Bag {
        Bag { examples: statement.examples.clone(), has_code, weight: statement.weight }
    }

    /// Whether the rules behind some verdicts give a statement's clauses a topic.
    pub fn is_given(&self, statement: &Statement, topic: TopicId, verdicts: &Verdicts) -> bool {
        let mut clauses = self.clauses[statement.examples.clone()].iter();
        clauses.any(|clause| verdicts.on_clauses()[clause.0].topics().any(|other| other == topic))
    }

    /// Whether all that no lesson has taken in is the codes of one text.
    pub fn is_one_more_text(&self) -> bool {
        self.fresh_texts() == 1
            && self.statements.iter().any(|statement| statement.is_fresh && statement.is_of_text)
    }

    /// How many texts no lesson has taken in.
    pub fn fresh_texts(&self) -> usize {
        let fresh = self.statements.iter().filter(|statement| statement.is_fresh);
        fresh.map(|statement| statement.text).collect::<BTreeSet<_>>().len()
    }
}

impl Coder<'_> {
    /// What a frame's corrections say of the corpus's texts.
    pub(crate) fn evidence(&mut self, frame: &Frame) -> Result<Evidence> {
        let all_clauses = self.verdicts.clauses();
        let mut statements = Vec::new();
        let mut clauses = Vec::new();
        for text in self.verdicts.corpus().ids() {
            let key = self.verdicts.corpus().text(text).key;
            let Some(said) = frame.corrections.get(&key).filter(|said| said.has_topics()) else { continue };
            let first = clauses.len();
            clauses.extend(all_clauses.of(text).iter().map(|clause| clause.id()));
            let statement =
                |examples: Range<usize>, topics: &[TopicId], is_complete: bool, is_of_text: bool| Statement {
                    text,
                    examples,
                    topics: topics.into(),
                    is_complete,
                    unasked: said.unasked.clone(),
                    is_of_text,
                    is_model_labelled: is_of_text && said.is_model_labelled,
                    weight: if is_of_text { said.weight() } else { 1.0 },
                    is_fresh: !said.is_taught,
                };
            statements
                .extend(said.codes.as_ref().map(|codes| statement(first..clauses.len(), codes, true, true)));
            for (part, topics) in said.moves.iter().filter(|(part, _)| first + part.clause < clauses.len()) {
                let example = first + part.clause;
                statements.push(statement(example..example + 1, topics, part.half.is_none(), false));
            }
        }
        let texts: Vec<Distinct> = clauses.iter().map(|&clause| all_clauses.get(clause)).collect();
        let vectors = rule_vectors(&self.model.reading, &texts, self.features, self.context)?;
        Ok(Evidence { statements, clauses, examples: self.ground()?.axes.locate(vectors) })
    }
}
