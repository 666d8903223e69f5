//! The flags of `fit`.

use std::path::PathBuf;

use clap::Args;
use whyclust::Period;
use whyclust::columns::StatedScale;
use whyclust_run::Outputs;

use super::options::{Options, one_of};
use super::reading::Reading;

#[derive(Args)]
pub struct Fit {
    #[command(flatten)]
    pub reading: Reading,
    /// The run folder to write
    #[arg(short, long, value_name = "RUN", default_value = "run")]
    pub output: PathBuf,
    /// Topics that you know already, to keep while the rest are found
    #[arg(long, value_name = "FILE", conflicts_with = "vectors")]
    pub topics: Option<PathBuf>,
    /// A column in which some rows have codes, which become the topics
    #[arg(long, value_name = "COL")]
    pub coded: Option<String>,
    /// A column, such as brand or language, that must not decide topics; may be repeated
    #[arg(long, value_name = "COL")]
    pub ignore: Vec<String>,
    /// Replace the run even if you have edited it
    #[arg(long)]
    pub discard_edits: bool,
    /// A column of true classes to score the topics against
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub label: Option<String>,
    /// A column of dates, to count topics over time
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub date: Option<String>,
    /// How the dates are spelled: dmy, mdy, ymd, or a pattern such as %d.%m.%Y
    #[arg(long, value_name = "FORMAT", requires = "date", help_heading = "Output")]
    pub date_format: Option<String>,
    /// The periods to count by [default: what suits the dates]
    #[arg(long, requires = "date", help_heading = "Output")]
    #[arg(value_parser = one_of(&Period::ALL, Period::name, None))]
    pub period: Option<Period>,
    /// A column such as product or site, to count topics by; may be repeated
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub group: Vec<String>,
    /// A column of stars, scores or worded ratings, to find what each topic costs
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub rating: Option<String>,
    /// The worst and the best rating, such as 0..10, or 5..1 where 1 is best [default: detected]
    #[arg(
        long,
        value_name = "WORST..BEST",
        requires = "rating",
        allow_hyphen_values = true,
        help_heading = "Output"
    )]
    pub scale: Option<StatedScale>,
    /// A column of weights, for every share, mean and test [default: an SPSS file's own]
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub weight: Option<String>,
    /// Count every respondent once, even if an SPSS file is weighted
    #[arg(long, conflicts_with = "weight", help_heading = "Output")]
    pub no_weight: bool,
    /// A yes-or-no outcome, such as status=churned, to find the topics that go with it
    #[arg(long, value_name = "COL=VALUE,...", help_heading = "Output")]
    pub outcome: Option<String>,
    /// A column of ids, by which add knows the rows that the run has [default: detected]
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub id: Option<String>,
    /// Also write topics.xlsx [default: when the input is a workbook]
    #[arg(long, help_heading = "Output")]
    pub xlsx: bool,
    /// Also write the method's coordinates of each row to coordinates.npy
    #[arg(long, help_heading = "Output")]
    pub coordinates: bool,
    /// Do not write report.html
    #[arg(long, help_heading = "Output")]
    pub no_report: bool,
    /// Your own vectors, one a row, in place of an embedder
    #[arg(long, value_name = "FILE.npy", help_heading = "Embedding")]
    pub vectors: Option<PathBuf>,
    /// More stop words, one a line
    #[arg(long, value_name = "FILE", help_heading = "Topic words")]
    pub stop_words: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

impl Fit {
    /// The parts that columns play, and the optional files.
    pub fn outputs(&self) -> Outputs {
        Outputs {
            label: self.label.clone(),
            date: self.date.clone(),
            date_format: self.date_format.clone(),
            period: self.period,
            groups: self.group.clone(),
            rating: self.rating.clone(),
            scale: self.scale,
            weight: self.weight.clone(),
            no_weight: self.no_weight,
            outcome: self.outcome.clone(),
            id: self.id.clone(),
            ignore: self.ignore.clone(),
            coded: self.coded.clone(),
            xlsx: self.xlsx,
            coordinates: self.coordinates,
            no_report: self.no_report,
            ..Outputs::default()
        }
    }
}
