//! Searching and filtering all of a run's texts. The offline page's `local.js` does the same for those that it holds.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use whyclust::tally::Day;
use whyclust::{Context, Row, StatementId, TextId, Tone, TopicId};
use whyclust_report::{Among, Text};
use whyclust_slices::filter_of;
use whyclust_words::searchable;

use super::Map;
use super::sample::LONG_TEXT;
use crate::error::Result;
use crate::results::Results;

/// A text is like a query from this cosine on, if it is also this share of the way to the best text's.
const ALIKE: f32 = 0.3;
const NEAR_BEST: f32 = 0.55;
/// It is a good match if it is this share of the way from the least cosine to the best.
const GOOD: f32 = 0.4;
const LONGEST_PAGE: usize = 3000;

/// A topic, or the lack of one. The page has it as an id, or as -1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "i64", into = "i64")]
pub struct TopicOrNone(pub Option<TopicId>);

impl From<i64> for TopicOrNone {
    fn from(id: i64) -> Self {
        Self(usize::try_from(id).ok().map(TopicId))
    }
}

impl From<TopicOrNone> for i64 {
    fn from(TopicOrNone(topic): TopicOrNone) -> Self {
        topic.map_or(-1, |id| id.0 as Self)
    }
}

/// Which texts are wanted.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Query {
    /// Words and phrases that they hold.
    pub terms: Vec<String>,
    /// What they are about, in any words.
    pub meaning: Option<String>,
    /// How many of those texts count as good matches, if the user has said.
    pub good: Option<usize>,
    /// A topic that they mention, or none.
    pub topic: Option<TopicOrNone>,
    /// Another that they mention too.
    pub also: Option<TopicId>,
    /// A statement that they make.
    pub statement: Option<StatementId>,
    /// Their runner-up.
    pub versus: Option<TopicId>,
    /// The place of a word of the topic, which they use.
    pub word: Option<usize>,
    /// Their tone on the topic, or on any: 0 for praise, 1 for complaints and 2 for neither.
    pub tone: Option<usize>,
    /// What is special about them.
    pub only: Option<String>,
    /// Columns, each with the first and last bin that their rows may be in.
    pub bins: Vec<Among>,
    /// The first and last day that they may be of, counted from 1970.
    pub days: Option<[i32; 2]>,
    /// So many are passed over.
    pub offset: usize,
    /// So many are wanted.
    pub limit: usize,
}

/// What a query finds.
#[derive(Debug, Clone, Default, Serialize)]
pub struct SearchHits {
    /// A page of the texts.
    pub texts: Vec<Text>,
    /// How many distinct texts there are in all.
    pub distinct: usize,
    /// And how many rows.
    pub rows: usize,
    /// The rows of each topic, or of none, that the other conditions leave.
    pub topics: BTreeMap<TopicOrNone, usize>,
    /// The same for each kind, and for all under the empty name.
    pub kinds: BTreeMap<&'static str, usize>,
    /// The rows of those texts that make each statement.
    pub statements: BTreeMap<StatementId, usize>,
    /// In a search by meaning: the first row of each good match. Those texts come first.
    pub good: Vec<Row>,
    /// The first rows of those texts that are on the map.
    pub lit: Vec<Row>,
}

/// A text that passes a query's bins, words and meaning.
struct Candidate {
    text: TextId,
    /// Its rows in those bins.
    rows: usize,
    /// One of them.
    row: Row,
    /// Its cosine with the query's meaning, if there is one.
    likeness: Option<f32>,
}

impl Results {
    /// Finds texts: the closest calls first where those are asked for, and otherwise the best matches or the commonest.
    pub fn search(&self, query: &Query, map: &Map, context: &Context) -> Result<SearchHits> {
        let mut hits = SearchHits::default();
        let mut ranked = Vec::<(f32, Candidate)>::new();
        for candidate in self.candidates(query, context)? {
            let topics = self.topics_in_tone(candidate.row, query.tone);
            let kinds = self.kinds(candidate.text);
            let is_of_kind = query.only.as_deref().is_none_or(|only| kinds.contains(&only));
            if is_of_kind {
                for &topic in &topics {
                    *hits.topics.entry(topic).or_default() += candidate.rows;
                }
            }
            let is_on_topic = query.topic.map_or(!topics.is_empty(), |topic| topics.contains(&topic));
            if !is_on_topic || !self.has_other_topics(candidate.text, query) {
                continue;
            }
            for kind in kinds.into_iter().chain([""]) {
                *hits.kinds.entry(kind).or_default() += candidate.rows;
            }
            if is_of_kind && let Some(rank) = self.rank(&candidate, query) {
                for statement in self.analysis.tally().statements_of(candidate.row) {
                    *hits.statements.entry(statement).or_default() += candidate.rows;
                }
                ranked.push((rank, candidate));
            }
        }
        let mapped = self.mapped(map);
        let on_map = ranked.iter().map(|(_, hit)| hit.text).filter(|text| mapped.contains(text));
        hits.lit = on_map.map(|text| self.analysis.corpus().text(text).first_row).collect();
        hits.distinct = ranked.len();
        hits.rows = ranked.iter().map(|(_, hit)| hit.rows).sum();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        if query.meaning.is_some() {
            let best = ranked.iter().filter_map(|(_, hit)| hit.likeness).fold(ALIKE, f32::max);
            let is_good = |(_, hit): &&(f32, Candidate)| hit.likeness >= Some(ALIKE + GOOD * (best - ALIKE));
            let good = query.good.unwrap_or_else(|| ranked.iter().filter(is_good).count());
            hits.good = ranked.iter().take(good).map(|(_, hit)| hit.row).collect();
        }
        let page = ranked.iter().skip(query.offset).take(query.limit.min(LONGEST_PAGE));
        hits.texts = self.shown_texts(&page.map(|(_, hit)| hit.text).collect::<Vec<_>>(), LONG_TEXT);
        Ok(hits)
    }

