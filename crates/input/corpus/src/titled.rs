//! A title and its body, which are one text: a ticket may have only a summary, and a review only a headline.

use crate::names;
use crate::profile::{PROSE_WORDS, Profile};

#[rustfmt::skip]
const TITLES: &[&str] = &[
    "title", "subject", "summary", "headline", "heading", "titel", "betreff", "überschrift", "zusammenfassung",
    "kurzbeschreibung", "bewertungstitel", "titre", "objet", "sujet", "résumé", "título", "titulo", "asunto",
    "resumen", "assunto", "resumo", "titolo", "oggetto", "onderwerp", "samenvatting", "tytuł", "temat", "rubrik",
    "заголовок", "тема", "标题", "主题", "件名", "タイトル", "要約", "제목",
];
/// The titles that are never the name of a thing.
const SUMMARIES: &[&str] = &["summary", "headline", "zusammenfassung", "kurzbeschreibung"];
#[rustfmt::skip]
const BODIES: &[&str] = &[
    "description", "body", "text", "content", "review", "selftext", "detail", "beschreibung", "inhalt", "bewertung",
    "bewertungstext", "texte", "contenu", "avis", "descripción", "descripcion", "texto", "reseña", "descrição",
    "descrizione", "testo", "recensione", "beschrijving", "omschrijving", "tekst", "opis", "treść", "описание",
    "текст", "отзыв", "描述", "内容", "正文", "本文", "説明", "내용",
];
/// These are the body only if none of the others is there: a ticket's comments come after its description.
#[rustfmt::skip]
const MESSAGES: &[&str] = &[
    "message", "comment", "feedback", "complaint", "nachricht", "kommentar", "commentaire", "mensaje", "comentario",
    "mensagem", "comentário", "messaggio", "commento", "bericht", "komentarz", "сообщение", "комментарий", "评论",
    "コメント",
];
/// What may stand beside those words. "Job title" and "product_description" are not the customer's.
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "review", "ticket", "issue", "case", "incident", "request", "bug", "problem", "post", "comment", "feedback",
    "complaint", "message", "email", "mail", "idea", "customer", "user", "your", "field", "attribute", "properties",
    "data", "node", "system", "label", "line", "text", "full", "long", "plain", "original", "of", "the", "de", "la",
    "l", "du", "der", "del", "avis", "bewertung", "rezension", "reseña",
];
/// "Mrs" and "Dr" are titles too.
const FEWEST_TITLE_WORDS: f64 = 1.5;

/// Whether a name has one of these words, and otherwise only qualifiers.
fn is_called(name: &str, kinds: &[&str]) -> bool {
    let words = names::words(name);
    words.iter().any(|word| names::is_among(word, kinds))
        && words.iter().all(|word| names::is_among(word, kinds) || names::is_among(word, QUALIFIERS))
}

/// Whether a name is that of a column for comments or messages, and says no more.
pub(crate) fn is_called_message(name: &str) -> bool {
    is_called(name, MESSAGES)
}

pub(crate) fn is_called_title(name: &str) -> bool {
    is_called(name, TITLES) || names::words(name).ends_with(&["short".into(), "description".into()])
}

/// Whether the writers made up the cells of a column that is named like a title, and did not choose them.
fn is_title(profile: &Profile, body: &Profile) -> bool {
    if !is_called_title(profile.name) || profile.is_marked_closed || profile.mean_words() < FEWEST_TITLE_WORDS
    {
        return false;
    }
    // Many tickets may say the same. But a form with a list of subjects also asks for a message.
    let stands_alone = profile.mean_words() >= PROSE_WORDS && 4 * body.filled < 3 * profile.filled;
    // A bare "title" or "subject" that keeps recurring may be that of a product, a place or a course.
    let is_bare = names::words(profile.name).len() == 1 && !is_called(profile.name, SUMMARIES);
    let names_things = is_bare && 2 * profile.texts.len() <= profile.filled && !are_phrases(profile);
    // Beside a survey's comments, a "Title" of names or of a word or two is the respondent's job.
    let names_jobs = names::words(profile.name) == ["title"]
        && is_called_message(body.name)
        && (profile.mean_words() < PROSE_WORDS || !are_phrases(profile));
    (!profile.is_closed || stands_alone) && !names_things && !names_jobs
}

/// Whether a column could be the text in place of this title and its body. The comments on a ticket are not.
pub(crate) fn is_rival(profile: &Profile, title: &Profile) -> bool {
    let is_ticket = is_called(title.name, SUMMARIES) || !is_called(title.name, TITLES);
    !(is_called_title(profile.name) || (is_ticket && is_called(profile.name, &["comment"])))
}

/// Whether the texts go on in lower case, as names do not.
fn are_phrases(profile: &Profile) -> bool {
    let later_words: Vec<&str> =
        profile.texts.iter().flat_map(|text| text.split_whitespace().skip(1)).collect();
    let in_lower_case = later_words.iter().filter(|word| word.starts_with(char::is_lowercase)).count();
    profile.texts.len() > 1 && 2 * in_lower_case > later_words.len()
}

/// The column with the titles of a body, if there is one. "Review title" goes before "Title".
pub(crate) fn title<'a>(profiles: &'a [Profile], body: &Profile) -> Option<&'a Profile<'a>> {
    let titles = profiles.iter().rev().filter(|profile| is_title(profile, body));
    titles.max_by_key(|profile| names::words(profile.name).len() > 1)
}

/// The columns that could be the body of a title.
pub(crate) fn bodies<'a>(profiles: &'a [Profile]) -> Vec<&'a Profile<'a>> {
    let called = |kinds: &[&str]| -> Vec<&Profile> {
        let free = profiles.iter().filter(|profile| profile.has_words() && !profile.is_closed);
        free.filter(|profile| is_called(profile.name, kinds) && !is_called_title(profile.name)).collect()
    };
    let bodies = called(BODIES);
    if bodies.is_empty() { called(MESSAGES) } else { bodies }
}
