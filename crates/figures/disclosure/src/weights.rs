//! Weights that single nobody out.
//!
//! A weight is often one person's alone, so a weighted share would tell who is in it. Here people are put in order of weight,
//! and each five or more in a row get their mean weight (microaggregation). That keeps the sum of the weights.

use std::collections::{BTreeMap, BTreeSet};

use whyclust_tally::{Column, Row, RowFacts, Rows, Tally};

use crate::people::{Crowd, People};

/// Some respondents, each by one of their rows, in classes of similar weight. Each class has enough people, if all do.
fn classes(mut respondents: Vec<Row>, facts: &[RowFacts], people: &People) -> Vec<Vec<Row>> {
    // The heaviest lie furthest apart, so the remainder goes to the lightest class.
    respondents.sort_by(|a, b| facts[b.0].weight.total_cmp(&facts[a.0].weight));
    let mut classes: Vec<Vec<Row>> = Vec::new();
    let mut open = Vec::new();
    let mut crowd = Crowd::default();
    // Equal weights stay together, so the order of the rows plays no part.
    for alike in respondents.chunk_by(|a, b| facts[a.0].weight == facts[b.0].weight) {
        for &row in alike {
            open.push(row);
            crowd.add(people.0[row.0]);
        }
        if crowd.is_enough() {
            classes.push(std::mem::take(&mut open));
            crowd = Crowd::default();
        }
    }
    match classes.last_mut() {
        Some(lightest) => lightest.extend(open),
        None => classes.push(open),
    }
    classes
}

/// Levels the weights of the rows that share a base, for each base apart.
fn level_by<Base: Ord + Copy>(facts: &mut [RowFacts], people: &People, base_of: impl Fn(Row) -> Base) {
    let mut bases = BTreeMap::<Base, BTreeMap<usize, Row>>::new();
    for row in Row::first(facts.len()) {
        bases.entry(base_of(row)).or_default().entry(facts[row.0].respondent).or_insert(row);
    }
    let mut weights = BTreeMap::new();
    for (base, respondents) in bases {
        for class in classes(respondents.into_values().collect(), facts, people) {
            let mean = class.iter().map(|row| facts[row.0].weight).sum::<f64>() / class.len() as f64;
            weights.extend(class.iter().map(|row| ((base, facts[row.0].respondent), mean)));
        }
    }
    for row in Row::first(facts.len()) {
        facts[row.0].weight = weights[&(base_of(row), facts[row.0].respondent)];
    }
}

/// Levels the weights among those who have a text, and apart from them among those who only have a rating or an outcome.
pub(crate) fn level_weights(facts: &mut [RowFacts], people: &People) {
    let commenters: BTreeSet<usize> =
        facts.iter().filter(|row| row.text.is_some()).map(|row| row.respondent).collect();
    let base_of = |row: &RowFacts| {
        let has_text = commenters.contains(&row.respondent);
        (has_text, has_text || row.rating.is_some() || row.outcome.is_some())
    };
    let bases: Vec<_> = facts.iter().map(base_of).collect();
    level_by(facts, people, |row| bases[row.0]);
}

/// A protected tally with its weights levelled within each bin of a column; `None` if it is not weighted. A weighted figure
/// of a bin must come from this, since those who share a weight in the whole tally may each be in another bin.
pub fn levelled_within(tally: &Tally, column: &Column, people: &People) -> Option<Tally> {
    let whole = tally.rows();
    let weighted_by = whole.weighted_by.clone()?;
    let mut facts = whole.all().to_vec();
    level_by(&mut facts, people, |row| whole.get(row).text.map(|_| column.bin(row)));
    let mut rows = Rows::new(facts, whole.columns.clone(), whole.scale);
    rows.weighted_by = Some(weighted_by);
    rows.outcome.clone_from(&whole.outcome);
    Some(tally.narrowed(rows, tally.topic_ids().to_vec()))
}
