//! Emoji that a model has no token for.

use crate::embedder::Input;

/// An emoji's Unicode name between spaces, without its skin tone.
fn name(word: &str) -> Option<String> {
    let emoji = emojis::get(word)?;
    let toneless = emoji.with_skin_tone(emojis::SkinTone::Default).unwrap_or(emoji);
    Some(format!(" {} ", toneless.name()))
}

/// The name to read in a word's place, if the word is an emoji that the model does not know.
pub(crate) fn name_if_unknown(word: &str, knows: impl Fn(&str) -> bool) -> Option<String> {
    let name = name(word)?;
    if knows(word) { None } else { Some(name) }
}

/// A text with the name of each emoji that the model does not know in its place.
pub(crate) fn named<'a>(text: &Input<'a>, knows: impl Fn(&str) -> bool) -> Input<'a> {
    if text.names_emoji { text.clone().respelled(|word| name_if_unknown(word, &knows)) } else { text.clone() }
}
