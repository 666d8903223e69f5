//! The columns of a crosstab.

use std::cmp::Reverse;

use serde::Serialize;
use whyclust_differences::{Axis, Inquiry, Panel, Question};
use whyclust_significance::Moments;
use whyclust_tally::{Column, Count, Counts, Filter, Role, Tally};

use crate::crosstab::Figure;

/// A group shows at most so many of its values.
pub(crate) const MOST_VALUES: usize = 30;
/// Dates are a group only if they have at most so many periods.
pub(crate) const MOST_PERIODS: usize = 12;
/// Effective bases under these are small, and very small.
pub(crate) const SMALL_BASE: f64 = 50.0;
pub(crate) const VERY_SMALL_BASE: f64 = 30.0;

const TOTAL: &str = "Total";

/// What stands above one column.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Heading {
    /// The name of its group.
    pub group: String,
    /// The value that its respondents have.
    pub value: String,
    /// Its letter. Total and the columns of blank cells are not tested, and have none.
    pub letter: String,
    /// Whether it is the first of its group.
    pub starts_group: bool,
    /// The respondents with a text.
    pub base: usize,
    /// The sum of their weights.
    pub weighted_base: f64,
    /// Their effective sample size.
    pub effective_base: f64,
    /// `*` if that is small, `**` if it is very small, and otherwise empty.
    pub small_base: &'static str,
}

/// A bin that has a column of the crosstab.
pub(crate) struct Shown {
    pub bin: usize,
    pub letter: String,
}

/// One group of the banner.
pub(crate) struct Group<'a> {
    pub column: &'a Column,
    /// The respondents of each of its bins.
    pub counts: Vec<Counts>,
    pub shown: Vec<Shown>,
    /// The bins that have respondents, and no room.
    pub left_out: usize,
    /// Whether its bins share respondents, and so cannot be tested against each other.
    pub overlaps: bool,
    /// What its columns are tested along, unless they share respondents.
    axis: Option<Axis<'a>>,
}

/// A column with every row in its one bin.
pub(crate) fn total_column(tally: &Tally) -> Column {
    let of_row = vec![0; tally.rows().all().len()];
    Column { regular: 0, ..Column::new(TOTAL, Role::Group, vec![TOTAL.into()], of_row) }
}

pub(crate) fn has_many_periods(column: &Column) -> bool {
    column.role == Role::Date && column.regular > MOST_PERIODS
}

/// The groups of the banner, with their letters running on from one to the next.
pub(crate) fn groups<'a>(panel: &'a Panel<'a>, total: &'a Column) -> Vec<Group<'a>> {
    let tally = panel.tally;
    let roles = [Role::Group, Role::Wave, Role::Date, Role::Rating, Role::Outcome];
    let columns = roles.into_iter().flat_map(|role| tally.rows().columns_of(role));
    let mut letters = (0..).map(letter);
    let mut groups = Vec::new();
    for column in [total].into_iter().chain(columns).filter(|column| !has_many_periods(column)) {
        groups.push(Group::new(panel, column, &mut letters));
    }
    groups
}

/// A to Z, then AA, AB and so on.
fn letter(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letter(number / 26 - 1)) }
}

fn mark_of(base: &Count) -> &'static str {
    // As it is shown, so that a base of 50 never has a mark.
    match base.effective().round() {
        ..VERY_SMALL_BASE => "**",
        ..SMALL_BASE => "*",
        _ => "",
    }
}

impl<'a> Group<'a> {
    fn new(panel: &'a Panel<'a>, column: &'a Column, letters: &mut impl Iterator<Item = String>) -> Self {
        let counts = panel.tally.count_by(column, &Filter::default());
        let mut bins: Vec<usize> = (0..counts.len()).filter(|&bin| counts[bin].all.respondents > 0).collect();
        if column.is_time() {
            bins.reverse();
        } else {
            bins.sort_by_key(|&bin| Reverse(counts[bin].all.respondents));
        }
        let left_out = bins.len().saturating_sub(MOST_VALUES);
        bins.truncate(MOST_VALUES);
        bins.sort_unstable();

        let mut shown = Vec::new();
        for bin in bins {
            let letter = if bin < column.regular { letters.next() } else { None };
            shown.push(Shown { bin, letter: letter.unwrap_or_default() });
        }
        let axis = Axis::new(panel, column);
        Self { column, counts, shown, left_out, overlaps: axis.is_none(), axis }
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading> {
        self.shown.iter().enumerate().map(|(place, Shown { bin, letter })| {
            let base = &self.counts[*bin].all;
            Heading {
                group: self.column.name.clone(),
                value: self.column.bins[*bin].clone(),
                letter: letter.clone(),
                starts_group: place == 0,
                base: base.respondents,
                weighted_base: base.weight,
                effective_base: base.effective(),
                small_base: mark_of(base),
            }
        })
    }

    /// The figure of each of its columns, from the values of each bin's respondents. The letters answer a question, if
    /// there is one.
    pub fn figures(&self, values_in: impl Fn(usize) -> Moments, question: Option<Question>) -> Vec<Figure> {
        let inquiry = self.axis.as_ref().zip(question).map(|(axis, question)| Inquiry::new(axis, question));
        let mut figures = Vec::new();
        let values: Vec<(&Shown, Moments)> =
            self.shown.iter().map(|shown| (shown, values_in(shown.bin))).collect();
        for (shown, moments) in &values {
            let is_lower = |(other, of_other): &&(&Shown, Moments)| {
                let can_be =
                    !shown.letter.is_empty() && !other.letter.is_empty() && of_other.mean() < moments.mean();
                can_be && inquiry.as_ref().is_some_and(|inquiry| inquiry.is_higher(shown.bin, other.bin))
            };
            let letters: Vec<&str> =
                values.iter().filter(is_lower).map(|(other, _)| &*other.letter).collect();
            let value = (moments.weight() > 0.0).then(|| moments.mean());
            figures.push(Figure { value, letters: letters.join(" ") });
        }
        figures
    }
}

#[test]
fn letters_go_on_after_z() {
    assert_eq!([0, 25, 26, 27, 52, 701, 702].map(letter), ["A", "Z", "AA", "AB", "BA", "ZZ", "AAA"]);
}
