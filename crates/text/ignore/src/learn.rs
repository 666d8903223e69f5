//! Telling boilerplate from what people merely often say.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::patterns::blank_out;
use crate::snippets::{Kind, Snippet, snippets};
use crate::{Boilerplate, Patterns, stamps};

/// Nothing that fewer distinct texts have is boilerplate.
pub const LEAST_TEXTS: usize = 4;
/// Boilerplate comes with something that is this many times rarer: the message itself.
const RARER: usize = 3;
/// The share of a snippet's uses that must look like boilerplate.
const MOSTLY: f64 = 0.75;
/// A shorter line could be a common answer, unless it belongs to a block of boilerplate.
pub const SHORT: usize = 4;
/// A line of so many words is repeated by no accident, wherever it stands.
pub const LONG: usize = 8;
/// A template has at least so many lines, the rarest of them in this share as many texts as the commonest.
const TEMPLATE_LINES: usize = 3;
const AS_COMMON: f64 = 0.95;
/// It is in at least this share of the texts. Rarer lines that go together are somebody's table, and make no topic.
const TEMPLATE_SHARE: f64 = 0.01;
/// Of a longer text, only so many snippets at each end are looked at, which keeps the time linear.
const END_SNIPPETS: usize = 100;
/// A signature grows by at most so many short lines from each of its known lines.
const GROWTH_ROUNDS: usize = 3;

/// The snippets of one kind in each text, and how many texts have each.
struct Counted {
    texts: Vec<Vec<Snippet>>,
    texts_by_key: HashMap<u64, usize>,
    /// A snippet that so many texts have is repeated.
    least_texts: usize,
}

/// How many uses of a snippet look like boilerplate.
#[derive(Default)]
struct Votes {
    passed: f64,
    total: f64,
}

/// One use of a snippet, among the others of its text.
struct Use<'a> {
    counted: &'a Counted,
    before: &'a [Snippet],
    snippet: &'a Snippet,
    after: &'a [Snippet],
}

impl Counted {
    /// A snippet is repeated if a `least_share` of the texts have it.
    fn new(texts: &[impl AsRef<str> + Sync], kind: Kind, least_share: f64) -> Self {
        let texts: Vec<Vec<Snippet>> = texts.par_iter().map(|text| snippets(text.as_ref(), kind)).collect();
        let mut texts_by_key = HashMap::new();
        for text in &texts {
            let keys: HashSet<u64> = text.iter().map(|snippet| snippet.key).collect();
            for key in keys {
                *texts_by_key.entry(key).or_default() += 1;
            }
        }
        let least_texts = LEAST_TEXTS.max((least_share * texts.len() as f64) as usize);
        Self { texts, texts_by_key, least_texts }
    }

    fn texts_with(&self, snippet: &Snippet) -> usize {
        self.texts_by_key[&snippet.key]
    }

    fn is_repeated(&self, snippet: &Snippet) -> bool {
        self.texts_with(snippet) >= self.least_texts
    }

    /// The keys of the repeated snippets of which most uses pass a `test`.
    fn mostly(&self, test: impl Fn(&Use) -> bool) -> Vec<u64> {
        let mut votes_by_key = HashMap::<u64, Votes>::new();
        for text in &self.texts {
            let text = ends_of(text);
            for (position, snippet) in text.iter().enumerate() {
                if !self.is_repeated(snippet) {
                    continue;
                }
                let usage =
                    Use { counted: self, before: &text[..position], snippet, after: &text[position + 1..] };
                let votes = votes_by_key.entry(snippet.key).or_default();
                votes.passed += f64::from(test(&usage));
                votes.total += 1.0;
            }
        }
        votes_by_key.retain(|_, votes| votes.passed >= MOSTLY * votes.total);
        votes_by_key.into_keys().collect()
    }
}

fn ends_of(text: &[Snippet]) -> Cow<'_, [Snippet]> {
    if text.len() <= 2 * END_SNIPPETS {
        return text.into();
    }
    [&text[..END_SNIPPETS], &text[text.len() - END_SNIPPETS..]].concat().into()
}

