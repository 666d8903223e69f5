//! Which texts are most worth coding next.

use std::collections::BTreeSet;

use ndarray::Array2;
use whyclust_glossary::{Row, TextId, TopicId};
use whyclust_model::Correction;

use crate::editor::Editor;
use crate::error::Result;

/// So many distinct texts are candidates.
const MOST_ASKED: usize = 30_000;
/// A clause that is no further than this below a code's line may well have it.
const NEAR_MISS: f64 = 0.5;
/// Long texts mention more, so a topic's text is the shortest of so many.
const CHOICES: usize = 2;

impl Editor<'_> {
    /// The rows most worth coding next, the most useful first. Model-labelled ones are asked for only if too few others are left.
    pub fn ask(&self, count: usize) -> Result<Vec<Row>> {
        let mut open = self.texts_where(|said| said.codes.is_none());
        if open.len() < count {
            open = self.texts_where(|said| !said.is_coded_by_person());
        }
        self.most_useful(open, count)
    }

    /// Rows for a language model to code, of whose topics nothing has been said.
    pub fn ask_of_model(&self, count: usize, at_random: bool) -> Result<Vec<Row>> {
        let mut open = self.texts_where(|said| !said.has_topics());
        if !at_random {
            return self.most_useful(open, count);
        }
        open.truncate(count);
        Ok(self.first_rows(open))
    }

    /// The texts that have no correction, or one that passes a test. They are in the order of their hashes, which is random.
    fn texts_where(&self, passes: fn(&Correction) -> bool) -> Vec<TextId> {
        let is_open = |&text: &TextId| self.model.frame.corrections.get(&self.key(text)).is_none_or(passes);
        let mut texts: Vec<TextId> = self.verdicts.corpus().ids().filter(is_open).collect();
        texts.sort_by_key(|&text| self.key(text));
        texts
    }

    fn first_rows(&self, texts: Vec<TextId>) -> Vec<Row> {
        texts.into_iter().map(|text| self.verdicts.corpus().text(text).first_row).collect()
    }

    fn most_useful(&self, open: Vec<TextId>, count: usize) -> Result<Vec<Row>> {
        Ok(self.first_rows(if self.model.takes_codes() {
            self.ask_for_codes(open, count)
        } else {
            self.ask_for_whole_texts(&open.into_iter().collect(), count)?
        }))
    }

    /// In turn, a text at random and one of the topic that has been seen least.
    fn ask_for_codes(&self, mut open: Vec<TextId>, count: usize) -> Vec<TextId> {
        let frame = &self.model.frame;
        let corpus = self.verdicts.corpus();
        open.truncate(MOST_ASKED.max(count));
        let likely: Vec<BTreeSet<TopicId>> = open.iter().map(|&text| self.likely_topics(text)).collect();

        let mut seen = vec![0; frame.next_id.0];
        for topic in frame.corrections.values().flat_map(|said| said.codes.iter().flatten()) {
            seen[topic.0] += 1;
        }
        let mut wanting: Vec<TopicId> = frame.ids().filter(|&id| !frame.is_general(id)).collect();
        let mut is_asked = vec![false; open.len()];
        let mut asked = Vec::new();
        while asked.len() < count.min(open.len()) {
            let left = (0..open.len()).filter(|&place| !is_asked[place]);
            let rarest = wanting.iter().copied().min_by_key(|id| seen[id.0]).filter(|_| asked.len() % 2 == 1);
            let choices = match rarest {
                Some(topic) => left.filter(|&place| likely[place].contains(&topic)).take(CHOICES).collect(),
                None => left.take(1).collect::<Vec<_>>(),
            };
            let Some(place) = choices.into_iter().min_by_key(|&place| corpus.text(open[place]).text.len())
            else {
                wanting.retain(|&id| Some(id) != rarest);
                continue;
            };
            for topic in &likely[place] {
                seen[topic.0] += 1;
            }
            is_asked[place] = true;
            asked.push(open[place]);
        }
        asked
    }

    /// A text's topics, and the codes that it nearly has.
    fn likely_topics(&self, text: TextId) -> BTreeSet<TopicId> {
        let mut topics = BTreeSet::new();
        for clause in 0..self.verdicts.clauses().of(text).len() {
            for decision in self.verdicts.on_clause(text, clause).claims.iter().map(|claim| claim.decision) {
                let near_miss =
                    decision.rule_topic.filter(|_| decision.lead.is_some_and(|lead| lead > -NEAR_MISS));
                topics.extend(decision.topic.or(near_miss));
            }
        }
        topics
    }

    /// The most typical text of each of many small clusters.
    fn ask_for_whole_texts(&self, open: &BTreeSet<TextId>, count: usize) -> Result<Vec<TextId>> {
        let point_places = self.places()?;
        let with_point = |text: TextId| Some((text, self.points_of(text).next()?.1));
        let (texts, points): (Vec<TextId>, Vec<usize>) =
            self.verdicts.corpus().ids().filter_map(with_point).take(MOST_ASKED).unzip();
        let places: Array2<f32> = point_places.select(ndarray::Axis(0), &points);
        let is_coded: Vec<bool> = texts.iter().map(|text| !open.contains(text)).collect();
        let asked =
            whyclust_teach::ask(places.view(), &is_coded, count.min(texts.len()), self.points.space.seed)
                .map_err(whyclust_space::Error::from)?;
        Ok(asked.into_iter().map(|index| texts[index]).collect())
    }
}
