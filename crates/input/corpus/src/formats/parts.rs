//! Several files as one table. Their columns are matched by name.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::delimited::{self, Dialect};
use super::{detect, dialect, escapes, json, plain};
use crate::columns::Label;
use crate::error::{Error, Result};
use crate::header::{self, KnownNames};
use crate::inert::quoted;
use crate::limits::check_columns;
use crate::note::Notes;
use crate::options::Options;
use crate::record::{Cell, Context, Opened, Record, Records};
use crate::text::TextStream;
use crate::tree::{Entry, Tree};

/// How many files, at most, show how the parts of a table are written.
const SAMPLED_FILES: usize = 50;
const SAMPLED_LINES_PER_FILE: usize = 200;

/// How the parts of a table are written, if that is as text.
#[derive(Clone, Copy)]
enum TextFormat {
    Delimited(Dialect),
    /// One text a line.
    Plain,
}

/// What identifies a column from file to file.
#[derive(PartialEq, Eq, Hash)]
struct ColumnKey {
    name: String,
    /// How many columns before it in its file have the same name.
    namesakes_before: usize,
}

impl ColumnKey {
    fn first_called(name: &str) -> Self {
        Self { name: name.into(), namesakes_before: 0 }
    }
}

/// The records of all files, in the columns of all files.
struct Parts {
    tree: Tree,
    files: std::vec::IntoIter<Entry>,
    context: Context,
    /// Without it, the format of each file is detected separately.
    shared_format: Option<TextFormat>,
    /// Whether the files are parts, whose names mean nothing.
    are_parts: bool,
    current: Option<Part>,
    /// The place of each column in the joined records.
    places: HashMap<ColumnKey, usize>,
    /// The columns that no joined record has brought yet.
    new_labels: Vec<Label>,
}

/// The file that is being read.
struct Part {
    file: Entry,
    records: Records,
    /// The names of the columns that make the text, if its format says.
    text: &'static [&'static str],
    is_workbook: bool,
    sheet: Option<String>,
    /// The place in the joined records of each of its cells.
    places: Vec<usize>,
    /// How many of its columns have each name.
    name_counts: HashMap<String, usize>,
    path_columns: Vec<PathColumn>,
}

/// A column that comes from a file's path, and has one value for all its rows.
struct PathColumn {
    name: String,
    value: String,
}

pub(crate) fn open(mut tree: Tree, files: Vec<Entry>, are_parts: bool, context: &Context) -> Result<Opened> {
    let mut context = context.clone();
    let shared_format = if are_parts { shared_format(&mut tree, &files, &mut context.options) } else { None };
    let mut parts = Parts {
        tree,
        files: files.into_iter(),
        context,
        shared_format,
        are_parts,
        current: None,
        places: HashMap::new(),
        new_labels: Vec::new(),
    };
    parts.next_file()?;
    let text = parts.current.as_ref().map_or(&[][..], |first| first.text);
    let is_workbook = parts.current.as_ref().is_some_and(|first| first.is_workbook);
    // Unless the user named a sheet, each workbook may have given another.
    let is_named = parts.context.options.sheet.is_some();
    let sheet = parts.current.as_ref().filter(|_| is_named).and_then(|first| first.sheet.clone());
    let records = std::iter::from_fn(move || parts.next().transpose());
    Ok(Opened { text, is_workbook, sheet, ..Opened::new(records, Vec::new()) })
}

/// The first lines of several parts.
#[derive(Default)]
struct Sample {
    /// The lines, without repetitions of the header.
    text: String,
    /// The first line of each part that has any.
    first_lines: Vec<String>,
}

impl Sample {
    /// Gives `None` if a part is not text.
    fn of(tree: &mut Tree, files: &[Entry], encoding: Option<&str>) -> Option<Self> {
        let mut sample = Self::default();
        for file in files.iter().take(SAMPLED_FILES) {
            let input = tree.open(file).ok()?;
            if input.head.starts_with(b"PAR1") {
                return None;
            }
            let stream = TextStream::open(input.bytes, encoding, &Notes::default()).ok()?;
            let head = stream.window();
            let whole_lines = if stream.ended() { head } else { &head[..head.rfind('\n').unwrap_or(0)] };
            sample.add(whole_lines);
            if sample.text.len() > escapes::SAMPLE_BYTES && sample.first_lines.len() > 1 {
                break;
            }
        }
        Some(sample)
    }

    fn add(&mut self, part: &str) {
        let Some(first_line) = part.lines().next() else { return };
        let repeats_header = self.first_lines.first().is_some_and(|header| header == first_line);
        self.first_lines.push(first_line.to_owned());
        for line in part.lines().take(SAMPLED_LINES_PER_FILE).skip(usize::from(repeats_header)) {
            self.text.push_str(line);
            self.text.push('\n');
        }
    }
}

