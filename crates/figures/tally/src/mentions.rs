//! The table of mentions.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use whyclust_glossary::{Row, StatementId, TextId, Tone, TopicId, TopicPosition};

use crate::column::Column;
use crate::rows::{RowFacts, Rows};
use crate::statements::{Said, Statement};

/// A part of a row's text, with its topic and tone.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    /// The row.
    pub row: Row,
    /// Where it lies in the row's text, in Unicode scalar values.
    pub span: Range<usize>,
    /// Its topic. A clause has none if its topic was dropped, or is not among its row's codes.
    pub topic: Option<TopicId>,
    /// From -1 for a complaint to 1 for praise, where tones are known.
    pub tone: Option<f32>,
    /// The statement that it makes, if any.
    pub statement: Option<StatementId>,
}

/// A mention as all copies of its text share it.
#[derive(Debug, Clone, PartialEq)]
pub struct TextSpan {
    /// Where it lies, in Unicode scalar values.
    pub span: Range<u32>,
    /// Its topic.
    pub topic: Option<TopicId>,
    /// Its tone, from -1 to 1.
    pub tone: Option<f32>,
}

/// What one text says.
#[derive(Debug, Clone, Default)]
pub struct TextMentions {
    /// A hash of the text, for draws that must not depend on the order of the rows.
    pub hash: u64,
    /// How many words it has.
    pub words: usize,
    /// Whether it passes another's text on, as a retweet does.
    pub is_repost: bool,
    /// Its topics, the main one first. A code that a person gave it may have no mention.
    pub topics: Vec<TopicId>,
    /// Its mentions, in order.
    pub mentions: Vec<TextSpan>,
}

/// A topic that a row or a respondent mentions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowTopic {
    /// The topic.
    pub position: TopicPosition,
    /// What their mentions of it add up to, where tones are known.
    pub tone: Option<Tone>,
}

/// The words of a mention, for people to read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    /// The row.
    pub row: Row,
    /// Where it starts in the row's text, in Unicode scalar values.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The words.
    pub text: String,
    /// Their tone, where tones are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone: Option<Tone>,
}

/// Where a text's entries lie in the tally's lists.
#[derive(Debug, Clone)]
struct TextEntry {
    hash: u64,
    words: usize,
    is_repost: bool,
    mentions: Range<usize>,
    topics: Range<usize>,
    said: Range<usize>,
}

/// The rows of an input, and the mentions of their texts.
#[derive(Debug, Clone)]
pub struct Tally {
    rows: Arc<Rows>,
    topic_ids: Vec<TopicId>,
    has_tone: bool,
    texts: Vec<TextEntry>,
    mentions: Vec<TextSpan>,
    topics: Vec<RowTopic>,
    /// By rising id.
    pub(crate) statements: Arc<[Statement]>,
    /// In the order of their texts.
    pub(crate) said: Arc<[Said]>,
}

impl Tally {
    /// Takes the frame's topics by rising id, and what each text says, in the order of their ids.
    pub fn new(
        rows: Arc<Rows>,
        topic_ids: Vec<TopicId>,
        has_tone: bool,
        texts: impl IntoIterator<Item = TextMentions>,
    ) -> Self {
        let mut tally = Self {
            rows,
            topic_ids,
            has_tone,
            texts: Vec::new(),
            mentions: Vec::new(),
            topics: Vec::new(),
            statements: Arc::default(),
            said: Arc::default(),
        };
        for text in texts {
            tally.push(text);
        }
        tally
    }

    fn push(&mut self, text: TextMentions) {
        let first_mention = self.mentions.len();
        let first_topic = self.topics.len();
        for &topic in &text.topics {
            let Some(position) = self.position(topic) else { continue };
            let on_topic = text.mentions.iter().filter(|mention| mention.topic == Some(topic));
            let score = on_topic.filter_map(|mention| mention.tone).sum();
            self.topics.push(RowTopic { position, tone: self.has_tone.then(|| Tone::of(score)) });
        }
        self.mentions.extend(text.mentions);
        self.texts.push(TextEntry {
            hash: text.hash,
            words: text.words,
            is_repost: text.is_repost,
            mentions: first_mention..self.mentions.len(),
            topics: first_topic..self.topics.len(),
            said: 0..0,
        });
    }

    /// A tally of rows that were coded elsewhere: each has a text of its own, and lists its topics among `0..topics`.
    pub fn of_topics(
        topics: usize,
        rows: impl IntoIterator<Item = Vec<(usize, Option<Tone>)>>,
        columns: Vec<Column>,
    ) -> Self {
        let texts: Vec<TextMentions> =
            rows.into_iter().zip(0..).map(|(topics, hash)| TextMentions::of_topics(hash, &topics)).collect();
        let has_tone = texts.iter().flat_map(|text| &text.mentions).any(|mention| mention.tone.is_some());
        let facts = Row::first(texts.len()).map(|row| RowFacts::new(row, Some(TextId(row.0)))).collect();
        Self::new(Rows::new(facts, columns, None).into(), TopicId::first(topics).collect(), has_tone, texts)
    }

