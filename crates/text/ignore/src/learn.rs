//! Telling boilerplate from what people merely often say.

use std::collections::{HashMap, HashSet};

use crate::Boilerplate;
use crate::patterns::blank_out;
use crate::pieces::{Kind, Piece, pieces};

/// Nothing that fewer distinct texts have is boilerplate.
const LEAST_TEXTS: usize = 4;
/// Boilerplate comes with something that is this many times rarer: the message itself.
const RARER: usize = 3;
/// The share of a piece's uses that must look like boilerplate.
const MOSTLY: f64 = 0.75;
/// A shorter line could be a common answer, unless it belongs to a block of boilerplate.
const SHORT: usize = 4;
/// A line of so many words is repeated by no accident, wherever it stands.
const LONG: usize = 8;

/// The pieces of one kind in each text, and how many texts have each.
struct Counted {
    texts: Vec<Vec<Piece>>,
    holders: HashMap<u64, usize>,
    least: usize,
}

impl Counted {
    fn new(texts: &[impl AsRef<str>], kind: Kind, share: f64) -> Self {
        let texts: Vec<Vec<Piece>> = texts.iter().map(|text| pieces(text.as_ref(), kind)).collect();
        let mut holders = HashMap::new();
        for own in &texts {
            own.iter()
                .map(|piece| piece.key)
                .collect::<HashSet<u64>>()
                .into_iter()
                .for_each(|key| *holders.entry(key).or_default() += 1);
        }
        Self { least: LEAST_TEXTS.max((share * texts.len() as f64) as usize), texts, holders }
    }

    fn is_repeated(&self, piece: &Piece) -> bool {
        self.holders[&piece.key] >= self.least
    }

    fn is_usual(&self, piece: &Piece) -> bool {
        2 * self.holders[&piece.key] >= self.texts.len()
    }

    /// Whether the text has something much rarer than its piece `at`, before it and after it.
    fn message(&self, own: &[Piece], at: usize) -> (bool, bool) {
        let is_rarer = |other: &Piece| RARER * self.holders[&other.key] <= self.holders[&own[at].key];
        (own[..at].iter().any(is_rarer), own[at + 1..].iter().any(is_rarer))
    }

    /// The repeated pieces of which most uses pass a test.
    fn mostly(&self, test: impl Fn(&[Piece], usize) -> bool) -> Vec<u64> {
        let mut votes = HashMap::<u64, (f64, f64)>::new();
        for own in &self.texts {
            // Only a text's ends are looked at, which keeps the time linear.
            let own = if own.len() > 200 { &[&own[..100], &own[own.len() - 100..]].concat() } else { own };
            for at in (0..own.len()).filter(|&at| self.is_repeated(&own[at])) {
                let (passed, all) = votes.entry(own[at].key).or_default();
                (*passed, *all) = (*passed + f64::from(test(own, at)), *all + 1.0);
            }
        }
        votes.into_iter().filter(|(_, (passed, all))| *passed >= MOSTLY * all).map(|(key, _)| key).collect()
    }
}

impl Boilerplate {
    /// Learns from distinct texts.
    pub fn learn(texts: &[impl AsRef<str>]) -> Self {
        let texts: Vec<_> = texts.iter().map(|text| blank_out(text.as_ref()).1).collect();
        let lines = Counted::new(&texts, Kind::Line, 0.002);
        let mut found = Self(
            (lines.mostly(|own, at| {
                let (line, (before, after)) = (&own[at], lines.message(own, at));
                let is_footer = before
                    && line.words >= SHORT
                    && own[at..].iter().filter(|line| !lines.is_repeated(line)).count() <= 1;
                let is_heading = after && [':', '?', ','].contains(&line.last);
                is_footer || is_heading || ((before || after) && (line.words >= LONG || lines.is_usual(line)))
            }))
            .into_iter()
            .collect(),
        );
        // Names and titles, which stand above or between the longer lines of a signature.
        for _ in 0..3 {
            let is_found = |line: Option<&Piece>| line.is_some_and(|line| found.0.contains(&line.key));
            let block = |own: &[Piece], at: usize| {
                lines.message(own, at) == (true, false)
                    && (is_found(own.get(at + 1)) || is_found(own.get(at - 1)))
            };
            let more = lines.mostly(block);
            found.0.extend(more);
        }

        // Within a line, only what very many texts start or end with.
        let sentences = Counted::new(&texts, Kind::Sentence, 0.1);
        found.0.extend(sentences.mostly(|own, at| {
            let (before, after) = sentences.message(own, at);
            before != after
                && ((before && own[at].words >= LONG)
                    || (own[at].words >= SHORT && sentences.is_usual(&own[at])))
        }));
        let headings = Counted::new(&texts, Kind::Heading, 0.1);
        found.0.extend(
            headings.mostly(|own, at| own.len() > 1 || own[at].last == '|' || headings.is_usual(&own[at])),
        );
        found.0.extend(Counted::new(&texts, Kind::Greeting, 0.02).mostly(|_, _| true));
        found
    }
}
