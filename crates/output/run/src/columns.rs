//! The columns of a table that play a part besides the text.

use whyclust::{Cells, Columns, Dates, Row, Setting};
use whyclust_corpus::Table;
use whyclust_readback::{check_code_count, split_codes};
use whyclust_rows::Input;
use whyclust_settings::Outputs;
pub(crate) use whyclust_waves::respondents;
use whyclust_waves::{outcome_cells, rating_cells, whole_column};

use crate::error::Result;

fn cells(table: &Table, name: &str) -> Result<Cells> {
    Ok(whole_column(table, table.column(name)?))
}

fn dates(input: &Input, name: &str, outputs: &Outputs) -> Result<Dates> {
    let table = &input.table;
    let column = table.column(name)?;
    let days = match &input.days {
        Some(days) => days.clone(),
        None => {
            let cells: Vec<&str> = table.rows.iter().map(|row| row.cells[column].trim()).collect();
            whyclust_corpus::parse_dates(&cells, outputs.date_format.as_deref())?
        }
    };
    Ok(Dates { name: table.columns[column].clone(), days, period: outputs.period })
}

/// The columns that topics are counted by.
pub(crate) fn for_counting(input: &Input, outputs: &Outputs, later_waves: Vec<Row>) -> Result<Columns> {
    let table = &input.table;
    let rating_column = outputs.rating.as_ref().map(|name| table.column(name)).transpose()?;
    let outcome_column = outputs.outcome.as_ref().map(|name| table.column(name)).transpose()?;
    let mut columns = Columns {
        dates: outputs.date.as_ref().map(|name| dates(input, name, outputs)).transpose()?,
        groups: outputs.groups.iter().map(|name| cells(table, name)).collect::<Result<_>>()?,
        rating: rating_column.map(|column| rating_cells(table, column)),
        scale: outputs.scale,
        rated: input.ratings.clone(),
        bands: outputs.bands.clone(),
        weight: outputs.weight.as_ref().map(|name| cells(table, name)).transpose()?,
        weighed: input.weights.clone(),
        outcome: outcome_column.map(|column| outcome_cells(table, column, &outputs.outcome_values)),
        outcomes: input.outcomes.clone(),
        label: outputs.label.as_ref().map(|name| cells(table, name)).transpose()?,
        respondents: respondents(table, &later_waves),
        later_waves,
        ..Columns::default()
    };
    columns.read_ratings()?;
    Ok(columns)
}

/// The same, with those that shape a fit.
pub(crate) fn for_fit(input: &Input, outputs: &Outputs) -> Result<Columns> {
    let table = &input.table;
    if let Some(name) = &outputs.id {
        table.column(name)?;
    }
    let counted = for_counting(input, outputs, Vec::new())?;
    Ok(Columns {
        ignored: outputs.ignore.iter().map(|name| cells(table, name)).collect::<Result<_>>()?,
        coded: outputs.coded.as_ref().map(|name| coded_rows(table, name)).transpose()?.unwrap_or_default(),
        ..counted
    })
}

fn coded_rows(table: &Table, name: &str) -> Result<Vec<(Row, Vec<String>)>> {
    let Cells { name, values, .. } = cells(table, name)?;
    let codes = split_codes(&values.iter().map(String::as_str).collect::<Vec<_>>(), |_| false);
    let mut coded: Vec<(Row, Vec<String>)> = Row::first(codes.len()).zip(codes).collect();
    coded.retain(|(_, codes)| !codes.is_empty());
    if coded.iter().all(|(row, _)| table.rows[row.0].text.is_err()) {
        return Err(whyclust::columns::Error::Empty(name, Setting::Coded).into());
    }
    check_code_count(coded.iter().flat_map(|(_, codes)| codes))?;
    Ok(coded)
}
