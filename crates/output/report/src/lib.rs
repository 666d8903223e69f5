//! Topics, texts and their explanations as one HTML page that works offline.
//!
//! The page is fixed markup, styles and a script, plus the [`Report`] as JSON. The script puts users' text on the
//! page only as text nodes, and the page's content security policy forbids every request and every other script.
//! Time and size are linear in the texts: see [`Text::estimated_bytes`]. An [`App`] has the same screens, and gets its
//! data from a server.
//!
//! ```
//! use whyclust_report::{Report, Text, Topic, TopicId, render};
//!
//! let report = Report {
//!     title: "tickets.csv".into(),
//!     topics: vec![Topic { name: "Refunds".into(), mentioned: 1, ..Topic::default() }],
//!     texts: vec![Text { copies: 1, text: "refund <b>".into(), topics: vec![(TopicId(0), None)], ..Text::default() }],
//!     ..Report::default()
//! };
//! let page = render(&report);
//! assert!(page.contains("refund") && !page.contains("<b>"));
//! ```

mod data;
mod figures;
mod page;
mod parts;
mod shares;
mod text;

pub use data::*;
pub use figures::*;
pub use page::{App, Origin, origin, render, render_data};
pub use parts::Parts;
pub use shares::{Base, Check, Checked, Weights};
pub use text::{Cell, Mention, Text, WordUse};
pub use whyclust_glossary::{Author, Row, Tone, TopicId};
