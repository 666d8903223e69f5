//! A text's explanation in words and rounded-off parts. The terminal and a notebook both show this.

use std::fmt;

use serde::Serialize;
use whyclust_glossary::{Tone, TopicId};

use crate::document::{Document, Mention, ScoredWord};

/// So many words are listed for a text, and for each of several mentions.
const LISTED_WORDS: usize = 10;
const LISTED_OF_MENTION: usize = 4;
/// Below this confidence the choice is called close.
const CLOSE_CALL: f64 = 0.7;
/// A sentence names up to so many words, of those with this share of the strongest score.
const NAMED_WORDS: usize = 3;
const LEAST_PULL: f64 = 0.15;
const REST: &str = "the rest: punctuation and the model's start and end marks";

/// Why a text has its topics. Its strings hold the user's words as they are, so a front must keep them inert.
#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    /// The fields behind it.
    pub document: Document,
    /// Which topics the text has.
    pub heading: String,
    /// One for each mention. None if the row has no text or no topic.
    pub sections: Vec<Section>,
    /// Where a whole text covers several topics: each topic, and its sentences.
    pub subjects: Vec<(String, String)>,
}

/// One decision, and the parts that add up to it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Section {
    /// Which mention it is, where there are several.
    pub title: Option<String>,
    /// The text that was decided.
    pub text: String,
    /// Its words, with their places in it.
    pub words: Vec<ScoredWord>,
    /// What to know before trusting it.
    pub caution: Option<&'static str>,
    /// The decision in a few sentences.
    pub verdict: String,
    /// The strongest words, what is left, and last the total.
    pub parts: Vec<Part>,
    /// Its tone in a sentence, and the parts of that.
    pub tone: Option<(String, Vec<Part>)>,
}

/// A line of a sum.
#[derive(Debug, Clone, Serialize)]
pub struct Part {
    /// What it is.
    pub kind: PartKind,
    /// The word, or a description.
    pub label: String,
    /// What it adds.
    pub score: f64,
}

/// What a line of a sum is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PartKind {
    /// One word.
    Word,
    /// Several lesser things.
    Rest,
    /// The sum of the lines above.
    Total,
}

/// What an explanation needs to know besides its document.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    /// A topic as it is spoken of.
    pub title: &'a dyn Fn(TopicId) -> String,
    /// Whether the document is of a fitted row, and not of a new text.
    pub is_row: bool,
    /// The rival that was asked for, if one was.
    pub versus: Option<TopicId>,
    /// Whether the run was fitted on the user's own vectors, whose words have no scores.
    pub takes_vectors: bool,
}

