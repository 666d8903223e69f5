//! How tools word their stamps.
//!
//! No word of these forms is a complaint, so one word from outside them makes a phrase the customer's:
//! "Submitted via kiosk on 3 May" is a stamp, and "Submitted a claim on 3 May" is not.

use crate::slots::{Role, Slot, Word};
use crate::snippets::range_in;

/// Whether a phrase with a slot has one of the forms.
pub fn is_known(phrase: &str, words: &[Word], slot: Slot) -> bool {
    is_field(phrase, words)
        || is_numbered_label(phrase, words)
        || is_vote_count(words)
        || is_record(phrase, words, slot)
}

/// "Date of experience: 3 May 2024". The colon of "3:30" makes none.
fn is_field(phrase: &str, words: &[Word]) -> bool {
    let Some((label, _)) = phrase.split_once([':', '：']) else { return false };
    let value = &words[words.partition_point(|word| range_in(phrase, word.written).start < label.len())..];
    !label.ends_with(char::is_numeric)
        && value.first().is_some_and(|word| word.role.fills_slot())
        && value.iter().all(|word| word.role.fills_slot() || word.role == Role::Link)
}

/// "Order #1234", in any language.
fn is_numbered_label(phrase: &str, words: &[Word]) -> bool {
    matches!(words, [label, number] if number.role == Role::Number && gap(phrase, label, number).contains('#'))
}

/// "12 people found this helpful", and not "2 agents were not helpful".
fn is_vote_count(words: &[Word]) -> bool {
    let [first, between @ .., last] = words else { return false };
    matches!(first.role, Role::Number | Role::Count | Role::Link)
        && last.role == Role::Vote
        && (between.is_empty() || between.iter().any(|word| word.role == Role::Found))
}

/// "Reviewed in Canada on 3 May", "Ticket no. 12", or a bare date.
fn is_record(phrase: &str, words: &[Word], slot: Slot) -> bool {
    let says_what_it_is = words.iter().any(|word| matches!(word.role, Role::Record | Role::Ago));
    // A bare "2/10" is a verdict, and "on 3 May" the end of a sentence.
    let is_bare_date_or_id = slot != Slot::Other && words[0].role.fills_slot();
    if !says_what_it_is && !is_bare_date_or_id {
        return false;
    }
    // Capitals show nothing in a phrase that is shouted.
    let can_have_names = words[0].role == Role::Record && words[0].written.contains(char::is_lowercase);
    let mut name_can_follow = false;
    for (position, word) in words.iter().enumerate() {
        let next = words.get(position + 1);
        let is_name = can_have_names && name_can_follow && word.is_capitalized();
        let is_channel = can_have_names && position > 0 && words[position - 1].term == "via";
        // The "INC" of "INC-1234".
        let is_prefix = slot == Slot::Id
            && word.is_capitalized()
            && next.is_some_and(|next| next.role == Role::Number && gap(phrase, word, next) == "-");
        let is_denial =
            word.term == "no" && next.is_none_or(|next| !matches!(next.role, Role::Number | Role::Other));
        if is_denial || (word.role == Role::Other && !(is_name || is_channel || is_prefix)) {
            return false;
        }
        name_can_follow = is_name || word.role == Role::Link;
    }
    true
}

/// What stands between two words of a phrase.
fn gap<'a>(phrase: &'a str, first: &Word, second: &Word) -> &'a str {
    &phrase[range_in(phrase, first.written).end..range_in(phrase, second.written).start]
}
