//! Speakers that are named in the words of a cue.
//!
//! "Mira: It is slow" and "One thing: it is slow" have one shape, so a prefix is judged by all its uses in the file.

use std::collections::{HashMap, HashSet};

use crate::cues::{Cue, Line};
use crate::turns::ends_sentence;

/// Enough for a name with a title, an employer and pronouns.
const LONGEST_NAME: usize = 80;

/// What may be a name at the start of a line.
struct Prefix<'a> {
    name: &'a str,
    /// The words after it.
    rest: &'a str,
    /// It has brackets and no colon, as sounds have too: `[Laughter] Yes`.
    is_bracketed: bool,
}

/// How a file uses one prefix.
#[derive(Default)]
struct Uses {
    count: usize,
    /// A new sentence follows it at least once. After a colon in speech, the sentence goes on in lower case.
    opens_sentence: bool,
}

/// Moves names and marks of a new speaker from the words of each line to its speaker, and drops sounds.
pub(crate) fn find(cues: &mut Vec<Cue>) {
    cues.retain(|cue| !cue.lines.iter().all(|line| is_sound(&line.words)));
    let has_voices = cues.iter().flat_map(|cue| &cue.lines).any(|line| line.speaker.is_some());
    if !has_voices && !take_name_lines(cues) {
        for cue in cues.iter_mut() {
            take_marks(cue);
        }
        let names = names(cues);
        for line in cues.iter_mut().flat_map(|cue| &mut cue.lines) {
            if let Some(Prefix { name, rest, .. }) = prefix(&line.words)
                && names.contains(name)
            {
                *line = Line { speaker: Some(name.into()), words: rest.into() };
            }
        }
    }
    for line in cues.iter_mut().flat_map(|cue| &mut cue.lines) {
        if is_sound(&line.words) {
            line.words.clear();
        }
    }
}

/// Takes the speakers from the first lines of the cues, if most have a recurring name alone there. Says whether it did.
fn take_name_lines(cues: &mut [Cue]) -> bool {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for line in cues.iter().filter_map(lone_first_line) {
        *counts.entry(line.into()).or_default() += 1;
    }
    let recurring_names = counts.iter().filter(|&(line, &count)| count > 1 && is_written_as_name(line));
    if 2 * recurring_names.map(|(_, count)| count).sum::<usize>() <= cues.len() {
        return false;
    }
    for cue in cues {
        if lone_first_line(cue).is_some_and(|line| counts[line] > 1 || is_written_as_name(line)) {
            let name = cue.lines.remove(0).words;
            cue.lines[0].speaker = Some(name);
        }
    }
    true
}

/// The first of a cue's several lines, if it could be a name with nothing else.
fn lone_first_line(cue: &Cue) -> Option<&str> {
    let [Line { words, .. }, _, ..] = &cue.lines[..] else { return None };
    let fits = (1..=LONGEST_NAME).contains(&words.chars().count());
    (fits && !ends_sentence(words) && prefix(words).is_none()).then_some(words)
}

/// Whether a line is only a remark of the captioner, such as `[Music]`.
fn is_sound(words: &str) -> bool {
    words.starts_with('[') && bracketed(words).is_some_and(|(_, rest)| rest.is_empty())
}

/// `>>` marks a new speaker, and so does a dash between sentences.
fn take_marks(cue: &mut Cue) {
    let mut is_between_sentences = true;
    for line in &mut cue.lines {
        let after_dash = line.words.strip_prefix("- ").filter(|_| is_between_sentences);
        if let Some(words) = line.words.strip_prefix(">>").or(after_dash) {
            *line = Line { speaker: Some(String::new()), words: words.trim_start_matches(['>', ' ']).into() };
        }
        is_between_sentences = ends_sentence(&line.words);
    }
}

/// What is in the brackets that a line starts with, and what follows them.
fn bracketed(words: &str) -> Option<(&str, &str)> {
    let in_square = || words.strip_prefix('[')?.split_once(']');
    let in_round = || words.strip_prefix('(')?.split_once(')');
    in_square().or_else(in_round)
}

