//! The parts of a text that should not decide its topic: markup, redaction marks, quoted replies, the originals of
//! translated reviews, and the boilerplate that a corpus repeats.
//!
//! Learning and finding take time linear in the text. What is learnt is a set of hashes, and no text.
//!
//! ```
//! use whyclust_ignore::{Boilerplate, Reason};
//!
//! let texts = ["wifi", "lunch", "pay", "parking", "lifts"].map(|word| format!("Fix the {word} now\nSent from my phone"));
//! let spans = Boilerplate::learn(&texts).find("<p>Late again</p>Sent from my phone");
//! let reasons: Vec<Reason> = spans.iter().map(|span| span.reason).collect();
//! assert_eq!(reasons, [Reason::Markup, Reason::Markup, Reason::Boilerplate]);
//! ```

mod find;
mod forms;
mod learn;
mod patterns;
mod slots;
mod snippets;
mod stamps;
mod translations;
mod wiki;

use std::collections::BTreeSet;
use std::ops::Range;

/// Why a part of a text is ignored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// HTML tags, comments, styles and scripts.
    Markup,
    /// `XXXX` or `[REDACTED]`.
    Redaction,
    /// An earlier message that a reply quotes.
    Quote,
    /// A greeting, signature, footer, heading or stamp.
    Boilerplate,
    /// `{color}`, `[~ada]` and the other marks of Jira and Confluence.
    WikiMarkup,
    /// The original of a translated review, or a marker between the two.
    Original,
}

/// Which fixed patterns are looked for. A caller that has saved results keeps to the set that gave them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patterns {
    /// HTML, redaction marks, and quoted replies, which any line that starts with `>` is taken for.
    Basic,
    /// Wiki markup and translations too, and ">2 hours" is no quote.
    All,
}

/// An ignored part of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// Where it lies.
    pub bytes: Range<usize>,
    /// What it is.
    pub reason: Reason,
    /// Whether the words on its two sides belong to different statements.
    pub breaks: bool,
}

/// Hashes of the lines, sentences, headings, greetings and stamps that a corpus repeats.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Boilerplate(pub BTreeSet<u64>);
