//! A text as the page shows it.

use std::collections::HashMap;

use rayon::prelude::*;
use whyclust::{Document, Marks, Tone};
use whyclust_report::{Mention, Parts, Text};
use whyclust_words::term;

use super::sample::{LONG_TEXT, MOST_OTHERS};
use super::{WORDS, brief, shown_tone};
use crate::results::Results;

/// A margin below this is a confidence below 0.7.
const CLOSE_MARGIN: f32 = 0.8473;
pub(super) const KINDS: [&str; 6] = ["outliers", "close", "mixed", "moved", "coded", "unreadable"];

fn mention(own: &whyclust::Mention, length: usize) -> Mention {
    let (kept, later) = own.words.split_at(own.words.partition_point(|word| word.end <= length));
    let parts =
        |score: fn(&whyclust::Word) -> f64| kept.iter().map(score).chain([later.iter().map(score).sum()]);
    let tone = |total: f64| {
        let all = parts(|word| word.tone.unwrap_or(0.0)).chain(own.tone_rest).chain(own.tone_context);
        (shown_tone(Tone::of(total as f32)), Parts::new(all.filter(|_| !own.tone_corrected), Some(total)))
    };
    Mention {
        topic: own.topic,
        rival: own.runner_up,
        spans: Mention::spans(kept.iter().map(|word| word.start..word.end)),
        parts: Parts::new(parts(|word| word.score).chain([own.rest]), own.margin),
        tone: own.tone.map(tone),
        later: later.len(),
        moved: own.moved,
    }
}

fn shown(document: &Document, text: &str, most_bytes: usize) -> Text {
    let (cut, text) = (text.len() > most_bytes, &text[..text.floor_char_boundary(most_bytes)]);
    let (length, &Document { runner_up, margin, rest, moved, .. }) = (text.chars().count(), document);
    let whole = |topic| whyclust::Mention {
        topic,
        runner_up,
        margin,
        rest,
        moved,
        words: document.words.clone(),
        ..Default::default()
    };
    let only = Vec::from_iter(document.explained_topic().filter(|_| document.mentions.is_empty()).map(whole));
    let lead = document
        .mentions
        .iter()
        .position(|own| (Some(own.topic), own.margin) == (document.topic, margin))
        .unwrap_or(0);
    let shown = document.mentions.partition_point(|own| own.start < length).max(1);
    let mut mentions: Vec<Mention> =
        document.mentions.iter().take(shown).chain(&only).map(|own| mention(own, length)).collect();
    mentions.extend(document.mentions.get(lead).filter(|_| lead >= shown).map(|own| mention(own, length)));
    let ignored = document
        .words
        .chunk_by(|a, b| a.ignored == b.ignored)
        .filter(|run| run[0].ignored && run[0].start < length);
    Text {
        row: document.row,
        copies: 1,
        text: text.into(),
        cut,
        topics: document
            .topics
            .iter()
            .map(|&id| (id, document.tone_on(id).map(|tone| shown_tone(Tone::of(tone as f32)))))
            .collect(),
        lead: lead.min(shown),
        mentions,
        kinds: [(document.outlier, "outliers"), (document.unreadable, "unreadable")]
            .into_iter()
            .filter_map(|(is, kind)| is.then_some(kind))
            .collect(),
        ignored: ignored.map(|run| (run[0].start, run[run.len() - 1].end)).collect(),
        sentences: document
            .sentences
            .iter()
            .take_while(|run| run.start < length)
            .map(|run| (run.start, run.end, run.topic))
            .collect(),
        ..Text::default()
    }
}

/// A new text as the page shows it.
pub fn shown_document(document: &Document) -> Text {
    shown(document, document.text.as_deref().unwrap_or_default(), LONG_TEXT)
}

