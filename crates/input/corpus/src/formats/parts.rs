//! Several files as one table. Their columns are matched by name.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::delimited::{self, Dialect};
use super::{detect, dialect, escapes, json, plain};
use crate::columns::Label;
use crate::error::{Error, Result};
use crate::header::{self, Known};
use crate::inert::quoted;
use crate::limits::check_columns;
use crate::note::Notes;
use crate::record::{Context, Opened, Record, Records};
use crate::text::Text;
use crate::tree::{Entry, Tree};

/// How many files, at most, show how the parts of a table are written.
const SAMPLED: usize = 50;

struct Parts {
    tree: Tree,
    files: std::vec::IntoIter<Entry>,
    context: Context,
    /// How all the files are written, if they are parts in a text format: in this dialect, or a text a line.
    written: Option<Option<Dialect>>,
    /// Whether the files are parts, whose names mean nothing.
    are_parts: bool,
    current: Option<Part>,
    /// The place in the joined records of each column, by its name and how many before it in its file had the same.
    places: HashMap<(String, usize), usize>,
    new_labels: Vec<Label>,
}

struct Part {
    file: Entry,
    records: Records,
    /// The place in the joined records of each of its cells, and how often each name has come.
    places: Vec<usize>,
    names: HashMap<String, usize>,
    /// The columns that its path gives.
    extra: Vec<(String, String)>,
}

pub(crate) fn open(mut tree: Tree, files: Vec<Entry>, are_parts: bool, context: &Context) -> Result<Opened> {
    let mut context = context.clone();
    let written = are_parts.then(|| written(&mut tree, &files, &mut context)).flatten();
    let (files, places, new_labels) = (files.into_iter(), HashMap::new(), Vec::new());
    let mut parts = Parts { tree, files, context, written, are_parts, current: None, places, new_labels };
    let (text, is_workbook) = parts.next_file()?.unwrap_or_default();
    Ok(Opened {
        text,
        is_workbook,
        ..Opened::new(std::iter::from_fn(move || parts.next().transpose()), Vec::new())
    })
}

/// One part may have too few rows to show its separator, or whether it has a header; together they do.
fn written(tree: &mut Tree, files: &[Entry], context: &mut Context) -> Option<Option<Dialect>> {
    let (options, extension) = (&mut context.options, files[0].extension());
    let (mut sample, mut first_lines) = (String::new(), Vec::new());
    for file in files.iter().take(SAMPLED) {
        let input = tree.open(file).ok().filter(|input| !input.head.starts_with(b"PAR1"))?;
        let text = Text::open(input.bytes, options.encoding.as_deref(), &Notes::default()).ok()?;
        let head = text.window();
        let whole_lines = if text.ended() { head } else { &head[..head.rfind('\n').unwrap_or(0)] };
        let mut lines = whole_lines.lines().take(200).peekable();
        first_lines.extend(lines.peek().map(|&line| line.to_owned()));
        lines.next_if(|&line| first_lines.len() > 1 && line == first_lines[0]);
        lines.for_each(|line| sample.extend([line, "\n"]));
        if sample.len() > escapes::SAMPLE_BYTES && first_lines.len() > 1 {
            break;
        }
    }
    if !matches!(&*extension, "csv" | "tsv" | "txt" | "") || json::is_json(&sample, &extension) {
        return None;
    }
    let Some(mut dialect) = dialect::sniff(&sample, true, &extension, options) else { return Some(None) };
    if files[0].split().1.starts_with("part-0000") && escapes::are_possible(&sample, dialect.separator) {
        dialect.escapes = dialect.escapes.or(sample.contains("\\\\").then_some(true));
    }
    if let [first, second, ..] = &first_lines[..] {
        let start = header::find(&dialect::sample(&sample, true, dialect), &Known::new(options));
        let has_header = first == second || (start.names == Some(0) && !start.is_guess);
        options.header_row.get_or_insert(usize::from(has_header));
    }
    Some(Some(dialect))
}

