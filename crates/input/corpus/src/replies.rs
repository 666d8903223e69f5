//! The columns in which a business answers its customers, which are never guessed to be the text.

use std::collections::{HashMap, HashSet};

use crate::names::{self, suggests_metadata, suggests_text};
use crate::profile::Profile;
use crate::titled;

#[rustfmt::skip]
const REPLIES: &[&str] = &["reply", "replies", "replied", "回复", "返信", "답글"];
/// These are also what a survey calls the words of its respondents.
#[rustfmt::skip]
const RESPONSES: &[&str] = &[
    "response", "answer", "antwort", "antworten", "réponse", "reponse", "respuesta", "resposta", "risposta",
    "antwoord", "reactie", "odpowiedź", "svar", "ответ", "回答",
];
/// What a help desk calls the agent's last word.
const RESOLUTIONS: &[&str] = &["resolution", "solution", "taken"];
/// The notes that only agents write.
const NOTE_KINDS: &[&str] = &["close", "closure", "work", "internal", "private"];
const REMARKS: &[&str] = &["comment", "note", "message", "remark"];
/// Who answers a customer, and is never asked by a survey under that name.
#[rustfmt::skip]
const ANSWERERS: &[&str] = &[
    "owner", "developer", "dev", "agent", "seller", "merchant", "vendor", "host", "business", "company", "official",
    "our", "admin", "operator", "management", "support", "inhaber", "inhabers", "entwickler", "entwicklers",
    "unternehmens", "propriétaire", "développeur", "entreprise", "vendeur", "propietario", "desarrollador", "empresa",
    "vendedor", "proprietário", "desenvolvedor", "proprietario", "sviluppatore", "eigenaar", "właściciela",
    "владельца", "разработчика", "продавца", "компании", "商家", "卖家", "店家", "开发者", "オーナー",
];
/// Who may answer a customer, or be the one who is asked.
#[rustfmt::skip]
const PARTIES: &[&str] = &[
    "manager", "staff", "team", "hotel", "property", "restaurant", "store", "shop", "brand", "provider", "employer",
    "review",
];
/// These say that a response is the customer's.
#[rustfmt::skip]
const RESPONDENTS: &[&str] = &[
    "open", "free", "survey", "your", "customer", "client", "user", "guest", "respondent", "participant", "student",
    "employee", "patient",
];
#[rustfmt::skip]
const JOINTS: &[&str] = &[
    "text", "txt", "action", "content", "body", "html", "translated", "public", "first", "last", "latest", "from",
    "by", "of", "to", "the", "s", "consumer", "des", "vom", "du", "de", "del", "do", "da", "van", "la", "l", "texte",
    "texto", "内容", "からの",
];
/// How a business opens or closes its answer.
#[rustfmt::skip]
const COURTESIES: &[&str] = &[
    "thank you for", "thanks for", "sorry", "apolog", "dear ", "regards", "glad ", "please contact", "vielen dank",
    "danke für", "tut uns leid", "merci pour", "merci de", "désolé", "gracias por", "lamentamos", "grazie per",
    "obrigado p", "bedankt voor",
];

/// It takes so many different texts to show a template.
const FEWEST_TEMPLATED: usize = 12;

/// What the name of a column says of who wrote it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    Other,
    /// It speaks of a reply among other words: "How was our reply?", "Open-Ended Response".
    Mention,
    /// A survey's answers or a business's: "Response", "Acme reply".
    Response,
    /// The business's, unless it is what the business asked: "Hotel response", "Staff answer".
    Party,
    /// The business's, if the customer wrote a message in another column: "replyContent".
    Reply,
    /// The business's, if the customer wrote so much as a title: "Agent notes".
    Notes,
    /// The business's: "owner_response", "reviewReply.comment".
    Business,
}

/// The columns that hold a business's words.
pub(crate) fn find(profiles: &[Profile]) -> Vec<usize> {
    let customers: Vec<&Profile> = profiles
        .iter()
        .filter(|profile| is_other_text(profile) && naming(profile.name) <= Naming::Mention)
        .collect();
    let mut replies = Vec::new();
    for profile in profiles {
        let others = || customers.iter().filter(|other| other.column != profile.column);
        let messages =
            || others().filter(|other| !titled::is_called_title(other.name) && !is_templated(other));
        // A business answers only those who wrote.
        let answered = || messages().filter(|message| message.filled >= profile.filled);
        let has_reviews = || messages().any(|message| names::is_answered_by_business(message.name));
        let sounds_like_reply = || others().next().is_some() && is_courteous(profile);
        let is_reply = match naming(profile.name) {
            Naming::Other => false,
            Naming::Mention => sounds_like_reply(),
            Naming::Response => {
                has_reviews()
                    || answered().any(|message| titled::is_called_message(message.name))
                    || sounds_like_reply()
            }
            Naming::Party => has_reviews() || answered().next().is_some() || sounds_like_reply(),
            Naming::Reply => messages().next().is_some() || is_courteous(profile),
            Naming::Notes => others().next().is_some() || is_courteous(profile),
            Naming::Business => true,
        };
        if is_reply {
            replies.push(profile.column);
        }
    }
    replies
}

