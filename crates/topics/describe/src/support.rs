//! A quote that bears a finding out.

use std::collections::BTreeMap;

use whyclust_findings::Finding;
use whyclust_glossary::{Row, TextId, Tone, TopicId};
use whyclust_model::Decided;
use whyclust_tally::{Filter, Quote, Tally};

use crate::quotes::{Candidate, LOOKED_AT, Quoter};

/// A statement has at least so many words.
const STATEMENT_WORDS: usize = 5;
/// English words that show a clause to have a verb, beside those that end in "ed".
const VERBS: [&str; 22] = [
    "is", "are", "was", "were", "has", "have", "had", "did", "does", "can", "could", "will", "would", "got",
    "took", "made", "paid", "it's", "didn't", "doesn't", "wasn't", "can't",
];
/// A word stands for one of a name if they begin with so many of the same letters.
const STEM_LETTERS: usize = 5;
/// Complaints are quoted unless they are fewer than this part of the praise.
const LEAST_COMPLAINTS: f64 = 0.75;

/// The tone that is typical of the respondents who pass a filter, on its one topic.
fn typical_tone(tally: &Tally, filter: &Filter) -> Option<Tone> {
    let counts = tally.count(filter)[*filter.topics.first()?];
    let [complaints, praise] = [Tone::Negative, Tone::Positive].map(|tone| counts.with_tone(tone).weight);
    let tone = if complaints >= LEAST_COMPLAINTS * praise { Tone::Negative } else { Tone::Positive };
    (complaints + praise > 0.0).then_some(tone)
}

impl Quoter<'_> {
    /// What a mention gains as evidence: it says something whole, by itself, in the words of its topic's name.
    fn clarity(&self, text: TextId, mention: &Decided, quote: &Quote, name: &str) -> f64 {
        let whole = self.verdicts.corpus().text(text);
        let words: Vec<usize> = self.verdicts.words_of(text, mention).map(|(_, index)| index).collect();
        let (Some(&first), Some(&last)) = (words.first(), words.last()) else { return 0.0 };
        let terms: Vec<&str> = whole.terms().take(last + 1).skip(first).collect();
        let is_cut_short = whole.chars().nth(last).is_some_and(|span| quote.end < span.end);
        let opens_sentence = first == 0 || whole.words[first].opens_sentence;
        let ends_sentence = whole.words.get(last + 1).is_none_or(|next| next.opens_sentence);
        let has_verb = terms.iter().any(|term| VERBS.contains(term) || term.ends_with("ed"));
        let stem_of = |word: &str| {
            word.to_lowercase().trim_end_matches('s').chars().take(STEM_LETTERS).collect::<String>()
        };
        let stems: Vec<String> = name.split_whitespace().map(stem_of).collect();
        let in_name =
            stems.iter().filter(|stem| terms.iter().any(|term| term.starts_with(stem.as_str()))).count();
        let marks = [opens_sentence, ends_sentence, has_verb, terms.len() >= STATEMENT_WORDS];
        0.2 * marks.into_iter().map(f64::from).sum::<f64>() + 0.4 * in_name as f64 / stems.len().max(1) as f64
            - f64::from(is_cut_short)
    }

    /// The best quote on a filter's one topic, from the rows that pass it. It has the filter's tone or, failing that, the
    /// typical one if it can.
    fn best_among(&self, tally: &Tally, filter: &Filter, topic: TopicId, used: &[Quote]) -> Option<Quote> {
        let name = &self.model.frame.topic(topic).ok()?.name;
        let tone = filter.tone.or_else(|| typical_tone(tally, filter));
        let mut first_rows = BTreeMap::<TextId, Row>::new();
        for row in tally.select(&Filter { tone, ..filter.clone() }) {
            first_rows.entry(tally.rows().get(row).text?).or_insert(row);
        }
        let is_counted = |part: &&Decided| {
            part.topic == Some(topic) && (tone.is_none() || part.tone.map(Tone::of) == tone)
        };
        let mut candidates = Vec::new();
        for (&text, &row) in first_rows.iter().take(LOOKED_AT) {
            for mention in self.verdicts.decided(self.model, text).iter().filter(is_counted) {
                let Candidate { quote, merit } = self.candidate(text, mention);
                let is_used = used.iter().any(|other| other.text == quote.text);
                let merit = merit + self.clarity(text, mention, &quote, name) - f64::from(is_used);
                candidates.push(Candidate { quote: Quote { row, ..quote }, merit });
            }
        }
        candidates.into_iter().max_by(|a, b| a.merit.total_cmp(&b.merit)).map(|best| best.quote)
    }

    /// Gives each finding a quote from the rows that it counts, with its tone, period and group; another for each if it can.
    pub fn support(&self, findings: &mut [Finding], tally: &Tally) {
        let mut used = Vec::new();
        for finding in findings {
            let Some((topic, tone)) = finding.to_quote else { continue };
            let filter =
                Filter { topics: tally.position(topic).into_iter().collect(), tone, ..finding.filter(tally) };
            finding.quote = self.best_among(tally, &filter, topic, &used);
            used.extend(finding.quote.clone());
        }
    }
}
