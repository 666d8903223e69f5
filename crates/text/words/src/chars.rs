//! Classes of characters, each with a short cut for ASCII.

use icu_properties::props::{
    EmojiPresentation, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData};

pub(crate) const JOINER: char = '\u{200d}';
pub(crate) const AS_EMOJI: char = '\u{fe0f}';

pub(crate) fn script(c: char) -> Script {
    CodePointMapData::<Script>::new().get(c)
}

/// A mark, a joiner or a soft hyphen: part of whatever it follows.
pub(crate) fn is_attached(c: char) -> bool {
    !c.is_ascii()
        && (matches!(c, '\u{ad}' | '\u{200c}' | JOINER)
            || GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c)))
}

/// A letter of a script that is written without spaces.
pub(crate) fn is_unspaced(c: char) -> bool {
    c >= '\u{e00}'
        && c.is_alphabetic()
        && (matches!(c, 'ー' | 'ｰ' | 'ﾞ' | 'ﾟ')
            || matches!(
                script(c),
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
pub(crate) fn is_spaced(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

pub(crate) fn is_pictograph(c: char) -> bool {
    !c.is_ascii() && CodePointSetData::new::<ExtendedPictographic>().contains(c)
}

pub(crate) fn is_drawn_as_emoji(c: char) -> bool {
    !c.is_ascii() && CodePointSetData::new::<EmojiPresentation>().contains(c)
}

pub(crate) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ' | '´' | '‘' | '＇')
}

/// The length in bytes of the longest prefix whose characters all pass.
pub(crate) fn span(text: &str, passes: impl Fn(char) -> bool) -> usize {
    text.find(|c| !passes(c)).unwrap_or(text.len())
}

/// Like [`span`] for ASCII, and looking at no more than `limit` bytes.
pub(crate) fn ascii_span(bytes: &[u8], limit: usize, passes: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take(limit).take_while(|&&b| b.is_ascii() && passes(b)).count()
}
