//! Which columns hold the prose.

use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::inert::{listed, quoted};
use crate::lookup::Lookup;
use crate::names::{is_text_name, suggests_metadata, suggests_text};
use crate::note::NoteKind;
use crate::options::Options;
use crate::profile::Profile;
use crate::record::Context;

/// A column is clearly the text when it has this many times the words of every other.
const CLEAR_LEAD: f64 = 2.0;

/// The columns to join into the text, or to stack.
pub(crate) fn text(frame: &Frame, Context { options, notes }: &Context) -> Result<Vec<usize>> {
    let columns = frame.columns.lookup();
    if let Some(given) = given(columns, frame.text, options)? {
        return Ok(given);
    }
    let all = profiles(frame, options);
    let found = match literature(columns, &all) {
        Some(found) => Ok(found),
        None if columns.names.len() == 1 => return Ok(vec![0]),
        None if options.stack => boxes(columns, &all),
        None => clearest(columns, &all).map(|column| vec![column]),
    };
    // The text may be in a column that could not be read.
    let unreadable = frame.head.iter().flat_map(|record| &record.unreadable).next();
    let found = found.map_err(|error| match (error, unreadable) {
        (Error::NoTextColumn { .. } | Error::NoFreeText { .. }, Some((name, cause))) => {
            Error::UnreadableColumn { name: quoted(name), cause: cause.clone() }
        }
        (error, _) => error,
    })?;
    let names = listed(found.iter().map(|&column| quoted(&columns.names[column])));
    let text = match found.len() {
        1 => format!("The text is the column {names}."),
        _ if options.stack => format!("Each of the columns {names} is a text of its own."),
        _ => format!("The text is the columns {names}, joined."),
    };
    notes.add(NoteKind::TextColumn, text);
    Ok(found)
}

/// Every column that could be the text.
pub(crate) fn candidates(frame: &Frame, options: &Options) -> Vec<usize> {
    boxes(frame.columns.lookup(), &profiles(frame, options)).unwrap_or_default()
}

/// The columns that the user named, or else those of the fitted run or of the format, if the table has them all.
fn given(columns: Lookup, own: &[&str], options: &Options) -> Result<Option<Vec<usize>>> {
    if !options.text.is_empty() {
        // The boxes of one question may share its wording.
        let named = |name: &String| match columns.all_called(name) {
            all if options.stack && !all.is_empty() => Ok(all),
            _ => columns.find(name).map(|column| vec![column]),
        };
        return Ok(Some(options.text.iter().map(named).collect::<Result<Vec<_>>>()?.concat()));
    }
    let all = |names: &mut dyn Iterator<Item = &str>| {
        names.map(|name| columns.get(name)).collect::<Option<Vec<usize>>>().filter(|all| !all.is_empty())
    };
    Ok(all(&mut options.prefer.iter().map(String::as_str)).or_else(|| all(&mut own.iter().copied())))
}

fn profiles<'a>(frame: &'a Frame, options: &Options) -> Vec<Profile<'a>> {
    let columns = frame.columns.lookup();
    let excluded: Vec<usize> = options.exclude.iter().filter_map(|name| columns.get(name)).collect();
    let profile = |column: usize| {
        let cells = frame.head.iter().filter_map(|record| record.cells.get(column)).map(String::as_str);
        Profile::new(column, &columns.names[column], &columns.headings[column], cells)
    };
    (0..columns.names.len()).filter(|column| !excluded.contains(column)).map(profile).collect()
}

fn is_called_text(p: &Profile) -> bool {
    p.words > 0.0 && p.name.split(" (").next().is_some_and(|name| name.eq_ignore_ascii_case("text"))
}

/// The title and the abstract, in a table of publications.
fn literature(columns: Lookup, all: &[Profile]) -> Option<Vec<usize>> {
    let found = whyclust_records::table_columns(columns.names)?;
    let is_rival = |p: &Profile| {
        let is_other_text = p.column != found.title && p.is_prose && is_text_name(p.name);
        is_called_text(p) || (found.summary.is_none() && is_other_text)
    };
    let mut chosen: Vec<usize> = [found.title].into_iter().chain(found.summary).collect();
    chosen.retain(|&column| all.iter().any(|p| p.column == column));
    (!chosen.is_empty() && !all.iter().any(is_rival)).then_some(chosen)
}

/// The first group of likely columns that has any, leaving out closed questions.
fn likeliest<'a>(columns: Lookup, all: &'a [Profile], stack: bool) -> Result<Vec<&'a Profile<'a>>> {
    let worded = all.iter().filter(|p| p.words > 0.0).count();
    let is_plain = |p: &Profile| !suggests_metadata(p.name);
    let tiers: [&dyn Fn(&Profile) -> bool; 6] = [
        &|p| is_called_text(p) && !stack,
        &|p| is_called_text(p) || (p.is_prose && is_plain(p)),
        &|p| suggests_text(p.name) && (p.words > 0.0 || p.sample.is_empty()),
        &|p| p.is_prose,
        &|p| p.words > 0.0 && is_plain(p) && !p.is_category,
        &|p| p.words > 0.0 && is_plain(p) && worded == 1,
    ];
    let mut tiers =
        tiers.into_iter().map(|test| Vec::from_iter(all.iter().filter(|p| !p.is_closed && test(p))));
    tiers.find(|tier| !tier.is_empty()).ok_or_else(|| {
        match all.iter().any(|p| p.is_closed && p.words > 0.0) {
            true => Error::NoFreeText { columns: columns.all() },
            false => Error::NoTextColumn { columns: columns.all() },
        }
    })
}

/// The column that is clearly the text.
fn clearest(columns: Lookup, all: &[Profile]) -> Result<usize> {
    let mut rivals = likeliest(columns, all, false)?;
    let most = rivals.iter().map(|p| p.words).fold(0.0, f64::max);
    rivals.retain(|p| p.words * CLEAR_LEAD > most || p.words == most);
    if let [only] = rivals.as_slice() {
        return Ok(only.column);
    }
    let line = |p: &&Profile| format!("\n  {}: {}", columns.shown(p.column), quoted(p.sample));
    Err(Error::AmbiguousText { samples: rivals.iter().take(20).map(line).collect() })
}

/// The likely columns, and the other boxes of the same questions, whose answers may be few or short.
fn boxes(columns: Lookup, all: &[Profile]) -> Result<Vec<usize>> {
    let likely = likeliest(columns, all, true)?;
    let stem = |p: &Profile| {
        let asked = columns.headings[p.column].question.as_deref().unwrap_or(p.name);
        Some(asked.replace(|c: char| !c.is_alphabetic(), ""))
            .filter(|stem| stem.len() > 3 && stem != "column")
    };
    let stems: Vec<String> = likely.iter().filter_map(|p| stem(p)).collect();
    let is_box = |p: &&Profile| {
        likely.iter().any(|other| other.column == p.column)
            || (!p.is_closed && p.words > 0.0 && stem(p).is_some_and(|stem| stems.contains(&stem)))
    };
    Ok(all.iter().filter(is_box).map(|p| p.column).collect())
}
