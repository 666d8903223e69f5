//! The rows that a run is fitted to.

use ndarray::{Array2, Axis};
use whyclust::columns::Ratings;
use whyclust::features::Error::{NeedsVectors, TakesNoVectors, Width};
use whyclust::{Corpus, Date, Question, Row, Wave};
use whyclust_corpus::Table;
use whyclust_waves::{Fate, Plan, ReadColumn};

use crate::replaced::Replaced;
use crate::{Error, Result};

/// A table, with the user's own vectors if there are any.
#[derive(Debug, Clone, Default)]
pub struct Input {
    /// The rows.
    pub table: Table,
    /// A vector for each.
    pub vectors: Option<Array2<f32>>,
    /// The rows' days, once they have been read. Their cells are then never read again.
    pub days: Option<Vec<Option<Date>>>,
    /// Their ratings, likewise.
    pub ratings: Option<Ratings>,
    /// Their weights, likewise.
    pub weights: Option<Vec<Option<f64>>>,
    /// Their outcomes, likewise.
    pub outcomes: Option<Vec<Option<bool>>>,
    /// What waves have replaced, in order.
    pub replaced: Vec<Replaced>,
    /// The model's questions, which tell equal answers apart.
    pub questions: Vec<Question>,
}

/// Checks that there is a vector for each row, and stores them by rows.
pub fn check_vectors(vectors: Array2<f32>, rows: usize) -> Result<Array2<f32>> {
    if vectors.nrows() != rows {
        return Err(Error::VectorCount { vectors: vectors.nrows(), rows });
    }
    Ok(if vectors.is_standard_layout() { vectors } else { vectors.as_standard_layout().into_owned() })
}

impl Input {
    /// Pairs a table with its vectors.
    pub fn new(table: Table, vectors: Option<Array2<f32>>) -> Result<Self> {
        let vectors = vectors.map(|vectors| check_vectors(vectors, table.rows.len())).transpose()?;
        Ok(Self { table, vectors, ..Self::default() })
    }

    pub(crate) fn vector(&self, row: Row) -> Option<&[f32]> {
        self.vectors.as_ref()?.row(row.0).to_slice()
    }

    /// Its texts. `later_waves` has the first row of each wave after the first.
    pub fn corpus(&self, later_waves: &[Row]) -> Result<Corpus> {
        let texts = self.held().take(self.table.rows.len()).map(|held| held.text);
        Ok(Corpus::in_waves(texts, later_waves).map_err(whyclust::Error::from)?)
    }

    /// Refuses a wave whose vectors are not like these.
    pub fn check_vectors_of(&self, wave: &Self) -> Result<()> {
        match (&self.vectors, &wave.vectors) {
            (Some(ours), Some(theirs)) if ours.ncols() != theirs.ncols() => {
                Err(Width { wanted: ours.ncols(), found: theirs.ncols() }.into())
            }
            (Some(_), None) => Err(NeedsVectors.into()),
            (None, Some(_)) => Err(TakesNoVectors.into()),
            _ => Ok(()),
        }
    }

    /// Appends the new rows of a plan. `vectors` are those of the wave's rows.
    pub fn append(&mut self, plan: &Plan, vectors: Option<&Array2<f32>>) -> Result<()> {
        let rows: Vec<usize> = (0..plan.fates.len()).filter(|&row| plan.fates[row] == Fate::New).collect();
        if let Some((ours, theirs)) = self.vectors.as_mut().zip(vectors) {
            ours.append(Axis(0), theirs.select(Axis(0), &rows).view()).expect("the widths have been checked");
        }
        if let Some(days) = &mut self.days {
            days.extend(rows.iter().map(|&row| plan.days.as_ref().and_then(|days| days[row])));
        }
        if let Some(ratings) = &mut self.ratings {
            ratings.append(plan.ratings.as_ref(), &rows);
        }
        append(&mut self.weights, plan.measures.weights.as_ref(), &rows);
        append(&mut self.outcomes, plan.measures.outcomes.as_ref(), &rows);
        Ok(self.table.append(&plan.table, &rows)?)
    }

    /// Takes out the rows and columns of a wave that is the run's last step, and has this place among them.
    pub fn take_back(&mut self, wave: &Wave, step: usize) {
        let rows = wave.first_row.0;
        self.put_back(step);
        self.table.truncate(rows, wave.columns);
        if let Some(vectors) = &mut self.vectors {
            vectors.slice_collapse(ndarray::s![..rows, ..]);
        }
        if let Some(days) = &mut self.days {
            days.truncate(rows);
        }
        if let Some(ratings) = &mut self.ratings {
            ratings.values.truncate(rows);
        }
        if let Some(weights) = &mut self.weights {
            weights.truncate(rows);
        }
        if let Some(outcomes) = &mut self.outcomes {
            outcomes.truncate(rows);
        }
    }

    /// Sets a row's weight and outcome, where the rows have those.
    pub(crate) fn set_measures(&mut self, row: Row, weight: Option<f64>, outcome: Option<bool>) {
        if let Some(weights) = &mut self.weights {
            weights[row.0] = weight;
        }
        if let Some(outcomes) = &mut self.outcomes {
            outcomes[row.0] = outcome;
        }
    }
}

/// Appends some rows of a wave's column, or as many missing values if it has none.
fn append<T: Copy>(values: &mut Option<Vec<Option<T>>>, wave: Option<&ReadColumn<T>>, rows: &[usize]) {
    if let Some(values) = values {
        values.extend(rows.iter().map(|&row| wave.and_then(|wave| wave.values[row])));
    }
}
