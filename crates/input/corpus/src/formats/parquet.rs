//! Parquet, a row group at a time. The fields of a struct are columns, and one that cannot be read is left empty.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parquet::basic::{ConvertedType, Repetition};
use parquet::errors::Result as Parsed;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::file::serialized_reader::ReadOptionsBuilder;
use parquet::record::reader::{ReaderIter, TreeBuilder};
use parquet::record::{Field, Row};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::parquet_cells::Meaning;
use super::zones;
use crate::columns::Label;
use crate::error::{Error, Result, damaged};
use crate::inert::{printable, quoted};
use crate::input::Input;
use crate::limits::{DEEPEST, check_columns, too_large};
use crate::note::{NoteKind, Notes};
use crate::record::{Context, Opened, Record};

/// With more unreadable columns than this in one row group, the file is damaged.
const MOST_UNREADABLE: usize = 50;

thread_local! {
    static GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Whether a panic on this thread right now would become an [`Error`], so that a panic hook need not print it.
pub fn is_handling_panics() -> bool {
    GUARDED.get()
}

/// The parquet crate asserts on some kinds of damage. An error is its cause.
fn guarded<T>(read: impl FnOnce() -> Parsed<T>) -> Result<T, String> {
    GUARDED.set(true);
    let outcome = catch_unwind(AssertUnwindSafe(read));
    GUARDED.set(false);
    outcome
        .map_err(|_| "its data is inconsistent".to_owned())?
        .map_err(|cause| printable(&cause.to_string(), 100))
}

fn unreadable(cause: String) -> Error {
    damaged("Parquet file", cause)
}

struct Column {
    name: String,
    /// The index of its field within each struct from the root.
    path: Vec<usize>,
    meaning: Meaning,
}

struct Rows {
    file: Box<dyn FileReader>,
    columns: Vec<Column>,
    notes: Notes,
    group: usize,
    /// The columns that are being read in this row group, their rows, and how many of those have been given.
    sound: Vec<usize>,
    rows: Option<ReaderIter>,
    given: usize,
}

pub(crate) fn open(mut input: Input, context: &Context) -> Result<Opened> {
    let (length, file) = match input.file.take() {
        Some(file) => (file.len() as usize, guarded(|| reader(|| Ok(file.try_clone()?)))),
        None => input.load().map(|bytes| (bytes.len(), guarded(|| reader(|| Ok(bytes.clone())))))?,
    };
    let (file, schema) = file.map_err(unreadable)?;
    let limit = input.unpacked_limit(length);
    let chunks = file.metadata().row_groups().iter().flat_map(|group| group.columns());
    if chunks.map(|chunk| i128::from(chunk.uncompressed_size())).sum::<i128>() > limit as i128 {
        return Err(too_large("the unpacked file", limit));
    }
    let about = file.metadata().file_metadata();
    let arrow = about.key_value_metadata().into_iter().flatten().find(|entry| entry.key == "ARROW:schema");
    let zones = zones::read(arrow.and_then(|entry| entry.value.as_deref()).unwrap_or_default());
    let mut columns = Vec::new();
    flatten(&schema, "", &[], &mut |name, path, field| {
        columns.push(Column { meaning: Meaning::new(field, zones.get(&name).cloned()), name, path });
    });
    check_columns(columns.len())?;
    let labels = columns.iter().map(|column| Label::from(&*column.name)).collect();
    let (notes, sound) = (context.notes.clone(), (0..columns.len()).collect());
    let mut rows = Rows { file, columns, notes, group: 0, sound, rows: None, given: 0 };
    Ok(Opened::new(std::iter::from_fn(move || rows.next().transpose()), labels))
}

/// A reader that gives intervals as bytes, since it cannot convert them, and the schema that the file has.
fn reader<R: ChunkReader + 'static>(open: impl Fn() -> Parsed<R>) -> Parsed<(Box<dyn FileReader>, TypePtr)> {
    fn plain(field: &TypePtr) -> Parsed<TypePtr> {
        let about = field.get_basic_info();
        Ok(Arc::new(match &**field {
            Type::GroupType { fields, .. } => Type::GroupType {
                basic_info: about.clone(),
                fields: fields.iter().map(plain).collect::<Parsed<_>>()?,
            },
            _ if about.converted_type() != ConvertedType::INTERVAL => return Ok(field.clone()),
            _ => Type::primitive_type_builder(about.name(), field.get_physical_type())
                .with_repetition(about.repetition())
                .with_length(12)
                .build()?,
        }))
    }
    let mut reader = SerializedFileReader::new(open()?)?;
    let schema = reader.metadata().file_metadata().schema_descr().root_schema_ptr();
    let readable = plain(&schema)?;
    if readable != schema {
        let options =
            ReadOptionsBuilder::new().with_parquet_schema(Arc::new(SchemaDescriptor::new(readable)));
        reader = SerializedFileReader::new_with_options(open()?, options.build())?;
    }
    Ok((Box::new(reader), schema))
}

