//! The marks ▲ and ▼ of the page's tables.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use rayon::prelude::*;
use whyclust::findings::{Difference, Measure};
use whyclust::{Tally, Tone, TopicPosition};
use whyclust_differences::{Axis, Inquiry, Panel, Question};
use whyclust_report::{Mark, ToneCode};

use crate::columns::PageColumn;

/// Where a topic differs, its share in one tone is marked too if that differs at this level.
const TONE_LEVEL: f64 = 0.01;

/// The tones in which differences show, by their topic and bins. Each comes with whether that share is higher.
type Tones = HashMap<(TopicPosition, Range<usize>), Vec<(Tone, bool)>>;

/// Those of some differences of one topic, whose tests then share their sums.
fn tones_of_topic(differences: &[&Difference], axis: &Axis) -> Tones {
    let topic = differences[0].topic;
    let sides: HashSet<&Range<usize>> = differences.iter().map(|difference| &difference.bins).collect();
    let mut tones = Tones::new();
    for tone in Tone::ALL {
        let inquiry = Inquiry::new(axis, Question::share_on(topic, |mentioned| mentioned.tone == Some(tone)));
        for &bins in &sides {
            let verdict = inquiry.verdict(&bins.clone().into());
            if verdict.chance < TONE_LEVEL {
                tones.entry((topic, bins.clone())).or_default().push((tone, verdict.difference > 0.0));
            }
        }
    }
    tones
}

fn tones_of(differences: &[&Difference], axis: &Axis) -> Tones {
    let mut by_topic = differences.to_vec();
    by_topic.sort_by_key(|difference| difference.topic);
    by_topic
        .par_chunk_by(|a, b| a.topic == b.topic)
        .flat_map_iter(|of_topic| tones_of_topic(of_topic, axis))
        .collect()
}

/// The marks of each column, the surest first. `differences` are those that were found in the tally.
pub fn marks(tally: &Tally, differences: &[Difference], columns: &[PageColumn]) -> Vec<Vec<Mark>> {
    let panel = (tally.has_tone() && !differences.is_empty()).then(|| Panel::new(tally));
    let mut by_column = Vec::new();
    for (index, (column, shown)) in tally.rows().columns.iter().zip(columns).enumerate() {
        let differences: Vec<&Difference> =
            differences.iter().filter(|difference| difference.column == index).collect();
        let axis =
            panel.as_ref().filter(|_| !differences.is_empty()).and_then(|panel| Axis::new(panel, column));
        let tones = axis.map(|axis| tones_of(&differences, &axis)).unwrap_or_default();
        let mut marks = Vec::new();
        for difference in differences {
            let Some((first, last)) = shown.span(&difference.bins) else { continue };
            let topic = tally.topic_ids()[difference.topic.0];
            if difference.measure == Measure::Mentions {
                marks.push((topic, first, last, difference.is_higher(), None));
            }
            for &(tone, is_higher) in
                tones.get(&(difference.topic, difference.bins.clone())).into_iter().flatten()
            {
                marks.push((topic, first, last, is_higher, Some(ToneCode(tone))));
            }
        }
        by_column.push(marks);
    }
    by_column
}
