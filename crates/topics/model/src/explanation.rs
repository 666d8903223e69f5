//! A text's explanation in words and rounded-off parts. The terminal and a notebook both show this.

use std::fmt;

use serde::Serialize;
use whyclust_tone::Class;

use crate::document::{Document, Mention, Word};
use crate::model::Model;

/// So many words are listed for a text, and for each of several mentions.
const LISTED_WORDS: usize = 10;
const LISTED_OF_MENTION: usize = 4;
/// Below this confidence the choice is called close.
const CLOSE_CALL: f64 = 0.7;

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
    pub words: Vec<Word>,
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

impl Model {
    /// A topic as it is spoken of: its id and name.
    pub fn title(&self, topic: usize) -> String {
        self.frame
            .topic(topic)
            .map_or(format!("topic {topic}"), |info| format!("topic {topic} ({})", info.name))
    }
}

impl Explanation {
    /// `is_row` tells a fitted row from a new text. `versus` is the rival that was asked for, if one was.
    pub fn new(model: &Model, document: Document, is_row: bool, versus: Option<usize>) -> Self {
        let subject = if is_row { format!("Row {}", document.row) } else { "The text".into() };
        let (Some(text), Some(topic)) = (&document.text, document.explained_topic()) else {
            let heading =
                format!("{subject} has no topic: {}.", document.reason.as_deref().unwrap_or_default());
            return Self { document, heading, sections: Vec::new(), subjects: Vec::new() };
        };
        let (own, others) = (
            model.title(topic),
            Vec::from_iter(document.topics.iter().skip(1).map(|&other| model.title(other))),
        );
        let mut heading = match document.topic {
            Some(_) if document.moved => format!("{subject} is in {own} because you moved it there."),
            Some(_) if document.coded => format!("{subject} is in {own} because you coded it so."),
            Some(_) => format!("{subject} is in {own}."),
            None => format!("{subject} is an outlier with no topic. The nearest is {own}."),
        };
        if !others.is_empty() {
            heading += &format!(" It also mentions {}.", others.join(", "));
        }
        let Document { runner_up, margin, rest, outlier, .. } = document;
        let (confidence, words, outlier) =
            (document.confidence.unwrap_or(1.0), document.words.clone(), outlier && document.topic.is_some());
        let whole = [Mention {
            end: text.chars().count(),
            topic,
            runner_up,
            margin,
            confidence,
            words,
            rest,
            outlier,
            ..Mention::default()
        }];
        let mentions = if document.mentions.is_empty() { &whole[..] } else { &document.mentions };
        let section = |(at, mention): (usize, &Mention)| {
            let title = (mentions.len() > 1).then(|| {
                format!(
                    "Mention {at}: {}{}",
                    model.title(mention.topic),
                    if mention.moved { ", moved there by you" } else { "" }
                )
            });
            Section::new(model, &document, mention, title, versus)
        };
        let sections = mentions.iter().enumerate().map(section).collect();
        let piece = |start: usize, end: usize| text.chars().take(end).skip(start).collect();
        let subjects = document
            .sentences
            .iter()
            .map(|run| (model.title(run.topic), piece(run.start, run.end)))
            .collect();
        Self { document, heading, sections, subjects }
    }
}

impl Section {
    fn new(
        model: &Model,
        document: &Document,
        mention: &Mention,
        title: Option<String>,
        versus: Option<usize>,
    ) -> Self {
        let caution = match document.unreadable {
            true => Some("The model cannot read this text's language or words, so the topic is a guess."),
            false => mention
                .outlier
                .then_some("It is an outlier: it fits no topic well, and this one is only the nearest."),
        };
        let words = mention.words.iter().map(|word| Word {
            start: word.start - mention.start,
            end: word.end - mention.start,
            ..word.clone()
        });
        let listed = if title.is_some() { LISTED_OF_MENTION } else { LISTED_WORDS };
        let mut section = Self {
            title,
            text: document.text_of(mention),
            words: words.collect(),
            caution,
            ..Self::default()
        };
        section.tone = mention.tone.map(|tone| {
            let kind = ["praise", "a complaint", "neutral"][Class::of(tone as f32) as usize];
            let Some((rest, context)) = mention.tone_rest.zip(mention.tone_context) else {
                return (format!("You set its tone: {kind}."), Vec::new());
            };
            let others = [
                ("the rest: punctuation and the model's start and end marks", rest),
                ("the text around it", context),
            ];
            let parts = sum(
                &mention.words,
                |word| word.tone.unwrap_or(0.0),
                listed,
                &others[..if context == 0.0 { 1 } else { 2 }],
                ("tone", tone),
            );
            (format!("Its tone is {tone:+.2}: {kind}."), parts)
        });
        section.weigh(model, mention, listed, versus);
        section
    }

