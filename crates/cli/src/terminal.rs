//! Styles, and making users' text safe and short enough to print.

use std::io::Write;
pub use whyclust::{counted, with_commas};

use anstyle::{AnsiColor, Style};
use terminal_size::Width;
use textwrap::core::display_width;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
/// Blue and red stay apart under the common kinds of colour blindness.
pub const FOR: Style = AnsiColor::BrightBlue.on_default();
pub const AGAINST: Style = AnsiColor::BrightRed.on_default();

/// The width of lines when standard output is no terminal.
const USUAL_WIDTH: usize = 110;
const LEAST_WIDTH: usize = 40;
const MOST_WIDTH: usize = 140;

/// The most topics that a table lists.
pub const MOST_LINES: usize = 45;

/// Writes a text, wrapped to the terminal's width.
pub fn paragraph(out: &mut impl Write, text: &str) -> std::io::Result<()> {
    writeln!(out, "{}", textwrap::fill(text, width()))
}

/// The columns that a line may take.
pub fn width() -> usize {
    match terminal_size::terminal_size_of(std::io::stdout()) {
        Some((Width(columns), _)) => usize::from(columns).clamp(LEAST_WIDTH, MOST_WIDTH),
        None => USUAL_WIDTH,
    }
}

/// A character that a terminal will show and not obey.
pub fn inert(character: char) -> char {
    let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if character.is_whitespace() {
        ' '
    } else if sets_direction || character.is_control() {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

fn inert_text(text: &str) -> String {
    text.chars().map(inert).collect()
}

/// A text on one line, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    inert_text(&words.join(" "))
}

/// [`plain`], cut to at most `columns` columns.
pub fn clip(text: &str, columns: usize) -> String {
    let text = plain(text);
    if display_width(&text) <= columns {
        return text;
    }
    let mut clipped = String::new();
    // The ellipsis takes one column.
    let mut used = 1;
    for character in text.chars() {
        used += display_width(character.encode_utf8(&mut [0; 4]));
        if used > columns {
            break;
        }
        clipped.push(character);
    }
    clipped.push('…');
    clipped
}

/// [`clip`], filled up to `columns` columns.
pub fn pad(text: &str, columns: usize) -> String {
    let text = clip(text, columns);
    let spaces = " ".repeat(columns.saturating_sub(display_width(&text)));
    format!("{text}{spaces}")
}

/// A word as a shell needs it.
pub fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    let word = inert_text(&word.as_ref().to_string_lossy());
    match shlex::try_quote(&word) {
        Ok(quoted) => quoted.into(),
        Err(_) => word,
    }
}

fn say(prefix: &str, message: &str) {
    let lines: Vec<String> = message.lines().map(inert_text).collect();
    // There is nowhere to report a failure to write to standard error.
    _ = writeln!(anstream::stderr(), "{prefix}{}", lines.join("\n"));
}

/// Writes a note to standard error.
pub fn tell(note: &str) {
    say("", note);
}

/// Writes an error message to standard error.
pub fn error(message: &str) {
    let style = AGAINST.bold();
    say(&format!("{style}error:{style:#} "), message);
}