impl Wording<'_> {
    /// Puts a document into words.
    pub fn explain(&self, document: Document) -> Explanation {
        let subject = if self.is_row { format!("Row {}", document.row) } else { "The text".into() };
        let heading = self.heading(&subject, &document);
        let whole = document.as_mention();
        let mentions = if document.mentions.is_empty() { whole.as_slice() } else { &document.mentions };
        let mut sections = Vec::new();
        for (number, mention) in mentions.iter().enumerate() {
            let moved = if mention.moved { ", moved there by you" } else { "" };
            let title =
                format!("Mention {number}: {}{moved}", mention.topic.map_or("not coded".into(), self.title));
            sections.push(self.section(&document, mention, (mentions.len() > 1).then_some(title)));
        }
        let mut subjects = Vec::new();
        for sentence in &document.sentences {
            subjects
                .push(((self.title)(sentence.topic), document.text_between(sentence.start, sentence.end)));
        }
        Explanation { document, heading, sections, subjects }
    }

    fn heading(&self, subject: &str, document: &Document) -> String {
        let reason = document.reason.as_deref().unwrap_or_default();
        let mut heading = match (document.topic, document.explained_topic().map(self.title)) {
            (Some(_), Some(topic)) if document.moved => {
                format!("{subject} is in {topic} because you moved it there.")
            }
            (Some(_), Some(topic)) if document.coded => {
                format!("{subject} is in {topic} because you coded it so.")
            }
            (Some(_), Some(topic)) if document.model_labelled => {
                format!("{subject} is model-labelled: a language model coded it. It is in {topic}.")
            }
            (Some(_), Some(topic)) => format!("{subject} is in {topic}."),
            (None, Some(topic)) if document.outlier => {
                format!("{subject} is an outlier with no topic. The nearest is {topic}.")
            }
            _ if document.text.is_some() && !document.outlier => format!("{subject} is not coded: {reason}."),
            _ => format!("{subject} has no topic: {reason}."),
        };
        let others: Vec<String> = document.topics.iter().skip(1).copied().map(self.title).collect();
        if !others.is_empty() {
            heading += &format!(" It also mentions {}.", others.join(", "));
        }
        heading
    }

    fn section(&self, document: &Document, mention: &Mention, title: Option<String>) -> Section {
        let caution = if document.unreadable {
            Some("The model cannot read this text's language or words, so the topic is a guess.")
        } else if mention.outlier {
            Some("It is an outlier: it fits no topic well, and this one is only the nearest.")
        } else {
            None
        };
        let mut words = mention.words.clone();
        for word in &mut words {
            word.start -= mention.start;
            word.end -= mention.start;
        }
        let is_by_user = mention.moved || document.coded;
        let is_only_section = title.is_none();
        let listed = if is_only_section { LISTED_WORDS } else { LISTED_OF_MENTION };
        let tone = mention.tone.map(|tone| tone_in_words(mention, tone, listed));
        let mut section =
            Section { title, text: document.text_of(mention), words, caution, tone, ..Section::default() };
        let (Some(topic), Some(margin)) = (mention.topic.or(mention.nearest), mention.margin) else {
            section.verdict = match mention.topic {
                None => "It has no word that a code requires.",
                Some(_) if is_by_user || document.model_labelled => "No rule gives it this code.",
                Some(_) => "No other topic competes for it, so there is nothing to compare it with.",
            }
            .into();
            return section;
        };
        section.verdict = match mention.runner_up {
            Some(rival) => self.verdict(rival, margin, mention.confidence),
            None => self.verdict_of_code(topic, margin, mention),
        };
        if let Some(rival) = self.versus.filter(|&rival| rival != topic && mention.runner_up != Some(rival)) {
            section.verdict +=
                &format!(" A code has no rival, so it is not compared with {}.", (self.title)(rival));
        }
        let has_no_topic = mention.topic.is_none() || document.topic.is_none();
        if has_no_topic && margin > 0.0 && (is_by_user || document.model_labelled) {
            let who = if is_by_user { "You" } else { "The language model" };
            section.verdict = format!("{who} did not give it {}. {}", (self.title)(topic), section.verdict);
        }
        if self.takes_vectors {
            section.verdict += " The run was fitted on your own vectors, so its words have no scores.";
            return section;
        }
        if is_only_section {
            section.verdict += &strongest_pull(&mention.words, 1.0, topic);
            if let Some(rival) = mention.runner_up {
                section.verdict += &strongest_pull(&mention.words, -1.0, rival);
            }
        }
        section.parts = word_parts(&mention.words, |word| word.score, listed);
        section.parts.push(Part::new(PartKind::Rest, REST, mention.rest));
        section.parts.push(Part::new(
            PartKind::Total,
            if mention.runner_up.is_some() { "margin" } else { "lead" },
            margin,
        ));
        section
    }

    fn verdict_of_code(&self, code: TopicId, lead: f64, mention: &Mention) -> String {
        let condition =
            mention.must.as_ref().map(|word| format!("It has “{word}”, which the code requires. "));
        let standing = if lead > 0.0 {
            let opening = if mention.confidence < CLOSE_CALL { "A close call: it" } else { "It" };
            format!("{opening} is over the code's line by {lead:.2}.")
        } else if mention.topic.is_some() {
            format!("The code's rule would not take it: it is {:.2} short of the line.", -lead)
        } else {
            format!(
                "It fits no code. The nearest is {}, whose line it misses by {:.2}.",
                (self.title)(code),
                -lead
            )
        };
        condition.unwrap_or_default() + &standing
    }

    fn verdict(&self, rival: TopicId, margin: f64, confidence: f64) -> String {
        let other = (self.title)(rival);
        let lead = format!("{margin:.2} (confidence {confidence:.2})");
        if margin < 0.0 {
            format!("The linear rule would choose {other} instead, by {:.2}.", -margin)
        } else if self.versus == Some(rival) {
            format!("It beats {other} by {lead}.")
        } else if confidence < CLOSE_CALL {
            format!("A close call: it beats the runner-up, {other}, by only {lead}.")
        } else {
            format!("It beats the runner-up, {other}, by {lead}.")
        }
    }
}

