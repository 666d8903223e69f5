//! Counting those who have no code.

use serde::Serialize;
use whyclust::check::Line;
use whyclust::tally::{Column, Count, Filter, Role};
use whyclust::{Checked, NOT_CODED, Outcome, Row};

/// All that has no code, as `topics.json` has it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct NotCoded {
    /// What a list of topics calls it.
    pub name: &'static str,
    /// The rows that have a text and no topic, and are no outliers.
    pub rows: usize,
    /// The respondents who have such a row, and no topic in any other.
    pub respondents: usize,
    /// Their weighted share of the respondents who have a text.
    pub share: f64,
    /// That share as a random sample shows it, if it is checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<Checked>,
    /// The clauses with no code, also those of rows that have one elsewhere.
    pub clauses: usize,
}

/// The weighted share that is not coded before the last wave, and in it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct WaveShares {
    /// Of all earlier respondents.
    pub before: f64,
    /// Of the wave's.
    pub after: f64,
}

/// Whether a row has no topic because it is an outlier, which is counted apart.
pub fn is_noise(outcome: &Outcome, row: Row) -> bool {
    outcome.verdicts.corpus().text_of(row).is_some_and(|text| outcome.verdicts.on_text(text).is_noise())
}

/// The respondents who are not coded, by the rows that pass a test.
pub fn respondents_among(outcome: &Outcome, is_picked: &dyn Fn(Row) -> bool) -> Count {
    let test = |row| is_picked(row) && !is_noise(outcome, row);
    outcome.tally.count(&Filter::passing(&test)).no_topic
}

/// The respondents who are not coded in each bin of a column. `None` for an open frame that leaves nobody out.
pub fn by_bin(outcome: &Outcome, column: &Column) -> Option<Vec<Count>> {
    let counts = outcome.tally.count_by(column, &Filter::passing(&|row| !is_noise(outcome, row)));
    let bins: Vec<Count> = counts.iter().map(|counts| counts.no_topic).collect();
    (outcome.model.frame.is_closed() || bins.iter().any(|count| count.respondents > 0)).then_some(bins)
}

impl NotCoded {
    /// The counts of an outcome. `None` for an open frame that leaves no row out.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        let tally = &outcome.tally;
        let is_not_coded = |row| outcome.topics_of(row).is_empty() && !is_noise(outcome, row);
        let rows = tally.select(&Filter::passing(&is_not_coded)).count();
        if rows == 0 && !outcome.model.frame.is_closed() {
            return None;
        }
        let not_coded = respondents_among(outcome, &|_| true);
        Some(Self {
            name: NOT_CODED,
            rows,
            respondents: not_coded.respondents,
            share: not_coded.share_of(&tally.total(&Filter::default())),
            checked: outcome.check.as_ref().and_then(|check| check.of(&Line::NotCoded)),
            clauses: tally.mentions().filter(|mention| mention.topic.is_none()).count(),
        })
    }
}

impl WaveShares {
    /// The shares of an outcome that has a later wave, and for which there is a [`NotCoded`].
    pub fn of(outcome: &Outcome) -> Option<Self> {
        let waves = outcome.tally.rows().columns_of(Role::Wave).next()?;
        NotCoded::of(outcome)?;
        let share_where = |is_last: bool| {
            let is_picked = |row: Row| (waves.bin(row) + 1 == waves.regular) == is_last;
            respondents_among(outcome, &is_picked)
                .share_of(&outcome.tally.total(&Filter::passing(&is_picked)))
        };
        Some(Self { before: share_where(false), after: share_where(true) })
    }
}
