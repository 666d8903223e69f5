//! Which answers count, and what is still to be coded.

use std::collections::BTreeSet;

use whyclust_tally::{Row, Tally, TopicId};

use crate::population::Population;
use crate::sample::{Draw, Sample};

/// A sample speaks for a stratum once so many of its respondents count, or all.
pub(crate) const LEAST_OF_STRATUM: usize = 10;

/// How far a sample has been coded.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Progress {
    /// The respondents who have been drawn.
    pub drawn: usize,
    /// Those who have been coded.
    pub coded: usize,
    /// Those of them who count, since nobody before them in their draw was skipped.
    pub counted: usize,
    /// The rows that are still to be coded, in the order to code them in.
    pub waiting: Vec<Row>,
    /// Those of them that keep a later answer from counting.
    pub skipped: Vec<Row>,
}

impl Population<'_> {
    /// How many of the first strata have enough of their members among some places.
    pub fn strata_covered_by(&self, places: &BTreeSet<usize>) -> usize {
        let is_covered = |&stratum: &usize| {
            let members = self.of_stratum(stratum);
            places.range(members.clone()).count() >= LEAST_OF_STRATUM.min(members.len())
        };
        (0..self.members.last().map_or(0, |last| last.stratum + 1)).take_while(is_covered).count()
    }
}

impl Sample {
    /// The places in the population of the respondents whose answers count for all of some topics.
    pub fn counted(&self, population: &Population, topics: &[TopicId], tally: &Tally) -> BTreeSet<usize> {
        let mut counted = BTreeSet::new();
        for &span in self.draws.iter().flat_map(|draw| &draw.spans) {
            let tells = |&place: &usize| self.tells(&population.members[place], topics, tally);
            counted.extend(population.of_span(span).take_while(tells));
        }
        counted
    }

    /// The rows of a draw that have not been coded for it.
    fn waiting_in(&self, draw: &Draw, population: &Population, tally: &Tally) -> Vec<Row> {
        let mut topics = draw.topics.clone();
        topics.retain(|&topic| tally.position(topic).is_some());
        let is_waiting =
            |&row: &Row| self.answer_of(row, tally).is_none_or(|answer| !answer.asked.is_superset(&topics));
        population
            .of_draw(draw)
            .iter()
            .flat_map(|member| member.rows.iter().copied())
            .filter(is_waiting)
            .collect()
    }

    /// The rows that the last draw asks for, in the order to code them in.
    pub fn last_drawn(&self, tally: &Tally) -> Vec<Row> {
        let population = Population::new(self, tally);
        self.draws.last().map(|draw| self.waiting_in(draw, &population, tally)).unwrap_or_default()
    }

    /// The rows that have been drawn, whether or not they have been coded.
    pub fn drawn_rows(&self, tally: &Tally) -> BTreeSet<Row> {
        let population = Population::new(self, tally);
        let members = self.draws.iter().flat_map(|draw| population.of_draw(draw));
        members.flat_map(|member| member.rows.iter().copied()).collect()
    }

    /// How far it has been coded.
    pub fn progress(&self, tally: &Tally) -> Progress {
        let population = Population::new(self, tally);
        let counted = self.counted(&population, &[], tally);
        let is_coded = |place: &usize| self.tells(&population.members[*place], &[], tally);
        let mut drawn = BTreeSet::new();
        let mut skipped = BTreeSet::<Row>::new();
        for &span in self.draws.iter().flat_map(|draw| &draw.spans) {
            let places = population.of_span(span);
            drawn.extend(places.clone());
            let last_held_back = places.clone().rfind(|place| is_coded(place) && !counted.contains(place));
            for member in &population.members[places.start..last_held_back.unwrap_or(places.start)] {
                skipped.extend(member.rows.iter().filter(|&&row| self.answer_of(row, tally).is_none()));
            }
        }
        let mut seen = BTreeSet::new();
        let of_draws = self.draws.iter().flat_map(|draw| self.waiting_in(draw, &population, tally));
        let waiting: Vec<Row> = of_draws.filter(|&row| seen.insert(row)).collect();
        Progress {
            drawn: drawn.len(),
            coded: drawn.iter().filter(|place| is_coded(place)).count(),
            counted: counted.len(),
            skipped: waiting.iter().copied().filter(|row| skipped.contains(row)).collect(),
            waiting,
        }
    }
}
