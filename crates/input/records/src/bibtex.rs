//! BibTeX, an entry at a time.
//!
//! Databases write keys and field names that BibTeX itself refuses, repeat keys, and leave `$` unescaped. So each
//! entry goes to the parser alone and mended, and a field whose TeX is broken is kept as it was typed.

use std::collections::HashMap;

use biblatex::{Bibliography, ChunksExt, Field, RawBibliography, RawChunk};

use crate::format::Format;
use crate::record::Record;

/// TeX that is nested deeper than this is not interpreted, since the parser would recurse.
const DEEPEST: usize = 20;
/// An abbreviation stands for a name, and is not expanded if it is longer.
const ABBREVIATION_BYTES: usize = 500;
/// Nor is it expanded in a field of more pieces than this, so that a small file stays small.
const MOST_PIECES: usize = 10;

#[derive(Default)]
pub(crate) struct BibTex {
    /// The text of the entry that is being read, with a stand-in for its key.
    entry: String,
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
            let (kind, rest) = line.split_once('{').unwrap_or_default();
            let (key, fields) = rest.split_once(',').unwrap_or((rest, ""));
            match &*kind.trim().to_lowercase() {
                "@comment" | "@preamble" => {}
                "@string" => self.entry.push_str(line),
                _ if key.contains('=') => self.entry.extend([kind, "{key,", rest]),
                _ if key.trim().is_empty() && !rest.contains(',') => self.entry.push_str(line),
                _ => {
                    self.key = key.trim().into();
                    self.entry.extend([kind, "{key,", fields]);
                }
            }
        } else if !self.entry.is_empty() {
            self.entry.push('\n');
            // As in: funding_text 1={...}.
            match line.split_once("={").filter(|(name, _)| is_spaced_name(name)) {
                Some((name, value)) => {
                    self.entry.extend([&*name.replace(char::is_whitespace, "_"), "={", value])
                }
                None => self.entry.push_str(line),
            }
        }
        Ok(ended)
    }

    pub fn finish(&mut self) -> Result<Vec<Record>, String> {
        let (entry, mut key) = (std::mem::take(&mut self.entry), std::mem::take(&mut self.key));
        let raw = RawBibliography::parse(&entry).map_err(|error| error.kind.to_string())?;
        for pair in &raw.abbreviations {
            let value = self.expand(&pair.value.v);
            if value.len() <= ABBREVIATION_BYTES {
                self.abbreviations.insert(pair.key.v.to_lowercase(), value);
            }
        }
        let tags = Format::BibTex.tags();
        let records = raw.entries.iter().map(|entry| {
            let own_key = Some(entry.v.key.v).filter(|&own| own != "key").map(String::from);
            let key = own_key.unwrap_or_else(|| std::mem::take(&mut key));
            let mut fields = vec![("@type".into(), entry.v.kind.v.to_lowercase()), ("@key".into(), key)];
            for pair in &entry.v.fields {
                let name = pair.key.v.to_lowercase();
                let is_wanted = tags.iter().any(|tags| tags.split(' ').any(|tag| tag == name));
                if is_wanted && fields.iter().all(|(other, _)| *other != name) {
                    let value = plain(&self.expand(&pair.value.v));
                    let is_people = matches!(&*name, "author" | "editor");
                    fields.push((name, if is_people { value.replace(" and ", "; ") } else { value }));
                }
            }
            Record::new(&fields, tags)
        });
        Ok(records.collect())
    }

    fn expand(&self, field: &Field) -> String {
        let parts = field.iter().map(|chunk| match chunk.v {
            RawChunk::Normal(text) => text,
            RawChunk::Abbreviation(name) if field.len() > MOST_PIECES => name,
            RawChunk::Abbreviation(name) => {
                self.abbreviations.get(&name.to_lowercase()).map_or(name, |text| text)
            }
        });
        parts.collect()
    }
}

fn is_spaced_name(name: &str) -> bool {
    name.len() < 40
        && name.split_whitespace().count() == 2
        && name.ends_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || c == '_')
}

/// The text that some TeX stands for.
fn plain(tex: &str) -> String {
    let depths = tex.chars().scan(0_usize, |depth, c| {
        *depth = (*depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        Some(*depth)
    });
    // The parser keeps commands that it does not know, and these only set the type face.
    let faces =
        ["\\textit{", "\\textbf{", "\\emph{", "\\textsc{", "\\texttt{", "\\textrm{", "{\\em ", "{\\it "];
    let tex = faces.iter().fold(tex.to_owned(), |tex, face| tex.replace(face, "{"));
    let interpreted = || {
        // A dollar is a price more often than mathematics, and is shown either way.
        let tex = tex.replace("\\$", "$").replace('$', "\\$");
        let parsed = Bibliography::parse(&format!("@misc{{key,title={{{tex}}}}}")).ok()?;
        let entry = parsed.iter().next().filter(|entry| entry.fields.len() == 1)?;
        Some(entry.get("title")?.format_verbatim())
    };
    let is_plain = !tex.contains('\\') || depths.max() > Some(DEEPEST);
    let text = (!is_plain).then(interpreted).flatten().unwrap_or_else(|| tex.replace(['{', '}'], ""));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
