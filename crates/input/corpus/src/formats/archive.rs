//! Which of the files in a zip archive is the table.

use super::{detect, folder};
use crate::error::{Error, Result};
use crate::inert::{numbered, quoted};
use crate::lookup::Lookup;
use crate::note::NoteKind;
use crate::options::Options;
use crate::record::{Context, Opened};
use crate::tree::{Entry, Tree};

/// From this many text files on, an archive that has no other table is a collection of texts.
const MANY_TEXTS: usize = 10;

pub(crate) fn open(mut tree: Tree, context: &Context) -> Result<Opened> {
    let is_manual =
        |name: &str| ["readme", "read me", "license", "licence"].iter().any(|start| name.starts_with(start));
    let mut tables: Vec<Entry> = tree.files.clone();
    tables.retain(|file| {
        (folder::is_table(file) || folder::is_text(file)) && !is_manual(&file.split().1.to_lowercase())
    });
    let names: Vec<String> = tables.iter().map(|file| file.path.clone()).collect();
    let sheet = context.options.sheet.as_deref();
    let named = sheet.filter(|_| tables.len() > 1).map(|wanted| {
        let bare: Vec<String> = tables.iter().map(|file| file.split().1.into()).collect();
        let found = Lookup::plain(&names).get(wanted).or_else(|| Lookup::plain(&bare).get(wanted));
        found.ok_or_else(|| Error::NoTable { name: quoted(wanted), tables: numbered(&names) })
    });
    // A chat comes with whatever was sent in it.
    let is_chat = |file: &Entry| {
        let name = file.split().1;
        name == "_chat.txt" || (name.contains("WhatsApp") && name.ends_with(".txt"))
    };
    let chats: Vec<usize> = (0..tables.len()).filter(|&at| is_chat(&tables[at])).collect();
    let is_collection = folder::has_parts(&tree)
        || 2 * tables.iter().filter(|file| file.extension() == "eml").count() > tables.len().max(2)
        || (tables.len() >= MANY_TEXTS && tables.iter().all(folder::is_text));
    let chosen = match (named.transpose()?, &chats[..]) {
        (Some(at), _) | (_, &[at]) => &tables[at],
        _ if tables.is_empty() && !folder::has_parts(&tree) => {
            return Err(Error::NoFiles { name: tree.name });
        }
        _ if is_collection => return folder::open(tree, context),
        _ if tables.len() == 1 => &tables[0],
        _ => return Err(Error::SeveralTables { name: tree.name, tables: numbered(&names) }),
    };
    if tree.files.len() > 1 && sheet.is_none() {
        context
            .notes
            .add(NoteKind::FilesLeftOut, format!("Only {} was read from the archive.", quoted(&chosen.path)));
    }
    let sheet =
        sheet.filter(|&wanted| tables.len() == 1 && wanted != chosen.path && wanted != chosen.split().1);
    let options = Options { sheet: sheet.map(String::from), ..context.options.clone() };
    let blame = tree.blame(chosen);
    let content =
        tree.open(chosen).and_then(|input| detect::open(input, &Context { options, ..context.clone() }));
    match content.and_then(detect::Content::table).map_err(blame)? {
        opened if sheet.is_some() && !opened.is_workbook => {
            Err(Error::NotWorkbook { name: quoted(&chosen.path) })
        }
        opened => Ok(opened),
    }
}
