//! What a folder is: the parts of one table, a set of exports, or one text a file.

use std::collections::{BTreeMap, HashSet};

use super::parts;
use crate::error::{Error, Result};
use crate::inert::quoted;
use crate::limits::TEXT_BYTES;
use crate::note::{NoteKind, Notes};
use crate::record::{Context, Opened};
use crate::text::TextStream;
use crate::tree::{Entry, Tree};

#[rustfmt::skip]
const TABLES: &[&str] = &[
    "csv", "tsv", "tab", "psv", "xlsx", "xlsm", "xlsb", "xls", "ods", "json", "jsonl", "ndjson", "parquet",
    "sav", "zsav", "ris", "nbib", "ciw", "enw", "bib", "mbox", "eml", "vtt", "srt",
];

pub(crate) fn is_table(file: &Entry) -> bool {
    // Apple Mail exports a folder with a file of this name in it.
    file.name() == "mbox" || TABLES.contains(&&*file.extension())
}

pub(crate) fn is_text(file: &Entry) -> bool {
    let is_packed = file.path.to_lowercase().ends_with(".gz");
    !is_packed && !is_table(file) && matches!(&*file.extension(), "txt" | "text" | "md" | "")
}

/// The extension of a file's format. Both formats of transcripts give the same columns, and count as one.
fn format_of(file: &Entry) -> String {
    let extension = file.extension();
    if extension == "srt" { "vtt".into() } else { extension }
}

/// Whether a transcript of the same recording is beside this one: WebVTT beside SRT, or Zoom's beside its captions.
fn is_second_transcript(file: &Entry, paths: &HashSet<&str>) -> bool {
    [(".srt", ".vtt"), (".cc.vtt", ".transcript.vtt")].into_iter().any(|(ending, better_ending)| {
        let recording = file.path.strip_suffix(ending);
        recording.is_some_and(|recording| paths.contains(&*format!("{recording}{better_ending}")))
    })
}

/// What Spark, Hive and Athena leave beside the data.
fn is_marker(file: &Entry) -> bool {
    let is_private = |name: &str| name.starts_with('_') && !name.contains('=');
    let endings = [".crc", ".metadata", "$folder$", "manifest.csv", "manifest"];
    file.path.split('/').any(is_private) || endings.iter().any(|ending| file.path.ends_with(ending))
}

/// Whether a file is named as Spark, Hive, Athena or Redshift name the parts of a table.
fn is_part(file: &Entry) -> bool {
    let name = file.name();
    let shape = name.replace(|c: char| c.is_ascii_digit(), "0");
    let starts = ["part-00000", "part-r-00000", "part-m-00000", "00000000_000000_00000_", "0000_part_00"];
    let is_from_hive = shape.starts_with("000000_0") && name.starts_with('0') && file.extension() != "txt";
    !is_marker(file) && (is_from_hive || starts.iter().any(|start| shape.starts_with(start)))
}

pub(crate) fn has_parts(tree: &Tree) -> bool {
    tree.files.iter().any(is_part)
}

pub(crate) fn open(mut tree: Tree, context: &Context) -> Result<Opened> {
    if is_versioned_table(&tree) {
        return Err(Error::Foreign {
            kind: "a Delta or Iceberg table",
            advice: "write its rows out as Parquet",
        });
    }
    let (usual_extension, tables) = commonest_table_extension(&tree);
    let texts = tree.files.iter().filter(|file| is_text(file)).count();
    // The tables without an extension are Apple Mail's mailboxes.
    let is_mail = tables > 0 && (usual_extension.is_empty() || (usual_extension == "eml" && tables > texts));
    let has_success_marker = tree.files.iter().any(|file| file.name() == "_SUCCESS");
    let are_parts = has_parts(&tree) || (has_success_marker && tables > 0);
    // A recording may come with its chat as a text file.
    let are_transcripts = usual_extension == "vtt" && tables >= texts;
    let are_texts = !are_parts && !is_mail && !are_transcripts && texts > 0;

    let paths: HashSet<&str> = tree.files.iter().map(|file| &*file.path).collect();
    let is_read = |file: &Entry| {
        let is_usual = is_table(file) && format_of(file) == usual_extension && !is_marker(file);
        if are_texts {
            is_text(file)
        } else if are_parts {
            is_part(file) || (has_success_marker && is_usual)
        } else {
            is_usual && !is_second_transcript(file, &paths)
        }
    };
    let (files, mut left_out): (Vec<Entry>, Vec<Entry>) = tree.files.iter().cloned().partition(is_read);
    if files.is_empty() {
        return Err(Error::NoFiles { name: tree.name });
    }
    if !are_texts {
        left_out.retain(|file| !is_marker(file));
    }
    if let Some(first) = left_out.first() {
        let kind = if are_texts { "not .txt or .md" } else { "of another kind" };
        let count = left_out.len();
        let note = format!("Files that are {kind} were left out: {count}, such as {}.", quoted(&first.path));
        context.notes.add(NoteKind::FilesLeftOut, note);
    }
    if are_texts && !holds_records(&mut tree, &files[0], context) {
        return Ok(one_text_a_file(tree, files, context.clone()));
    }
    parts::open(tree, files, are_parts, context)
}

/// Delta and Iceberg keep old files in the folder, so reading all of them would bring back deleted rows.
fn is_versioned_table(tree: &Tree) -> bool {
    let is_delta_commit = |file: &&Entry| file.path.contains("_delta_log/") && file.path.ends_with(".json");
    tree.files.iter().filter(is_delta_commit).count() > 1
        || tree.files.iter().any(|file| file.path.ends_with(".metadata.json"))
}

/// The extension that most tables have, and how many have it.
fn commonest_table_extension(tree: &Tree) -> (String, usize) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for file in tree.files.iter().filter(|file| is_table(file) && !is_marker(file)) {
        *counts.entry(format_of(file)).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default()
}

/// Databases export a large search as several text files of records, and transcripts may be saved as text.
fn holds_records(tree: &mut Tree, file: &Entry, context: &Context) -> bool {
    let Ok(input) = tree.open(file) else { return false };
    let encoding = context.options.encoding.as_deref();
    let Ok(text) = TextStream::open(input.bytes, encoding, &Notes::default()) else { return false };
    let head = text.window();
    // Web of Science also exports a table with tabs.
    head.starts_with("PT\tAU\t")
        || whyclust_records::Format::of(head).is_some()
        || whyclust_captions::is_captions(head)
}

fn one_text_a_file(mut tree: Tree, files: Vec<Entry>, context: Context) -> Opened {
    let records = files.into_iter().map(move |file| {
        let text = read_text(&mut tree, &file, &context).map_err(tree.blame(&file))?;
        Ok(vec![file.path.clone(), file.folder().into(), text].into())
    });
    Opened::fixed(records, &["file", "folder", "text"], &["text"])
}

fn read_text(tree: &mut Tree, file: &Entry, context: &Context) -> Result<String> {
    let input = tree.open(file)?;
    TextStream::open(input.bytes, context.options.encoding.as_deref(), &context.notes)?.take_rest(TEXT_BYTES)
}
