//! The parts that columns play, and the optional files.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use whyclust::columns::{Bands, StatedScale};
use whyclust::{Columns, Period};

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
    /// The bands that the fit gave those that hold amounts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bands: BTreeMap<String, Bands>,
    /// A column of ratings.
    pub rating: Option<String>,
    /// The worst and the best of those, if the user has stated them.
    pub scale: Option<StatedScale>,
    /// A column of weights. If there is none, a fit takes the one that the input is weighted by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
    /// For a fit: count every respondent once, even if the input is weighted.
    #[serde(skip_serializing)]
    pub no_weight: bool,
    /// A column of yes or no. For a fit it may be `COLUMN=VALUE,...`; a run has the column's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// The values of that column that mean yes, unless it is a plain one of yes and no.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outcome_values: Vec<String>,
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
    /// The columns that play one of these parts, and so are not the text. For the outcome, it has each name that may be meant.
    pub fn columns(&self) -> Vec<String> {
        let single = [&self.label, &self.date, &self.rating, &self.weight, &self.coded, &self.id]
            .into_iter()
            .flatten();
        let of_outcome =
            self.outcome.iter().flat_map(|typed| outcome_splits(typed)).map(|(name, _)| name.into());
        single.chain(&self.groups).chain(&self.ignore).cloned().chain(of_outcome).collect()
    }

    /// The columns of dates, ratings and weights, which are never masked.
    pub fn measure_columns(&self) -> Vec<String> {
        self.date.iter().chain(&self.rating).chain(&self.weight).cloned().collect()
    }

    /// The columns whose cells are classes.
    pub fn class_columns(&self) -> Vec<String> {
        let single = [&self.label, &self.coded, &self.outcome].into_iter().flatten();
        self.groups.iter().chain(&self.ignore).chain(single).cloned().collect()
    }

    /// Takes what a fit has decided of its columns, so that it holds for later waves.
    pub fn keep_decisions(&mut self, columns: &Columns) {
        self.bands.clone_from(&columns.bands);
        self.outcome_values = columns.outcome.iter().flat_map(|outcome| outcome.values.clone()).collect();
    }
}

/// The ways to read `COLUMN=VALUE,...` as a name and its values, the longest name first. Both may hold an equals sign.
pub fn outcome_splits(typed: &str) -> Vec<(&str, Option<&str>)> {
    let mut splits = vec![(typed.trim(), None)];
    for (place, _) in typed.rmatch_indices('=') {
        splits.push((typed[..place].trim(), Some(typed[place + 1..].trim())));
    }
    splits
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
