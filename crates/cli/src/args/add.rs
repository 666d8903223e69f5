//! The flags of `add`.

use std::path::PathBuf;

use clap::Args;
use whyclust::columns::StatedScale;
use whyclust_run::waves::Choices;

use super::reading::Reading;

const COLUMNS: &str = "Columns, where they are not the run's";

#[derive(Args)]
pub struct Add {
    /// A run folder
    pub run: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    /// The rows' vectors, for a run that was fitted with --vectors
    #[arg(long, value_name = "FILE.npy")]
    pub vectors: Option<PathBuf>,
    /// Show the columns, scale, dates and rows that it would take, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// The column of ids; a row with an id that the run has updates that row [default: detected]
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    id: Option<String>,
    /// The column of dates
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    date: Option<String>,
    /// How the dates are spelled: dmy, mdy, ymd, or a pattern such as %d.%m.%Y
    #[arg(long, value_name = "FORMAT", help_heading = COLUMNS)]
    date_format: Option<String>,
    /// A column of groups; may be repeated
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    group: Vec<String>,
    /// The column of ratings
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    rating: Option<String>,
    /// The worst and the best of these ratings, such as 1..10; they are mapped to the run's scale
    #[arg(long, value_name = "WORST..BEST", allow_hyphen_values = true, help_heading = COLUMNS)]
    scale: Option<StatedScale>,
    /// The column of weights
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    weight: Option<String>,
    /// The column of the outcome, and the values that mean yes if they are not the run's
    #[arg(long, value_name = "COL=VALUE,...", help_heading = COLUMNS)]
    outcome: Option<String>,
    /// The column of true classes
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    label: Option<String>,
    /// A column of the run that these rows lack; may be repeated
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    blank: Vec<String>,
}

impl Add {
    pub fn choices(&self) -> Choices {
        Choices {
            names_text: !self.reading.text.is_empty(),
            date: self.date.clone(),
            date_format: self.date_format.clone(),
            groups: self.group.clone(),
            rating: self.rating.clone(),
            scale: self.scale,
            weight: self.weight.clone(),
            outcome: self.outcome.clone(),
            outcome_values: Vec::new(),
            label: self.label.clone(),
            id: self.id.clone(),
            blank: self.blank.clone(),
        }
    }
}