    fn candidates(&self, query: &Query, context: &Context) -> Result<Vec<Candidate>> {
        let corpus = self.analysis.corpus();
        let columns = self.page_columns();
        let Some(mut filter) = filter_of(&query.bins, &columns) else { return Ok(Vec::new()) };
        filter.days = query.days.map(|[first, last]| Day(first)..=Day(last));
        filter.statement = query.statement;
        let mut rows_of_text = vec![0; corpus.distinct()];
        for text in self.analysis.tally().select(&filter).filter_map(|row| corpus.text_of(row)) {
            rows_of_text[text.0] += 1;
        }
        let likeness =
            query.meaning.as_ref().map(|meaning| self.analysis.likeness(meaning, context)).transpose()?;
        let best = likeness.iter().flatten().flatten().copied().fold(0.0, f32::max);
        let least = ALIKE.max(NEAR_BEST * best);
        let terms: Vec<String> = query.terms.iter().map(|term| searchable(term)).collect();
        let candidate = |(index, rows): (usize, usize)| {
            let text = corpus.text(TextId(index));
            let likeness = match &likeness {
                Some(cosines) => Some(cosines[index].filter(|&cosine| cosine >= least)?),
                None => None,
            };
            let searched = LazyCell::new(|| searchable(text.text));
            let passes = rows > 0 && terms.iter().all(|term| searched.contains(term));
            passes.then_some(Candidate { text: TextId(index), rows, row: text.first_row, likeness })
        };
        Ok(rows_of_text.into_par_iter().enumerate().filter_map(candidate).collect())
    }

    /// The topics that a row mentions in a tone, or in any.
    fn topics_in_tone(&self, row: Row, tone_code: Option<usize>) -> Vec<TopicOrNone> {
        let tally = self.analysis.tally();
        let topics = tally.topics_of(row);
        if topics.is_empty() && tone_code.is_none() {
            return vec![TopicOrNone(None)];
        }
        let has_tone =
            |tone: Option<Tone>| tone_code.is_none() || tone.map(|tone| tone as usize) == tone_code;
        let wanted = topics.iter().filter(|topic| has_tone(topic.tone));
        wanted.map(|topic| TopicOrNone(Some(tally.topic_ids()[topic.position.0]))).collect()
    }

    /// Whether a text has the runner-up and the second topic that a query asks for.
    fn has_other_topics(&self, text: TextId, query: &Query) -> bool {
        let verdict = self.analysis.outcome().verdicts.on_text(text);
        let is_between = |versus: TopicId| {
            query.topic == Some(TopicOrNone(verdict.main()))
                && verdict.main().is_some()
                && verdict.rival.is_some_and(|rival| rival.topic == versus)
        };
        query.versus.is_none_or(is_between) && query.also.is_none_or(|also| verdict.topics.contains(&also))
    }

    /// Higher comes first. `None` for a text that lacks the word that a query asks for.
    fn rank(&self, candidate: &Candidate, query: &Query) -> Option<f32> {
        if let Some(word) = query.word {
            let uses = self.word_uses(candidate.text).into_iter();
            let wanted =
                uses.filter(|used| query.topic == Some(TopicOrNone(Some(used.topic))) && used.word == word);
            return wanted.map(|used| used.weight).reduce(|sum, weight| sum + weight);
        }
        if query.versus.is_some() || query.only.as_deref() == Some("close") {
            let margin = self.analysis.outcome().verdicts.on_text(candidate.text).margin;
            return Some(-margin.unwrap_or(0.0) as f32);
        }
        Some(candidate.likeness.unwrap_or(candidate.rows as f32))
    }
}
