//! The steps from a tally to one that may be published.

use std::collections::BTreeMap;

use whyclust_tally::{Column, Filter, Role, Row, RowFacts, Rows, Tally, TopicId, TopicPosition};

use crate::differencing::{Cell, revealing_weights};
use crate::outcomes::{follow_table, outcomes_of_bins};
use crate::people::{Crowd, People};
use crate::pools::Pools;
use crate::ratings::{drop_few_silent, level};
use crate::weights::level_weights;

/// Something that was done to protect people, which a reader must know of. Columns are given by name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Measure {
    /// The latest rows are not counted, since a copy from before them could be subtracted.
    WaveHeldBack,
    /// So many topics are left out, since few mention them.
    RareTopics(usize),
    /// Some of a column's bins are pooled.
    Pooled(String),
    /// A few rows that have no value in a column are counted with its commonest one.
    BlanksHidden(String),
    /// A column is left out, since pooling left nothing to compare.
    LeftOut(String),
    /// All in one bin of ratings count with the same rating.
    RatingsLevelled,
    /// The ratings of the few who wrote nothing are not counted.
    SilentRatingsDropped,
    /// The outcomes of those who wrote nothing are not counted, since few of them have it or few lack it.
    SilentOutcomesDropped,
    /// People of similar weight count with the same one.
    WeightsLevelled,
}

/// A tally that may be published.
#[derive(Debug, Clone)]
pub struct Protected {
    /// The tally. Its rows keep their numbers.
    pub tally: Tally,
    /// How it differs from the whole one.
    pub measures: Vec<Measure>,
}

/// The tally with the columns that `may_show` takes, made safe. `None` if too few people wrote its texts.
pub fn protect(tally: &Tally, people: &People, may_show: impl Fn(&Column) -> bool) -> Option<Protected> {
    let whole = tally.rows();
    let mut facts = whole.all().to_vec();
    // A figure of a few days, less that of their period, could be one of a few people.
    for row in &mut facts {
        row.day = None;
    }
    let mut measures = Vec::new();
    if whole.columns_of(Role::Wave).any(|waves| hold_back_thin_waves(&mut facts, waves, people)) {
        measures.push(Measure::WaveHeldBack);
    }
    let rows: Vec<Row> = Row::first(facts.len()).filter(|row| facts[row.0].text.is_some()).collect();
    if !people.are_enough(rows.iter().copied()) {
        return None;
    }
    let topics = common_topics(tally, &facts, people);
    if topics.len() < tally.topic_ids().len() {
        measures.push(Measure::RareTopics(tally.topic_ids().len() - topics.len()));
    }

    let shown = whole.columns.iter().filter(|column| may_show(column));
    let mut pooled: Vec<Pools> = shown.map(|column| Pools::new(column, &rows, people)).collect();
    while pool_against_differencing(&mut pooled, &rows, people) {}
    let mut columns = Vec::new();
    for pools in &pooled {
        let tells_outcome = |column: &Column| outcomes_of_bins(&facts, column).is_some();
        let published =
            pools.published().filter(|column| column.role != Role::Outcome || tells_outcome(column));
        measures.extend(measures_on(pools, published.is_some()));
        columns.extend(published);
    }

    let ratings = columns.iter().find(|column| column.role == Role::Rating);
    let mut scale = whole.scale.filter(|_| ratings.is_some());
    if let Some((ratings, scale)) = ratings.zip(scale.as_mut()) {
        measures.extend(level(&mut facts, ratings, scale).then_some(Measure::RatingsLevelled));
        measures.extend(drop_few_silent(&mut facts, people).then_some(Measure::SilentRatingsDropped));
    } else {
        for row in &mut facts {
            row.rating = None;
        }
    }
    let outcomes = columns.iter().find(|column| column.role == Role::Outcome);
    let outcome = outcomes.and(whole.outcome.clone());
    measures.extend(follow_table(&mut facts, outcomes, people).then_some(Measure::SilentOutcomesDropped));
    if whole.weighted_by.is_some() {
        level_weights(&mut facts, people);
        measures.push(Measure::WeightsLevelled);
    }

    let mut rows = Rows::new(facts, columns, scale);
    rows.weighted_by.clone_from(&whole.weighted_by);
    rows.outcome = outcome;
    Some(Protected { tally: tally.narrowed(rows, topics), measures })
}

