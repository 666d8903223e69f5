//! Short passages that show a topic.

use std::collections::BTreeSet;
use std::ops::Range;

use whyclust_describe::{Member, Quote, Subject};
use whyclust_tone::Class;

use crate::marks::Found;
use crate::model::Model;
use crate::topics::Sources;
use crate::verdicts::Verdicts;

/// A quote of so many characters says something, and fits a line.
const READABLE: Range<usize> = 30..150;
const EACH_TONE: usize = 3;
/// So many of the most typical passages are looked at.
const LOOKED_AT: usize = 400;

/// How well a mention serves as a quote.
fn merit(found: &Found, quote: &Quote) -> f64 {
    let length = (quote.end - quote.start) as f64 / READABLE.start as f64;
    let is_bare = quote.text.starts_with(char::is_uppercase) || !quote.text.contains(char::is_uppercase);
    // A quote is read alone, so its own words have to carry its tone.
    let own = whyclust_tone::tone(found.verdict.tones.iter().sum());
    let strength = found.tone.map_or(0.0, |tone| {
        if Class::of(tone.value) == Class::Neutral {
            -0.5 * own.abs()
        } else {
            own.abs().min(tone.value.abs()) * (own * tone.value).signum()
        }
    });
    found.claim.decision.cosine.unwrap_or(0.0)
        + 0.4 * length.min(1.0)
        + 0.4 * f64::from(strength)
        + 0.06 * f64::from(is_bare)
        - 0.3 * f64::from(found.verdict.second.is_some())
}

impl Verdicts {
    /// A mention as a quote. Of a long one, that is the sentence with most weight for its topic, cut at a word.
    fn quote(&self, text: usize, found: &Found) -> Quote {
        let whole = self.passages.corpus().text(text);
        let (chars, own): (Vec<_>, Vec<_>) = (whole.chars().collect(), self.words_of(text, found).collect());
        let weight = |words: &[(usize, usize)]| {
            let sum: f32 = words.iter().map(|&(own, _)| found.verdict.scores[own]).sum();
            sum / (words.len().max(8) as f32).sqrt()
        };
        let length = |words: &[(usize, usize)]| {
            words
                .first()
                .zip(words.last())
                .map_or(0, |(first, last)| chars[last.1].end - chars[first.1].start)
        };
        let is_long = length(&own) > READABLE.end;
        // Nothing that was ignored stands inside a quote.
        let runs = own.chunk_by(|a, b| b.1 == a.1 + 1 && !(is_long && whole.words[b.1].opens_sentence));
        let best = runs.max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or_default();
        let is_link = |&(_, word): &(usize, usize)| {
            best.len() > 3 && whole.terms().nth(word).is_some_and(whyclust_mentions::is_link)
        };
        let best = &best[best.iter().take(2).take_while(|word| is_link(word)).count()..];
        let best = &best
            [..(1..=best.len()).take_while(|&end| length(&best[..end]) <= READABLE.end).last().unwrap_or(0)];
        let (start, end) = best
            .first()
            .zip(best.last())
            .map_or((0, READABLE.end), |(first, last)| (chars[first.1].start, chars[last.1].end));
        let text: String = whole.text.chars().take(end).skip(start).collect();
        let tone = found.tone.map(|tone| Class::of(tone.value).name().into());
        Quote { row: whole.first_row, start, end: start + text.chars().count(), text, tone }
    }

    /// The best quote on a topic, in a tone if one is given, among some distinct texts.
    pub fn best_quote(
        &self,
        model: &Model,
        topic: usize,
        tone: Option<Class>,
        texts: impl Iterator<Item = usize>,
    ) -> Option<Quote> {
        let is_wanted = |found: &Found| {
            found.topic == Some(topic)
                && tone.is_none_or(|tone| found.tone.is_some_and(|own| Class::of(own.value) == tone))
        };
        let mentions = texts
            .take(LOOKED_AT)
            .flat_map(|text| self.found(model, text).into_iter().map(move |found| (text, found)));
        let quotes = mentions
            .filter(|(_, found)| is_wanted(found))
            .map(|(text, found)| (self.quote(text, &found), found));
        quotes.max_by(|a, b| merit(&a.1, &a.0).total_cmp(&merit(&b.1, &b.0))).map(|(quote, _)| quote)
    }

    /// A unit where it first stands, as a quote.
    pub(crate) fn quote_unit(&self, model: &Model, unit: usize) -> Option<Quote> {
        let (text, passage) = self.passages.origin(unit);
        let found = self.found(model, text).into_iter().find(|found| found.passage == passage)?;
        let words = self.passages.of(text)[passage].words().len() as u32;
        Some(self.quote(
            text,
            &Found {
                claim: &crate::verdict::Claim {
                    words: 0..words.min(found.verdict.scores.len() as u32),
                    ..found.claim.clone()
                },
                ..found
            },
        ))
    }
}

impl Sources<'_> {
    /// A few quotes of each tone that differ from each other, the best first.
    pub(crate) fn quotes(&self, model: &Model, subject: &Subject) -> Vec<Quote> {
        let (verdicts, has_tone) = (self.verdicts, model.reading.tone.is_some());
        let mut typical: Vec<&Member> = subject.members.iter().collect();
        typical.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
        let quote = |member: &&Member| {
            let (text, passage) = verdicts.passages.origin(self.points.unit(member.place));
            let found = verdicts
                .found(model, text)
                .into_iter()
                .find(|found| found.passage == passage && found.topic == Some(subject.id))?;
            let quote = verdicts.quote(text, &found);
            Some((merit(&found, &quote), quote))
        };
        let mut quotes: Vec<(f64, Quote)> = typical
            .iter()
            .take(if has_tone { LOOKED_AT } else { LOOKED_AT / 10 })
            .filter_map(quote)
            .collect();
        quotes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut taken = Vec::<(Quote, BTreeSet<String>)>::new();
        for (_, quote) in quotes {
            let words: BTreeSet<String> = quote.text.split_whitespace().map(str::to_lowercase).collect();
            let repeats = |(other, theirs): &(Quote, BTreeSet<String>)| {
                other.row == quote.row || 2 * words.intersection(theirs).count() > words.union(theirs).count()
            };
            if taken.iter().filter(|(other, _)| other.tone == quote.tone).count() < EACH_TONE
                && !taken.iter().any(repeats)
            {
                taken.push((quote, words));
            }
        }
        taken.into_iter().map(|(quote, _)| quote).collect()
    }
}
