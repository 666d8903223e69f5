//! The respondents, as a test takes them.

use std::collections::{HashMap, HashSet};

use whyclust_glossary::mix;
use whyclust_tally::{Column, Filter, Respondent, Role, Row, RowFacts, RowTopic, Tally, Tone, TopicPosition};

/// Groups overlap in time if those outside each period's largest group are at least this part of those outside the largest of all.
const LEAST_OVERLAP: f64 = 0.05;

/// A respondent, with a text or without.
#[derive(Debug, Clone)]
pub struct Person<'a> {
    /// One of their rows, which has their bins.
    pub row: Row,
    /// Its facts.
    pub facts: &'a RowFacts,
    /// The topics that they mention.
    pub topics: Vec<RowTopic>,
    /// Whether a test counts them. It does not count the further copies of a text.
    pub is_tested: bool,
    /// The logarithm of one more than their words.
    pub(crate) length: f64,
    /// The mean tone of their mentions, where there are tones.
    pub(crate) mood: Option<f64>,
}

impl Person<'_> {
    /// Whether they wrote anything.
    pub fn has_text(&self) -> bool {
        self.facts.text.is_some()
    }

    /// How they mention a topic, if they do.
    pub fn on(&self, topic: TopicPosition) -> Option<&RowTopic> {
        self.topics.iter().find(|mentioned| mentioned.position == topic)
    }

    /// The topics that they complain about.
    pub fn complaints(&self) -> impl Iterator<Item = TopicPosition> {
        self.topics.iter().filter(|topic| topic.tone == Some(Tone::Negative)).map(|topic| topic.position)
    }
}

/// All respondents of a tally.
#[derive(Debug, Clone)]
pub struct Panel<'a> {
    /// The tally.
    pub tally: &'a Tally,
    /// Its respondents.
    pub people: Vec<Person<'a>>,
    /// For each topic, the places of the people who mention it, rising.
    mentioners: Vec<Vec<usize>>,
}

/// For each respondent, whether they are among as many as could have written their text by chance. Those are drawn by lot,
/// whatever the order of the rows.
fn draw_among_copies(tally: &Tally, respondents: &[Respondent]) -> Vec<bool> {
    let mut copies_in_cell = HashMap::<u64, u64>::new();
    let mut lots = Vec::with_capacity(respondents.len());
    for (place, respondent) in respondents.iter().enumerate() {
        let facts = respondent.facts;
        let bins = tally.rows().columns.iter().map(|column| column.bin(respondent.rows[0]) as u64);
        let day = facts.day.map_or(0, |day| day.0 as u64);
        let cell = bins.chain([day, facts.weight.to_bits()]).fold(respondent.hash, mix);
        let earlier = copies_in_cell.entry(cell).and_modify(|seen| *seen += 1).or_default();
        lots.push((respondent.hash, mix(cell, *earlier), place));
    }
    lots.sort_unstable();
    let mut is_drawn = vec![false; respondents.len()];
    for copies in lots.chunk_by(|a, b| a.0 == b.0) {
        for &(_, _, place) in copies.iter().take(tally.most_alike(&respondents[copies[0].2])) {
            is_drawn[place] = true;
        }
    }
    is_drawn
}

fn mood(tally: &Tally, rows: &[Row]) -> Option<f64> {
    let mentions = rows.iter().flat_map(|&row| tally.mentions_of(row));
    let tones: Vec<f64> = mentions.filter_map(|mention| mention.tone).map(f64::from).collect();
    (!tones.is_empty()).then(|| tones.iter().sum::<f64>() / tones.len() as f64)
}

