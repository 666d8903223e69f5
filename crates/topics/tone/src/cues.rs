//! English words and idioms that show a tone, which sentence vectors often blur.
//!
//! A word is of one kind at most, and the rule learns one weight for each kind. So each word's part stays exact.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

const PRAISE_WORDS: &str = include_str!("../lists/praise_words.txt");
const COMPLAINT_WORDS: &str = include_str!("../lists/complaint_words.txt");
const NEGATIONS: &str = "not no never nothing none nobody without hardly barely cannot nor neither \
    isnt wasnt dont didnt doesnt cant wont couldnt wouldnt arent werent";
const BURDENS: &str = "wait waited waiting queue queued queues only even still until";
const HEDGES: &str = "bit little somewhat slightly rather ok okay";
/// Praise that is worded as a denial: "cannot fault", "could not be happier", "can't thank them enough".
const IDIOMS: &str = r"(?x)\b(?:
    (?:can\ ?not|can'?t|could\ ?n[o']?t|could\ never)(?:
        (?:\ \w+){0,2}?\ (?:fault|complain|beat|go\ wrong|wait\ to|live\ without)
        | (?:\ \w+){0,2}?\ (?:ask|asked|wish|wished|hope|hoped)\ for\ (?:a\ |an\ |any\ |anything\ )?(?:more|\w+er)
        | (?:\ \w+){0,2}?\ (?:be|been|gone|done)\ (?:any\ )?(?:better|happier|kinder|nicer|friendlier|easier|simpler|smoother)
        | (?:\ \w+)?\ (?:thank|praise|recommend|speak|do)(?:\ \w+){0,5}\ enough
    )
    | nothing\ (?:\w+\ ){1,2}too\ much(?:\ trouble)? | nothing\ to\ (?:complain|fault|dislike|critici[sz]e)
    | hard\ to\ beat | second\ to\ none | never\ fails?\ to
)\b";
/// "Could not have been more helpful" is the word after it, only stronger.
const UTMOST: &str = r"\b(?:can ?not|can'?t|could ?n[o']?t) (?:have )?(?:be|been) (?:any )?more\b";
/// What somebody would like: "I wish", "could be cheaper", "more parking".
const WISHES: &str = r"(?x)\b(?:
    wish | should | if\ only | please | hope
    | needs?\ (?:to\ be|more|better|improv\w+|work|updat\w+|some)
    | could\ (?:be|have\ been|use|do\ with|improve)
    | would\ (?:be|have\ been)\ (?:\w+\ )?(?:nice|good|great|better|helpful|useful)
    | would\ (?:like|love|prefer|help)
    | ^(?:more|better|less|fewer|shorter|longer|lower|bigger|cheaper|faster|quicker)(?:\ \w+){1,3}$
)\b";
/// A negation turns so many words after it, and a wish takes the praise out of so many.
const NEGATION_REACH: usize = 4;
const WISH_REACH: usize = 10;
/// What a cue counts for beside a unit vector.
const CUE_LENGTH: f32 = 0.4;
/// In a text with more words than this, each cue counts for less, as each word does in its vector.
const CLAUSE_WORDS: f32 = 20.0;

/// What a word shows of its clause's tone. A model saves a weight for each, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Praise,
    Complaint,
    DeniedPraise,
    DeniedComplaint,
    Negation,
    Wish,
    Burden,
    Hedge,
    Idiom,
}

/// The number of kinds of cue.
pub const CUE_KINDS: usize = Kind::Idiom as usize + 1;

/// The weights that a rule applies, from those that it has learnt. An idiom leaves no doubt, so it must outweigh the
/// complaints around it.
pub fn cue_weights(mut learnt: [f32; CUE_KINDS]) -> [f32; CUE_KINDS] {
    learnt[Kind::Idiom as usize] *= 2.0;
    learnt
}

/// One word of a clause.
#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    /// The word in lower case, with straight apostrophes.
    pub term: &'a str,
    /// Whether a punctuation mark comes before it.
    pub follows_mark: bool,
}

/// A word's share of one cue.
#[derive(Debug, Clone, Copy)]
struct Cue {
    kind: Kind,
    amount: f32,
}