impl Part {
    fn new(kind: PartKind, label: &str, score: f64) -> Self {
        Self { kind, label: label.into(), score }
    }
}

/// A mention's tone in a sentence, and the parts of that.
fn tone_in_words(mention: &Mention, tone: f64, listed: usize) -> (String, Vec<Part>) {
    let kind = match Tone::of(tone as f32) {
        Tone::Positive => "praise",
        Tone::Negative => "a complaint",
        Tone::Neutral => "neutral",
    };
    let (Some(rest), Some(context)) = (mention.tone_rest, mention.tone_context) else {
        return (format!("You set its tone: {kind}."), Vec::new());
    };
    let mut parts = word_parts(&mention.words, |word| word.tone.unwrap_or(0.0), listed);
    parts.push(Part::new(PartKind::Rest, REST, rest));
    if context != 0.0 {
        parts.push(Part::new(PartKind::Rest, "the text around it", context));
    }
    if let Some(question) = mention.tone_question {
        let asked_for = if question > 0.0 { "praise" } else { "complaints" };
        parts.push(Part::new(PartKind::Rest, &format!("the question, which asks for {asked_for}"), question));
    }
    parts.push(Part::new(PartKind::Total, "tone", tone));
    (format!("Its tone is {tone:+.2}: {kind}."), parts)
}

/// The `listed` strongest words, then the other words together, and the ignored ones.
fn word_parts(words: &[ScoredWord], score: impl Fn(&ScoredWord) -> f64, listed: usize) -> Vec<Part> {
    let (ignored, mut strongest): (Vec<&ScoredWord>, Vec<_>) = words.iter().partition(|word| word.ignored);
    strongest.sort_by(|a, b| score(b).abs().total_cmp(&score(a).abs()));
    let others = strongest.split_off(strongest.len().min(listed));
    strongest.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let mut parts: Vec<Part> =
        strongest.iter().map(|word| Part::new(PartKind::Word, &word.text, score(word))).collect();
    for (group, kind) in [(others, "other"), (ignored, "ignored")] {
        if !group.is_empty() {
            let label = format!("{} {kind} word{}", group.len(), if group.len() == 1 { "" } else { "s" });
            parts.push(Part::new(PartKind::Rest, &label, group.into_iter().map(&score).sum()));
        }
    }
    parts
}

/// A sentence that names the words pulling hardest in one direction, if any do.
fn strongest_pull(words: &[ScoredWord], sign: f64, topic: TopicId) -> String {
    let mut ranked: Vec<&ScoredWord> = words.iter().collect();
    ranked.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
    let least = LEAST_PULL * ranked.first().map_or(0.0, |top| top.score.abs());
    let mut named: Vec<String> = Vec::new();
    for word in ranked.into_iter().filter(|word| sign * word.score > least) {
        let quoted = format!("\"{:.30}\"", word.text);
        if named.len() < NAMED_WORDS && !named.iter().any(|seen| seen.eq_ignore_ascii_case(&quoted)) {
            named.push(quoted);
        }
    }
    match &named[..] {
        [] => String::new(),
        [word] => format!(" {word} speaks for topic {topic}."),
        [first @ .., last] => format!(" {} and {last} speak for topic {topic}.", first.join(", ")),
    }
}

fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn write_sum(formatter: &mut fmt::Formatter, sentence: &str, parts: &[Part]) -> fmt::Result {
    writeln!(formatter, "{}", plain(sentence))?;
    for part in parts {
        writeln!(formatter, "{:+8.2}  {}", part.score, plain(&part.label))?;
    }
    Ok(())
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", plain(&self.heading))?;
        for section in &self.sections {
            if let Some(title) = &section.title {
                writeln!(formatter, "{}: {}", plain(title), plain(&section.text))?;
            }
            write_sum(formatter, &section.verdict, &section.parts)?;
            if let Some((sentence, parts)) = &section.tone {
                write_sum(formatter, sentence, parts)?;
            }
        }
        Ok(())
    }
}
