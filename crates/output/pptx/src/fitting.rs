//! Making text fit its placeholder. Widths are estimates, which err on the wide side.

use serde::Serialize;
use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::layouts::{Placeholder, UNITS_PER_POINT};
use crate::slide::{Paragraph, Style};

/// The width of a column, in font sizes, with what is lost at the ends of lines. An ideograph has two columns.
const COLUMN: f64 = 0.56;
/// The height of a line, and of the space before a paragraph.
const LINE: f64 = 1.2;
const SPACE: f64 = 0.6;
/// What a placeholder's insets and a bullet take, in points.
const SIDES: f64 = 36.0;
const ENDS: f64 = 8.0;
/// The sizes that are tried, in percent.
const SCALES: [u32; 5] = [100, 92, 85, 77, 70];

/// A text on one line, in at most so many columns. It is cut after a word, if that loses little.
pub fn clip(text: &str, columns: usize) -> String {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.width() <= columns {
        return line;
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < columns
    };
    let start: String = line.chars().take_while(fits).collect();
    let whole_words = start.rsplit_once(' ').filter(|(words, _)| 4 * words.len() > 3 * start.len());
    format!("{}…", whole_words.map_or(&*start, |(words, _)| words))
}

/// Whether any letter of a text is written from right to left.
pub fn has_right_to_left(text: &str) -> bool {
    text.chars().any(|character| matches!(bidi_class(character), BidiClass::R | BidiClass::AL))
}

/// A paragraph as the template takes it.
#[derive(Debug, Serialize)]
struct Directed {
    #[serde(flatten)]
    paragraph: Paragraph,
    is_right_to_left: bool,
}

/// Text that fits its placeholder.
#[derive(Debug, Serialize)]
pub(crate) struct Fitted {
    paragraphs: Vec<Directed>,
    /// The size of its letters, in percent of the placeholder's.
    scale: u32,
}

impl Placeholder {
    /// How many columns a line has at a scale, and how many font sizes the placeholder is high.
    fn room(&self, scale: u32) -> (f64, f64) {
        let size = f64::from(self.size * scale) / 100.0;
        let width = f64::from(self.width) / UNITS_PER_POINT - SIDES;
        let height = f64::from(self.height) / UNITS_PER_POINT - ENDS;
        ((width / (COLUMN * size)).floor(), height / size)
    }

    fn holds(&self, paragraphs: &[Paragraph], scale: u32) -> bool {
        let (columns, height) = self.room(scale);
        let mut used = -SPACE;
        for paragraph in paragraphs {
            let lines = ((paragraph.lead.width() + paragraph.text.width()) as f64 / columns).ceil();
            used += SPACE + LINE * lines;
        }
        used <= height
    }

    /// As many of some paragraphs as it holds, as large as it holds them.
    pub(crate) fn fit(&self, mut paragraphs: Vec<Paragraph>) -> Fitted {
        let smallest = SCALES[SCALES.len() - 1];
        let ends_in_heading =
            |list: &[Paragraph]| list.last().is_some_and(|last| last.style == Style::Heading);
        while paragraphs.len() > 1 && (!self.holds(&paragraphs, smallest) || ends_in_heading(&paragraphs)) {
            paragraphs.pop();
        }
        let scale = SCALES.into_iter().find(|&scale| self.holds(&paragraphs, scale)).unwrap_or(smallest);
        let (columns, height) = self.room(scale);
        let directed = |paragraph: Paragraph| {
            let text = clip(&paragraph.text, (columns * (height / LINE).floor()) as usize);
            Directed {
                is_right_to_left: paragraph.style == Style::Quote
                    && get_base_direction(&*text) == Direction::Rtl,
                paragraph: Paragraph { text, ..paragraph },
            }
        };
        Fitted { paragraphs: paragraphs.into_iter().map(directed).collect(), scale }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layouts::{CONTENT, TITLE};

    #[test]
    fn a_text_is_cut_by_its_width_and_after_a_word() {
        assert_eq!(clip("the wifi\nkept dropping out", 30), "the wifi kept dropping out");
        assert_eq!(clip("the wifi kept dropping out", 25), "the wifi kept dropping…");
        assert_eq!(clip("朝食がとても美味しい", 9), "朝食がと…");
    }

    #[test]
    fn text_shrinks_and_then_loses_its_last_paragraphs() {
        let fit = |count: usize| CONTENT.fit(vec![Paragraph::bullet("word ".repeat(30)); count]);
        assert_eq!([3, 8, 40].map(|count| fit(count).scale), [100, 85, 70]);
        assert_eq!([8, 40].map(|count| fit(count).paragraphs.len()), [8, 9]);
        assert!(
            TITLE.fit(vec![Paragraph::bullet("語".repeat(500))]).paragraphs[0].paragraph.text.ends_with('…')
        );
    }
}