fn flatten(group: &Type, prefix: &str, above: &[usize], add: &mut dyn FnMut(String, Vec<usize>, &Type)) {
    for (index, field) in group.get_fields().iter().enumerate() {
        let (name, path, about) =
            (format!("{prefix}{}", field.name()), [above, &[index]].concat(), field.get_basic_info());
        let is_repeated = about.has_repetition() && about.repetition() == Repetition::REPEATED;
        if field.is_group()
            && about.converted_type() == ConvertedType::NONE
            && !is_repeated
            && above.len() < DEEPEST
        {
            flatten(field, &format!("{name}."), &path, add);
        } else {
            add(name, path, field);
        }
    }
}

/// A struct with only the fields that these paths, which are in order, lead to.
fn project(group: &TypePtr, paths: &[&[usize]]) -> TypePtr {
    if paths.iter().any(|path| path.is_empty()) {
        return group.clone();
    }
    let field = |run: &[&[usize]]| {
        project(&group.get_fields()[run[0][0]], &run.iter().map(|path| &path[1..]).collect::<Vec<_>>())
    };
    let fields = paths.chunk_by(|a, b| a[0] == b[0]).map(field).collect();
    Arc::new(Type::GroupType { basic_info: group.get_basic_info().clone(), fields })
}

impl Rows {
    /// The rows of the current row group in these columns.
    fn start(&self, columns: &[usize]) -> Parsed<ReaderIter> {
        let paths: Vec<&[usize]> = columns.iter().map(|&column| &*self.columns[column].path).collect();
        let schema = project(&self.file.metadata().file_metadata().schema_descr().root_schema_ptr(), &paths);
        TreeBuilder::new()
            .as_iter(Arc::new(SchemaDescriptor::new(schema)), &*self.file.get_row_group(self.group)?)
    }

    fn next(&mut self) -> Result<Option<Record>> {
        let mut lost = Vec::new();
        while self.group < self.file.num_row_groups() && !self.columns.is_empty() {
            let row = guarded(|| {
                if self.rows.is_none() {
                    let mut rows = self.start(&self.sound)?;
                    rows.by_ref().take(self.given).try_for_each(|row| row.map(drop))?;
                    self.rows = Some(rows);
                }
                self.rows.as_mut().and_then(Iterator::next).transpose()
            });
            match row {
                Ok(Some(row)) => {
                    self.given += 1;
                    let mut record = Record { unreadable: lost, ..Record::default() };
                    self.spread(row, &self.sound, 0, &mut record);
                    return Ok(Some(record));
                }
                Ok(None) => {
                    (self.group, self.given, self.sound) =
                        (self.group + 1, 0, (0..self.columns.len()).collect())
                }
                Err(cause) => lost.extend(self.leave_out().ok_or_else(|| unreadable(cause))?),
            }
            self.rows = None;
        }
        Ok(None)
    }

    /// Puts the fields of a struct, which holds these columns at this depth, into their places.
    fn spread(&self, row: Row, columns: &[usize], depth: usize, record: &mut Record) {
        let runs = columns.chunk_by(|&a, &b| self.columns[a].path[depth] == self.columns[b].path[depth]);
        for ((_, field), run) in row.into_columns().into_iter().zip(runs) {
            let column = &self.columns[run[0]];
            match field {
                Field::Group(inner) if column.path.len() > depth + 1 => {
                    self.spread(inner, run, depth + 1, record)
                }
                field => {
                    let (cell, look) = column.meaning.cell(field);
                    record.put(run[0], cell, look);
                }
            }
        }
    }

    /// Stops reading the columns that fail in this row group, unless that leaves none. They are found by halving.
    fn leave_out(&mut self) -> Option<Vec<(String, String)>> {
        let (mut pending, mut failed) = (vec![&self.sound[..]], Vec::new());
        while let Some(columns) = pending.pop().filter(|_| failed.len() <= MOST_UNREADABLE) {
            match (guarded(|| self.start(columns)?.try_for_each(|row| row.map(drop))), columns) {
                (Ok(()), _) => {}
                (Err(cause), &[column]) => failed.push((column, cause)),
                (Err(_), _) => {
                    pending.extend(<[_; 2]>::from(columns.split_at(columns.len() / 2)).iter().rev())
                }
            }
        }
        if !(1..self.sound.len().min(MOST_UNREADABLE)).contains(&failed.len()) {
            return None;
        }
        self.sound.retain(|column| failed.iter().all(|(other, _)| other != column));
        let named = failed.into_iter().map(|(column, cause)| {
            let name = self.columns[column].name.clone();
            let text = format!("The column {} was left empty where it cannot be read.", quoted(&name));
            self.notes.add(NoteKind::UnreadableColumn, text);
            (name, cause)
        });
        Some(named.collect())
    }
}
