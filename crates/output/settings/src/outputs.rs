//! The parts that columns play, and the optional files.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use whyclust::Period;
use whyclust::columns::StatedScale;

/// The parts that columns play besides the text, and what to write besides the files of every run.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outputs {
    /// A column of true classes to score the topics against.
    pub label: Option<String>,
    /// A column of dates to count topics over.
    pub date: Option<String>,
    /// How those are spelled, if the column alone does not tell.
    pub date_format: Option<String>,
    /// The length of a period, in place of the one that suits the dates.
    #[serde(serialize_with = "write_period", deserialize_with = "read_period")]
    pub period: Option<Period>,
    /// Columns to count topics by.
    pub groups: Vec<String>,
    /// A column of ratings.
    pub rating: Option<String>,
    /// The worst and the best of those, if the user has stated them.
    pub scale: Option<StatedScale>,
    /// A column of ids, by which a later wave's rows are known.
    pub id: Option<String>,
    /// Columns that must not decide topics.
    pub ignore: Vec<String>,
    /// A column in which some rows have codes.
    pub coded: Option<String>,
    /// Write `topics.xlsx`, which is the default when the input is a workbook.
    pub xlsx: bool,
    /// Write `coordinates.npy`.
    pub coordinates: bool,
    /// Leave out `report.html`.
    pub no_report: bool,
    /// Leave the texts out of it.
    pub no_texts: bool,
}

impl Outputs {
    /// The columns that play one of these parts, and so are not the text.
    pub fn columns(&self) -> Vec<String> {
        let single = [&self.label, &self.date, &self.rating, &self.coded, &self.id].into_iter().flatten();
        single.chain(&self.groups).chain(&self.ignore).cloned().collect()
    }
}

fn write_period<S: Serializer>(period: &Option<Period>, serializer: S) -> Result<S::Ok, S::Error> {
    period.map(Period::name).serialize(serializer)
}

fn read_period<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Period>, D::Error> {
    let name = Option::<String>::deserialize(deserializer)?;
    name.map(|name| crate::choice("period", &name, &Period::ALL, Period::name))
        .transpose()
        .map_err(serde::de::Error::custom)
}
