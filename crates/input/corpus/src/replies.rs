//! The columns in which a business answers its customers, which are never guessed to be the text.

use crate::names::{self, suggests_metadata, suggests_text};
use crate::profile::Profile;

#[rustfmt::skip]
const REPLIES: &[&str] = &["reply", "replies", "replied", "回复", "返信", "답글"];
/// These are also what a survey calls the words of its respondents.
#[rustfmt::skip]
const RESPONSES: &[&str] = &[
    "response", "answer", "antwort", "antworten", "réponse", "reponse", "respuesta", "resposta", "risposta",
    "antwoord", "reactie", "odpowiedź", "svar", "ответ", "回答",
];
/// What a help desk calls the agent's last word.
const RESOLUTIONS: &[&str] = &["resolution", "solution"];
/// The notes that only agents write.
const NOTE_KINDS: &[&str] = &["close", "closure", "work", "internal", "private"];
const REMARKS: &[&str] = &["comment", "note", "message", "remark"];
/// Who answers a customer, and is never asked by a survey under that name.
#[rustfmt::skip]
const ANSWERERS: &[&str] = &[
    "owner", "developer", "dev", "agent", "seller", "merchant", "vendor", "host", "business", "company", "official",
    "admin", "operator", "management", "support", "inhaber", "inhabers", "entwickler", "entwicklers", "unternehmens",
    "propriétaire", "développeur", "entreprise", "vendeur", "propietario", "desarrollador", "empresa", "vendedor",
    "proprietário", "desenvolvedor", "proprietario", "sviluppatore", "eigenaar", "właściciela", "владельца",
    "разработчика", "продавца", "компании", "商家", "卖家", "店家", "开发者", "オーナー",
];
/// Who may answer a customer, or be the one who is asked.
#[rustfmt::skip]
const PARTIES: &[&str] = &[
    "manager", "staff", "team", "hotel", "property", "restaurant", "store", "shop", "brand", "provider", "our",
    "review",
];
#[rustfmt::skip]
const JOINTS: &[&str] = &[
    "text", "content", "body", "html", "translated", "public", "first", "last", "latest", "from", "by", "of", "to",
    "the", "s", "consumer", "des", "vom", "du", "de", "del", "do", "da", "van", "la", "l", "texte", "texto", "内容",
    "からの",
];
/// How a business opens or closes its answer.
#[rustfmt::skip]
const COURTESIES: &[&str] = &[
    "thank you for", "thanks for", "sorry", "apolog", "dear ", "regards", "glad ", "please contact", "vielen dank",
    "danke für", "tut uns leid", "merci pour", "merci de", "désolé", "gracias por", "lamentamos", "grazie per",
    "obrigado p", "bedankt voor",
];

/// What the name of a column says of who wrote it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    Other,
    /// It speaks of a reply among other words: "Reply from Acme", "How was our reply?".
    Mention,
    /// A survey's answers or a business's: "Response", "Staff response".
    Response,
    /// The business's, if the customer's words are in another column: "replyContent", "Agent notes".
    Reply,
    /// The business's: "owner_response", "reviewReply.comment".
    Business,
}

/// The columns that hold a business's words.
pub(crate) fn find(profiles: &[Profile]) -> Vec<usize> {
    let namings: Vec<Naming> = profiles.iter().map(|profile| naming(profile.name)).collect();
    let mut customers = Vec::new();
    for (profile, &naming) in profiles.iter().zip(&namings) {
        let is_text = suggests_text(profile.name) || (profile.is_prose && !suggests_metadata(profile.name));
        if naming <= Naming::Mention && is_text && profile.has_words() && !profile.is_closed {
            customers.push(profile);
        }
    }
    let has_reviews = customers.iter().any(|profile| names::is_answered_by_business(profile.name));
    let has_other_text = customers.iter().any(|profile| !names::is_prompt(profile.name));

    let mut replies = Vec::new();
    for (profile, naming) in profiles.iter().zip(namings) {
        let sounds_like_reply =
            || customers.iter().any(|other| other.column != profile.column) && is_courteous(profile);
        let is_reply = match naming {
            Naming::Other => false,
            Naming::Mention => sounds_like_reply(),
            Naming::Response => has_reviews || sounds_like_reply(),
            Naming::Reply => has_other_text || is_courteous(profile),
            Naming::Business => true,
        };
        if is_reply {
            replies.push(profile.column);
        }
    }
    replies
}

/// In a nested name, such as `comments.developerComment.text`, any part may say so, or the parts together.
fn naming(name: &str) -> Naming {
    name.split('.').chain([name]).map(naming_of_part).max().unwrap_or(Naming::Other)
}

fn naming_of_part(name: &str) -> Naming {
    let lists = [REPLIES, RESPONSES, RESOLUTIONS, NOTE_KINDS, REMARKS, ANSWERERS, PARTIES, JOINTS];
    let words = names::words(&spaced(name, &lists));
    let has = |list: &[&str]| words.iter().any(|word| names::is_among(word, list));
    let has_reply = has(REPLIES) || has(RESPONSES);
    // Any other word may make it a question, or something about the reply: "Agent response time".
    if !words.iter().all(|word| lists.iter().any(|list| names::is_among(word, list))) {
        return if has_reply { Naming::Mention } else { Naming::Other };
    }
    let is_resolution = has(RESOLUTIONS) || (has(NOTE_KINDS) && has(&["note"]));
    if has_reply && (has(ANSWERERS) || has(&["review"])) {
        Naming::Business
    } else if has(REPLIES) || is_resolution || (has(ANSWERERS) && has(REMARKS) && !is_subject(&words)) {
        Naming::Reply
    } else if has(RESPONSES) {
        Naming::Response
    } else {
        Naming::Other
    }
}

/// "Support comments" and "Management comments" are as often about them as by them.
fn is_subject(words: &[String]) -> bool {
    words.iter().any(|word| matches!(&**word, "support" | "management" | "company" | "business"))
}

/// A name with spaces around the words of these lists that are in Chinese, Japanese or Korean.
fn spaced(name: &str, lists: &[&[&str]]) -> String {
    let mut name = name.to_owned();
    for word in lists.iter().copied().flatten().filter(|word| word.starts_with(|c: char| c >= '\u{3040}')) {
        name = name.replace(word, &format!(" {word} "));
    }
    name
}

/// Whether most of a column's texts thank, greet or apologise.
fn is_courteous(profile: &Profile) -> bool {
    let has_courtesy = |text: &str| {
        let text = text.to_lowercase();
        COURTESIES.iter().any(|courtesy| text.contains(courtesy))
    };
    2 * profile.texts.iter().filter(|text| has_courtesy(text)).count() > profile.texts.len()
}
