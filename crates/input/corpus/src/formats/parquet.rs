//! Parquet, a row group at a time. The fields of a struct are columns, and one that cannot be read is left empty.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jiff::tz::TimeZone;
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
use crate::record::{Context, Opened, Record, UnreadableColumn};

/// With more unreadable columns than this in one row group, the file is damaged.
const MOST_UNREADABLE: usize = 50;

thread_local! {
    static GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Whether a panic on this thread right now would become an [`Error`], so that a panic hook need not print it.
pub fn is_handling_panics() -> bool {
    GUARDED.get()
}

/// Catches panics, since the parquet crate asserts on some kinds of damage. An error is the cause, fit for a message.
fn guarded<T>(read: impl FnOnce() -> Parsed<T>) -> Result<T, String> {
    GUARDED.set(true);
    let outcome = catch_unwind(AssertUnwindSafe(read));
    GUARDED.set(false);
    match outcome {
        Ok(parsed) => parsed.map_err(|cause| printable(&cause.to_string(), 100)),
        Err(_panic) => Err("its data is inconsistent".to_owned()),
    }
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
    /// The row group that is being read.
    group: usize,
    /// The columns that have not failed in this row group.
    readable: Vec<usize>,
    /// The rest of this row group in those columns, once it has been started.
    rows: Option<ReaderIter>,
    /// How many rows of this row group have been given. They are skipped when it is started again.
    rows_given: usize,
}

/// A reader, and the schema that its file has.
struct OpenFile {
    reader: Box<dyn FileReader>,
    schema: TypePtr,
}

pub(crate) fn open(mut input: Input, context: &Context) -> Result<Opened> {
    let length;
    let opened = if let Some(file) = input.file.take() {
        length = file.len() as usize;
        guarded(|| open_reader(|| Ok(file.try_clone()?)))
    } else {
        let bytes = input.load()?;
        length = bytes.len();
        guarded(|| open_reader(|| Ok(bytes.clone())))
    };
    let OpenFile { reader: file, schema } = opened.map_err(unreadable)?;
    check_unpacked_size(&*file, input.unpacked_limit(length))?;

    let mut columns = Vec::new();
    flatten(&schema, "", &[], &time_zones(&*file), &mut columns);
    check_columns(columns.len())?;
    let labels = columns.iter().map(|column| Label::from(&*column.name)).collect();
    let readable = (0..columns.len()).collect();
    let notes = context.notes.clone();
    let mut rows = Rows { file, columns, notes, group: 0, readable, rows: None, rows_given: 0 };
    Ok(Opened::new(std::iter::from_fn(move || rows.next().transpose()), labels))
}

fn check_unpacked_size(file: &dyn FileReader, limit: usize) -> Result<()> {
    let chunks = file.metadata().row_groups().iter().flat_map(|group| group.columns());
    let size: i128 = chunks.map(|chunk| i128::from(chunk.uncompressed_size())).sum();
    if size > limit as i128 {
        return Err(too_large("the unpacked file", limit));
    }
    Ok(())
}

fn time_zones(file: &dyn FileReader) -> HashMap<String, TimeZone> {
    let mut entries = file.metadata().file_metadata().key_value_metadata().into_iter().flatten();
    let arrow_schema = entries.find(|entry| entry.key == "ARROW:schema");
    zones::read(arrow_schema.and_then(|entry| entry.value.as_deref()).unwrap_or_default())
}

/// Opens a reader that gives intervals as bytes, since it cannot convert them.
fn open_reader<R: ChunkReader + 'static>(open: impl Fn() -> Parsed<R>) -> Parsed<OpenFile> {
    let mut reader = SerializedFileReader::new(open()?)?;
    let schema = reader.metadata().file_metadata().schema_descr().root_schema_ptr();
    let readable = with_intervals_as_bytes(&schema)?;
    if readable != schema {
        let options =
            ReadOptionsBuilder::new().with_parquet_schema(Arc::new(SchemaDescriptor::new(readable)));
        reader = SerializedFileReader::new_with_options(open()?, options.build())?;
    }
    Ok(OpenFile { reader: Box::new(reader), schema })
}

fn with_intervals_as_bytes(field: &TypePtr) -> Parsed<TypePtr> {
    let info = field.get_basic_info();
    if let Type::GroupType { fields, .. } = &**field {
        let fields = fields.iter().map(with_intervals_as_bytes).collect::<Parsed<_>>()?;
        return Ok(Arc::new(Type::GroupType { basic_info: info.clone(), fields }));
    }
    if info.converted_type() != ConvertedType::INTERVAL {
        return Ok(field.clone());
    }
    let bytes = Type::primitive_type_builder(info.name(), field.get_physical_type())
        .with_repetition(info.repetition())
        .with_length(12)
        .build()?;
    Ok(Arc::new(bytes))
}

/// Adds a column for each field of the struct at `group_path`, and for each field of the structs within it.
fn flatten(
    group: &Type,
    prefix: &str,
    group_path: &[usize],
    zones: &HashMap<String, TimeZone>,
    columns: &mut Vec<Column>,
) {
    for (index, field) in group.get_fields().iter().enumerate() {
        let name = format!("{prefix}{}", field.name());
        let path = [group_path, &[index]].concat();
        if is_struct(field) && group_path.len() < DEEPEST {
            flatten(field, &format!("{name}."), &path, zones, columns);
        } else {
            let meaning = Meaning::new(field, zones.get(&name).cloned());
            columns.push(Column { name, path, meaning });
        }
    }
}

