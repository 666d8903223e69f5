//! Which columns hold the prose.

use crate::error::{Error, Result};
use crate::inert::{listed, quoted};
use crate::lookup::Lookup;
use crate::names::{is_text_name, suggests_metadata, suggests_text};
use crate::note::NoteKind;
use crate::options::Options;
use crate::profile::Profile;
use crate::raw_table::RawTable;
use crate::record::Context;
use crate::{replies, titled};

/// A column is clearly the text when it has this many times the words of every other.
const CLEAR_LEAD: f64 = 2.0;
/// At most this many columns are shown when the text is ambiguous.
const MOST_SAMPLES: usize = 20;

/// The columns to join into the text, or to stack.
pub(crate) fn text(table: &RawTable, context: &Context) -> Result<Vec<usize>> {
    let Context { options, notes } = context;
    let columns = table.columns.lookup();
    check_shared_headers(table, options)?;
    if let Some(given) = given(columns, table.text, options)? {
        return Ok(given);
    }
    let (profiles, replies) = without_replies(profiles(table, options));
    let guess = match literature(columns, &profiles) {
        Some(title_and_abstract) => Ok(title_and_abstract),
        None if columns.names.len() == 1 => return Ok(vec![0]),
        None if options.stack => boxes(columns, &profiles),
        None => clearest(columns, &profiles),
    };
    let chosen = guess.map_err(|error| blame_unreadable_column(error, table))?;

    let names = listed(chosen.iter().map(|&column| quoted(&columns.names[column])));
    let mut note = if chosen.len() == 1 {
        format!("The text is the column {names}.")
    } else if options.stack {
        format!("Each of the columns {names} is a text of its own.")
    } else {
        format!("The text is the columns {names}, joined.")
    };
    if let Some(reply) = replies.iter().find(|reply| reply.is_prose) {
        note += &format!(" {} is taken for the replies of the business.", quoted(reply.name));
    }
    notes.add(NoteKind::TextColumn, note);
    Ok(chosen)
}

/// Refuses a name that the user typed and that is the header of several columns. Several boxes may be stacked, though.
fn check_shared_headers(table: &RawTable, options: &Options) -> Result<()> {
    if options.exact_names {
        return Ok(());
    }
    let columns = table.columns.lookup();
    let text = options.text.iter().filter(|_| !options.stack);
    // A fitted run excludes its columns by their exact names.
    let other_roles = options.exclude.iter().filter(|_| options.prefer.is_empty());
    for name in text.chain(other_roles) {
        let namesakes = columns.with_header(name);
        if namesakes.len() > 1 {
            let profiles: Vec<Profile> = namesakes.iter().map(|&column| profile(table, column)).collect();
            return Err(Error::SharedHeader { name: quoted(name), samples: samples(columns, &profiles) });
        }
    }
    Ok(())
}

/// A line for each column, with its first text.
fn samples<'a>(columns: Lookup, profiles: impl IntoIterator<Item = &'a Profile<'a>>) -> String {
    let line =
        |profile: &Profile| format!("\n  {}: {}", columns.shown(profile.column), quoted(&profile.sample));
    profiles.into_iter().take(MOST_SAMPLES).map(line).collect()
}

/// If no column holds text, it may be in one that could not be read.
fn blame_unreadable_column(error: Error, table: &RawTable) -> Error {
    let found_no_text = matches!(error, Error::NoTextColumn { .. } | Error::NoFreeText { .. });
    match table.head.iter().find_map(|record| record.unreadable.first()) {
        Some(column) if found_no_text => column.to_error(),
        _ => error,
    }
}

/// Every column that could be the text.
pub(crate) fn candidates(table: &RawTable, options: &Options) -> Vec<usize> {
    let (profiles, _) = without_replies(profiles(table, options));
    boxes(table.columns.lookup(), &profiles).unwrap_or_default()
}

/// The columns that the user named, or else those of the fitted run or of the format, if the table has them all.
fn given(columns: Lookup, of_format: &[&str], options: &Options) -> Result<Option<Vec<usize>>> {
    if options.text.is_empty() {
        return Ok(find_all(columns, &options.prefer).or_else(|| find_all(columns, of_format)));
    }
    let mut named = Vec::new();
    for name in &options.text {
        // The boxes of one question may share its wording.
        let mut namesakes = columns.with_header(name);
        if namesakes.is_empty() || options.exact_names {
            namesakes = columns.all_called(name);
        }
        if options.stack && !namesakes.is_empty() {
            named.extend(namesakes);
        } else {
            named.push(columns.find(name)?);
        }
    }
    Ok(Some(named))
}

/// The column of each name, if there are any names and the table has them all.
fn find_all(columns: Lookup, names: &[impl AsRef<str>]) -> Option<Vec<usize>> {
    if names.is_empty() {
        return None;
    }
    names.iter().map(|name| columns.get(name.as_ref())).collect()
}

/// A profile of each column that has no other role.
fn profiles<'a>(table: &'a RawTable, options: &Options) -> Vec<Profile<'a>> {
    let columns = table.columns.lookup();
    let excluded: Vec<usize> = options.exclude.iter().filter_map(|name| columns.get(name)).collect();
    let free_columns = (0..columns.names.len()).filter(|column| !excluded.contains(column));
    free_columns.map(|column| profile(table, column)).collect()
}

fn profile(table: &RawTable, column: usize) -> Profile<'_> {
    let cells = table.head.iter().filter_map(|record| record.cells.get(column)).map(String::as_str);
    Profile::new(column, &table.columns.names[column], &table.columns.headings[column], cells)
}

