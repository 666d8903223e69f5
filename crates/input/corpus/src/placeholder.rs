//! What programs write in place of a text. "None" and "no comment" are not here: people give them as answers.

/// No placeholder is longer.
const LONGEST: usize = 200;

#[rustfmt::skip]
const MARKS: &[&str] = &[
    // Databases and programming languages.
    "nan", "null", "n/a", "\\n", "undefined", "[object object]", "[]", "{}",
    // Statistics packages, survey tools and help desks.
    ".", "-", "–", "—", "-66", "-77", "-97", "-98", "-99", "-999", "-9999",
    // Spreadsheets.
    "#n/a", "#name?", "#value!", "#ref!", "#div/0!", "#num!", "#null!", "#spill!", "#calc!", "#error!", "#nv",
    "#wert!", "#bezug!", "#n/d", "#n/b", "#valeur!", "#¡valor!", "#valor!",
];

/// Whole sentences, in lower case and without punctuation.
#[rustfmt::skip]
const SENTENCES: &[&str] = &[
    "respondent skipped this question", "no description provided", "no comment provided",
    "no comments provided", "no answer provided", "no text provided", "no review text", "no positive",
    "no negative", "deleted video", "private video", "there are no comments available for this review",
    "no abstract available", "abstract not available",
    "the user didnt write a review and has left just a rating", "the media could not be loaded",
    "this content cant be displayed", "this content isnt available right now", "you deleted this message",
    "you unsent a message", "waiting for this message", "missed voice call", "missed video call",
    "diese nachricht wurde gelöscht", "du hast diese nachricht gelöscht", "ce message a été supprimé",
    "vous avez supprimé ce message", "se eliminó este mensaje", "eliminaste este mensaje",
    "este mensaje fue eliminado", "mensagem apagada", "esta mensagem foi apagada",
    "você apagou esta mensagem", "questo messaggio è stato eliminato", "hai eliminato questo messaggio",
    "dit bericht is verwijderd", "данное сообщение удалено", "pesan ini dihapus", "pesan ini telah dihapus",
    "bu mesaj silindi",
];

/// The words of "This message has been deleted" and its kin.
const THINGS: &str = "message comment post tweet reply review video content text answer response media image photo \
    audio sticker gif";
const FATES: &str = "deleted removed redacted hidden withheld retracted omitted unavailable suspended";
const JOINTS: &str = "this original is was has been by the a an its from account author user moderator moderators \
    admin administrator owner reddit private learn more";
/// In brackets these say enough.
const ABSENCES: &str = "blank empty missing null none na nil void skipped unanswered anonymized anonymised suppressed \
    censored untitled gelöscht entfernt leer supprimé vide eliminado vacío removido";
const WANTED: &str = "subject title body description abstract data value comments feedback provided available given \
    answered specified applicable set entered stated";

fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// Whether a trimmed cell is one.
pub(crate) fn is_placeholder(cell: &str) -> bool {
    if cell.len() > LONGEST {
        return false;
    }
    if matches!(cell, "NA" | "NaT" | "Not Answered")
        || MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(cell))
    {
        return true;
    }
    // A help desk blacks out what it redacts.
    if cell.chars().all(|c| matches!(c, '▇' | '█' | ' ')) {
        return true;
    }
    let is_bracketed = matches!(
        cell.as_bytes(),
        [b'[', .., b']']
            | [b'<', .., b'>']
            | [b'(', .., b')']
            | [b'{', .., b'}']
            | [b'_', .., b'_']
            | [b'*', .., b'*']
    );
    let is_twitters = cell.trim_end_matches('.').ends_with("Learn more");
    // Nearly all texts leave here, by their first letters.
    let start = cell.as_bytes().get(..3).filter(|start| start.is_ascii());
    let opens = |phrase: &str| start.is_none_or(|start| start.eq_ignore_ascii_case(&phrase.as_bytes()[..3]));
    if !is_bracketed && !is_twitters && !SENTENCES.iter().copied().chain(THINGS.split(' ')).any(opens) {
        return false;
    }
    let lower = cell.to_lowercase().replace(['\'', '’', '/'], "");
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let Some((&first, rest)) = words.split_first() else { return false };
    let has = |list| words.iter().any(|word| among(word, list));
    let only =
        |words: &[&str], lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| among(word, list)));
    if is_bracketed {
        let is_absent =
            (has(FATES) || has(ABSENCES) || has(THINGS)) && only(&words, &[THINGS, FATES, JOINTS, ABSENCES]);
        let is_denied = matches!(first, "no" | "not") && !rest.is_empty() && only(rest, &[THINGS, WANTED]);
        if is_absent
            || is_denied
            || words.starts_with(&["removed", "by"])
            || words.starts_with(&["deleted", "by"])
        {
            return true;
        }
    }
    // "The video is unavailable" is a complaint.
    let is_curt =
        among(first, "message comment post tweet") && rest.first().is_some_and(|word| among(word, FATES));
    let is_notice = first == "this" || is_curt || rest == ["omitted"];
    (is_twitters && has("withheld unavailable suspended deleted violated limits"))
        || (is_notice && only(&words, &[THINGS, FATES, JOINTS]) && has(THINGS) && has(FATES))
        || SENTENCES
            .iter()
            .any(|sentence| sentence.starts_with(first) && sentence.split(' ').eq(words.iter().copied()))
}