    /// The same with each row's weight, rating, outcome or respondent changed.
    #[must_use]
    pub fn with_facts(self, mut change: impl FnMut(Row, &mut RowFacts)) -> Self {
        let mut facts = self.rows.all().to_vec();
        for (row, facts) in Row::first(facts.len()).zip(&mut facts) {
            change(row, facts);
        }
        let mut rows = Rows::new(facts, self.rows.columns.clone(), self.rows.scale);
        rows.weighted_by.clone_from(&self.rows.weighted_by);
        rows.outcome.clone_from(&self.rows.outcome);
        Self { rows: rows.into(), ..self }
    }

    /// The same with these statements, and the mentions that make them.
    #[must_use]
    pub fn with_statements(mut self, mut statements: Vec<Statement>, mut said: Vec<Said>) -> Self {
        statements.sort_by_key(|statement| statement.id);
        said.sort_unstable();
        let mut start = 0;
        for (text, entry) in self.texts.iter_mut().enumerate() {
            let count = said[start..].iter().take_while(|said| said.text.0 == text).count();
            entry.said = start..start + count;
            start += count;
        }
        Self { statements: statements.into(), said: said.into(), ..self }
    }

    /// The same texts under other facts and columns of the rows, and with only some of the topics, by rising id. It has
    /// no statements.
    #[must_use]
    pub fn narrowed(&self, rows: Rows, topic_ids: Vec<TopicId>) -> Self {
        let id_of = |topic: &RowTopic| self.topic_ids[topic.position.0];
        let texts = self.texts.iter().map(|entry| TextMentions {
            hash: entry.hash,
            words: entry.words,
            is_repost: entry.is_repost,
            topics: self.topics[entry.topics.clone()].iter().map(id_of).collect(),
            mentions: self.mentions[entry.mentions.clone()].to_vec(),
        });
        Self::new(rows.into(), topic_ids, self.has_tone, texts)
    }

    /// The rows.
    pub fn rows(&self) -> &Arc<Rows> {
        &self.rows
    }

    /// The topics, by their positions.
    pub fn topic_ids(&self) -> &[TopicId] {
        &self.topic_ids
    }

    /// The position of a topic, if the frame has it.
    pub fn position(&self, topic: TopicId) -> Option<TopicPosition> {
        self.topic_ids.binary_search(&topic).ok().map(TopicPosition)
    }

    /// Whether tones are known.
    pub fn has_tone(&self) -> bool {
        self.has_tone
    }

    /// Every mention, row by row.
    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        Row::first(self.rows.all().len()).flat_map(|row| self.mentions_of(row))
    }

    /// The mentions of one row, in order.
    pub fn mentions_of(&self, row: Row) -> impl Iterator<Item = Mention> {
        let entries = self.entry(row).map_or(0..0, |entry| entry.mentions.clone());
        self.mentions[entries].iter().enumerate().map(move |(number, mention)| Mention {
            row,
            span: mention.span.start as usize..mention.span.end as usize,
            topic: mention.topic,
            tone: mention.tone,
            statement: self.statement_of(row, number),
        })
    }

    /// The mentions of one row that make a statement.
    pub fn said_in(&self, row: Row) -> &[Said] {
        self.entry(row).map_or(&[], |entry| &self.said[entry.said.clone()])
    }

    /// The topics of a row, the main one first.
    pub fn topics_of(&self, row: Row) -> &[RowTopic] {
        self.entry(row).map_or(&[], |entry| &self.topics[entry.topics.clone()])
    }

    /// The hash of a row's text, which its copies share; 0 if it has none.
    pub fn hash_of(&self, row: Row) -> u64 {
        self.entry(row).map_or(0, |entry| entry.hash)
    }

    /// How many words a row's text has.
    pub fn words_of(&self, row: Row) -> usize {
        self.entry(row).map_or(0, |entry| entry.words)
    }

    pub(crate) fn is_repost(&self, row: Row) -> bool {
        self.entry(row).is_some_and(|entry| entry.is_repost)
    }

    fn entry(&self, row: Row) -> Option<&TextEntry> {
        Some(&self.texts[self.rows.get(row).text?.0])
    }
}

impl TextMentions {
    /// A text of which only the topics and their tones are known.
    pub fn of_topics(hash: u64, topics: &[(usize, Option<Tone>)]) -> Self {
        let mut text = Self { hash, ..Self::default() };
        for &(topic, tone) in topics {
            text.topics.push(TopicId(topic));
            text.mentions.push(TextSpan {
                span: 0..0,
                topic: Some(TopicId(topic)),
                tone: tone.map(Tone::score),
            });
        }
        text
    }
}