/// The columns that customers may have written, and those with a business's replies.
fn without_replies(profiles: Vec<Profile>) -> (Vec<Profile>, Vec<Profile>) {
    let replies = replies::find(&profiles);
    profiles.into_iter().partition(|profile| !replies.contains(&profile.column))
}

/// A title and the column that is clearly its body, if the table has both.
fn title_and_body<'a>(profiles: &'a [Profile]) -> Option<[&'a Profile<'a>; 2]> {
    let mut bodies = titled::bodies(profiles);
    if bodies.iter().any(|body| is_called_text(body)) {
        bodies.retain(|body| is_called_text(body));
    }
    let [body] = leaders(bodies, |body| body.words)[..] else { return None };
    Some([titled::title(profiles, body)?, body])
}

/// Whether a column has words and is called "text", or "text (3)" as a second one would be.
fn is_called_text(profile: &Profile) -> bool {
    profile.has_words()
        && profile.name.split(" (").next().is_some_and(|name| name.eq_ignore_ascii_case("text"))
}

/// The title and the abstract, in a table of publications.
fn literature(columns: Lookup, profiles: &[Profile]) -> Option<Vec<usize>> {
    let fields = whyclust_records::table_columns(columns.names)?;
    let is_rival = |profile: &Profile| {
        let is_other_text = profile.column != fields.title && profile.is_prose && is_text_name(profile.name);
        is_called_text(profile) || (fields.summary.is_none() && is_other_text)
    };
    let mut chosen = vec![fields.title];
    chosen.extend(fields.summary);
    chosen.retain(|&column| has_column(profiles, column));
    (!chosen.is_empty() && !profiles.iter().any(is_rival)).then_some(chosen)
}

fn has_column(profiles: &[Profile], column: usize) -> bool {
    profiles.iter().any(|profile| profile.column == column)
}

/// The columns that pass the strictest test of being text that any passes, leaving out closed questions.
fn likeliest<'a>(columns: Lookup, profiles: &'a [Profile], stack: bool) -> Result<Vec<&'a Profile<'a>>> {
    let columns_with_words = profiles.iter().filter(|profile| profile.has_words()).count();
    let is_metadata = |profile: &Profile| suggests_metadata(profile.name);
    let tests: [&dyn Fn(&Profile) -> bool; 6] = [
        &|profile| is_called_text(profile) && !stack,
        &|profile| is_called_text(profile) || (profile.is_prose && !is_metadata(profile)),
        &|profile| suggests_text(profile.name) && (profile.has_words() || profile.sample.is_empty()),
        &|profile| profile.is_prose,
        &|profile| profile.has_words() && !is_metadata(profile) && !profile.is_category,
        &|profile| profile.has_words() && !is_metadata(profile) && columns_with_words == 1,
    ];
    for test in tests {
        let passing: Vec<&Profile> =
            profiles.iter().filter(|profile| !profile.is_closed && test(profile)).collect();
        if !passing.is_empty() {
            return Ok(passing);
        }
    }
    if profiles.iter().any(|profile| profile.is_closed && profile.has_words()) {
        Err(Error::NoFreeText { columns: columns.all() })
    } else {
        Err(Error::NoTextColumn { columns: columns.all() })
    }
}

/// The column, or the title and body, that is clearly the text.
fn clearest(columns: Lookup, profiles: &[Profile]) -> Result<Vec<usize>> {
    let mut likely = likeliest(columns, profiles, false)?;
    let mut rivals: Vec<Vec<&Profile>> = Vec::new();
    if let Some([title, body]) = title_and_body(profiles) {
        likely.retain(|profile| profile.column != body.column && titled::is_rival(profile, title));
        rivals.push(vec![title, body]);
    }
    // Businesses write more than their customers, so length says nothing of who wrote a response.
    let in_doubt = replies::in_doubt(&likely, profiles);
    if !in_doubt.is_empty() {
        return Err(Error::AmbiguousText { samples: samples(columns, in_doubt) });
    }
    rivals.extend(likely.into_iter().map(|profile| vec![profile]));
    match &leaders(rivals, |rival| rival.iter().map(|profile| profile.words).sum())[..] {
        [only] => Ok(only.iter().map(|profile| profile.column).collect()),
        several => Err(Error::AmbiguousText { samples: samples(columns, several.concat()) }),
    }
}

/// The rivals over which none has a clear lead in words.
fn leaders<T>(mut rivals: Vec<T>, words: impl Fn(&T) -> f64) -> Vec<T> {
    let most_words = rivals.iter().map(&words).fold(0.0, f64::max);
    rivals.retain(|rival| words(rival) * CLEAR_LEAD > most_words || words(rival) == most_words);
    rivals
}

/// The likely columns, and the other boxes of the same questions, whose answers may be few or short.
fn boxes(columns: Lookup, profiles: &[Profile]) -> Result<Vec<usize>> {
    let likely = likeliest(columns, profiles, true)?;
    let stems: Vec<String> = likely.iter().filter_map(|profile| question_stem(columns, profile)).collect();
    let mut boxes = Vec::new();
    for profile in profiles {
        let is_likely = likely.iter().any(|other| other.column == profile.column);
        let shares_question = question_stem(columns, profile).is_some_and(|stem| stems.contains(&stem));
        if is_likely || (shares_question && !profile.is_closed && profile.has_words()) {
            boxes.push(profile.column);
        }
    }
    Ok(boxes)
}

/// The letters of a column's question, which "Idea 1" and "Idea 2" share, unless they say too little.
fn question_stem(columns: Lookup, profile: &Profile) -> Option<String> {
    let question = columns.headings[profile.column].question.as_deref().unwrap_or(profile.name);
    let stem = question.replace(|c: char| !c.is_alphabetic(), "");
    (stem.len() > 3 && stem != "column").then_some(stem)
}
