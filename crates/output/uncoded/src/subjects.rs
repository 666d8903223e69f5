//! What the clauses with no code are about.

use serde::Serialize;
use whyclust::tally::Filter;
use whyclust::{Analysis, Context, NewSubject, Result, Row};

/// A group of clauses with no code, which could be made one.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Subject {
    /// The number by which [`whyclust::Edit::Accept`] takes it.
    pub number: usize,
    /// Its name, rows and quotes.
    #[serde(flatten)]
    pub group: NewSubject,
    /// The weighted share of the respondents who raise it.
    pub share: f64,
}

/// The subjects of an analysis's clauses with no code, the one with most rows first.
pub fn subjects(analysis: &Analysis, context: &Context) -> Result<Vec<Subject>> {
    let tally = analysis.tally();
    let all = tally.total(&Filter::default());
    let mut subjects = Vec::new();
    // The waves' new subjects have the first numbers.
    for (group, number) in
        analysis.uncoded_subjects(context)?.into_iter().zip(analysis.new_subjects().len()..)
    {
        let is_member = |row: Row| group.rows.binary_search(&row).is_ok();
        let share = tally.total(&Filter::passing(&is_member)).share_of(&all);
        subjects.push(Subject { number, group, share });
    }
    Ok(subjects)
}
