//! Searching and filtering all of a run's texts. The offline page's `local.js` does the same for those that it holds.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use whyclust::Context;
use whyclust_report::Text;
use whyclust_words::searchable;

use super::Map;
use super::sample::LONG_TEXT;
use crate::error::Result;
use crate::results::Results;

/// A text is like a query from this cosine on, if it is also this share of the way to the best text's.
const ALIKE: f32 = 0.3;
const NEAR_BEST: f32 = 0.55;
const LONGEST_PAGE: usize = 3000;

/// Which texts are wanted.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Query {
    /// Words and phrases that they hold.
    pub terms: Vec<String>,
    /// What they are about, in any words.
    pub meaning: Option<String>,
    /// A topic that they mention; -1 for none.
    pub topic: Option<i64>,
    /// Another that they mention too.
    pub also: Option<usize>,
    /// Their runner-up.
    pub versus: Option<usize>,
    /// The place of a word of the topic, which they use.
    pub word: Option<usize>,
    /// Their tone on the topic, or on any: 0 for praise, 1 for complaints and 2 for neither.
    pub tone: Option<usize>,
    /// What is special about them.
    pub only: Option<String>,
    /// Columns, each with the first and last bin that their rows may be in.
    pub bins: Vec<(usize, usize, usize)>,
    /// So many are passed over.
    pub offset: usize,
    /// So many are wanted.
    pub limit: usize,
}

/// What a query finds.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Found {
    /// A page of the texts.
    pub texts: Vec<Text>,
    /// How many distinct texts there are in all.
    pub distinct: usize,
    /// And how many rows.
    pub rows: usize,
    /// The rows of each topic, or of none under -1, that the other conditions leave.
    pub topics: BTreeMap<i64, usize>,
    /// The same for each kind, and for all under the empty name.
    pub kinds: BTreeMap<&'static str, usize>,
    /// The first rows of those texts that are on the map.
    pub lit: Vec<usize>,
}

impl Results {
    /// Finds texts: the closest calls first where those are asked for, and otherwise the best matches or the commonest.
    pub fn search(&mut self, query: &Query, map: &Map, context: &Context) -> Result<Found> {
        let likeness = query
            .meaning
            .as_ref()
            .map(|meaning| self.analysis.material(context).likeness(meaning))
            .transpose()?;
        let least = likeness.iter().flatten().fold(ALIKE, |least, cosine| least.max(NEAR_BEST * cosine));
        let (corpus, verdicts, columns) = (self.analysis.corpus(), self.analysis.verdicts(), self.columns());
        let passes = |row: usize| {
            query.bins.iter().all(|&(at, first, last)| {
                columns.get(at).is_some_and(|column| (first..=last).contains(&column.bin(row)))
            })
        };
        let mut rows = vec![0; corpus.distinct()];
        (0..corpus.rows())
            .filter(|&row| passes(row))
            .filter_map(|row| corpus.text_of(row))
            .for_each(|text| rows[text] += 1);
        let terms: Vec<String> = query.terms.iter().map(|term| searchable(term)).collect();
        let matches = |&text: &usize| {
            let own = std::cell::LazyCell::new(|| searchable(corpus.text(text).text));
            rows[text] > 0
                && likeness.as_ref().is_none_or(|all| all[text] >= least)
                && terms.iter().all(|term| own.contains(term))
        };
        let (mut found, mut hits) = (Found::default(), Vec::new());
        for text in (0..corpus.distinct()).into_par_iter().filter(matches).collect::<Vec<_>>() {
            let marks = verdicts.marks(text);
            let toned = marks
                .classes()
                .filter(|(_, tone)| query.tone.is_none() || tone.map(|tone| tone as usize) == query.tone);
            let topics: Vec<i64> = toned
                .map(|(id, _)| id as i64)
                .chain((marks.topics.is_empty() && query.tone.is_none()).then_some(-1))
                .collect();
            let is_kind = query.only.as_ref().is_none_or(|only| self.kinds(text).any(|kind| kind == only));
            topics
                .iter()
                .filter(|_| is_kind)
                .for_each(|&id| *found.topics.entry(id).or_default() += rows[text]);
            let is_between = |rival| {
                marks.main().map(|id| id as i64) == query.topic
                    && marks.rival.is_some_and(|(own, _)| own == rival)
            };
            let in_topic = query.topic.map_or(!topics.is_empty(), |id| topics.contains(&id));
            if !(in_topic
                && query.versus.is_none_or(is_between)
                && query.also.is_none_or(|also| marks.ids().any(|id| id == also)))
            {
                continue;
            }
            self.kinds(text).chain([""]).for_each(|kind| *found.kinds.entry(kind).or_default() += rows[text]);
            let rank = match (query.word, &likeness) {
                (Some(word), _) => self
                    .uses(text)
                    .iter()
                    .filter(|own| (Some(own.0 as i64), own.1) == (query.topic, word))
                    .map(|own| own.4)
                    .reduce(|a, b| a + b),
                _ if query.versus.is_some() || query.only.as_deref() == Some("close") => {
                    Some(-marks.rival.map_or(0.0, |(_, margin)| margin))
                }
                (_, Some(all)) => Some(all[text]),
                _ => Some(rows[text] as f32),
            };
            hits.extend(rank.filter(|_| is_kind).map(|rank| (rank, text)));
        }
        let mapped = self.mapped(map);
        found.lit = hits
            .iter()
            .filter(|hit| mapped.contains(&hit.1))
            .map(|hit| corpus.text(hit.1).first_row)
            .collect();
        hits.sort_by(|a, b| b.0.total_cmp(&a.0));
        let page: Vec<usize> =
            hits.iter().skip(query.offset).take(query.limit.min(LONGEST_PAGE)).map(|hit| hit.1).collect();
        Ok(Found {
            texts: self.shown_texts(&page, LONG_TEXT),
            distinct: hits.len(),
            rows: hits.iter().map(|hit| rows[hit.1]).sum(),
            ..found
        })
    }
}
