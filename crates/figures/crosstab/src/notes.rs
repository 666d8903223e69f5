//! The footnotes.

use whyclust_glossary::with_commas;
use whyclust_tally::Rows;

use crate::banner::{Group, MOST_PERIODS, MOST_VALUES, SMALL_BASE, VERY_SMALL_BASE, has_many_periods};
use crate::crosstab::{Kind, TableLine};

const LETTERS: &str = "A figure is significantly higher than in the columns whose letters stand under it, at the 5% \
    level (95% confidence). Only the columns of one group are compared.";
const TEST: &str = "The test is a two-sided pooled z-test on effective bases, corrected for small counts but not for the \
    number of comparisons. As in the findings, a difference must also hold within periods (or, between periods, within \
    groups), and among texts of like length.";
/// Sets them apart from the checked shares beside them.
const READING: &str = "The shares under Total and by group are the model's reading.";
const MEANS: &str = "Ratings and outcomes are those of all who have one, with a text or without. Their unweighted bases \
    stand under them.";

pub(crate) fn notes(rows: &Rows, groups: &[Group], lines: &[TableLine]) -> Vec<String> {
    let has = |kind: Kind| lines.iter().any(|line| line.kind == kind);
    let mut base = "Column percentages. The base is the respondents with a text.".to_owned();
    if has(Kind::Net) {
        base += " A NET counts each of them once, if they mention any code under it.";
    }
    let weights = match &rows.weighted_by {
        Some(column) => format!("Weighted by {column}. The effective base is Kish's."),
        None => "Not weighted.".into(),
    };
    let marks = format!(
        "* Small base: an effective base under {SMALL_BASE}. ** Very small base: under {VERY_SMALL_BASE}."
    );
    let mut notes = vec![base, weights, LETTERS.into(), TEST.into(), marks];
    notes.extend(has(Kind::Base).then(|| MEANS.into()));
    notes.extend(notes_on_groups(rows, groups));
    notes.extend(lines.iter().any(|line| line.checked.is_some()).then(|| READING.into()));
    notes
}

/// What is left out of the banner, or not tested.
fn notes_on_groups(rows: &Rows, groups: &[Group]) -> Vec<String> {
    let mut notes = Vec::new();
    for group in groups {
        let name = &group.column.name;
        if group.left_out > 0 {
            let kept = if group.column.is_time() { "latest" } else { "most common" };
            let all = with_commas(MOST_VALUES + group.left_out);
            notes.push(format!("Only the {MOST_VALUES} {kept} of the {all} values of {name} are shown."));
        }
        if group.overlaps {
            notes.push(format!("The columns of {name} share respondents, so they are not tested."));
        }
    }
    for column in rows.columns.iter().filter(|column| has_many_periods(column)) {
        notes.push(format!("The periods of {} are left out, as there are over {MOST_PERIODS}.", column.name));
    }
    notes
}
