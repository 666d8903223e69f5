//! What a folder is: the parts of one table, a set of exports, or one text a file.

use std::collections::BTreeMap;

use super::parts;
use crate::error::{Error, Result};
use crate::inert::quoted;
use crate::limits::TEXT_BYTES;
use crate::note::{NoteKind, Notes};
use crate::record::{Context, Opened};
use crate::text::Text;
use crate::tree::{Entry, Tree};

#[rustfmt::skip]
const TABLES: &[&str] = &[
    "csv", "tsv", "tab", "psv", "xlsx", "xlsm", "xlsb", "xls", "ods", "json", "jsonl", "ndjson", "parquet",
    "sav", "zsav", "ris", "nbib", "ciw", "enw", "bib", "mbox", "eml",
];

pub(crate) fn is_table(file: &Entry) -> bool {
    // Apple Mail exports a folder with a file of this name in it.
    file.split().1 == "mbox" || TABLES.contains(&&*file.extension())
}

pub(crate) fn is_text(file: &Entry) -> bool {
    let is_packed = file.path.to_lowercase().ends_with(".gz");
    !is_packed && !is_table(file) && matches!(&*file.extension(), "txt" | "text" | "md" | "")
}

/// What Spark, Hive and Athena leave beside the data.
fn is_marker(file: &Entry) -> bool {
    file.path.split('/').any(|name| name.starts_with('_') && !name.contains('='))
        || [".crc", ".metadata", "$folder$", "manifest.csv", "manifest"]
            .iter()
            .any(|end| file.path.ends_with(end))
}

/// Whether a file is named as Spark, Hive, Athena or Redshift name the parts of a table.
fn is_part(file: &Entry) -> bool {
    let name = file.split().1;
    let shape = name.replace(|c: char| c.is_ascii_digit(), "0");
    let starts = ["part-00000", "part-r-00000", "part-m-00000", "00000000_000000_00000_", "0000_part_00"];
    let is_hives = shape.starts_with("000000_0") && name.starts_with('0') && file.extension() != "txt";
    !is_marker(file) && (is_hives || starts.iter().any(|start| shape.starts_with(start)))
}

pub(crate) fn has_parts(tree: &Tree) -> bool {
    tree.files.iter().any(is_part)
}

pub(crate) fn open(mut tree: Tree, context: &Context) -> Result<Opened> {
    // Their old files stay in the folder, so reading all of them would bring back deleted rows.
    let commits =
        tree.files.iter().filter(|file| file.path.contains("_delta_log/") && file.path.ends_with(".json"));
    if commits.count() > 1 || tree.files.iter().any(|file| file.path.ends_with(".metadata.json")) {
        return Err(Error::Foreign {
            kind: "a Delta or Iceberg table",
            advice: "write its rows out as Parquet",
        });
    }
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for file in tree.files.iter().filter(|file| is_table(file) && !is_marker(file)) {
        *counts.entry(file.extension()).or_default() += 1;
    }
    let (ending, count) = counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default();
    let texts: Vec<Entry> = tree.files.iter().filter(|file| is_text(file)).cloned().collect();
    let is_mail = count > 0 && (ending.is_empty() || (ending == "eml" && count > texts.len()));
    let is_finished = tree.files.iter().any(|file| file.split().1 == "_SUCCESS");
    let are_parts = has_parts(&tree) || (is_finished && count > 0);
    let are_texts = !are_parts && !is_mail && !texts.is_empty();

    let is_read = |file: &Entry| {
        let is_usual = is_table(file) && file.extension() == ending && !is_marker(file);
        if are_texts {
            is_text(file)
        } else if are_parts {
            is_part(file) || (is_finished && is_usual)
        } else {
            is_usual
        }
    };
    let (files, mut others): (Vec<Entry>, Vec<Entry>) = tree.files.iter().cloned().partition(is_read);
    others.retain(|file| are_texts || !is_marker(file));
    if files.is_empty() {
        return Err(Error::NoFiles { name: tree.name });
    }
    if let Some(first) = others.first() {
        let (count, first) = (others.len(), quoted(&first.path));
        let kind = if are_texts { "not .txt or .md" } else { "of another kind" };
        let text = format!("Files that are {kind} were left out: {count}, such as {first}.");
        context.notes.add(NoteKind::FilesLeftOut, text);
    }
    if are_texts && !are_records(&mut tree, &files[0], context) {
        return Ok(one_text_a_file(tree, files, context.clone()));
    }
    parts::open(tree, files, are_parts, context)
}

/// Databases export a large search as several text files of records.
fn are_records(tree: &mut Tree, first: &Entry, context: &Context) -> bool {
    let encoding = context.options.encoding.as_deref();
    let text = tree.open(first).and_then(|input| Text::open(input.bytes, encoding, &Notes::default()));
    text.is_ok_and(|text| {
        text.window().starts_with("PT\tAU\t") || whyclust_records::Format::of(text.window()).is_some()
    })
}

fn one_text_a_file(mut tree: Tree, files: Vec<Entry>, Context { options, notes }: Context) -> Opened {
    let records = files.into_iter().map(move |file| {
        let text =
            tree.open(&file).and_then(|input| Text::open(input.bytes, options.encoding.as_deref(), &notes));
        let text = text.and_then(|mut text| text.take_rest(TEXT_BYTES)).map_err(tree.blame(&file))?;
        Ok(vec![file.path.clone(), file.split().0.into(), text].into())
    });
    Opened::fixed(records, &["file", "folder", "text"], &["text"])
}
