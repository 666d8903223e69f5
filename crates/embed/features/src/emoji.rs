//! Emoji that a model has no token for.

use crate::embedder::Input;

/// An emoji's Unicode name between spaces, without its skin tone.
pub(crate) fn name(word: &str) -> Option<String> {
    let emoji = emojis::get(word)?;
    Some(format!(" {} ", emoji.with_skin_tone(emojis::SkinTone::Default).unwrap_or(emoji).name()))
}

/// A text with the name of each emoji that the model does not know in its place.
pub(crate) fn named<'a>(text: &Input<'a>, knows: impl Fn(&str) -> bool) -> Input<'a> {
    if text.names_emoji {
        text.clone().respelled(|word| name(word).filter(|_| !knows(word)))
    } else {
        text.clone()
    }
}