/// One part may have too few rows to show its separator, or whether it has a header; together they do.
/// The header row is set in `options`, unless the user has set it.
fn shared_format(tree: &mut Tree, files: &[Entry], options: &mut Options) -> Option<TextFormat> {
    let extension = files[0].extension();
    let Sample { text, first_lines } = Sample::of(tree, files, options.encoding.as_deref())?;
    if !matches!(&*extension, "csv" | "tsv" | "txt" | "") || json::is_json(&text, &extension) {
        return None;
    }
    let Some(mut dialect) = dialect::sniff(&text, true, &extension, options) else {
        return Some(TextFormat::Plain);
    };
    // In Spark's parts a doubled backslash is evidence enough of escapes.
    let is_from_spark = files[0].name().starts_with("part-0000");
    if is_from_spark && text.contains("\\\\") && escapes::are_possible(&text, dialect.separator) {
        dialect.escapes.get_or_insert(true);
    }
    if let [first, second, ..] = &first_lines[..] {
        let start = header::find(&dialect::sample(&text, true, dialect), &KnownNames::new(options));
        let has_header = first == second || (start.names == Some(0) && !start.is_guess);
        options.header_row.get_or_insert(usize::from(has_header));
    }
    Some(TextFormat::Delimited(dialect))
}

impl Parts {
    /// Goes on to the next file that is not empty, if there is one.
    fn next_file(&mut self) -> Result<()> {
        self.current = None;
        while let Some(file) = self.files.next() {
            let Opened { records, labels, text, is_workbook, sheet, .. } = match self.open_file(&file) {
                Err(Error::Empty { .. } | Error::AllDeleted { .. }) => continue,
                opened => opened.map_err(self.tree.blame(&file))?,
            };
            if !self.are_parts && self.are_mostly_new(&labels) {
                return Err(Error::OtherColumns { name: self.tree.name.clone(), file: quoted(&file.path) });
            }
            let mut part = Part {
                path_columns: self.path_columns(&file),
                file,
                records,
                text,
                is_workbook,
                sheet,
                places: Vec::new(),
                name_counts: HashMap::new(),
            };
            for label in labels {
                self.add_column(&mut part, label)?;
            }
            self.current = Some(part);
            break;
        }
        Ok(())
    }

    /// Whether the files so far have columns, but fewer than half of these.
    fn are_mostly_new(&self, labels: &[Label]) -> bool {
        let names = || labels.iter().map(|label| label.name.trim()).filter(|name| !name.is_empty());
        let shared = names().filter(|name| self.places.contains_key(&ColumnKey::first_called(name))).count();
        !self.places.is_empty() && 2 * shared < names().count()
    }

    fn open_file(&mut self, file: &Entry) -> Result<Opened> {
        let input = self.tree.open(file)?;
        let context = &self.context;
        let Some(format) = self.shared_format else { return detect::open(input, context)?.table() };
        let text = TextStream::open(input.bytes, context.options.encoding.as_deref(), &context.notes)?;
        match format {
            TextFormat::Delimited(dialect) => delimited::open(text, dialect, context),
            TextFormat::Plain => Ok(plain::open(text)),
        }
    }

    /// The values of partition folders such as `year=2024`, or else the file's name and folder.
    fn path_columns(&self, file: &Entry) -> Vec<PathColumn> {
        let decoded =
            |text| percent_decode_str(text).decode_utf8_lossy().replace("__HIVE_DEFAULT_PARTITION__", "");
        let mut columns = Vec::new();
        for (name, value) in file.folder().split('/').filter_map(|folder| folder.split_once('=')) {
            columns.push(PathColumn { name: decoded(name), value: decoded(value) });
        }
        if !self.are_parts && columns.is_empty() {
            columns.push(PathColumn { name: "file".into(), value: file.path.clone() });
            columns.push(PathColumn { name: "folder".into(), value: file.folder().into() });
        }
        columns
    }

    /// The place of a column in the joined records. A new column gets the next place, and this label.
    fn place(&mut self, key: ColumnKey, label: impl FnOnce() -> Label) -> Result<usize> {
        let next_place = self.places.len();
        let place = *self.places.entry(key).or_insert(next_place);
        if place == next_place {
            self.new_labels.push(label());
        }
        check_columns(self.places.len())?;
        Ok(place)
    }

    fn add_column(&mut self, part: &mut Part, label: Label) -> Result<()> {
        let name = label.name.trim().to_owned();
        let count = part.name_counts.entry(name.clone()).or_default();
        let key = ColumnKey { name, namesakes_before: *count };
        *count += 1;
        part.places.push(self.place(key, || label)?);
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Record>> {
        while let Some(mut part) = self.current.take() {
            let Some(record) = part.records.next() else {
                self.next_file()?;
                continue;
            };
            let record = record.map_err(|cause| self.tree.blame(&part.file)(cause))?;
            let joined = self.join(&mut part, record)?;
            self.current = Some(part);
            return Ok(Some(joined));
        }
        Ok(None)
    }

    /// Moves the cells of a part's record to their places among the columns of all files.
    fn join(&mut self, part: &mut Part, record: Record) -> Result<Record> {
        let Record { cells, number, cell_types, new_labels, is_notice, unreadable } = record;
        for label in new_labels {
            self.add_column(part, label)?;
        }
        while part.places.len() < cells.len() {
            self.add_column(part, Label::default())?;
        }

        let mut joined = Record { number, is_notice, unreadable, ..Record::default() };
        let mut cell_types = cell_types.into_iter();
        for (text, &place) in cells.into_iter().zip(&part.places) {
            joined.put(place, Cell { text, cell_type: cell_types.next().flatten() });
        }
        for PathColumn { name, value } in &part.path_columns {
            // A file may hold its partition's column itself.
            if !part.name_counts.contains_key(name) {
                let place = self.place(ColumnKey::first_called(name), || Label::from(name.as_str()))?;
                joined.put(place, Cell::plain(value.clone()));
            }
        }
        joined.new_labels = std::mem::take(&mut self.new_labels);
        Ok(joined)
    }
}
