//! What a person may want to look at: a wave's new subjects, those of the clauses with no code, and texts like a query.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use whyclust_describe::{Member, Quoter, Subject, plain_name};
use whyclust_glossary::{Row, TextId, same_name};
use whyclust_learn::subjects_of;
use whyclust_steps::NewSubject;

use crate::editor::Editor;
use crate::error::Result;

/// The clauses with no code are put in at most so many groups, of so many clauses on average.
const MOST_UNCODED_GROUPS: usize = 20;
const UNCODED_GROUP: usize = 15;
const SUBJECT_QUOTES: usize = 3;
/// A new subject is named by one of its best so many phrases.
const SUBJECT_PHRASES: usize = 5;

/// The points that last had no code, and the group of each. Listing their subjects and accepting one both need that.
#[derive(Debug, Default)]
pub struct UncodedCache(Mutex<(Vec<usize>, Vec<usize>)>);

impl Editor<'_> {
    fn group_uncoded(&self, uncoded: &[usize], count: usize) -> Result<Vec<usize>> {
        let lock = || self.uncoded.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (points, labels) = lock().clone();
        if points == uncoded {
            return Ok(labels);
        }
        let labels = self.cluster(uncoded, count)?;
        *lock() = (uncoded.into(), labels.clone());
        Ok(labels)
    }

    /// The new subjects of the rows from `first_row` on, which must be the last wave.
    pub fn new_subjects(&self, first_row: Row) -> Result<Vec<NewSubject>> {
        let clauses = self.verdicts.clauses();
        let is_old = |&point: &usize| clauses.get(self.points.clause(point)).first_row < first_row;
        let old_points = (0..self.points.count()).take_while(is_old).count();
        let mut subjects = Vec::new();
        for group in whyclust_novelty::subjects(self.points.space.dense()?, old_points) {
            subjects.extend(self.subject_of(&group, first_row, &subjects));
        }
        Ok(subjects)
    }

    /// What the clauses with no topic are about, the subject with most rows first. Each comes with its points.
    pub fn uncoded_subjects(&self) -> Result<Vec<(NewSubject, Vec<usize>)>> {
        let is_uncoded = |&point: &usize| {
            self.verdicts.on_clauses()[self.points.clause(point).0].topics().next().is_none()
        };
        let uncoded: Vec<usize> = (0..self.points.count()).filter(is_uncoded).collect();
        if uncoded.is_empty() {
            return Ok(Vec::new());
        }
        let count = (uncoded.len() / UNCODED_GROUP).clamp(1, MOST_UNCODED_GROUPS);
        let labels = self.group_uncoded(&uncoded, count)?;
        let mut subjects = Vec::new();
        let mut groups = Vec::new();
        for label in 0..count {
            let mut group: Vec<usize> = (0..uncoded.len())
                .filter(|&member| labels[member] == label)
                .map(|member| uncoded[member])
                .collect();
            let vectors = &self.points.space.vectors;
            let centre = vectors.select(&group).mean();
            group.sort_by_cached_key(|&point| (-1e6 * vectors.row(point).dot(centre.view())) as i64);
            if let Some(subject) = self.subject_of(&group, Row(0), &subjects) {
                subjects.push(subject);
                groups.push(group);
            }
        }
        let mut subjects: Vec<_> = subjects.into_iter().zip(groups).collect();
        subjects.sort_by_key(|(subject, _)| std::cmp::Reverse(subject.rows.len()));
        Ok(subjects)
    }

    /// The subject of some points, the most typical first, in the rows from `first_row` on. One long text must not be a
    /// subject by its own clauses, so it takes several.
    fn subject_of(&self, group: &[usize], first_row: Row, earlier: &[NewSubject]) -> Option<NewSubject> {
        let corpus = self.verdicts.corpus();
        let members: BTreeSet<usize> = group.iter().copied().collect();
        let is_member = |&text: &TextId| self.points_of(text).any(|(_, point)| members.contains(&point));
        let texts: BTreeSet<TextId> = corpus.ids().filter(is_member).collect();
        let rows = Row::first(corpus.rows()).skip(first_row.0);
        let quoter = Quoter { model: self.model, verdicts: self.verdicts };
        let quotes = group.iter().filter_map(|&point| quoter.of_clause(self.points.clause(point)));
        (texts.len() >= whyclust_novelty::LEAST_TEXTS).then(|| NewSubject {
            name: self.name_subject(group, earlier),
            rows: rows.filter(|&row| corpus.text_of(row).is_some_and(|text| texts.contains(&text))).collect(),
            quotes: quotes.take(SUBJECT_QUOTES).collect(),
        })
    }

    /// A name for some points that neither a topic nor one of the `earlier` subjects has.
    fn name_subject(&self, points: &[usize], earlier: &[NewSubject]) -> String {
        let describer = self.describer;
        let clauses = self.verdicts.clauses();
        let members = points.iter().map(|&point| Member { point, ..Member::default() }).collect();
        let subject = Subject { members, ..Subject::default() };
        let topic = describer.describe(clauses, &subject, self.model.frame.topics.len() + 1);
        let is_free = |name: &str| {
            self.model.frame.named(name).is_none()
                && !earlier.iter().any(|other| same_name(&other.name, name))
        };
        let phrases = describer.candidates(clauses, &topic, &subject.members, SUBJECT_PHRASES);
        let phrase = phrases.into_iter().map(|candidate| candidate.name).find(|name| is_free(name));
        phrase.unwrap_or_else(|| plain_name(&topic, is_free))
    }

    /// For each text, the highest cosine of one of its clauses with a query; `None` for a text beyond the sample.
    pub fn likeness(&mut self, query: &str) -> Result<Vec<Option<f32>>> {
        let mut query = query.to_owned();
        if self.model.reading.masks() {
            self.features.masker.mask_in_place([&mut query], self.context)?;
        }
        let embedded = self.features.phrases(&[query.as_str()], "searching", self.context)?;
        let query = subjects_of(&embedded, &self.model.reading.subjects).unwrap_or(embedded).mean();
        let Self { verdicts, points, .. } = *self;
        let best_of = |text: usize| {
            let text_points = points.of_text(verdicts.clauses(), TextId(text));
            text_points
                .map(|(_, point)| points.space.vectors.row(point).dot(query.view()) as f32)
                .reduce(f32::max)
        };
        Ok((0..verdicts.corpus().distinct()).into_par_iter().map(best_of).collect())
    }
}
