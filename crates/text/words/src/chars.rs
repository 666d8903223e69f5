//! Classes of characters, each with a short cut for ASCII.

use icu_properties::props::{
    EmojiPresentation, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData};

pub(crate) const SOFT_HYPHEN: char = '\u{ad}';
/// The zero-width joiner.
pub(crate) const JOINER: char = '\u{200d}';
/// The variation selector that asks for the character before it to be drawn as an emoji.
pub(crate) const AS_EMOJI: char = '\u{fe0f}';

pub(crate) fn script(character: char) -> Script {
    CodePointMapData::<Script>::new().get(character)
}

/// A mark, a joiner or a soft hyphen: part of whatever it follows.
pub(crate) fn is_attached(character: char) -> bool {
    !character.is_ascii()
        && (matches!(character, SOFT_HYPHEN | '\u{200c}' | JOINER)
            || GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(character)))
}

/// A letter of a script that is written without spaces.
pub(crate) fn is_unspaced(character: char) -> bool {
    character >= '\u{e00}'
        && character.is_alphabetic()
        && (matches!(character, 'ー' | 'ｰ' | 'ﾞ' | 'ﾟ')
            || matches!(
                script(character),
                Script::Han
                    | Script::Hiragana
                    | Script::Katakana
                    | Script::Thai
                    | Script::Lao
                    | Script::Khmer
                    | Script::Myanmar
            ))
}

/// A digit, or a letter of a script that is written with spaces.
pub(crate) fn is_spaced(character: char) -> bool {
    character.is_alphanumeric() && !is_unspaced(character)
}

pub(crate) fn is_pictograph(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<ExtendedPictographic>().contains(character)
}

pub(crate) fn is_drawn_as_emoji(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<EmojiPresentation>().contains(character)
}

pub(crate) fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’' | 'ʼ' | '´' | '‘' | '＇')
}

/// The length in bytes of the longest prefix whose characters all pass.
pub(crate) fn span(text: &str, passes: impl Fn(char) -> bool) -> usize {
    text.find(|character| !passes(character)).unwrap_or(text.len())
}

/// Like [`span`] for ASCII, and looking at no more than `limit` bytes.
pub(crate) fn ascii_span(bytes: &[u8], limit: usize, passes: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take(limit).take_while(|&&byte| byte.is_ascii() && passes(byte)).count()
}
