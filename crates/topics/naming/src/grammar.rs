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

static LISTS: LazyLock<[HashSet<&str>; 4]> =
    LazyLock::new(|| [OPENERS, LINKS, PARTICLES, FILLERS].map(|words| words.split_whitespace().collect()));

pub fn opens(term: &str) -> bool {
    LISTS[0].contains(term)
}

pub fn links(term: &str) -> bool {
    LISTS[1].contains(term)
}

pub fn is_number(term: &str) -> bool {
    ["one", "two", "three", "four", "five", "six", "ten", "half", "several", "few"].contains(&term)
}

pub fn is_article(term: &str) -> bool {
    ARTICLES.contains(&term)
}

pub fn is_particle(term: &str) -> bool {
    LISTS[2].contains(term)
}

pub fn is_filler(term: &str) -> bool {
    LISTS[3].contains(term)
}

/// Whether a word is in a script that has no spaces.
pub fn is_unspaced(term: &str) -> bool {
    term.starts_with(|c| ('\u{3040}'..'\u{a000}').contains(&c))
}
