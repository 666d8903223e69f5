//! What a person may want to look at: the texts worth coding, a wave's new subjects, and texts like a query.

use std::collections::BTreeSet;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use whyclust_describe::{Describer, Member, Quote, Subject, plain_name};

use crate::edit::Material;
use crate::error::Result;
use crate::points::subjects_of;

/// So many distinct texts are candidates for coding.
const MOST_ASKED: usize = 30_000;
const SUBJECT_QUOTES: usize = 3;

/// A group of new texts that are unlike the old.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewSubject {
    /// A phrase of its texts.
    pub name: String,
    /// Its rows.
    pub rows: Vec<usize>,
    /// Its most typical passages.
    pub quotes: Vec<Quote>,
}

impl Material<'_> {
    /// The rows most worth coding next, the most useful first.
    pub fn ask(&self, count: usize) -> Result<Vec<usize>> {
        let (passages, places) = (&*self.verdicts.passages, self.places()?);
        let points = |text: usize| self.points_of(text).map(|(_, point)| point);
        let texts: Vec<usize> = (0..passages.corpus().distinct())
            .filter(|&text| points(text).next().is_some())
            .take(MOST_ASKED)
            .collect();
        let mut rows = Array2::zeros((texts.len(), places.ncols()));
        for (mut row, &text) in rows.outer_iter_mut().zip(&texts) {
            points(text).for_each(|point| row += &places.row(point));
            row /= row.dot(&row).sqrt().max(1e-9);
        }
        let done: Vec<bool> =
            texts.iter().map(|&text| self.model.frame.is_coded(&passages.corpus().text(text).key)).collect();
        let asked = whyclust_teach::ask(rows.view(), &done, count.min(texts.len()), self.points.space.seed)
            .map_err(whyclust_space::Error::from)?;
        Ok(asked.into_iter().map(|at| passages.corpus().text(texts[at]).first_row).collect())
    }

    /// The new subjects of the rows from `first_row` on, which must be the last wave.
    pub fn new_subjects(&self, first_row: usize, describer: &Describer) -> Result<Vec<NewSubject>> {
        let (passages, points) = (&*self.verdicts.passages, self.points);
        let (units, corpus) = (passages.units(), passages.corpus());
        let old = (0..points.space.points())
            .take_while(|&point| units.text(points.unit(point)).first_row < first_row)
            .count();
        let mut subjects = Vec::<NewSubject>::new();
        for group in whyclust_novelty::subjects(points.space.dense()?, old) {
            let own = BTreeSet::from_iter(&group);
            let has = |text: &usize| self.points_of(*text).any(|(_, point)| own.contains(&point));
            let texts = BTreeSet::from_iter((0..corpus.distinct()).filter(has));
            // One long text must not be a subject by its own clauses.
            if texts.len() < whyclust_novelty::LEAST_TEXTS {
                continue;
            }
            let members: Vec<Member> =
                group.iter().map(|&place| Member { place, ..Member::default() }).collect();
            let topic = describer.describe(
                units,
                &Subject { members: members.clone(), ..Subject::default() },
                self.model.frame.topics.len() + 1,
            );
            let is_free = |name: &str| {
                self.model.frame.named(name).is_none()
                    && subjects.iter().all(|other| !other.name.eq_ignore_ascii_case(name))
            };
            let phrase = describer
                .candidates(units, &topic, &members, 5)
                .into_iter()
                .map(|candidate| candidate.name)
                .find(|name| is_free(name));
            subjects.push(NewSubject {
                name: phrase.unwrap_or_else(|| plain_name(&topic, is_free)),
                rows: (first_row..corpus.rows())
                    .filter(|&row| corpus.text_of(row).is_some_and(|text| texts.contains(&text)))
                    .collect(),
                quotes: group
                    .iter()
                    .filter_map(|&point| self.verdicts.quote_unit(self.model, points.unit(point)))
                    .take(SUBJECT_QUOTES)
                    .collect(),
            });
        }
        Ok(subjects)
    }

    /// For each distinct text, the highest cosine of one of its passages with a query; -1 for a text beyond the sample.
    pub fn likeness(&mut self, query: &str) -> Result<Vec<f32>> {
        let own = self.features.phrases(&[query], "searching", self.context)?;
        let query = subjects_of(&own, &self.model.reading.subjects).unwrap_or(own).means(&[0], 1).0;
        let cosine = |(_, point)| self.points.space.vectors.row(point).dot(query.row(0)) as f32;
        let best = |text: usize| self.points_of(text).map(cosine).fold(-1.0, f32::max);
        Ok((0..self.verdicts.passages.corpus().distinct()).map(best).collect())
    }
}
