//! The checked shares of the copy. They come from the whole tally, so they are let through only where they add nothing on a few.

use whyclust::check::Line;
use whyclust::tally::Filter;
use whyclust::{Analysis, Check, Tally};
use whyclust_disclosure::LEAST;
use whyclust_report::Checked;

use crate::shown::shown_checked;
use crate::views::{WEIGHTED_DECIMALS, blurred};

/// The run's check, unless it speaks for rows that are held back, or one person's own weight would show in it.
pub(crate) fn safe_check(analysis: &Analysis, protected: &Tally) -> Option<Check> {
    let mut check = analysis.outcome().check.clone()?;
    let counted = protected.total(&Filter::default());
    check.later = counted.respondents.checked_sub(check.speaks_for)?;
    let step = counted.weight * 0.1f64.powi(WEIGHTED_DECIMALS);
    let mut rows = analysis.tally().rows().all().iter().zip(protected.rows().all());
    let stands_out = rows
        .any(|(whole, levelled)| levelled.text.is_some() && (whole.weight - levelled.weight).abs() > step);
    (!stands_out).then_some(check)
}

/// A line's checked share, unless it comes to a few people.
pub(crate) fn safe_checked(check: Option<&Check>, line: &Line, protected: &Tally) -> Option<Checked> {
    let checked = shown_checked(check, line)?;
    let people = (checked.share * check?.speaks_for as f64).round() as usize;
    let [share, low, high] = [checked.share, checked.low, checked.high].map(|end| blurred(end, protected));
    (!(1..LEAST).contains(&people)).then_some(Checked { share, low, high, ..checked })
}
