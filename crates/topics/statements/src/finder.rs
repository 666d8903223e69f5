//! The statements of a model's topics.

use std::collections::BTreeSet;

use ndarray::{Array2, Axis};
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_features::Features;
use whyclust_glossary::{StatementId, TextId, TopicId};
use whyclust_learn::Points;
use whyclust_model::{Model, Result, Verdicts};
use whyclust_tally::{Said, Statement, Tally};
use whyclust_texts::Distinct;

use crate::ground::Ground;
use crate::leaders::{Leaders, Saying};
use crate::occurrences::{Occurrence, by_topic};

/// The most statements of a topic that one wave brings.
const MOST: usize = 10;
/// Leaders are chosen among so many of a topic's clauses in one wave, which come in an order that is as good as random.
const SAMPLE: usize = 1500;
/// The most words of a text that several people could write alike.
const SHORT_TEXT: usize = 6;
/// A statement is made in at least so many rows.
const LEAST_ROWS: usize = 3;
/// So many clauses that have no point are read at once.
const BLOCK: usize = 16_384;

/// What finding statements draws on.
#[derive(Clone, Copy)]
pub struct Finder<'a> {
    /// The model.
    pub model: &'a Model,
    /// Its verdicts.
    pub verdicts: &'a Verdicts,
    /// The vectors of the clauses that it learnt from.
    pub points: &'a Points,
    /// What the statements are measured by.
    pub ground: &'a Ground,
}

/// The occurrences of one clause in one topic and tone.
struct Group<'a> {
    occurrences: &'a [Occurrence],
    stems: Vec<u32>,
    point: Option<usize>,
    statement: Option<StatementId>,
}

impl Group<'_> {
    /// A saying that can only be counted.
    fn saying(&self) -> Saying<'_> {
        Saying { terms: &self.stems, tone: self.occurrences[0].tone, weight: 0.0, form: 0.0 }
    }
}

/// One topic at work.
struct TopicWork<'a> {
    groups: Vec<Group<'a>>,
    /// The leaders that each wave has brought, with their ids.
    leaders: Vec<(Leaders, Vec<StatementId>)>,
    statements: Vec<Statement>,
}

/// Gives each of the groups at some positions the first statement that it makes. `vectors` has a row for each.
fn assign(
    leaders: &(Leaders, Vec<StatementId>),
    groups: &mut [Group],
    positions: &[usize],
    vectors: &Array2<f32>,
) {
    let (leaders, ids) = leaders;
    let sayings: Vec<Saying> = positions.iter().map(|&position| groups[position].saying()).collect();
    for (&position, leader) in positions.iter().zip(leaders.assign(vectors.view(), &sayings)) {
        let statement = &mut groups[position].statement;
        *statement = statement.or(leader.map(|leader| ids[leader]));
    }
}