impl Parts {
    /// Goes on to the next file that is not empty, and gives what its format says of the table.
    fn next_file(&mut self) -> Result<Option<(&'static [&'static str], bool)>> {
        self.current = None;
        while let Some(file) = self.files.next() {
            let opened = match self.open_file(&file) {
                Err(Error::Empty { .. }) => continue,
                opened => opened.map_err(self.tree.blame(&file))?,
            };
            let named =
                || opened.labels.iter().map(|label| label.name.trim()).filter(|name| !name.is_empty());
            let shared = named().filter(|&name| self.places.contains_key(&(name.into(), 0))).count();
            if !self.are_parts && !self.places.is_empty() && 2 * shared < named().count() {
                return Err(Error::OtherColumns { name: self.tree.name.clone(), file: quoted(&file.path) });
            }
            let extra = self.extra(&file);
            let mut part =
                Part { file, records: opened.records, places: Vec::new(), names: HashMap::new(), extra };
            opened.labels.into_iter().try_for_each(|label| self.add(&mut part, label))?;
            self.current = Some(part);
            return Ok(Some((opened.text, opened.is_workbook)));
        }
        Ok(None)
    }

    fn open_file(&mut self, file: &Entry) -> Result<Opened> {
        let (input, Context { options, notes }) = (self.tree.open(file)?, &self.context);
        let Some(dialect) = self.written else { return detect::open(input, &self.context)?.table() };
        let text = Text::open(input.bytes, options.encoding.as_deref(), notes)?;
        match dialect {
            Some(dialect) => delimited::open(text, dialect, &self.context),
            None => Ok(plain::open(text)),
        }
    }

    /// The values of partition folders such as `year=2024`, or else the file's name and folder.
    fn extra(&self, file: &Entry) -> Vec<(String, String)> {
        let decoded =
            |text| percent_decode_str(text).decode_utf8_lossy().replace("__HIVE_DEFAULT_PARTITION__", "");
        let partitions = file.split().0.split('/').filter_map(|folder| folder.split_once('='));
        let mut extra: Vec<_> = partitions.map(|(name, value)| (decoded(name), decoded(value))).collect();
        if !self.are_parts && extra.is_empty() {
            extra.extend([("file".into(), file.path.clone()), ("folder".into(), file.split().0.into())]);
        }
        extra
    }

    fn place(&mut self, key: (String, usize), label: impl FnOnce() -> Label) -> Result<usize> {
        let count = self.places.len();
        let place = *self.places.entry(key).or_insert(count);
        self.new_labels.extend((place == count).then(label));
        check_columns(self.places.len()).map(|()| place)
    }

    fn add(&mut self, part: &mut Part, label: Label) -> Result<()> {
        let name = label.name.trim().to_owned();
        let before = *part.names.entry(name.clone()).and_modify(|count| *count += 1).or_default();
        part.places.push(self.place((name, before), || label)?);
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Record>> {
        while let Some(mut part) = self.current.take() {
            let Some(record) = part.records.next() else {
                self.next_file()?;
                continue;
            };
            let Record { cells, looks, new_labels, is_notice, unreadable } =
                record.map_err(|cause| self.tree.blame(&part.file)(cause))?;
            new_labels.into_iter().try_for_each(|label| self.add(&mut part, label))?;
            (part.places.len()..cells.len()).try_for_each(|_| self.add(&mut part, Label::default()))?;
            let (mut joined, mut looks) =
                (Record { is_notice, unreadable, ..Record::default() }, looks.into_iter());
            for (cell, &place) in cells.into_iter().zip(&part.places) {
                joined.put(place, cell, looks.next().flatten());
            }
            // A file may hold its partition's column itself.
            for (name, value) in part.extra.iter().filter(|(name, _)| !part.names.contains_key(name)) {
                joined.put(self.place((name.clone(), 0), || Label::from(&**name))?, value.clone(), None);
            }
            joined.new_labels = std::mem::take(&mut self.new_labels);
            self.current = Some(part);
            return Ok(Some(joined));
        }
        Ok(None)
    }
}
