//! The names of columns.

use std::collections::HashSet;

use crate::error::numbered;
use crate::limits::check_columns;
use crate::{Error, Result};

#[rustfmt::skip]
const TEXT_NAMES: &[&str] = &[
    "text", "message", "comment", "review", "feedback", "body", "content", "description", "complaint", "answer",
    "response", "question", "tweet", "sentence", "document", "abstract", "title", "summary", "verbatim", "post",
    "note", "query", "utterance", "narrative", "headline", "texte", "texto", "testo", "tekst", "treść", "avis",
    "commentaire", "comentario", "comentário", "kommentar", "komentarz", "nachricht", "mensaje", "antwort",
    "opinia", "текст", "отзыв", "комментарий", "文本", "内容", "评论", "本文", "コメント", "テキスト", "내용",
];

#[rustfmt::skip]
const METADATA_NAMES: &[&str] = &[
    "id", "name", "url", "link", "email", "address", "street", "city", "country", "location", "author", "user",
    "username", "company", "label", "category", "tag", "date", "time", "timestamp", "path", "file", "agent",
];

fn is_among(word: &str, names: &[&str]) -> bool {
    names.contains(&word) || word.strip_suffix('s').is_some_and(|singular| names.contains(&singular))
}

/// The last word of a name, which says what the column holds: `review_date` holds dates.
fn last_word(name: &str) -> String {
    let word = name.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    let camel = word.rfind(char::is_uppercase).filter(|_| word.ends_with(char::is_lowercase));
    word[camel.unwrap_or(0)..].to_lowercase()
}

/// Whether a name is, in full, a usual one for a column of text.
pub(crate) fn is_text_name(name: &str) -> bool {
    is_among(&name.trim().to_lowercase(), TEXT_NAMES)
}

pub(crate) fn suggests_text(name: &str) -> bool {
    is_among(&last_word(name), TEXT_NAMES)
}

pub(crate) fn suggests_metadata(name: &str) -> bool {
    name.split_whitespace().count() <= 3 && is_among(&last_word(name), METADATA_NAMES)
}

/// Finds a name: as it is written, else in any letter case, else as a 1-based position.
pub(crate) fn position(names: &[String], wanted: &str) -> Option<usize> {
    let lower = wanted.trim().to_lowercase();
    (names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(|name| name.trim().to_lowercase() == lower))
        .or_else(|| lower.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len()))
}

pub(crate) fn find(names: &[String], wanted: &str) -> Result<usize> {
    position(names, wanted).ok_or_else(|| Error::NoColumn { name: wanted.into(), columns: numbered(names) })
}

/// Names that are unique and never empty.
#[derive(Default)]
pub(crate) struct Columns {
    pub names: Vec<String>,
    taken: HashSet<String>,
}

impl Columns {
    pub fn push(&mut self, name: &str) -> Result<()> {
        check_columns(self.names.len() + 1)?;
        let position = self.names.len() + 1;
        let mut name = match name.trim() {
            "" => format!("column {position}"),
            name => name.to_owned(),
        };
        while !self.taken.insert(name.clone()) {
            name = format!("{name} ({position})");
        }
        self.names.push(name);
        Ok(())
    }

    /// Adds unnamed columns until there are `count`.
    pub fn widen(&mut self, count: usize) -> Result<()> {
        (self.names.len()..count).try_for_each(|_| self.push(""))
    }
}
