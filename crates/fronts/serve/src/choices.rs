//! What the user has set on the page, as the settings of a fit or of a wave.

use serde::Deserialize;
use whyclust::columns::StatedScale;
use whyclust::{Embedding, Options, Unit};
use whyclust_readback::{known_topics_of_lines, merge_known_topics};
use whyclust_run::{Outputs, waves};

use crate::error::{Error, Result};

/// The file in a run's folder that keeps the code frame which was typed for its fit.
pub(crate) const TYPED_FRAME: &str = "typed-frame.txt";

/// What the user has set on the page. For a wave, that is only what the user has changed.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    text: Vec<String>,
    stack: Option<bool>,
    sheet: Option<String>,
    encoding: Option<String>,
    header_row: Option<usize>,
    date: Option<String>,
    date_format: Option<String>,
    groups: Vec<String>,
    rating: Option<String>,
    scale: Option<String>,
    weight: Option<String>,
    no_weight: bool,
    outcome: Option<String>,
    outcome_values: Vec<String>,
    id: Option<String>,
    label: Option<String>,
    blank: Vec<String>,
    ignore: Vec<String>,
    coded: Option<String>,
    /// Known topics, one a line.
    pub frame: Option<String>,
    closed: bool,
    unit: Option<String>,
    question: Option<String>,
    /// Between commas.
    ignore_words: Option<String>,
    mask: bool,
    k: Option<std::num::NonZeroUsize>,
}

impl Choices {
    pub fn reading(&self) -> whyclust_corpus::Options {
        self.reading_over(Default::default())
    }

    /// These choices on top of the options that suit a run. A stacked run's wave is stacked too, unless it has one text.
    pub fn reading_over(&self, of_run: whyclust_corpus::Options) -> whyclust_corpus::Options {
        whyclust_corpus::Options {
            text: self.text.clone(),
            stack: self.stack.unwrap_or(of_run.stack && self.text.len() != 1),
            sheet: self.sheet.clone(),
            encoding: self.encoding.clone(),
            header_row: self.header_row,
            exact_names: true,
            ..of_run
        }
    }

    fn scale(&self) -> Result<Option<StatedScale>> {
        self.scale.as_deref().map(str::parse).transpose().map_err(Error::Scale)
    }

    pub fn outputs(&self) -> Result<Outputs> {
        Ok(Outputs {
            date: self.date.clone(),
            date_format: self.date.as_ref().and(self.date_format.clone()),
            groups: self.groups.clone(),
            rating: self.rating.clone(),
            scale: if self.rating.is_some() { self.scale()? } else { None },
            weight: self.weight.clone(),
            no_weight: self.no_weight,
            outcome: self.outcome.clone(),
            outcome_values: self.outcome_values.clone(),
            id: self.id.clone(),
            ignore: self.ignore.clone(),
            coded: self.coded.clone(),
            ..Outputs::default()
        })
    }

    pub fn of_wave(&self) -> Result<waves::Choices> {
        Ok(waves::Choices {
            names_text: !self.text.is_empty(),
            date: self.date.clone(),
            date_format: self.date_format.clone(),
            groups: self.groups.clone(),
            rating: self.rating.clone(),
            scale: self.scale()?,
            label: self.label.clone(),
            id: self.id.clone(),
            blank: self.blank.clone(),
            weight: self.weight.clone(),
            outcome: self.outcome.clone(),
            outcome_values: self.outcome_values.clone(),
        })
    }

    pub fn options(&self) -> Result<Options> {
        let unit = self.unit.as_deref().and_then(Unit::named).unwrap_or_default();
        let typed = known_topics_of_lines(self.frame.iter().flat_map(|frame| frame.lines()));
        let ignored = self.ignore_words.iter().flat_map(|words| words.split(','));
        Ok(Options {
            questions: self.question.as_slice().into(),
            embedding: Embedding {
                ignore_words: ignored.map(String::from).collect(),
                ..Embedding::default()
            },
            k: self.k.map(Into::into),
            unit,
            mask: self.mask,
            known: merge_known_topics(typed, "the code frame")?,
            closed: self.closed,
            ..Options::default()
        })
    }

    /// The command that makes the same fit.
    pub fn command(&self, outputs: &Outputs, input: &str, folder: &str) -> String {
        let k = self.k.map(|k| k.to_string());
        let header_row = self.header_row.map(|row| row.to_string());
        let scale = outputs.scale.map(|scale| scale.to_string());
        let frame = self.frame.as_ref().map(|_| format!("{folder}/{TYPED_FRAME}"));
        let values = self.outcome_values.join(",");
        let with_values =
            |column: &String| if values.is_empty() { column.clone() } else { format!("{column}={values}") };
        let outcome = self.outcome.as_ref().map(with_values);
        let flags = [
            ("--text", self.text.as_slice()),
            ("--group", outputs.groups.as_slice()),
            ("--ignore", outputs.ignore.as_slice()),
            ("--sheet", self.sheet.as_slice()),
            ("--encoding", self.encoding.as_slice()),
            ("--header-row", header_row.as_slice()),
            ("--date", outputs.date.as_slice()),
            ("--date-format", outputs.date_format.as_slice()),
            ("--rating", outputs.rating.as_slice()),
            ("--scale", scale.as_slice()),
            ("--weight", self.weight.as_slice()),
            ("--outcome", outcome.as_slice()),
            ("--id", outputs.id.as_slice()),
            ("--coded", outputs.coded.as_slice()),
            ("--topics", frame.as_slice()),
            ("--unit", self.unit.as_slice()),
            ("--question", self.question.as_slice()),
            ("--ignore-words", self.ignore_words.as_slice()),
            ("-k", k.as_slice()),
        ];
        let mut words = vec!["whyclust", "fit", input, "-o", folder];
        for (flag, values) in flags {
            for value in values {
                words.extend([flag, value]);
            }
        }
        if self.stack == Some(true) {
            words.push("--stack");
        }
        if self.no_weight {
            words.push("--no-weight");
        }
        if self.mask {
            words.push("--mask");
        }
        if self.closed {
            words.push("--closed");
        }
        shlex::try_join(words).unwrap_or_default()
    }
}
