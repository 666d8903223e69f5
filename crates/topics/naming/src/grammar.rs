//! The few words that show where a noun phrase starts and ends.

use std::sync::LazyLock;

use foldhash::HashSet;

/// A noun phrase follows these.
const OPENERS: &str = "the a an my our their your his her its this these those no any some of for with about on in at from \
    le la les l un une des du de mon ma mes der die das den dem ein eine einen mein meine el los las una mi del il lo gli het een \
    o os as um uma w na z do dla в на с для の 的";
/// These can stand inside a name.
const LINKS: &str = "of for and to de du di da do del des für van の";
/// These can follow the verb of a request, as in "cancel my order".
const ARTICLES: [&str; 4] = ["a", "an", "the", "my"];
/// These can end one, as in "check in".
const PARTICLES: &str = "in out up off";
/// No name starts or ends with these, though stop lists lack them.
const FILLERS: &str = "one ones thing things way ways lot lots bit like just use used using make makes made go goes going went \
    take takes took taken give gave given say says said tell told want wanted need needs needed know think new first last two three \
    always never well back come came able put keep try tried see look let find found set ago later anywhere definitely better thank thanks please";
/// These often start the object of a verb, so the word before them is likely one.
const OBJECT_STARTS: [&str; 10] = ["the", "a", "an", "my", "me", "us", "it", "your", "them", "this"];
/// A verb or an adjective follows these, and seldom a noun.
const BEFORE_PREDICATE: [&str; 18] = [
    "i", "we", "they", "to", "you", "was", "were", "is", "are", "very", "so", "be", "been", "not", "can",
    "will", "too", "really",
];
const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "ten", "half", "several", "few"];

/// The longer lists, as sets.
struct Sets {
    openers: HashSet<&'static str>,
    links: HashSet<&'static str>,
    particles: HashSet<&'static str>,
    fillers: HashSet<&'static str>,
}

static SETS: LazyLock<Sets> = LazyLock::new(|| Sets {
    openers: OPENERS.split_whitespace().collect(),
    links: LINKS.split_whitespace().collect(),
    particles: PARTICLES.split_whitespace().collect(),
    fillers: FILLERS.split_whitespace().collect(),
});

pub fn is_opener(term: &str) -> bool {
    SETS.openers.contains(term)
}

pub fn is_link(term: &str) -> bool {
    SETS.links.contains(term)
}

pub fn is_number(term: &str) -> bool {
    NUMBERS.contains(&term)
}

pub fn is_article(term: &str) -> bool {
    ARTICLES.contains(&term)
}

pub fn is_particle(term: &str) -> bool {
    SETS.particles.contains(term)
}

pub fn is_filler(term: &str) -> bool {
    SETS.fillers.contains(term)
}

pub fn starts_object(term: &str) -> bool {
    OBJECT_STARTS.contains(&term)
}

pub fn precedes_predicate(term: &str) -> bool {
    BEFORE_PREDICATE.contains(&term)
}

/// Whether a term ends like an English past participle or adverb.
pub fn is_participle_or_adverb(term: &str) -> bool {
    let is_participle = term.ends_with("ed") && !term.ends_with("eed");
    let is_adverb = term.ends_with("ly") && term != "family";
    term.len() > 4 && (is_participle || is_adverb)
}

/// Whether a word is in a script that has no spaces.
pub fn is_unspaced(term: &str) -> bool {
    term.starts_with(|letter| ('\u{3040}'..'\u{a000}').contains(&letter))
}
