//! What the name of a column says about its cells.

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
    // In `reviewDate` the last word starts at the last capital, but not in `REVIEW`.
    let start =
        if word.ends_with(char::is_lowercase) { word.rfind(char::is_uppercase).unwrap_or(0) } else { 0 };
    word[start..].to_lowercase()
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
