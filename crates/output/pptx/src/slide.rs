//! What a slide holds.

use serde::Serialize;

use crate::chart::Chart;

/// One slide.
#[derive(Debug, Clone)]
pub struct Slide {
    /// Its title.
    pub title: String,
    /// What stands under that.
    pub body: Body,
    /// The small print.
    pub footnote: String,
}

/// The content of a slide, which decides its layout.
#[derive(Debug, Clone)]
pub enum Body {
    /// The subtitle of a first slide.
    Cover(Vec<Paragraph>),
    /// One content, of the whole width.
    One(Content),
    /// A wide content, and a narrower one to its right.
    Two(Content, Content),
}

/// What fills a placeholder.
#[derive(Debug, Clone)]
pub enum Content {
    /// Text, the most important first.
    Text(Vec<Paragraph>),
    /// A chart.
    Chart(Chart),
}

/// How a paragraph is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// As its placeholder has it.
    Plain,
    /// In bold, over the paragraphs that follow.
    Heading,
    /// Somebody's words, which run in their own direction.
    Quote,
}

/// A paragraph.
#[derive(Debug, Clone, Serialize)]
pub struct Paragraph {
    /// How it is set.
    pub style: Style,
    /// A few bold words before the text.
    pub lead: String,
    /// The text.
    pub text: String,
}

impl Paragraph {
    /// A plain paragraph, which has a bullet in a content's placeholder.
    pub fn bullet(text: impl Into<String>) -> Self {
        Self { style: Style::Plain, lead: String::new(), text: text.into() }
    }

    /// A heading.
    pub fn heading(text: impl Into<String>) -> Self {
        Self { style: Style::Heading, ..Self::bullet(text) }
    }

    /// Somebody's words.
    pub fn quote(text: impl Into<String>) -> Self {
        Self { style: Style::Quote, ..Self::bullet(text) }
    }
}
