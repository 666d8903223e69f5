//! Slides of text and native charts as a PowerPoint file.
//!
//! The parts of the file are templates that escape every value. Text that would overflow its placeholder is set smaller,
//! and then loses its last paragraphs. The same slides always give the same bytes.
//!
//! ```
//! use whyclust_pptx::{Body, Content, Paragraph, Slide};
//!
//! let points = Content::Text(vec![Paragraph::bullet("Complaints <doubled>")]);
//! let slide = Slide { title: "Wifi got worse".into(), body: Body::One(points), footnote: "420 texts".into() };
//! let file = whyclust_pptx::write(&[slide])?;
//! assert_eq!(whyclust_pptx::origin(&file), whyclust_pptx::Origin::Written);
//! # Ok::<(), whyclust_pptx::Error>(())
//! ```

mod chart;
mod fitting;
mod layouts;
mod package;
mod slide;
mod templates;

pub use chart::{Chart, ChartKind, Colour, NumberFormat, Point, Series};
pub use fitting::{clip, has_right_to_left};
pub use package::{Error, Origin, origin, write};
pub use slide::{Body, Content, Paragraph, Slide, Style};
