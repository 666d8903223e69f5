//! Short quotes that show a topic or a finding.

use std::collections::BTreeSet;
use std::ops::Range;

use whyclust_glossary::{ClauseId, TextId, Tone};
use whyclust_learn::Points;
use whyclust_model::{Decided, Model, Verdicts};
use whyclust_tally::Quote;

use crate::describer::{Member, Subject};

/// A quote of so many characters says something, and fits a line.
const READABLE: Range<usize> = 30..150;
const EACH_TONE: usize = 3;
/// So many clauses or texts are looked at for a quote; where there are no tones to cover, a tenth as many.
pub(crate) const LOOKED_AT: usize = 400;
/// A sentence's weight is divided by the root of its words, as if it had at least so many.
const SHORT_SENTENCE: usize = 8;
/// A quote that has more words than this loses up to so many linking words from its start.
const BARE_WORDS: usize = 3;
const MOST_LINKS: usize = 2;

/// A word that may be quoted.
#[derive(Clone, Copy)]
struct QuotedWord {
    /// Which word of the text it is.
    index: usize,
    /// What it adds to its mention's margin.
    score: f32,
}

/// A quote, and how well it serves.
pub(crate) struct Candidate {
    pub quote: Quote,
    pub merit: f64,
}

/// Picks quotes from the mentions of a model.
#[derive(Clone, Copy)]
pub struct Quoter<'a> {
    /// The model.
    pub model: &'a Model,
    /// Its verdicts.
    pub verdicts: &'a Verdicts,
}

impl Quoter<'_> {
    /// A few quotes of each tone that differ from each other, the best first.
    pub(crate) fn for_topic(&self, subject: &Subject, points: &Points) -> Vec<Quote> {
        let mut typical: Vec<&Member> = subject.members.iter().collect();
        typical.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
        typical.truncate(if self.model.reading.tone.is_some() { LOOKED_AT } else { LOOKED_AT / 10 });
        let mut candidates = Vec::new();
        for member in typical {
            let (text, clause) = self.verdicts.clauses().origin(points.clause(member.point));
            let parts = self.verdicts.decided(self.model, text);
            let mention = parts.iter().find(|part| part.clause == clause && part.topic == Some(subject.id));
            candidates.extend(mention.map(|mention| self.candidate(text, mention)));
        }
        candidates.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        varied(candidates.into_iter().map(|candidate| candidate.quote))
    }

    /// All of a clause, from the first text that has it.
    pub fn of_clause(&self, id: ClauseId) -> Option<Quote> {
        let (text, clause) = self.verdicts.clauses().origin(id);
        let part = self.verdicts.decided(self.model, text).into_iter().find(|part| part.clause == clause)?;
        let scored = self.verdicts.clauses().sources(text, clause).zip(&part.claim.scores);
        let words: Vec<QuotedWord> = scored.map(|(index, &score)| QuotedWord { index, score }).collect();
        Some(self.quote(text, &words, part.tone))
    }

    pub(crate) fn candidate(&self, text: TextId, mention: &Decided) -> Candidate {
        let quoted =
            |(in_clause, index): (usize, usize)| QuotedWord { index, score: mention.claim.scores[in_clause] };
        let words: Vec<QuotedWord> = self.verdicts.words_of(text, mention).map(quoted).collect();
        let quote = self.quote(text, &words, mention.tone);
        Candidate { merit: merit(mention, &quote), quote }
    }

    /// Some words of a text as a quote. Of many, that is the sentence with most weight for its topic, cut at a word.
    fn quote(&self, text: TextId, words: &[QuotedWord], tone: Option<f32>) -> Quote {
        let whole = self.verdicts.corpus().text(text);
        let chars: Vec<Range<usize>> = whole.chars().collect();
        let span_of =
            |words: &[QuotedWord]| Some(chars[words.first()?.index].start..chars[words.last()?.index].end);
        let fits = |words: &[QuotedWord]| span_of(words).is_none_or(|span| span.len() <= READABLE.end);
        let weight = |words: &[QuotedWord]| {
            let sum: f32 = words.iter().map(|word| word.score).sum();
            sum / (words.len().max(SHORT_SENTENCE) as f32).sqrt()
        };
        let is_long = !fits(words);
        // Nothing that was ignored stands inside a quote.
        let runs = words.chunk_by(|word, next| {
            next.index == word.index + 1 && !(is_long && whole.words[next.index].opens_sentence)
        });
        let mut best = runs.max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or_default();
        if best.len() > BARE_WORDS {
            let is_link =
                |word: &&QuotedWord| whole.terms().nth(word.index).is_some_and(whyclust_mentions::is_link);
            best = &best[best.iter().take(MOST_LINKS).take_while(is_link).count()..];
        }
        let fitting = (1..=best.len()).take_while(|&end| fits(&best[..end])).count();
        let span = span_of(&best[..fitting]).unwrap_or(0..READABLE.end);
        let text: String = whole.text.chars().take(span.end).skip(span.start).collect();
        let end = span.start + text.chars().count();
        Quote { row: whole.first_row, start: span.start, end, text, tone: tone.map(Tone::of) }
    }
}

/// How well a mention serves as a quote: it is typical, long enough, plain in its tone, and stands by itself.
fn merit(mention: &Decided, quote: &Quote) -> f64 {
    let length = (quote.end - quote.start) as f64 / READABLE.start as f64;
    let stands_alone = quote.text.starts_with(char::is_uppercase) || !quote.text.contains(char::is_uppercase);
    // A quote is read without the text around it, so its own words have to carry its tone.
    let tone_alone = whyclust_tone::tone(mention.verdict.tones.iter().sum());
    let strength = match mention.tone {
        None => 0.0,
        Some(tone) if Tone::of(tone) == Tone::Neutral => -0.5 * tone_alone.abs(),
        Some(tone) => tone_alone.abs().min(tone.abs()) * (tone_alone * tone).signum(),
    };
    mention.claim.decision.cosine.unwrap_or(0.0)
        + 0.4 * length.min(1.0)
        + 0.4 * f64::from(strength)
        + 0.06 * f64::from(stands_alone)
        - 0.3 * f64::from(mention.claim.is_half())
}

/// The first few quotes of each tone, passing over any that repeat the row or most words of one already taken.
fn varied(quotes: impl Iterator<Item = Quote>) -> Vec<Quote> {
    let mut taken = Vec::<(Quote, BTreeSet<String>)>::new();
    for quote in quotes {
        let words: BTreeSet<String> = quote.text.split_whitespace().map(str::to_lowercase).collect();
        let repeats = |(other, other_words): &(Quote, BTreeSet<String>)| {
            other.row == quote.row
                || 2 * words.intersection(other_words).count() > words.union(other_words).count()
        };
        let of_its_tone = taken.iter().filter(|(other, _)| other.tone == quote.tone).count();
        if of_its_tone < EACH_TONE && !taken.iter().any(repeats) {
            taken.push((quote, words));
        }
    }
    taken.into_iter().map(|(quote, _)| quote).collect()
}