/// Whether a field is a group that is neither a list nor a map.
fn is_struct(field: &Type) -> bool {
    let info = field.get_basic_info();
    let is_repeated = info.has_repetition() && info.repetition() == Repetition::REPEATED;
    field.is_group() && info.converted_type() == ConvertedType::NONE && !is_repeated
}

/// A struct with only the fields that these paths, which are in order, lead to.
fn project(group: &TypePtr, paths: &[&[usize]]) -> TypePtr {
    if paths.iter().any(|path| path.is_empty()) {
        return group.clone();
    }
    let mut fields = Vec::new();
    for same_field in paths.chunk_by(|a, b| a[0] == b[0]) {
        let field = &group.get_fields()[same_field[0][0]];
        let paths_within: Vec<&[usize]> = same_field.iter().map(|path| &path[1..]).collect();
        fields.push(project(field, &paths_within));
    }
    Arc::new(Type::GroupType { basic_info: group.get_basic_info().clone(), fields })
}

/// Reads rows only to get past them, or to see whether they can be read.
fn discard(rows: impl Iterator<Item = Parsed<Row>>) -> Parsed<()> {
    for row in rows {
        row?;
    }
    Ok(())
}

impl Rows {
    /// The rows of the current row group in these columns.
    fn start(&self, columns: &[usize]) -> Parsed<ReaderIter> {
        let paths: Vec<&[usize]> = columns.iter().map(|&column| &*self.columns[column].path).collect();
        let root = self.file.metadata().file_metadata().schema_descr().root_schema_ptr();
        let schema = Arc::new(SchemaDescriptor::new(project(&root, &paths)));
        TreeBuilder::new().as_iter(schema, &*self.file.get_row_group(self.group)?)
    }

    fn next_in_group(&mut self) -> Parsed<Option<Row>> {
        if self.rows.is_none() {
            let mut rows = self.start(&self.readable)?;
            discard(rows.by_ref().take(self.rows_given))?;
            self.rows = Some(rows);
        }
        self.rows.as_mut().and_then(Iterator::next).transpose()
    }

    fn next(&mut self) -> Result<Option<Record>> {
        let mut lost = Vec::new();
        while self.group < self.file.num_row_groups() && !self.columns.is_empty() {
            match guarded(|| self.next_in_group()) {
                Ok(Some(row)) => {
                    self.rows_given += 1;
                    let mut record = Record { unreadable: lost, ..Record::default() };
                    self.spread(row, &self.readable, 0, &mut record);
                    return Ok(Some(record));
                }
                Ok(None) => {
                    self.group += 1;
                    self.rows_given = 0;
                    self.readable = (0..self.columns.len()).collect();
                }
                Err(cause) => lost.extend(self.leave_out_failing().ok_or_else(|| unreadable(cause))?),
            }
            self.rows = None;
        }
        Ok(None)
    }

    /// Puts the fields of a struct, which holds these columns at this depth, into their places.
    fn spread(&self, row: Row, columns: &[usize], depth: usize, record: &mut Record) {
        let by_field = columns.chunk_by(|&a, &b| self.columns[a].path[depth] == self.columns[b].path[depth]);
        for ((_, field), field_columns) in row.into_columns().into_iter().zip(by_field) {
            let place = field_columns[0];
            let column = &self.columns[place];
            match field {
                Field::Group(inner) if column.path.len() > depth + 1 => {
                    self.spread(inner, field_columns, depth + 1, record);
                }
                field => record.put(place, column.meaning.cell(field)),
            }
        }
    }

    /// The columns that fail in this row group, with the causes. They are found by halving.
    fn failing_columns(&self) -> Vec<(usize, String)> {
        let mut pending = vec![&self.readable[..]];
        let mut failing = Vec::new();
        while failing.len() <= MOST_UNREADABLE
            && let Some(columns) = pending.pop()
        {
            let Err(cause) = guarded(|| discard(self.start(columns)?)) else { continue };
            if let [column] = *columns {
                failing.push((column, cause));
            } else {
                let (first_half, second_half) = columns.split_at(columns.len() / 2);
                pending.push(second_half);
                pending.push(first_half);
            }
        }
        failing
    }

    /// Stops reading the columns that fail in this row group, unless they are none, all or too many.
    fn leave_out_failing(&mut self) -> Option<Vec<UnreadableColumn>> {
        let failing = self.failing_columns();
        if failing.is_empty() || failing.len() >= self.readable.len().min(MOST_UNREADABLE) {
            return None;
        }
        let mut lost = Vec::new();
        for (column, cause) in failing {
            self.readable.retain(|&other| other != column);
            let name = self.columns[column].name.clone();
            let note = format!("The column {} was left empty where it cannot be read.", quoted(&name));
            self.notes.add(NoteKind::UnreadableColumn, note);
            lost.push(UnreadableColumn { name, cause });
        }
        Some(lost)
    }
}
