//! BibTeX, an entry at a time.
//!
//! Databases write keys and field names that BibTeX itself refuses, repeat keys, and leave `$` unescaped. So each
//! entry is repaired and given to the parser alone, and a field whose TeX is broken is kept as it was typed.

use std::collections::HashMap;

use biblatex::{Bibliography, ChunksExt, Field, RawBibliography, RawChunk, RawEntry};

use crate::format::Format;
use crate::record::{Record, TaggedValue};

/// TeX that is nested deeper than this is not interpreted, since the parser would recurse.
const DEEPEST: usize = 20;
/// An abbreviation stands for a name, and is not expanded if it is longer.
const ABBREVIATION_BYTES: usize = 500;
/// Nor is it expanded in a field of more chunks than this, so that a small file stays small.
const MOST_CHUNKS: usize = 10;
/// The parser keeps commands that it does not know. These only set the type face, so they are dropped first.
const TYPE_FACES: [&str; 8] =
    ["\\textit{", "\\textbf{", "\\emph{", "\\textsc{", "\\texttt{", "\\textrm{", "{\\em ", "{\\it "];

#[derive(Default)]
pub(crate) struct BibTex {
    /// The text of the entry that is being read, with the word `key` in place of its key.
    entry: String,
    /// The real key of that entry.
    key: String,
    abbreviations: HashMap<String, String>,
}

impl BibTex {
    /// Takes a line, and gives the records of the entry that it ends.
    pub fn line(&mut self, line: &str) -> Result<Vec<Record>, String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let mut ended = Vec::new();
        if Format::BibTex.starts_record(line) {
            ended = self.finish()?;
            self.start_entry(line);
        } else if !self.entry.is_empty() {
            self.continue_entry(line);
        }
        Ok(ended)
    }

    fn start_entry(&mut self, line: &str) {
        let (kind, rest) = line.split_once('{').unwrap_or_default();
        let (key, fields) = rest.split_once(',').unwrap_or((rest, ""));
        match kind.trim().to_lowercase().as_str() {
            "@comment" | "@preamble" => {}
            "@string" => self.entry.push_str(line),
            // The entry has no key, and starts with a field.
            _ if key.contains('=') => self.entry.extend([kind, "{key,", rest]),
            // The key is on the next line.
            _ if key.trim().is_empty() && !rest.contains(',') => self.entry.push_str(line),
            _ => {
                self.key = key.trim().into();
                self.entry.extend([kind, "{key,", fields]);
            }
        }
    }

    fn continue_entry(&mut self, line: &str) {
        self.entry.push('\n');
        match line.split_once("={") {
            Some((name, value)) if is_spaced_name(name) => {
                self.entry.extend([&name.replace(char::is_whitespace, "_"), "={", value]);
            }
            _ => self.entry.push_str(line),
        }
    }

    /// Parses the entry that is being read, and gives its records.
    pub fn finish(&mut self) -> Result<Vec<Record>, String> {
        let entry = std::mem::take(&mut self.entry);
        let mut real_key = std::mem::take(&mut self.key);
        let raw = RawBibliography::parse(&entry).map_err(|error| error.kind.to_string())?;
        for pair in &raw.abbreviations {
            let value = self.expand(&pair.value.v);
            if value.len() <= ABBREVIATION_BYTES {
                self.abbreviations.insert(pair.key.v.to_lowercase(), value);
            }
        }
        let mut records = Vec::new();
        for entry in &raw.entries {
            let key = match entry.v.key.v {
                "key" => std::mem::take(&mut real_key),
                key => key.into(),
            };
            records.push(self.record(&entry.v, key));
        }
        Ok(records)
    }

    fn record(&self, entry: &RawEntry, key: String) -> Record {
        let tags = Format::BibTex.tags();
        let mut fields = vec![
            TaggedValue { tag: "@type".into(), value: entry.kind.v.to_lowercase() },
            TaggedValue { tag: "@key".into(), value: key },
        ];
        for pair in &entry.fields {
            let tag = pair.key.v.to_lowercase();
            let is_wanted = tags.iter().flat_map(|list| list.split(' ')).any(|wanted| wanted == tag);
            if !is_wanted || fields.iter().any(|field| field.tag == tag) {
                continue;
            }
            let mut value = plain(&self.expand(&pair.value.v));
            if tag == "author" || tag == "editor" {
                value = value.replace(" and ", "; ");
            }
            fields.push(TaggedValue { tag, value });
        }
        Record::new(&fields, tags)
    }

    /// The TeX of a field, with its abbreviations written out.
    fn expand(&self, field: &Field) -> String {
        let mut tex = String::new();
        for chunk in field {
            tex.push_str(match chunk.v {
                RawChunk::Normal(text) => text,
                RawChunk::Abbreviation(name) if field.len() > MOST_CHUNKS => name,
                RawChunk::Abbreviation(name) => {
                    self.abbreviations.get(&name.to_lowercase()).map_or(name, String::as_str)
                }
            });
        }
        tex
    }
}

/// Whether a field's name is like `funding_text 1`, which Scopus writes and the parser refuses.
fn is_spaced_name(name: &str) -> bool {
    name.len() < 40
        && name.split_whitespace().count() == 2
        && name.ends_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || c == '_')
}

/// The text that some TeX stands for.
fn plain(original: &str) -> String {
    let mut tex = original.to_owned();
    for face in TYPE_FACES {
        tex = tex.replace(face, "{");
    }
    let needs_parser = tex.contains('\\') && nesting_depth(original) <= DEEPEST;
    let interpreted = if needs_parser { interpret(&tex) } else { None };
    let text = interpreted.unwrap_or_else(|| tex.replace(['{', '}'], ""));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The most braces that are open at once.
fn nesting_depth(tex: &str) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    for c in tex.chars() {
        match c {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// Has the parser turn TeX commands into characters, by giving it an entry with this TeX as its title.
fn interpret(tex: &str) -> Option<String> {
    // A dollar is a price more often than mathematics, and is shown either way.
    let tex = tex.replace("\\$", "$").replace('$', "\\$");
    let parsed = Bibliography::parse(&format!("@misc{{key,title={{{tex}}}}}")).ok()?;
    let entry = parsed.iter().next().filter(|entry| entry.fields.len() == 1)?;
    Some(entry.get("title")?.format_verbatim())
}
