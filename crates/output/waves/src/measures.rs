//! The weights and the outcomes of a table, for a fit or for a wave.

use whyclust::columns::{OutcomeCells, Ratings};
use whyclust::{Columns, Note, NoteKind, Row, Setting};
use whyclust_corpus::Table;
use whyclust_settings::{Outputs, outcome_splits};

use crate::cells::{cells_of, respondents, whole_column};
use crate::error::{Error, Result};
use crate::plan::{Choices, Earlier, Fate};

/// What a column of a wave has been read as.
#[derive(Debug, Clone)]
pub struct ReadColumn<T> {
    /// Its place in the wave.
    pub column: usize,
    /// The value of each row, if it has one.
    pub values: Vec<Option<T>>,
}

/// The weights and the outcomes of a wave, if it and the run have them.
#[derive(Debug, Clone, Default)]
pub struct Measures {
    /// The weights, on the run's scale.
    pub weights: Option<ReadColumn<f64>>,
    /// Whether each row has the outcome.
    pub outcomes: Option<ReadColumn<bool>>,
}

/// The column that a table says it is weighted by, as an SPSS file may.
pub fn weight_of_file(table: &Table) -> Option<&String> {
    table.columns.get(table.headings.iter().position(|heading| heading.is_weight)?)
}

/// Leaves the name of a table's column in an `outcome` that was typed as `COLUMN=VALUE,...`, and adds the rest to `values`.
fn split_outcome(table: &Table, outcome: &mut Option<String>, values: &mut Vec<String>) -> Result<()> {
    let Some(typed) = outcome.take() else { return Ok(()) };
    let splits = outcome_splits(&typed);
    // A name is looked up loosely, so that "churn=1" would find a question "Churn 1".
    let is_exact = |name: &str| table.columns.iter().any(|column| column.eq_ignore_ascii_case(name));
    let exact = splits.iter().find(|(name, _)| is_exact(name));
    let loose = || splits.iter().rev().find(|(name, _)| table.column(name).is_ok());
    let &(name, rest) = exact.or_else(loose).unwrap_or(&splits[splits.len() - 1]);
    *outcome = Some(table.columns[table.column(name)?].clone());
    values.extend(rest.filter(|rest| !rest.is_empty()).map(String::from));
    Ok(())
}

/// For a fit: finds the column of the outcome in a table, and takes the table's own weights unless the user has said
/// otherwise. The note says so.
pub fn find_measures(table: &Table, outputs: &mut Outputs) -> Result<Option<Note>> {
    split_outcome(table, &mut outputs.outcome, &mut outputs.outcome_values)?;
    let Some(name) = weight_of_file(table).filter(|_| outputs.weight.is_none() && !outputs.no_weight) else {
        return Ok(None);
    };
    outputs.weight = Some(name.clone());
    let text = format!("The file is weighted by {name:?}, and so is every share, mean and test.");
    Ok(Some(Note::new(NoteKind::Choice, text).remedy(Setting::NoWeight, "{} counts every respondent once.")))
}

/// A column of outcomes, in which some values mean yes.
pub fn outcome_cells(table: &Table, column: usize, values: &[String]) -> OutcomeCells {
    let is_empty = |row: &Row| {
        let mut cells = table.rows[row.0].cells.iter().enumerate();
        let is_origin = |place| {
            table.stack.as_ref().is_some_and(|stack| [stack.column, stack.column + 1].contains(&place))
        };
        cells.all(|(place, cell)| cell.trim().is_empty() || is_origin(place))
    };
    // A respondent may have left one box empty, and filled another.
    let numbers = respondents(table, &[]);
    let rows: Vec<Row> = Row::first(table.rows.len()).collect();
    let by_respondent = rows.chunk_by(|a, b| !numbers.is_empty() && numbers[a.0] == numbers[b.0]);
    let empty_rows = by_respondent.filter(|rows| rows.iter().all(is_empty)).flatten().copied().collect();
    OutcomeCells { cells: whole_column(table, column), values: values.to_vec(), empty_rows }
}

impl Choices {
    /// These choices, with the outcome as the name of a column of the wave.
    pub fn found_in(&self, wave: &Table) -> Result<Self> {
        let mut choices = self.clone();
        split_outcome(wave, &mut choices.outcome, &mut choices.outcome_values)?;
        Ok(choices)
    }
}

impl Earlier<'_> {
    /// Reads the weights and the outcomes of a wave. `matches` has the run's column for each of its own.
    pub(crate) fn measures_of(
        &self,
        wave: &Table,
        matches: &[Option<usize>],
        fates: &[Fate],
        ratings: Option<&Ratings>,
        choices: &Choices,
    ) -> Result<(Measures, Vec<Note>)> {
        let in_wave = |name: &Option<String>| {
            let old = self.table.column(name.as_ref()?).ok()?;
            matches.iter().position(|&other| other == Some(old))
        };
        let is_filled = |&column: &usize| cells_of(wave, column).iter().any(|cell| !cell.is_empty());
        let weight_column = in_wave(&self.outputs.weight).filter(is_filled);
        // Rows that are only updated keep their weights.
        if let (Some(weights), None) = (&self.columns.weight, weight_column)
            && fates.contains(&Fate::New)
        {
            return Err(Error::NoWeights(weights.name.clone()));
        }
        let outcome_column = in_wave(&self.outputs.outcome);
        let mut columns = Columns {
            weight: weight_column.map(|column| whole_column(wave, column)),
            outcome: outcome_column.map(|column| outcome_cells(wave, column, &choices.outcome_values)),
            rated: ratings.cloned(),
            respondents: respondents(wave, &[]),
            ..Columns::default()
        };
        let has_text: Vec<bool> = wave.rows.iter().map(|row| row.text.is_ok()).collect();
        let is_taken = |row: Row| match &fates[row.0] {
            Fate::New => true,
            Fate::Known => false,
            Fate::Updates { columns, .. } => weight_column.is_some_and(|column| columns.contains(&column)),
        };
        let notes = self.columns.settle_wave(&mut columns, &has_text, is_taken)?;
        let measures = Measures {
            weights: weight_column.zip(columns.weighed).map(|(column, values)| ReadColumn { column, values }),
            outcomes: outcome_column
                .zip(columns.outcomes)
                .map(|(column, values)| ReadColumn { column, values }),
        };
        Ok((measures, notes))
    }
}