/// The cues of a clause, word by word.
#[derive(Debug, Clone)]
pub struct Cues(Vec<Option<Cue>>);

struct Lists {
    praise: HashSet<&'static str>,
    complaints: HashSet<&'static str>,
    negations: HashSet<&'static str>,
    burdens: HashSet<&'static str>,
    hedges: HashSet<&'static str>,
    idioms: Regex,
    utmost: Regex,
    wishes: Regex,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    // Plain ASCII classes are much quicker to match.
    let pattern = |source: &str| Regex::new(&format!("(?-u){source}")).expect("the pattern is valid");
    Lists {
        praise: PRAISE_WORDS.split_whitespace().collect(),
        complaints: COMPLAINT_WORDS.split_whitespace().collect(),
        negations: NEGATIONS.split_whitespace().collect(),
        burdens: BURDENS.split_whitespace().collect(),
        hedges: HEDGES.split_whitespace().collect(),
        idioms: pattern(IDIOMS),
        utmost: pattern(UTMOST),
        wishes: pattern(WISHES),
    }
});

/// Whether a word praises or complains by itself.
pub fn is_verdict(term: &str) -> bool {
    LISTS.praise.contains(term) || LISTS.complaints.contains(term)
}

fn is_negation(term: &str) -> bool {
    LISTS.negations.contains(term) || term.ends_with("n't")
}

/// The terms of a clause with spaces between them, for patterns to match.
struct Line {
    text: String,
    /// Where each word starts in it.
    starts: Vec<usize>,
}

impl Line {
    fn new(words: &[Word]) -> Self {
        let mut line = Self { text: String::new(), starts: Vec::with_capacity(words.len()) };
        for word in words {
            if !line.text.is_empty() {
                line.text.push(' ');
            }
            line.starts.push(line.text.len());
            line.text += word.term;
        }
        line
    }

    /// The words of each match.
    fn find(&self, pattern: &Regex) -> Vec<Range<usize>> {
        let word_at = |byte: usize| self.starts.partition_point(|&start| start <= byte) - 1;
        pattern
            .find_iter(&self.text)
            .map(|found| word_at(found.start())..word_at(found.end() - 1) + 1)
            .collect()
    }
}

/// Reads a clause from left to right.
#[derive(Default)]
struct Reach {
    /// How many more words the last negation turns.
    negation: usize,
    /// How many more words the last wish covers.
    wish: usize,
}

impl Reach {
    fn step(&mut self, word: &Word) {
        let ends_negation = word.follows_mark || ["and", "but"].contains(&word.term);
        self.negation = if ends_negation { 0 } else { self.negation.saturating_sub(1) };
        self.wish = self.wish.saturating_sub(1);
    }

    /// The kind of a word that is in no idiom.
    fn kind_of(&mut self, term: &str, next: Option<&str>) -> Option<Kind> {
        let is_denied = self.negation > 0;
        let is_burden =
            LISTS.burdens.contains(term) || (["had", "have"].contains(&term) && next == Some("to"));
        let denies = (is_negation(term) && !matches!(next, Some("only" | "just")))
            || (term == "less" && next == Some("than"));
        if denies {
            self.negation = NEGATION_REACH + 1;
            Some(Kind::Negation)
        } else if LISTS.praise.contains(term) {
            (self.wish == 0).then_some(if is_denied { Kind::DeniedPraise } else { Kind::Praise })
        } else if LISTS.complaints.contains(term) || (term == "too" && next.is_some()) {
            Some(if is_denied { Kind::DeniedComplaint } else { Kind::Complaint })
        } else if is_denied && ["wait", "waiting", "queue", "queues"].contains(&term) {
            Some(Kind::DeniedComplaint)
        } else if is_burden {
            Some(Kind::Burden)
        } else {
            LISTS.hedges.contains(term).then_some(Kind::Hedge)
        }
    }
}

