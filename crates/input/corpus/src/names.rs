//! What the name of a column says about its cells.

#[rustfmt::skip]
const TEXT_NAMES: &[&str] = &[
    "text", "message", "comment", "review", "feedback", "body", "content", "description", "complaint", "answer",
    "response", "question", "tweet", "sentence", "document", "abstract", "title", "summary", "verbatim", "post",
    "note", "query", "utterance", "narrative", "headline", "texte", "texto", "testo", "tekst", "treść", "avis",
    "commentaire", "comentario", "comentário", "kommentar", "komentarz", "nachricht", "mensaje", "antwort", "antworten",
    "opinia", "текст", "отзыв", "комментарий", "文本", "内容", "评论", "本文", "コメント", "テキスト", "내용",
];

#[rustfmt::skip]
const METADATA_NAMES: &[&str] = &[
    "id", "name", "url", "link", "email", "address", "street", "city", "country", "location", "author", "user",
    "username", "company", "label", "category", "tag", "date", "time", "timestamp", "path", "file", "agent",
];

/// What a business answers.
#[rustfmt::skip]
const REVIEW_NAMES: &[&str] = &[
    "review", "complaint", "ticket", "inquiry", "enquiry", "bewertung", "bewertungstext", "rezension", "beschwerde",
    "avis", "reseña", "recensione", "avaliação", "отзыв",
];

/// The words of a name in lower case, parted at punctuation and, as in `replyContent`, before capitals.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for c in name.chars() {
        if c.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        follows_lower_case = c.is_lowercase();
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether a name is a short one for reviews, complaints or tickets.
pub(crate) fn is_answered_by_business(name: &str) -> bool {
    let words = words(name);
    words.len() <= 3 && words.iter().any(|word| is_among(word, REVIEW_NAMES))
}

/// Whether a name is that of what people were asked.
pub(crate) fn is_prompt(name: &str) -> bool {
    words(name).iter().any(|word| is_among(word, &["question", "prompt"]))
}

pub(crate) fn is_among(word: &str, names: &[&str]) -> bool {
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