impl<'a> Panel<'a> {
    /// Lists those with a text, a rating or an outcome. Others, such as rows that a filter has emptied, must not shape the strata.
    pub fn new(tally: &'a Tally) -> Self {
        let respondents: Vec<Respondent> = tally.respondents(&Filter::default()).collect();
        let is_drawn = draw_among_copies(tally, &respondents);
        let mut listed = HashSet::new();
        let mut people = Vec::new();
        for (Respondent { rows, topics, words, facts, .. }, is_tested) in
            respondents.into_iter().zip(is_drawn)
        {
            listed.insert(facts.respondent);
            people.push(Person {
                row: rows[0],
                facts,
                topics: topics.into_owned(),
                is_tested,
                length: (words as f64).ln_1p(),
                mood: mood(tally, &rows),
            });
        }
        for (row, facts) in Row::first(tally.rows().all().len()).zip(tally.rows().all()) {
            let has_answer = facts.rating.is_some() || facts.outcome.is_some();
            if has_answer && listed.insert(facts.respondent) {
                people.push(Person {
                    row,
                    facts,
                    topics: Vec::new(),
                    is_tested: true,
                    length: 0.0,
                    mood: None,
                });
            }
        }
        let mut mentioners = vec![Vec::new(); tally.topic_ids().len()];
        for (place, person) in people.iter().enumerate() {
            for topic in &person.topics {
                mentioners[topic.position.0].push(place);
            }
        }
        Self { tally, people, mentioners }
    }

    /// The places of the people who mention any of some topics, rising.
    pub(crate) fn who_mention(&self, topics: &[TopicPosition]) -> Vec<usize> {
        let mut places: Vec<usize> =
            topics.iter().flat_map(|topic| &self.mentioners[topic.0]).copied().collect();
        places.sort_unstable();
        places.dedup();
        places
    }

    /// Those whom a test counts.
    pub fn tested(&self) -> impl Iterator<Item = &Person<'a>> {
        self.people.iter().filter(|person| person.is_tested)
    }

    /// Whether a column only sorts people by their rating or outcome, as promoters and detractors do.
    pub fn follows_from(&self, column: &Column, role: Role) -> bool {
        let Some(source) = self.tally.rows().columns_of(role).next() else { return false };
        let mut bin_of_value = HashMap::new();
        let agrees = |person: &Person| {
            let bin = column.bin(person.row);
            source
                .regular_bin(person.row)
                .is_none_or(|value| *bin_of_value.entry(value).or_insert(bin) == bin)
        };
        self.people.iter().all(agrees)
    }

    /// Whether a column's groups are little more than names for stretches of time, as a tracker's waves are. They could
    /// then not be compared within periods at all.
    pub fn is_named_after(&self, groups: &Column, periods: &Column) -> bool {
        let mut counts = vec![vec![0; groups.bins.len()]; periods.regular + 1];
        for person in &self.people {
            let Some(period) = periods.regular_bin(person.row) else { continue };
            counts[period + 1][groups.bin(person.row)] += 1;
            counts[0][groups.bin(person.row)] += 1;
        }
        let beside_largest =
            |counts: &Vec<usize>| counts.iter().sum::<usize>() - counts.iter().max().unwrap_or(&0);
        let in_all = beside_largest(&counts[0]);
        let in_periods: usize = counts[1..].iter().map(beside_largest).sum();
        (in_periods as f64) < LEAST_OVERLAP * in_all as f64
    }

    /// The columns within whose bins another is tested: the groups for a column of time, and else the periods.
    pub fn controls_of(&self, column: &Column) -> Vec<usize> {
        let columns = &self.tally.rows().columns;
        let with_role = |role: Role| (0..columns.len()).filter(move |&index| columns[index].role == role);
        if !column.is_time() {
            let periods = with_role(Role::Date).chain(with_role(Role::Wave)).take(1);
            return periods.filter(|&index| !self.is_named_after(column, &columns[index])).collect();
        }
        // A column that only names the waves would explain every change between them.
        let waves = self.tally.rows().columns_of(Role::Wave).next().filter(|_| column.role == Role::Wave);
        let is_control = |&index: &usize| {
            let group = &columns[index];
            !self.tally.has_overlapping_bins(group)
                && !self.follows_from(group, Role::Rating)
                && !waves.is_some_and(|waves| self.is_named_after(group, waves))
        };
        with_role(Role::Group).filter(is_control).collect()
    }
}
