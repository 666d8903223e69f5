//! The marks ▲ and ▼ of the page's tables.

use whyclust::findings::{Difference, Measure};
use whyclust::{Tally, Tone};
use whyclust_differences::{Axis, Inquiry, Panel, Person, Question};
use whyclust_report::{Mark, ToneCode};

use crate::columns::PageColumn;

/// Where a topic differs, its share in one tone is marked too if that differs at this level.
const TONE_LEVEL: f64 = 0.01;

/// The tones in which a difference shows, each with whether that share is higher.
fn tones_of(difference: &Difference, axis: &Axis) -> Vec<(Tone, bool)> {
    let mut tones = Vec::new();
    for tone in Tone::ALL {
        let has_tone =
            |person: &Person| person.on(difference.topic).is_some_and(|topic| topic.tone == Some(tone));
        let verdict = Inquiry::new(axis, Question::share(has_tone)).verdict(&difference.bins.clone().into());
        if verdict.chance < TONE_LEVEL {
            tones.push((tone, verdict.difference > 0.0));
        }
    }
    tones
}

/// The marks of each column, the surest first. `differences` are those that were found in the tally.
pub fn marks(tally: &Tally, differences: &[Difference], columns: &[PageColumn]) -> Vec<Vec<Mark>> {
    let panel = (tally.has_tone() && !differences.is_empty()).then(|| Panel::new(tally));
    let mut by_column = Vec::new();
    for (index, (column, shown)) in tally.rows().columns.iter().zip(columns).enumerate() {
        let axis = panel.as_ref().and_then(|panel| Axis::new(panel, column));
        let mut marks = Vec::new();
        for difference in differences.iter().filter(|difference| difference.column == index) {
            let Some((first, last)) = shown.span(&difference.bins) else { continue };
            let topic = tally.topic_ids()[difference.topic.0];
            if difference.measure == Measure::Mentions {
                marks.push((topic, first, last, difference.is_higher(), None));
            }
            for (tone, is_higher) in axis.iter().flat_map(|axis| tones_of(difference, axis)) {
                marks.push((topic, first, last, is_higher, Some(ToneCode(tone))));
            }
        }
        by_column.push(marks);
    }
    by_column
}
