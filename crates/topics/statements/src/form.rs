//! Whether a clause can stand by itself. The lists of English words are model-written.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use foldhash::HashSet;

const WORDS: RangeInclusive<usize> = 3..=30;
/// A clause with more words than this says more than those that are like it, and loses by this power of its length.
const PLAIN_WORDS: f32 = 7.0;
const BREVITY: f32 = 0.15;
/// What is left of the form of a clause with an amount, which the others do not share, and of one that needs its text.
const WITH_AMOUNT: f32 = 0.5;
const NEEDS_CONTEXT: f32 = 0.85;
const AMOUNTS: [&str; 7] = ["two", "three", "four", "five", "ten", "hour", "half"];
const AUXILIARIES: &str =
    "is are was were am has have had do does did can could will would should must may might cannot";
const PRONOUNS: &str = "i we you they he she it there";
/// A clause that starts with one of these hangs on another.
const DEPENDENTS: &str = "about after as at because before by despite due during even except for from how if in including into \
    just like nor nowhere of on once only or since than that then though till to unless until what when where whether which while who why with without";
const ADVERBS: [&str; 6] = ["already", "always", "never", "still", "now", "very"];
/// A noun follows these, so no clause ends with one.
const BEFORE_NOUNS: &str = "a an the my our their your his its of for with from at to and or but very";

struct Lists {
    auxiliaries: HashSet<&'static str>,
    pronouns: HashSet<&'static str>,
    dependents: HashSet<&'static str>,
    before_nouns: HashSet<&'static str>,
    verbs: HashSet<&'static str>,
    past: HashSet<&'static str>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let set = |list: &'static str| list.split_whitespace().collect();
    Lists {
        auxiliaries: set(AUXILIARIES),
        pronouns: set(PRONOUNS),
        dependents: set(DEPENDENTS),
        before_nouns: set(BEFORE_NOUNS),
        verbs: set(include_str!("../lists/verbs.txt")),
        past: set(include_str!("../lists/past.txt")),
    }
});

fn is_auxiliary(term: &str) -> bool {
    LISTS.auxiliaries.contains(term) || term.ends_with("n't")
}

/// Whether the word at `position`, which is not the first, is the verb of what comes before it.
fn is_verb(terms: &[&str], position: usize) -> bool {
    let term = terms[position];
    let before = terms[position - 1];
    if is_auxiliary(term) {
        return before != "to";
    }
    if LISTS.before_nouns.contains(before) {
        return false;
    }
    let is_past = LISTS.past.contains(term) || (term.len() > 4 && term.ends_with("ed"));
    let stems = [term.strip_suffix('s'), term.strip_suffix("es")];
    let is_singular = stems.into_iter().flatten().any(|stem| LISTS.verbs.contains(stem));
    let has_plural_subject =
        LISTS.pronouns.contains(before) || before.ends_with('s') || before.ends_with("ly");
    // At the end, "charges" and "delayed" are more often a noun and an adjective.
    position + 1 < terms.len()
        && (is_past || is_singular || (has_plural_subject && LISTS.verbs.contains(term)))
}

fn is_english_statement(terms: &[&str]) -> bool {
    let first = terms[0];
    let opens_with_subject_and_verb = first
        .split_once('\'')
        .is_some_and(|(subject, _)| LISTS.pronouns.contains(subject) || subject == "that");
    // A verb in a dependent part is not the clause's own.
    let main_part =
        terms.iter().skip(1).position(|term| ["that", "which", "who", "when", "if"].contains(term));
    let has_verb = (1..main_part.map_or(terms.len(), |end| end + 1)).any(|position| is_verb(terms, position));
    let is_adverb = |term: &&&str| ADVERBS.contains(term) || (term.ends_with("ly") && **term != "family");
    let opening = terms.iter().find(|term| !is_adverb(term)).unwrap_or(&first);
    let is_bare_verb = ["love", "like", "use", "get", "need", "works", "makes", "takes"].contains(opening);
    let lacks_subject =
        is_auxiliary(opening) || LISTS.past.contains(opening) || opening.ends_with("ed") || is_bare_verb;
    (opens_with_subject_and_verb || has_verb)
        && !lacks_subject
        && !LISTS.dependents.contains(first)
        && !LISTS.before_nouns.contains(terms[terms.len() - 1])
}

/// How well a clause with these words in lower case would do as a statement, up to 1; 0 if it would not. In other languages
/// than English only its place shows that.
pub fn form(terms: &[&str], opens_sentence: bool, is_english: bool) -> f32 {
    if !WORDS.contains(&terms.len())
        || !(if is_english { is_english_statement(terms) } else { opens_sentence })
    {
        return 0.0;
    }
    let mut form = (PLAIN_WORDS / terms.len() as f32).min(1.0).powf(BREVITY);
    if terms.iter().any(|term| term.contains(char::is_numeric) || AMOUNTS.contains(term)) {
        form *= WITH_AMOUNT;
    }
    if !opens_sentence || ["he", "she", "it"].contains(&terms[0]) {
        form *= NEEDS_CONTEXT;
    }
    form
}

#[test]
fn a_statement_has_a_subject_and_a_verb_of_its_own() {
    let form_of = |clause: &str| form(&clause.split(' ').collect::<Vec<_>>(), true, true);
    for statement in ["staff were rude", "it's too loud", "the app keeps crashing", "ads cover the buttons"] {
        assert!(form_of(statement) > 0.0, "{statement}");
    }
    let fragments = [
        "at the gate to board",
        "was told to wait",
        "very friendly staff",
        "lots of extra charges",
        "a seat that was broken",
        "if you pay more",
        "we went to the",
    ];
    for fragment in fragments {
        assert_eq!(form_of(fragment), 0.0, "{fragment}");
    }
    assert!(form_of("the flight was late") > form_of("the flight was 40 minutes late"));
}
