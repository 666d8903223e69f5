//! Rows sorted into named bins.

use jiff::civil::Date;

/// The bin of empty cells.
pub const BLANK: &str = "(blank)";
/// The bin of rows without a date.
pub const NO_DATE: &str = "(no date)";
/// The bin of dates that lie far from the rest.
pub const OTHER_DATES: &str = "(other dates)";

/// A way to sort rows into bins.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bins {
    /// The length of a bin, or `None` for groups.
    pub period: Option<Period>,
    /// The names of the bins, in order.
    pub names: Vec<String>,
    /// How many of the bins are real groups or periods. Those of blanks and strays follow them.
    pub regular: usize,
    /// The bin of each row.
    pub of_row: Vec<usize>,
    /// The dates that were counted apart, in the last bin.
    pub strays: Option<Strays>,
}

impl Bins {
    /// What a bin is: `day`, `week`, `month`, `quarter`, `year` or `group`.
    pub fn unit(&self) -> &'static str {
        self.period.map_or("group", Period::name)
    }

    /// The bin of a row, unless its cell is blank or a stray date.
    pub fn filled(&self, row: usize) -> Option<usize> {
        let bin = self.of_row[row];
        (bin < self.regular).then_some(bin)
    }
}

/// Dates that lie far from the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strays {
    /// How many rows have one.
    pub count: usize,
    /// The first of those rows.
    pub first_row: usize,
    /// The earliest of the dates.
    pub earliest: Date,
    /// The latest of the dates.
    pub latest: Date,
}

/// A length of time. A week starts on Monday.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Period {
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

impl Period {
    /// All of them, the shortest first.
    pub const ALL: [Self; 5] = [Self::Day, Self::Week, Self::Month, Self::Quarter, Self::Year];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Week => "week",
            Self::Month => "month",
            Self::Quarter => "quarter",
            Self::Year => "year",
        }
    }

    /// The period with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|period| period.name().eq_ignore_ascii_case(name.trim()))
    }
}