impl Use<'_> {
    /// Whether one of some `others` is so much rarer than this snippet that it must be the message.
    fn is_message_among(&self, others: &[Snippet]) -> bool {
        let texts = self.counted.texts_with(self.snippet);
        others.iter().any(|other| RARER * self.counted.texts_with(other) <= texts)
    }

    fn follows_message(&self) -> bool {
        self.is_message_among(self.before)
    }

    fn precedes_message(&self) -> bool {
        self.is_message_among(self.after)
    }

    fn is_in_most_texts(&self) -> bool {
        2 * self.counted.texts_with(self.snippet) >= self.counted.texts.len()
    }

    fn is_boilerplate_line(&self) -> bool {
        let follows_message = self.follows_message();
        let precedes_message = self.precedes_message();
        let is_footer = follows_message
            && self.snippet.word_count >= SHORT
            && self.after.iter().filter(|line| !self.counted.is_repeated(line)).count() <= 1;
        let is_heading = precedes_message && [':', '?', ','].contains(&self.snippet.last_char);
        let is_no_accident = self.snippet.word_count >= LONG || self.is_in_most_texts();
        is_footer
            || is_heading
            || self.snippet.is_form_markup
            || ((follows_message || precedes_message) && (is_no_accident || self.is_one_of_template()))
    }

    /// Whether other lines of its text are about as common as it is, as those of one template are.
    fn is_one_of_template(&self) -> bool {
        let texts = self.counted.texts_with(self.snippet) as f64;
        let is_as_common = |other: &&Snippet| {
            let others = self.counted.texts_with(other) as f64;
            other.key != self.snippet.key && others.min(texts) >= AS_COMMON * others.max(texts)
        };
        texts >= TEMPLATE_SHARE * self.counted.texts.len() as f64
            && self.before.iter().chain(self.after).filter(is_as_common).count() + 1 >= TEMPLATE_LINES
    }

    /// Whether it is a short line under a heading of a form, such as a choice from a menu or a step that was left as it was.
    fn is_chosen_answer(&self, known: &Boilerplate) -> bool {
        let mut known_above = self.before.iter().rev().take_while(|line| known.has(line));
        self.snippet.word_count < SHORT
            && known_above.any(|line| line.is_form_markup)
            && (self.follows_message() || self.precedes_message())
    }

    /// Whether it stands below the whole message, and next to a line of `known` boilerplate.
    fn extends_signature(&self, known: &Boilerplate) -> bool {
        let mut neighbors = self.after.first().into_iter().chain(self.before.last());
        self.follows_message() && !self.precedes_message() && neighbors.any(|line| known.has(line))
    }

    fn is_boilerplate_sentence(&self) -> bool {
        let follows_message = self.follows_message();
        let is_at_one_end = follows_message != self.precedes_message();
        let word_count = self.snippet.word_count;
        is_at_one_end
            && ((follows_message && word_count >= LONG) || (word_count >= SHORT && self.is_in_most_texts()))
    }

    fn is_boilerplate_heading(&self) -> bool {
        let is_one_of_several = !self.before.is_empty() || !self.after.is_empty();
        let is_common = 10 * self.counted.texts_with(self.snippet) >= self.counted.texts.len();
        self.is_in_most_texts()
            || self.is_one_of_template()
            || (is_common && (is_one_of_several || self.snippet.last_char == '|'))
    }
}

impl Boilerplate {
    /// Learns from distinct texts.
    pub fn learn(texts: &[impl AsRef<str>]) -> Self {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let blanked_texts: Vec<_> = texts.par_iter().map(|text| blank_out(text, Patterns::All).1).collect();
        let mut learnt = Self::default();

        let lines = Counted::new(&blanked_texts, Kind::Line, 0.002);
        learnt.0.extend(lines.mostly(|line| line.is_boilerplate_line()));
        // Names and titles, which stand above or between the longer lines of a signature; and the choices of a form.
        for _ in 0..GROWTH_ROUNDS {
            let short_lines =
                lines.mostly(|line| line.extends_signature(&learnt) || line.is_chosen_answer(&learnt));
            learnt.0.extend(short_lines);
        }

        // Within a line, only what very many texts start or end with.
        let sentences = Counted::new(&blanked_texts, Kind::Sentence, 0.1);
        learnt.0.extend(sentences.mostly(|sentence| sentence.is_boilerplate_sentence()));
        let headings = Counted::new(&blanked_texts, Kind::Heading, 0.03);
        learnt.0.extend(headings.mostly(|heading| heading.is_boilerplate_heading()));

        let greetings = Counted::new(&blanked_texts, Kind::Greeting, 0.02);
        learnt.0.extend(greetings.mostly(|_| true));

        let (complaints, stamps) = rayon::join(
            || stamps::varied_complaints(&blanked_texts, |key| learnt.0.contains(&key)),
            || stamps::learn(&blanked_texts),
        );
        for key in complaints {
            learnt.0.remove(&key);
        }
        learnt.0.extend(stamps);
        learnt
    }
}