/// The columns to choose from, if one of the likely ones may hold replies to another. Otherwise there are none.
pub(crate) fn in_doubt<'a>(likely: &[&Profile], profiles: &'a [Profile<'a>]) -> Vec<&'a Profile<'a>> {
    let may_reply = |profile: &&Profile| naming(profile.name) >= Naming::Response;
    let Some(response) = likely.iter().copied().find(may_reply) else { return Vec::new() };
    let texts: Vec<&Profile> = profiles
        .iter()
        .filter(|profile| profile.column == response.column || is_other_text(profile))
        .collect();
    if texts.len() > 1 { texts } else { Vec::new() }
}

/// Whether a column holds words that someone could have replied to, and not a survey's questions or "Mrs".
fn is_other_text(profile: &Profile) -> bool {
    let is_named_text = suggests_text(profile.name) && !titled::is_called_title(profile.name);
    let is_text = is_named_text || (profile.is_prose && !suggests_metadata(profile.name));
    is_text && profile.has_words() && !profile.is_closed && !names::is_prompt(profile.name)
}

/// Whether a column's texts are a few wordings with a name or a number put in, as a business sends them out.
fn is_templated(profile: &Profile) -> bool {
    if profile.is_category || profile.texts.len() < FEWEST_TEMPLATED {
        return profile.is_category;
    }
    let mut texts_with: HashMap<String, usize> = HashMap::new();
    for text in &profile.texts {
        for word in HashSet::<String>::from_iter(names::words(text)) {
            *texts_with.entry(word).or_default() += 1;
        }
    }
    let all_words: usize = texts_with.values().sum();
    let shared_words: usize = texts_with.values().filter(|&&count| 4 * count >= profile.texts.len()).sum();
    5 * shared_words >= 4 * all_words
}

/// In a nested name, such as `comments.developerComment.text`, any part may say so, or the parts together.
fn naming(name: &str) -> Naming {
    name.split('.').chain([name]).map(naming_of_part).max().unwrap_or(Naming::Other)
}

fn naming_of_part(name: &str) -> Naming {
    let lists = [REPLIES, RESPONSES, RESOLUTIONS, NOTE_KINDS, REMARKS, ANSWERERS, PARTIES, JOINTS];
    let words: Vec<String> =
        names::words(&spaced(name, &lists)).into_iter().flat_map(split_compound).collect();
    let has = |list: &[&str]| words.iter().any(|word| names::is_among(word, list));
    let has_reply = has(REPLIES) || has(RESPONSES);
    // Any other word may make it a question, or something about the reply: "Agent response time".
    if !words.iter().all(|word| lists.iter().any(|list| names::is_among(word, list))) {
        return match has_reply {
            true if is_label_of_reply(name, &words) => Naming::Response,
            true => Naming::Mention,
            false => Naming::Other,
        };
    }
    let is_resolution = has(RESOLUTIONS) || (has(NOTE_KINDS) && has(&["note"]));
    if has_reply && (has(ANSWERERS) || has(&["review"])) {
        Naming::Business
    } else if is_resolution || (has(ANSWERERS) && has(REMARKS) && !is_subject(&words)) {
        Naming::Notes
    } else if has(REPLIES) {
        Naming::Reply
    } else if !has(RESPONSES) {
        Naming::Other
    } else if has(PARTIES) {
        Naming::Party
    } else if is_numbered(name) {
        Naming::Mention
    } else {
        Naming::Response
    }
}

/// Whether a short name is like "Acme reply text" or "Reply from Acme", and is no question to a customer.
fn is_label_of_reply(name: &str, words: &[String]) -> bool {
    let is_reply = |word: &String| names::is_among(word, REPLIES) || names::is_among(word, RESPONSES);
    let last_word = words.iter().rfind(|word| !names::is_among(word, JOINTS) && *word != "message");
    let names_writer =
        matches!(words, [first, second, ..] if is_reply(first) && matches!(&**second, "from" | "by"));
    let is_customers = words.iter().any(|word| names::is_among(word, RESPONDENTS)) || is_numbered(name);
    words.len() <= 4
        && !name.contains('?')
        && !is_customers
        && (last_word.is_some_and(is_reply) || names_writer)
}

/// A survey numbers its questions and its boxes: "Q1 response", "Answer 2".
fn is_numbered(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit())
}

/// The two words of "ownerresponse" or "Hotelantwort", or else the word itself.
fn split_compound(word: String) -> Vec<String> {
    for ending in REPLIES.iter().chain(RESPONSES) {
        if let Some(party) = word.strip_suffix(ending)
            && (names::is_among(party, ANSWERERS) || names::is_among(party, PARTIES))
        {
            return vec![party.into(), (*ending).into()];
        }
    }
    vec![word]
}

/// "Support comments" and "Management comments" are as often about them as by them, and "Message to the owner" is for them.
fn is_subject(words: &[String]) -> bool {
    words.iter().any(|word| matches!(&**word, "support" | "management" | "company" | "business" | "to"))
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