impl Finder<'_> {
    /// A tally with its statements. Those of an `earlier` tally are kept for the topics that are `unchanged`.
    pub fn add_to(
        &self,
        tally: Tally,
        earlier: Option<(&Tally, &[TopicId])>,
        features: &mut Features,
        context: &Context,
    ) -> Result<Tally> {
        let (mut statements, mut said) =
            earlier.map(|(tally, unchanged)| tally.statements_on(unchanged)).unwrap_or_default();
        let is_wanted = |topic: TopicId| earlier.is_none_or(|(_, unchanged)| !unchanged.contains(&topic));
        let occurrences = by_topic(self.model, self.verdicts, is_wanted);
        let topics: Vec<TopicWork> =
            occurrences.par_iter().map(|(&topic, occurrences)| self.lead(topic, occurrences)).collect();
        for mut topic in topics {
            self.assign_unsampled(&mut topic, features, context)?;
            for statement in topic.statements {
                let groups = topic.groups.iter().filter(|group| group.statement == Some(statement.id));
                let said_at = |occurrence: &Occurrence| Said {
                    text: occurrence.text,
                    mention: occurrence.mention,
                    statement: statement.id,
                };
                let made: Vec<Said> = groups.flat_map(|group| group.occurrences).map(said_at).collect();
                let texts: BTreeSet<TextId> = made.iter().map(|said| said.text).collect();
                let rows: usize =
                    texts.into_iter().map(|text| self.verdicts.corpus().text(text).copies).sum();
                // A clause that the user has moved can be in two topics, and leads in one.
                if rows >= LEAST_ROWS && statements.iter().all(|other| other.id != statement.id) {
                    statements.push(statement);
                    said.extend(made);
                }
            }
        }
        Ok(tally.with_statements(statements, said))
    }

    /// Chooses a topic's leaders wave by wave, so that a later wave takes no statement away, and counts the sampled clauses.
    fn lead<'o>(&self, topic: TopicId, occurrences: &'o [Occurrence]) -> TopicWork<'o> {
        let clauses = self.verdicts.clauses();
        let new_group = |occurrences: &'o [Occurrence]| {
            let clause = occurrences[0].clause;
            Group {
                occurrences,
                stems: self.ground.stems(&clauses.get(clause)),
                point: self.points.point(clause),
                statement: None,
            }
        };
        let groups =
            occurrences.chunk_by(|a, b| (a.clause, a.tone) == (b.clause, b.tone)).map(new_group).collect();
        let mut work = TopicWork { groups, leaders: Vec::new(), statements: Vec::new() };
        for wave in self.verdicts.corpus().waves() {
            let of_wave = |group: &'_ Group<'o>| {
                let occurrences = group.occurrences;
                let end = occurrences.partition_point(|occurrence| occurrence.text.0 < wave.end);
                &occurrences[occurrences.partition_point(|occurrence| occurrence.text.0 < wave.start)..end]
            };
            let free = self.unassigned(&work.groups);
            let sample: Vec<usize> = free
                .iter()
                .copied()
                .filter(|&group| !of_wave(&work.groups[group]).is_empty())
                .take(SAMPLE)
                .collect();
            let in_wave: Vec<&[Occurrence]> =
                sample.iter().map(|&group| of_wave(&work.groups[group])).collect();
            let mut sayings = Vec::with_capacity(sample.len());
            let mut speakers = Vec::with_capacity(sample.len());
            let mut seen = None;
            for (&group, occurrences) in sample.iter().zip(in_wave) {
                let (speaker, form) = self.best_formed(occurrences);
                // A clause's id is its statement's, so it may lead in only one tone, and in one wave.
                let is_taken = seen.replace(speaker.clause) == Some(speaker.clause)
                    || work.statements.iter().any(|statement| statement.id.0 == speaker.clause.0);
                let form = if is_taken { 0.0 } else { form };
                sayings.push(Saying {
                    weight: self.weight(occurrences),
                    form,
                    ..work.groups[group].saying()
                });
                speakers.push(speaker);
            }
            let leaders = Leaders::choose(
                self.vectors(&work.groups, &sample).view(),
                &sayings,
                self.ground.least_likeness,
                MOST,
            );
            let mut ids = Vec::new();
            for &position in &leaders.positions {
                let id = StatementId(speakers[position].clause.0);
                work.statements.push(Statement { id, topic, quote: speakers[position].quote(clauses) });
                ids.push(id);
            }
            let leaders = (leaders, ids);
            for block in free.chunks(BLOCK).filter(|_| !leaders.1.is_empty()) {
                let vectors = self.vectors(&work.groups, block);
                assign(&leaders, &mut work.groups, block, &vectors);
            }
            work.leaders.push(leaders);
        }
        work
    }

    /// The groups that have a point, and no statement yet.
    fn unassigned(&self, groups: &[Group]) -> Vec<usize> {
        (0..groups.len())
            .filter(|&group| groups[group].point.is_some() && groups[group].statement.is_none())
            .collect()
    }

    /// The centred vectors of some groups that have points.
    fn vectors(&self, groups: &[Group], positions: &[usize]) -> Array2<f32> {
        let points: Vec<usize> = positions.iter().filter_map(|&group| groups[group].point).collect();
        self.ground.centred(self.points.features().dense_block().select(Axis(0), &points).view())
    }

    /// Of a few occurrences, the one that would make the best statement, and how good.
    fn best_formed<'o>(&self, occurrences: &'o [Occurrence]) -> (&'o Occurrence, f32) {
        let with_form = |occurrence: &'o Occurrence| {
            (occurrence, occurrence.form(self.verdicts.clauses(), self.ground.is_english))
        };
        occurrences
            .iter()
            .take(3)
            .map(with_form)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("there is an occurrence")
    }

    /// Copies of a short text may well be from several people. Those of a long one are one post that was saved again.
    fn weight(&self, occurrences: &[Occurrence]) -> f32 {
        let corpus = self.verdicts.corpus();
        let mut weight = 0.0;
        for in_one_text in occurrences.chunk_by(|a, b| a.text == b.text) {
            let text = in_one_text[0].text;
            let is_short = corpus.text(text).words.len() <= SHORT_TEXT;
            weight += if is_short { corpus.copies_at_debut(text) as f32 } else { 1.0 };
        }
        weight
    }

    /// Reads the vectors of a topic's clauses beyond the sample, and counts those too.
    fn assign_unsampled(
        &self,
        topic: &mut TopicWork,
        features: &mut Features,
        context: &Context,
    ) -> Result<()> {
        let unsampled: Vec<usize> =
            (0..topic.groups.len()).filter(|&group| topic.groups[group].point.is_none()).collect();
        for block in unsampled.chunks(BLOCK).filter(|_| !topic.statements.is_empty()) {
            let clause_of =
                |&group: &usize| self.verdicts.clauses().get(topic.groups[group].occurrences[0].clause);
            let clauses: Vec<Distinct> = block.iter().map(clause_of).collect();
            let vectors =
                self.ground.centred(features.vectors(&clauses, "finding statements", context)?.dense_block());
            for leaders in &topic.leaders {
                assign(leaders, &mut topic.groups, block, &vectors);
            }
        }
        Ok(())
    }
}