impl Results {
    /// Which of [`KINDS`] a distinct text is.
    pub(super) fn kinds(&self, text: usize) -> impl Iterator<Item = &'static str> + use<> {
        let (frame, key) = (&self.analysis.model().frame, self.analysis.corpus().text(text).key);
        let (marks @ &Marks { outlier, is_mixed, unreadable, .. }, coded) =
            (self.analysis.verdicts().marks(text), frame.is_coded(&key));
        let moved = !coded && frame.is_corrected(&key);
        let close = marks.main().is_some()
            && !moved
            && !coded
            && marks.rival.is_some_and(|(_, margin)| margin < CLOSE_MARGIN);
        KINDS
            .into_iter()
            .zip([outlier, close, is_mixed, moved, coded, unreadable])
            .filter_map(|(kind, is)| is.then_some(kind))
    }

    /// A distinct text's uses of the listed words of its topics.
    pub(super) fn uses(&self, text: usize) -> Vec<(usize, usize, usize, usize, f32)> {
        let (own, weights) = (
            self.analysis.corpus().text(text),
            self.analysis.verdicts().word_weights(self.analysis.model(), text),
        );
        let chars: Vec<_> = own.chars().collect();
        let listed = |(word, topic, weight): (usize, usize, f32)| {
            let term = term(&own.text[own.words[word].bytes()]);
            let which = self.analysis.topics()[self.place(topic)]
                .words
                .iter()
                .take(WORDS)
                .position(|listed| listed.word == term)?;
            Some((topic, which, chars[word].start, chars[word].end, brief(weight)))
        };
        weights.into_iter().filter_map(listed).collect()
    }

    pub(super) fn shown_texts(&self, texts: &[usize], most_bytes: usize) -> Vec<Text> {
        let (corpus, columns) = (self.analysis.corpus(), self.columns());
        let mut rows: HashMap<usize, Vec<usize>> = texts.iter().map(|&text| (text, Vec::new())).collect();
        (0..corpus.rows()).for_each(|row| {
            corpus.text_of(row).and_then(|text| rows.get_mut(&text)).into_iter().for_each(|own| own.push(row))
        });
        let one = |&text: &usize| {
            let own = &rows[&text];
            let mut bins: Vec<Vec<usize>> = own
                .iter()
                .filter(|_| !columns.is_empty())
                .map(|&row| columns.iter().map(|column| column.bin(row)).collect())
                .collect();
            bins.sort_unstable();
            let (shown, mut uses) =
                (shown(&self.document(own[0]), self.written(own[0]), most_bytes), self.uses(text));
            if shown.cut {
                // The uses that are cut off count as one for each word.
                let (length, mut later) =
                    (shown.text.chars().count(), std::collections::BTreeMap::<_, f32>::new());
                uses.extract_if(.., |own| own.3 > length)
                    .for_each(|own| *later.entry((own.0, own.1)).or_default() += own.4);
                uses.extend(
                    later
                        .into_iter()
                        .map(|((topic, word), weight)| (topic, word, length, length, brief(weight))),
                );
            }
            Text {
                copies: own.len(),
                others: own.iter().skip(1).take(MOST_OTHERS).copied().collect(),
                bins: bins
                    .chunk_by(|a, b| a == b)
                    .map(|same| [&[same.len()], &same[0][..]].concat())
                    .collect(),
                topics: self
                    .analysis
                    .verdicts()
                    .marks(text)
                    .classes()
                    .map(|(id, tone)| (id, tone.map(shown_tone)))
                    .collect(),
                kinds: self.kinds(text).collect(),
                uses,
                ..shown
            }
        };
        texts.par_iter().map(one).collect()
    }

    /// The texts of some rows as the page shows them. A row with no text has none.
    pub fn shown_rows(&self, rows: &[usize]) -> Vec<Text> {
        let corpus = self.analysis.corpus();
        self.shown_texts(
            &Vec::from_iter(
                rows.iter().filter(|&&row| row < corpus.rows()).filter_map(|&row| corpus.text_of(row)),
            ),
            LONG_TEXT,
        )
    }
}
