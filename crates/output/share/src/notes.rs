//! What the copy says of itself. A note names columns, and never a value or how many are hidden in it.

use whyclust_disclosure::Measure;

pub(crate) const TOO_FEW: &str = "Fewer than five people wrote these texts, so this copy shows no figures.";
pub(crate) const FEW_NOT_CODED: &str = "“Not coded” is left out, since it has fewer than five people.";
pub(crate) const CHECK_LEFT_OUT: &str = "These shares are the model's reading. The checked ones are left out, since they could tell of fewer than five people.";
pub(crate) const NAMELESS: &str = "A topic whose words come from a few texts, or from copies of them, has only a number until it is renamed.";

pub(crate) fn on_writers(column: &str) -> String {
    format!("Rows with the same “{column}” count as one person toward the five.")
}

pub(crate) fn on_personal(column: &str) -> String {
    format!("“{column}” is left out, since it names people.")
}

pub(crate) fn on_measure(measure: &Measure) -> String {
    match measure {
        Measure::WaveHeldBack => "The latest rows are not counted until five people have written in them.".into(),
        Measure::RareTopics(1) => "One topic is left out, since fewer than five people mention it.".into(),
        Measure::RareTopics(topics) => {
            format!("{topics} topics are left out, since fewer than five people mention each.")
        }
        Measure::Pooled(column) => format!("Some values of “{column}” are pooled."),
        Measure::BlanksHidden(column) => {
            format!("A few rows with no usable “{column}” are counted with its commonest value.")
        }
        Measure::LeftOut(column) => {
            format!("“{column}” is left out, since it cannot be split without singling out fewer than five people.")
        }
        Measure::RatingsLevelled => {
            "Ratings that are pooled count alike, so means and costs may differ a little from the full report's.".into()
        }
        Measure::WeightsLevelled => {
            "People of similar weight count alike, five or more at a time, and weighted figures are rounded. So they may \
             differ from the full report's, most of all in small groups."
                .into()
        }
        Measure::SilentOutcomesDropped => "The outcomes of those who wrote nothing are not counted.".into(),
        Measure::SilentRatingsDropped => "The ratings of the few who wrote nothing are not counted.".into(),
    }
}