    fn weigh(&mut self, model: &Model, mention: &Mention, listed: usize, versus: Option<usize>) {
        let (Some(rival), Some(margin)) = (mention.runner_up, mention.margin) else {
            return self.verdict = "The run has one topic, so there is nothing to compare it with.".into();
        };
        let other = model.title(rival);
        self.verdict = match mention.confidence {
            _ if margin < 0.0 => format!("The linear rule would choose {other} instead, by {:.2}.", -margin),
            sure if versus == Some(rival) => {
                format!("It beats {other} by {margin:.2} (confidence {sure:.2}).")
            }
            sure if sure < CLOSE_CALL => format!(
                "A close call: it beats the runner-up, {other}, by only {margin:.2} (confidence {sure:.2})."
            ),
            sure => format!("It beats the runner-up, {other}, by {margin:.2} (confidence {sure:.2})."),
        };
        if model.reading.recipe.takes_vectors() {
            return self.verdict += " The run was fitted on your own vectors, so its words have no scores.";
        }
        let mut ranked: Vec<&Word> = self.words.iter().collect();
        ranked.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
        if self.title.is_none() {
            self.verdict += &(pull(&ranked, 1.0, mention.topic) + &pull(&ranked, -1.0, rival));
        }
        let rest = [("the rest: punctuation and the model's start and end marks", mention.rest)];
        self.parts = sum(&self.words, |word| word.score, listed, &rest, ("margin", margin));
    }
}

/// The `listed` strongest words, the other words together, what else there is, and the total.
fn sum(
    words: &[Word],
    score: impl Fn(&Word) -> f64,
    listed: usize,
    others: &[(&str, f64)],
    total: (&str, f64),
) -> Vec<Part> {
    let part = |kind, label: &str, score| Part { kind, label: label.into(), score };
    let (ignored, mut ranked): (Vec<&Word>, Vec<&Word>) = words.iter().partition(|word| word.ignored);
    ranked.sort_by(|a, b| score(b).abs().total_cmp(&score(a).abs()));
    let lesser = ranked.split_off(ranked.len().min(listed));
    ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let together = |(words, kind): (Vec<&Word>, &str)| {
        let label = format!("{} {kind} word{}", words.len(), if words.len() == 1 { "" } else { "s" });
        (!words.is_empty()).then(|| part(PartKind::Rest, &label, words.iter().map(|word| score(word)).sum()))
    };
    (ranked.into_iter().map(|word| part(PartKind::Word, &word.text, score(word))))
        .chain([(lesser, "other"), (ignored, "ignored")].into_iter().filter_map(together))
        .chain(others.iter().map(|&(label, score)| part(PartKind::Rest, label, score)))
        .chain([part(PartKind::Total, total.0, total.1)])
        .collect()
}

/// A sentence that names the words pulling hardest in one direction, if any do.
fn pull(ranked: &[&Word], sign: f64, topic: usize) -> String {
    let least = 0.15 * ranked.first().map_or(0.0, |top| top.score.abs());
    let mut words: Vec<String> = Vec::new();
    for word in
        ranked.iter().filter(|word| sign * word.score > least).map(|word| format!("\"{:.30}\"", word.text))
    {
        if words.len() < 3 && !words.iter().any(|seen| seen.eq_ignore_ascii_case(&word)) {
            words.push(word);
        }
    }
    match &words[..] {
        [] => String::new(),
        [word] => format!(" {word} speaks for topic {topic}."),
        [first @ .., last] => format!(" {} and {last} speak for topic {topic}.", first.join(", ")),
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plain = |text: &str| text.replace(char::is_control, " ");
        writeln!(f, "{}", plain(&self.heading))?;
        for section in &self.sections {
            section
                .title
                .iter()
                .try_for_each(|title| writeln!(f, "{}: {}", plain(title), plain(&section.text)))?;
            for (verdict, parts) in [(&section.verdict, &section.parts)]
                .into_iter()
                .chain(section.tone.iter().map(|(verdict, parts)| (verdict, parts)))
            {
                writeln!(f, "{}", plain(verdict))?;
                parts
                    .iter()
                    .try_for_each(|part| writeln!(f, "{:+8.2}  {}", part.score, plain(&part.label)))?;
            }
        }
        Ok(())
    }
}
