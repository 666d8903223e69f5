//! What programs write in place of a text. "None" and "no comment" are not here: people give them as answers.

use std::sync::LazyLock;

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
/// The words that may follow "no" or "not" in brackets, as in "(no subject)" and "(not set)".
const WANTED: &str = "subject title body description abstract data value comments feedback provided available given \
    answered specified applicable set entered stated";

fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// Whether any of the words is in a list.
fn has_any(words: &[&str], list: &str) -> bool {
    words.iter().any(|word| among(word, list))
}

/// Whether each of the words is in one of the lists.
fn has_only(words: &[&str], lists: &[&str]) -> bool {
    words.iter().all(|word| lists.iter().any(|list| among(word, list)))
}

/// Whether a trimmed cell is a placeholder.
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
    let is_from_twitter = cell.trim_end_matches('.').ends_with("Learn more");
    // Nearly all texts leave here, by their first letters.
    if !is_bracketed && !is_from_twitter && !may_start_notice(cell) {
        return false;
    }
    let lower = cell.to_lowercase().replace(['\'', '’', '/'], "");
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (is_bracketed && says_absent(&words))
        || (is_from_twitter && has_any(&words, "withheld unavailable suspended deleted violated limits"))
        || is_removal_notice(&words)
        || is_known_sentence(&words)
}

/// A quick test of the first three letters, which only rules cells out.
fn may_start_notice(cell: &str) -> bool {
    static OPENINGS: LazyLock<Vec<&str>> =
        LazyLock::new(|| SENTENCES.iter().copied().chain(THINGS.split(' ')).collect());
    let Some(start) = cell.as_bytes().get(..3).filter(|start| start.is_ascii()) else { return true };
    OPENINGS.iter().any(|opening| start.eq_ignore_ascii_case(&opening.as_bytes()[..3]))
}

/// Whether words in brackets say that there is no text: "[deleted]", "(no subject)" or "[removed by Reddit]".
fn says_absent(words: &[&str]) -> bool {
    match words {
        ["removed" | "deleted", "by", ..] => true,
        ["no" | "not", rest @ ..] if !rest.is_empty() && has_only(rest, &[THINGS, WANTED]) => true,
        _ => {
            [FATES, ABSENCES, THINGS].iter().any(|list| has_any(words, list))
                && has_only(words, &[THINGS, FATES, JOINTS, ABSENCES])
        }
    }
}

/// Whether the words are like "This message was deleted", "Comment removed by moderator" or "image omitted".
/// "The video is unavailable" is a complaint, and does not start like these.
fn is_removal_notice(words: &[&str]) -> bool {
    let starts_like_notice = match words {
        ["this", ..] | [_, "omitted"] => true,
        ["message" | "comment" | "post" | "tweet", second, ..] => among(second, FATES),
        _ => false,
    };
    starts_like_notice
        && has_only(words, &[THINGS, FATES, JOINTS])
        && has_any(words, THINGS)
        && has_any(words, FATES)
}

fn is_known_sentence(words: &[&str]) -> bool {
    let Some(first) = words.first() else { return false };
    SENTENCES
        .iter()
        .any(|sentence| sentence.starts_with(first) && sentence.split(' ').eq(words.iter().copied()))
}