fn prefix(words: &str) -> Option<Prefix<'_>> {
    let (name, rest, is_bracketed) = match bracketed(words) {
        Some((name, rest)) => (name, rest.trim_start_matches(':'), !rest.starts_with(':')),
        None => {
            let (name, rest) = words.split_once([':', '：'])?;
            // As in "10:30" and "https://".
            if rest.starts_with('/')
                || (name.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric))
            {
                return None;
            }
            (name, rest, false)
        }
    };
    let name = name.trim();
    let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
    fits.then_some(Prefix { name, rest: rest.trim(), is_bracketed })
}

/// The prefixes that are speakers' names.
fn names(cues: &[Cue]) -> HashSet<String> {
    let mut uses: HashMap<&str, Uses> = HashMap::new();
    for cue in cues {
        for (position, line) in cue.lines.iter().enumerate() {
            let is_marked = line.speaker.is_some();
            let may_start_turn = position == 0 || is_marked || ends_sentence(&cue.lines[position - 1].words);
            let Some(Prefix { name, rest, is_bracketed }) = prefix(&line.words) else { continue };
            if may_start_turn {
                let uses = uses.entry(name).or_default();
                uses.count += 1;
                uses.opens_sentence |= !rest.starts_with(char::is_lowercase) && (is_marked || !is_bracketed);
            }
        }
    }
    // Zoom names the speaker of every cue, by whatever they typed. Other tools name only the first cue of a turn.
    let recurring_uses: usize = uses.values().map(|uses| uses.count).filter(|&count| count > 1).sum();
    let names_every_cue = 2 * recurring_uses > cues.len();
    uses.retain(|name, uses| is_speaker(name, uses, names_every_cue));
    // "Remember: I left" is speech in a file that also has "I remember".
    let lines = cues.iter().flat_map(|cue| &cue.lines);
    let words = lines.flat_map(|line| line.words.split(|c: char| !c.is_alphabetic()));
    let common_words: HashSet<&str> = words.filter(|word| word.starts_with(char::is_lowercase)).collect();
    uses.retain(|name, uses| uses.count > 1 || !common_words.contains(&*name.to_lowercase()));

    // A few prefixes in captions that do not start with one are speech.
    let first_prefix = cues.first().and_then(|cue| prefix(&cue.lines.first()?.words));
    let starts_with_name = first_prefix.is_some_and(|prefix| uses.contains_key(prefix.name));
    let all_uses: usize = uses.values().map(|uses| uses.count).sum();
    let recurring_names = uses.values().filter(|uses| uses.count > 1).count();
    if names_every_cue || recurring_names > 1 || (starts_with_name && all_uses >= cues.len().min(2)) {
        uses.into_keys().map(String::from).collect()
    } else {
        HashSet::new()
    }
}

fn is_speaker(name: &str, uses: &Uses, names_every_cue: bool) -> bool {
    let recurs = uses.count > 1;
    if names_every_cue {
        recurs || (is_written_as_name(name) && (uses.opens_sentence || name.contains(' ')))
    } else {
        // In a script without capitals, any words are written as a name is.
        is_written_as_name(name) && uses.opens_sentence && (recurs || name.contains(char::is_uppercase))
    }
}

/// Whether at most a particle or two are in lower case, as in "Ana de la Cruz (she/her)", and no sentence ends.
fn is_written_as_name(name: &str) -> bool {
    let name = name.split('(').next().unwrap_or_default();
    let words: Vec<&str> = name.split_whitespace().collect();
    let is_lower = |word: &str| word.contains(char::is_lowercase) && !word.contains(char::is_uppercase);
    let is_particle = |word: &str| word.chars().count() <= 3;
    let [first, .., last] = words[..] else { return words.iter().any(|word| !is_lower(word)) };
    !is_lower(first)
        && !is_lower(last)
        && words.iter().all(|word| !is_lower(word) || is_particle(word))
        && !name.contains(['?', '!'])
}
