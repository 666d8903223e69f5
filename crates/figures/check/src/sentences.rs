//! What a reader must know of a check. Each front adds how to act on it, in its own terms.

use whyclust_glossary::{listed, with_commas};
use whyclust_tally::{Row, TopicId};

use crate::check::{Check, LEAST_ROWS};
use crate::checked::Weakness;

/// What is said of a run with no checked share.
pub const UNCHECKED: &str = "These shares are the model's reading, and have not been checked.";

/// A sentence names so many skipped rows.
const NAMED_ROWS: usize = 8;
/// A margin to aim for is a multiple of so many points.
const STEP_OF_MARGINS: f64 = 0.5;

impl Check {
    /// What the shares rest on, whom they speak for, and which should not be quoted. `name_of` gives the name of each topic
    /// that may be named.
    pub fn sentences<'a>(&self, name_of: impl Fn(TopicId) -> Option<&'a str>) -> Vec<String> {
        if !self.has_shares() {
            return vec![UNCHECKED.into()];
        }
        let mut sentences = vec![format!(
            "Shares are checked on {} rows that were drawn at random and coded by a person. Each has its 95% interval. \
             Counts, tones and figures by group or period are the model's reading.",
            with_commas(self.rows)
        )];
        if self.later > 0 {
            sentences.push(format!(
                "The check speaks for the first {} rows with a text, and not for the {} added since.",
                with_commas(self.speaks_for),
                with_commas(self.later)
            ));
        }
        let on_fewer = || self.topics().filter(|(_, checked)| checked.rows < self.rows);
        let fewest = on_fewer().map(|(_, checked)| checked.rows).min().unwrap_or(self.rows);
        let on_fewest =
            format!("Checked on as few as {} rows, being newer than the others", with_commas(fewest));
        let lists: [(&str, Vec<TopicId>); 4] = [
            (&on_fewest, on_fewer().map(|(topic, _)| topic).collect()),
            ("Too rare in the sample to quote", self.weak(Weakness::Share).collect()),
            (
                "Quote only the share, since the rule often picks the wrong texts",
                self.weak(Weakness::Rule).collect(),
            ),
            ("Not checked, as they are newer than the sample or were not used in it", self.unchecked.clone()),
        ];
        for (heading, topics) in lists {
            let names = listed(topics.into_iter().filter_map(&name_of));
            sentences.extend((!names.is_empty()).then(|| format!("{heading}: {names}.")));
        }
        sentences
    }

    /// What is left to code of the rows that were drawn, if anything.
    pub fn sentence_on_progress(&self) -> Option<String> {
        let progress = &self.progress;
        let drawn = with_commas(progress.drawn);
        let coded = with_commas(progress.coded);
        let mut sentence = format!("Of the {drawn} rows that were drawn, {coded} are coded.");
        if !progress.skipped.is_empty() {
            let mut rows: Vec<String> =
                progress.skipped.iter().take(NAMED_ROWS).map(Row::to_string).collect();
            if progress.skipped.len() > NAMED_ROWS {
                rows.push(format!("and {} more", with_commas(progress.skipped.len() - NAMED_ROWS)));
            }
            sentence += &format!(
                " Only {} count, since rows before the others were skipped or have a new text, which could bias the \
                 shares. Code these rows, with none where no code fits: {}.",
                with_commas(progress.counted),
                rows.join(", ")
            );
        } else if !self.has_shares() && progress.counted < LEAST_ROWS {
            sentence += &format!(" A check takes at least {LEAST_ROWS}.");
        } else if progress.waiting.is_empty() {
            return None;
        }
        Some(sentence)
    }

    /// How wide the intervals are, and what it would take to make them a third shorter.
    pub fn sentence_on_margins(&self) -> Option<String> {
        let points = 100.0 * self.margin();
        let shorter = points * 2.0 / 3.0;
        let wanted = (shorter / STEP_OF_MARGINS).floor() * STEP_OF_MARGINS;
        let more = self.rows_for(wanted / 100.0).filter(|_| wanted > 0.0)?;
        Some(format!(
            "The widest interval is ±{points:.1} points. About {} more rows would bring all within ±{wanted}.",
            with_commas(more)
        ))
    }
}
