//! Masking a table before anything else is done with it, if its run says so.

use whyclust::Context;
use whyclust::features::Masker;
use whyclust_corpus::Table;
use whyclust_export::Record;
use whyclust_mask_table::{Key, Masking, mask, mask_source, note_on_contacts};
use whyclust_rows::note_input;
use whyclust_settings::Outputs;
use whyclust_waves::{Choices, weight_of_file};

use crate::error::Result;
use crate::fit::Job;

/// Passes on the notes of a fit's table. If the job masks, this masks the table and its name, and gives the key.
pub(crate) fn before_fit(table: &mut Table, job: &mut Job, context: &Context) -> Result<Option<String>> {
    if !job.options.mask {
        note_input(&table.notes, context);
        if let Some(note) = note_on_contacts(table) {
            context.note(note);
        }
        return Ok(None);
    }
    // A mistyped column is better found before the model is fetched. That of the outcome has been found.
    for name in (Outputs { outcome: None, ..job.outputs.clone() }).columns() {
        table.column(&name)?;
    }
    let key = Key::of(table);
    let masking = Masking {
        key: &key,
        kept: &job.outputs.measure_columns(),
        classes: &job.outputs.class_columns(),
        earlier: None,
    };
    let mut masker = Masker::default();
    mask(table, masking, &mut masker, context)?;
    mask_source(&mut job.source, &mut job.command, &mut masker, context)?;
    Ok(Some(key.0))
}

/// The same for a wave of a run with this record and these `earlier` rows.
pub(crate) fn before_wave(
    table: &mut Table,
    source: &mut String,
    choices: &Choices,
    record: &Record,
    earlier: &Table,
    context: &Context,
) -> Result<()> {
    let Some(key) = record.mask_key.clone().map(Key) else {
        note_input(&table.notes, context);
        return Ok(());
    };
    // A column that the run knows by its position may stand elsewhere in the wave.
    let named = |columns: Vec<String>| -> Vec<String> {
        columns.iter().filter_map(|name| Some(earlier.columns[earlier.column(name).ok()?].clone())).collect()
    };
    let mut kept = named(record.outputs.measure_columns());
    kept.extend(
        choices
            .date
            .iter()
            .chain(&choices.rating)
            .chain(&choices.weight)
            .chain(weight_of_file(table))
            .cloned(),
    );
    let mut classes = named(record.outputs.class_columns());
    classes.extend(choices.groups.iter().chain(&choices.label).chain(&choices.outcome).cloned());
    let mut masker = Masker::default();
    mask(
        table,
        Masking { key: &key, kept: &kept, classes: &classes, earlier: Some(earlier) },
        &mut masker,
        context,
    )?;
    Ok(masker.mask_in_place([source], context).map_err(whyclust::Error::from)?)
}
