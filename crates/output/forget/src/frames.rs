//! Taking the traces out of the frames of a run's history.

use std::collections::BTreeSet;

use ndarray::Axis;
use whyclust::{
    Analysis, Author, ClauseId, CodeRule, Frame, Label, Points, Result, STOCK_THEMES, TopicId, TopicInfo,
};
use whyclust_learn::grow_tree;
use whyclust_texts::Clauses;

use crate::reading::Scrubbed;
use crate::traces::Traces;

/// Where the clauses of an analysis are once some rows have gone.
pub struct Places<'a> {
    points: &'a Points,
    /// For each clause that is left, its id before.
    earlier_ids: Vec<ClauseId>,
    /// How many of those the fit had.
    of_the_fit: usize,
    /// For each point, whether a clause that is left has it.
    is_kept: Vec<bool>,
}

impl<'a> Places<'a> {
    /// Finds the clauses that are `left` among those of an analysis, which has these points.
    pub fn new(analysis: &Analysis, points: &'a Points, left: &Clauses) -> Self {
        let before = analysis.outcome().verdicts.clauses();
        let mut earlier_ids = Vec::new();
        let mut is_kept = vec![false; points.count()];
        for clause in ClauseId::first(left.count()) {
            let (text, position) = left.origin(clause);
            let row = left.corpus().text(text).first_row;
            let earlier_text = before.corpus().text_of(row).expect("a row that is left had its text");
            let earlier_id = before.of(earlier_text)[position].id();
            earlier_ids.push(earlier_id);
            if let Some(point) = points.point(earlier_id) {
                is_kept[point] = true;
            }
        }
        let of_the_fit = left.waves().next().map_or(0, |wave| wave.len());
        Self { points, earlier_ids, of_the_fit, is_kept }
    }

    /// The topics that a frame has made of nothing but clauses that are gone. Their centroids are those clauses' vectors.
    fn emptied_topics(&self, frame: &Frame) -> BTreeSet<TopicId> {
        let topic_of = |point: usize| self.points.topic(frame, point);
        let points = || 0..self.is_kept.len();
        let mut topics: BTreeSet<TopicId> =
            points().filter(|&point| !self.is_kept[point]).filter_map(topic_of).collect();
        topics.retain(|&topic| !points().any(|point| self.is_kept[point] && topic_of(point) == Some(topic)));
        topics
    }

    /// A frame's labels, for the clauses that are left.
    fn labels(&self, frame: &Frame) -> Vec<Label> {
        let labelled = self.earlier_ids.iter().take(self.of_the_fit.min(frame.labels.len()));
        labelled.map(|&clause| frame.label(clause)).collect()
    }
}

impl Traces<'_> {
    /// A frame without the traces. A generated name that had one is left empty, to be made again.
    pub fn frame_without(&self, frame: &Frame, scrubbed: &Scrubbed, places: &Places) -> Result<Frame> {
        let emptied = places.emptied_topics(frame);
        let mut frame = Frame { labels: places.labels(frame), ..frame.clone() };
        frame.corrections.retain(|key, _| !self.keys.contains(key));
        frame.inferred.retain(|key, _| !self.keys.contains(key));
        frame.sample.erase(self.rows);
        for pool in &mut frame.pools {
            self.take_out_of_pool(&pool.column, &mut pool.values);
        }
        for id in emptied {
            let is_used =
                frame.corrections.values().any(|correction| correction.topics().any(|topic| topic == id));
            if !frame.topic(id)?.is_chosen && !is_used && frame.topics.len() > 1 {
                frame.withdraw(id);
                frame.forget(id);
                grow_tree(&mut frame)?;
            }
        }
        for topic in &mut frame.topics {
            self.take_out_of_names(topic);
        }
        if let Some(features) = &scrubbed.features {
            for rule in frame.found_rules_mut() {
                rule.keep_features(features);
            }
            for function in frame.codes.iter_mut().flat_map(CodeRule::functions_mut) {
                function.weights = function.weights.select(Axis(0), features);
            }
            for topic in &mut frame.topics {
                topic.centroid = topic.centroid.select(Axis(0), features);
            }
        }
        Ok(frame)
    }

    /// What the user typed stays, and so do the stock names, which come from no text.
    fn take_out_of_names(&self, topic: &mut TopicInfo) {
        if topic.authors.name != Author::User && !topic.general && self.are_in(&topic.name) {
            topic.name.clear();
        }
        if topic.authors.description != Author::User && self.are_in(&topic.description) {
            topic.description.clear();
        }
        if topic.authors.theme != Author::User && !STOCK_THEMES.contains(&topic.theme.as_str()) {
            let names: Vec<&str> = topic.theme.split(" & ").filter(|name| !self.are_in(name)).collect();
            topic.theme = names.join(" & ");
        }
    }
}
