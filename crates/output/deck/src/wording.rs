//! Names, quotes and findings at the length that a slide has room for.

use std::sync::LazyLock;

use regex::Regex;
use whyclust_glossary::TopicPosition;
use whyclust_pptx::{Paragraph, clip, has_right_to_left};

use crate::data::{Data, Finding};

/// The most columns of a name in a sentence, of one beside a bar, and of a quote.
const NAME: usize = 40;
const LABEL: usize = 28;
const QUOTE: usize = 160;

/// The counts and intervals in a finding's sentence.
static ASIDES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r" \((?:[\d,]+(?: of [\d,]+| ratings)?|95% interval [^()]*)\)").expect("the pattern is valid")
});

/// A left-to-right mark keeps the figure after a name from joining it.
fn closed_off(name: String) -> String {
    if has_right_to_left(&name) { name + "\u{200E}" } else { name }
}

/// A name for a sentence.
pub(crate) fn short(name: &str) -> String {
    closed_off(clip(name, NAME))
}

/// A name for a chart's axis.
pub(crate) fn label(name: &str) -> String {
    closed_off(clip(name, LABEL))
}

/// Somebody's words, in quotation marks.
pub(crate) fn quoted(text: &str) -> Paragraph {
    Paragraph::quote(format!("“{}”", clip(text, QUOTE)))
}

impl Data {
    /// A topic's name, in quotation marks.
    pub fn name(&self, position: TopicPosition) -> String {
        format!("“{}”", short(&self.topic(position).name))
    }

    /// All of the users' words that a finding can have.
    fn names(&self) -> impl Iterator<Item = &String> {
        let of_columns =
            self.breakdowns.iter().flat_map(|column| column.names.iter().chain([&column.column]));
        let topics = self.topics.iter().map(|topic| &topic.name);
        let outcome = self.outcome.iter().map(|outcome| &outcome.name);
        topics.chain(of_columns).chain(outcome).chain(self.statements.iter().map(|statement| &statement.text))
    }

    /// One of the run's sentences, with short names.
    pub fn shortened(&self, sentence: &str) -> String {
        let mut names: Vec<&String> = self.names().filter(|name| sentence.contains(*name)).collect();
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let is_statement = |name: &String| self.statements.iter().any(|statement| statement.text == *name);
        let mut sentence = sentence.to_owned();
        for name in names.into_iter().filter(|name| !is_statement(name)) {
            sentence = sentence.replace(name, &short(name));
        }
        sentence
    }

    /// A finding's first sentence. A full stop inside a name ends none.
    pub fn gist(&self, finding: &Finding) -> String {
        let text = &finding.text;
        let is_in_name = |stop: usize| {
            let mut found = self.names().flat_map(|name| text.match_indices(name.as_str()));
            found.any(|(start, name)| start <= stop && stop + 1 < start + name.len())
        };
        let end = text.match_indices(". ").map(|(stop, _)| stop).find(|&stop| !is_in_name(stop));
        self.shortened(end.map_or(text, |stop| &text[..=stop]))
    }

    /// The same as a title.
    pub fn headline(&self, finding: &Finding) -> String {
        let gist = self.gist(finding);
        ASIDES.replace_all(gist.strip_suffix('.').unwrap_or(&gist), "").into()
    }

    /// Some findings for the side of a chart: the first whole and with its quote, and the others in brief.
    pub fn told(&self, findings: &[&Finding]) -> Vec<Paragraph> {
        let Some((first, others)) = findings.split_first() else { return Vec::new() };
        let mut paragraphs = vec![Paragraph::bullet(self.shortened(&first.text))];
        paragraphs.extend(first.quote.as_ref().map(|quote| quoted(&quote.text)));
        paragraphs.extend(others.iter().take(2).map(|finding| Paragraph::bullet(self.gist(finding))));
        paragraphs
    }
}
