//! Which of the files in a zip archive is the table.

use super::{detect, folder};
use crate::error::{Error, Result};
use crate::inert::{numbered, quoted};
use crate::lookup::{Lookup, is_same_name};
use crate::note::NoteKind;
use crate::record::{Context, Opened};
use crate::tree::{Entry, Tree};

/// From this many text files on, an archive that has no other table is a collection of texts.
const MANY_TEXTS: usize = 10;

pub(crate) fn open(tree: Tree, context: &Context) -> Result<Opened> {
    let is_readable = |file: &&Entry| (folder::is_table(file) || folder::is_text(file)) && !is_manual(file);
    let tables: Vec<Entry> = tree.files.iter().filter(is_readable).cloned().collect();
    let sheet = context.options.sheet.as_deref();
    let chats: Vec<&Entry> = tables.iter().filter(|file| is_chat(file)).collect();

    let chosen = if let Some(wanted) = sheet
        && tables.len() > 1
    {
        find_table(&tables, wanted)?
    } else if let Some(preferred) = &context.options.prefer_sheet
        && let Some(table) = find_preferred(&tables, preferred)
    {
        table
    } else if let [chat] = chats[..] {
        // A chat comes with whatever was sent in it.
        chat
    } else if folder::has_parts(&tree) || is_collection(&tables) {
        return folder::open(tree, context);
    } else {
        match &tables[..] {
            [] => return Err(Error::NoFiles { name: tree.name }),
            [only] => only,
            _ => return Err(Error::SeveralTables { name: tree.name, tables: numbered(&paths(&tables)) }),
        }
    };
    if tree.files.len() > 1 && sheet.is_none() {
        let note = format!("Only {} was read from the archive.", quoted(&chosen.path));
        context.notes.add(NoteKind::FilesLeftOut, note);
    }
    // A name that did not serve to choose the file is that of a sheet within it.
    let inner_sheet =
        sheet.filter(|&wanted| tables.len() == 1 && wanted != chosen.path && wanted != chosen.name());
    let mut inner = context.clone();
    inner.options.sheet = inner_sheet.map(String::from);
    if tables.len() > 1 {
        inner.options.prefer_sheet = None;
    }
    let mut opened = open_table(tree, chosen, &inner)?;
    if tables.len() > 1 || !opened.is_workbook {
        opened.sheet = Some(chosen.path.clone());
    }
    Ok(opened)
}

fn open_table(mut tree: Tree, file: &Entry, context: &Context) -> Result<Opened> {
    let opened = tree.open(file).and_then(|input| detect::open(input, context)?.table());
    let opened = opened.map_err(tree.blame(file))?;
    if context.options.sheet.is_some() && !opened.is_workbook {
        return Err(Error::NotWorkbook { name: quoted(&file.path) });
    }
    Ok(opened)
}

/// The table with this path, or else with this file name.
fn find_table<'a>(tables: &'a [Entry], wanted: &str) -> Result<&'a Entry> {
    let paths = paths(tables);
    let names: Vec<String> = tables.iter().map(|file| file.name().into()).collect();
    match Lookup::plain(&paths).get(wanted).or_else(|| Lookup::plain(&names).get(wanted)) {
        Some(index) => Ok(&tables[index]),
        None => Err(Error::NoTable { name: quoted(wanted), tables: numbered(&paths) }),
    }
}

/// The table at the path that a run's had, or else the only one of its file name: a folder's name often holds a date.
fn find_preferred<'a>(tables: &'a [Entry], path: &str) -> Option<&'a Entry> {
    let name = path.rsplit('/').next()?;
    let namesakes: Vec<&Entry> = tables.iter().filter(|file| is_same_name(file.name(), name)).collect();
    match namesakes[..] {
        [only] => Some(only),
        _ => namesakes.into_iter().find(|file| file.path == path),
    }
}

fn paths(files: &[Entry]) -> Vec<String> {
    files.iter().map(|file| file.path.clone()).collect()
}

fn is_manual(file: &Entry) -> bool {
    let name = file.name().to_lowercase();
    ["readme", "read me", "license", "licence"].iter().any(|start| name.starts_with(start))
}

fn is_chat(file: &Entry) -> bool {
    let name = file.name();
    name == "_chat.txt" || (name.contains("WhatsApp") && name.ends_with(".txt"))
}

/// Whether these files are mostly e-mails, or many texts.
fn is_collection(files: &[Entry]) -> bool {
    let mails = files.iter().filter(|file| file.extension() == "eml").count();
    2 * mails > files.len().max(2) || (files.len() >= MANY_TEXTS && files.iter().all(folder::is_text))
}