/// Empties the last waves until together they have enough people, and says whether any had a text.
fn hold_back_thin_waves(facts: &mut [RowFacts], waves: &Column, people: &People) -> bool {
    let mut crowds = vec![Crowd::default(); waves.bins.len()];
    for row in Row::first(facts.len()).filter(|row| facts[row.0].text.is_some()) {
        crowds[waves.bin(row)].add(people.0[row.0]);
    }
    let mut waiting = Crowd::default();
    let mut released = 0;
    for (wave, crowd) in crowds.iter().enumerate() {
        waiting.join(crowd);
        if waiting.is_enough() {
            waiting = Crowd::default();
            released = wave + 1;
        }
    }
    let mut is_changed = false;
    for (row, _) in facts.iter_mut().zip(&waves.of_row).filter(|&(_, &wave)| wave >= released) {
        is_changed |= row.text.is_some() || row.rating.is_some() || row.outcome.is_some();
        row.text = None;
        row.outcome = None;
        row.rating = None;
    }
    is_changed
}

/// The topics that enough people mention, or nobody.
fn common_topics(tally: &Tally, facts: &[RowFacts], people: &People) -> Vec<TopicId> {
    let is_counted = |row: Row| facts[row.0].text.is_some();
    let mut topics = Vec::new();
    for (position, &id) in TopicPosition::first(tally.topic_ids().len()).zip(tally.topic_ids()) {
        let on_topic = Filter { topics: vec![position], ..Filter::passing(&is_counted) };
        if !people.are_few(tally.select(&on_topic)) {
            topics.push(id);
        }
    }
    topics
}

/// Makes one merger against a sum and difference of tables that leaves few people, and says whether there was one.
fn pool_against_differencing(pooled: &mut [Pools], rows: &[Row], people: &People) -> bool {
    let mut starts = Vec::new();
    let mut bins = 0;
    for pools in pooled.iter() {
        starts.push(bins);
        bins += pools.len();
    }
    let places: Vec<Vec<usize>> = pooled.iter().map(Pools::places).collect();
    let mut crowds = BTreeMap::<Vec<usize>, Crowd>::new();
    for &row in rows {
        let bin_in = |column: usize| starts[column] + places[column][pooled[column].column.bin(row)];
        crowds.entry((0..pooled.len()).map(bin_in).collect()).or_default().add(people.0[row.0]);
    }
    let cells: Vec<Cell> = crowds.into_iter().map(|(bins, crowd)| Cell { bins, crowd }).collect();
    let Some(weights) = revealing_weights(&cells, bins) else { return false };

    // The sum cannot be formed once two bins with different weights are one. Of equal harms, the later column takes it.
    let mut mergers = Vec::new();
    for (column, pools) in pooled.iter().enumerate().rev() {
        let weights = &weights[starts[column]..];
        let merger = pools.cheapest_merger(|first, second| weights[first] != weights[second]);
        mergers.extend(merger.map(|merger| (column, merger)));
    }
    let cheapest = mergers.into_iter().min_by_key(|(_, merger)| merger.cost);
    let (column, merger) = cheapest.expect("weights that are even in each column count everyone or nobody");
    pooled[column].merge(merger);
    true
}

fn measures_on(pools: &Pools, is_published: bool) -> Vec<Measure> {
    let name = || pools.column.name.clone();
    if !is_published {
        let is_only_wave = pools.column.role == Role::Wave && !pools.is_changed();
        return if is_only_wave { Vec::new() } else { vec![Measure::LeftOut(name())] };
    }
    let pooled = pools.is_changed().then(|| Measure::Pooled(name()));
    pooled.into_iter().chain(pools.hides_blanks().then(|| Measure::BlanksHidden(name()))).collect()
}
