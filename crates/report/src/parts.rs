//! A text with its words' scores, rounded so that the figures on the page add up.

use std::ops::Range;

use serde::Serialize;

/// A text and the parts of its margin, as whole multiples of the last decimal that the page shows.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Parts {
    text: String,
    /// For each word, the characters since the word before, then its own length.
    spans: Vec<usize>,
    scores: Vec<i64>,
    /// For a text that is cut short: the words left out, and their summed score.
    #[serde(skip_serializing_if = "Option::is_none")]
    cut: Option<(usize, i64)>,
    rest: i64,
    margin: Option<i64>,
    decimals: i32,
}

impl Parts {
    /// Takes a text, its words in order (ranges of Unicode scalar values) with their scores, and the rest of the
    /// margin. Of a text longer than `most_bytes` only the start is kept, and the later words become one part.
    ///
    /// Each part is rounded up or down, by the largest remainders, so that they add up to the rounded margin.
    pub fn new(
        text: &str,
        words: &[(Range<usize>, f64)],
        rest: f64,
        margin: Option<f64>,
        most_bytes: usize,
    ) -> Self {
        let is_cut = text.len() > most_bytes;
        let text = &text[..text.floor_char_boundary(most_bytes)];
        let length = text.chars().count();
        let (kept, later) = words.split_at(words.partition_point(|(chars, _)| chars.end <= length));
        let strongest = words.iter().map(|(_, score)| score.abs()).fold(0.0, f64::max);
        let decimals = if strongest > 0.0 && strongest < 0.2 { 3 } else { 2 };
        let scale = 10f64.powi(decimals);
        let margin = margin.map(|margin| (margin * scale).round() as i64);
        let later_score = later.iter().map(|(_, score)| score).sum();
        let exact = kept.iter().map(|(_, score)| *score).chain([later_score, rest]);
        let mut scores =
            apportion(&exact.map(|score| score * scale).collect::<Vec<_>>(), margin.unwrap_or(0));
        let ends = scores.split_off(kept.len());
        let mut end = 0;
        let span = |(chars, _): &(Range<usize>, f64)| {
            [chars.start.saturating_sub(std::mem::replace(&mut end, chars.end)), chars.len()]
        };
        Self {
            text: text.into(),
            spans: kept.iter().flat_map(span).collect(),
            scores,
            cut: is_cut.then_some((later.len(), ends[0])),
            rest: ends[1],
            margin,
            decimals,
        }
    }

    /// How many of the text's characters, and how many of its words, are kept.
    pub fn kept(&self) -> (usize, usize) {
        (self.text.chars().count(), self.scores.len())
    }

    /// About how much a text of so many bytes adds to the page.
    pub fn estimated_bytes(text_bytes: usize) -> usize {
        3 * text_bytes + 180
    }
}

/// Rounds each value up or down so that they come as near to `total` as that allows. A whole value stays as it is.
fn apportion(values: &[f64], total: i64) -> Vec<i64> {
    let mut rounded: Vec<i64> = values.iter().map(|value| value.floor() as i64).collect();
    let remainder = |at: usize| values[at] - values[at].floor();
    let mut order: Vec<usize> = (0..values.len()).filter(|&at| remainder(at) > 0.0).collect();
    order.sort_by(|&a, &b| remainder(b).total_cmp(&remainder(a)));
    let missing = usize::try_from(total - rounded.iter().sum::<i64>()).unwrap_or(0);
    order.into_iter().take(missing).for_each(|at| rounded[at] += 1);
    rounded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_parts_add_up_and_stay_within_one_unit() {
        for count in 1..200 {
            let score = |word: usize| ((word * count) as f64).sin() * 40.0 / count as f64;
            let words: Vec<_> = (0..count).map(|word| (2 * word..2 * word + 1, score(word))).collect();
            let margin = words.iter().map(|word| word.1).sum::<f64>() + 0.123;
            let parts = Parts::new(&"é ".repeat(count), &words, 0.123, Some(margin), 301);
            let (later, later_score) = parts.cut.unwrap_or_default();
            assert_eq!((parts.scores.len(), later), (count.min(100), count.saturating_sub(100)));
            assert_eq!(Some(parts.scores.iter().sum::<i64>() + later_score + parts.rest), parts.margin);
            let scale = 10f64.powi(parts.decimals);
            assert!(parts.scores.iter().zip(&words).all(|(&a, b)| (a as f64 - b.1 * scale).abs() < 1.0));
        }
    }

    #[test]
    fn parts_that_do_not_add_up_are_not_made_to() {
        let parts = Parts::new("a b", &[(0..1, 1.0), (2..3, 2.004)], 0.0, Some(9.0), 100);
        assert_eq!((parts.scores, parts.rest, parts.margin), (vec![100, 201], 0, Some(900)));
    }
}