impl Cues {
    /// Finds the cues of a clause, in time linear in its words.
    pub fn new(words: &[Word]) -> Self {
        let line = Line::new(words);
        let mut cues: Vec<Option<Cue>> = vec![None; words.len()];
        // An idiom is as strong as two plain words, and the words of a phrase share it.
        for (pattern, kind, strength) in [(&LISTS.wishes, Kind::Wish, 1.0), (&LISTS.idioms, Kind::Idiom, 2.0)]
        {
            for phrase in line.find(pattern) {
                let amount = strength / phrase.len() as f32;
                cues[phrase].fill(Some(Cue { kind, amount }));
            }
        }
        for phrase in line.find(&LISTS.utmost) {
            let is_praise = words.get(phrase.end).is_some_and(|next| !LISTS.complaints.contains(next.term));
            let amount = f32::from(is_praise) / phrase.len() as f32;
            cues[phrase].fill(Some(Cue { kind: Kind::Idiom, amount }));
        }

        // Alone, "none" or "nothing" denies nothing.
        if matches!(words, [only] if is_negation(only.term)) {
            return Self(cues);
        }
        let mut reach = Reach::default();
        for (position, word) in words.iter().enumerate() {
            reach.step(word);
            match cues[position] {
                Some(Cue { kind: Kind::Wish, .. }) => reach.wish = WISH_REACH + 1,
                Some(_) => {}
                None => {
                    let next = words.get(position + 1).map(|next| next.term);
                    cues[position] = reach.kind_of(word.term, next).map(|kind| Cue { kind, amount: 1.0 });
                }
            }
        }
        let scale = CUE_LENGTH * (CLAUSE_WORDS / words.len() as f32).min(1.0).sqrt();
        for cue in cues.iter_mut().flatten() {
            cue.amount *= scale;
        }
        Self(cues)
    }

    /// The same for a phrase whose words lie between spaces.
    pub fn of_phrase(phrase: &str) -> Self {
        let lower = phrase.to_lowercase();
        let words: Vec<Word> =
            lower.split_whitespace().map(|term| Word { term, follows_mark: false }).collect();
        Self::new(&words)
    }

    /// The sum for each kind: the features that stand beside the clause's vector.
    pub fn totals(&self) -> [f32; CUE_KINDS] {
        let mut totals = [0.0; CUE_KINDS];
        for cue in self.0.iter().flatten() {
            totals[cue.kind as usize] += cue.amount;
        }
        totals
    }

    /// What each word adds to the score, given the weight of each kind.
    pub fn scores(&self, weights: &[f32; CUE_KINDS]) -> impl Iterator<Item = f32> {
        self.0.iter().map(|cue| cue.map_or(0.0, |cue| cue.amount * weights[cue.kind as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(phrase: &str) -> Vec<Kind> {
        let mut kinds: Vec<Kind> = Cues::of_phrase(phrase).0.iter().flatten().map(|cue| cue.kind).collect();
        kinds.dedup();
        kinds
    }

    #[test]
    fn a_negation_turns_the_words_after_it_unless_it_is_part_of_an_idiom() {
        assert_eq!(
            kinds("not very friendly and slow"),
            [Kind::Negation, Kind::DeniedPraise, Kind::Complaint]
        );
        assert_eq!(kinds("never had a problem"), [Kind::Negation, Kind::DeniedComplaint]);
        assert_eq!(kinds("not only clean"), [Kind::Burden, Kind::Praise]);
        for idiom in
            ["I can't really fault them", "we couldn't have asked for more", "cannot thank you all enough"]
        {
            assert_eq!(kinds(idiom), [Kind::Idiom], "{idiom}");
        }
        assert_eq!(kinds("could not ask for help"), [Kind::Negation]);
    }

    #[test]
    fn the_utmost_of_a_complaint_is_no_praise() {
        let idiom = |phrase: &str| Cues::of_phrase(phrase).totals()[Kind::Idiom as usize];
        assert!(idiom("could not have been more helpful") > 0.0);
        assert_eq!(idiom("could not have been more unhelpful"), 0.0);
    }

    #[test]
    fn what_is_wished_for_is_not_praised() {
        for wish in ["it would be great to have a nice map", "more parking", "better food please"] {
            assert_eq!(kinds(wish), [Kind::Wish], "{wish}");
        }
    }
}
