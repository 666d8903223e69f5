//! The layouts, and where their placeholders are. Lengths are in English metric units.

use serde::Serialize;

use crate::slide::{Body, Content};

pub(crate) const UNITS_PER_POINT: f64 = 12_700.0;
const MARGIN: u32 = 548_640;
const WIDTH: u32 = 12_192_000 - 2 * MARGIN;
const LEFT_WIDTH: u32 = 6_675_120;
const GAP: u32 = 274_320;

/// A placeholder of a layout.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Placeholder {
    pub name: &'static str,
    /// Its type. That of a content is empty.
    pub kind: &'static str,
    /// What ties a slide's shape to it.
    pub index: u32,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// The size of its text, in points.
    pub size: u32,
}

pub(crate) const TITLE: Placeholder = Placeholder {
    name: "Title",
    kind: "title",
    index: 0,
    x: MARGIN,
    y: 320_040,
    width: WIDTH,
    height: 1_005_840,
    size: 24,
};
pub(crate) const CONTENT: Placeholder =
    Placeholder { name: "Content", kind: "", index: 1, y: 1_417_320, height: 4_663_440, size: 18, ..TITLE };
const LEFT: Placeholder = Placeholder { width: LEFT_WIDTH, size: 16, ..CONTENT };
const RIGHT: Placeholder = Placeholder {
    name: "Second content",
    index: 2,
    x: MARGIN + LEFT_WIDTH + GAP,
    width: WIDTH - LEFT_WIDTH - GAP,
    ..LEFT
};
pub(crate) const NUMBER: Placeholder = Placeholder {
    name: "Slide number",
    kind: "sldNum",
    index: 12,
    x: MARGIN + WIDTH - MARGIN,
    y: 6_126_480,
    width: MARGIN,
    height: 502_920,
    size: 11,
};
pub(crate) const FOOTNOTE: Placeholder =
    Placeholder { name: "Footnote", kind: "body", index: 13, x: MARGIN, width: WIDTH - MARGIN, ..NUMBER };
const COVER_TITLE: Placeholder =
    Placeholder { kind: "ctrTitle", y: 1_371_600, height: 2_194_560, size: 40, ..TITLE };
const SUBTITLE: Placeholder =
    Placeholder { name: "Subtitle", kind: "subTitle", y: 3_749_040, height: 1_828_800, size: 20, ..CONTENT };

/// A layout. Each has a footnote and a slide number too.
#[derive(Debug, Serialize)]
pub(crate) struct Layout {
    /// Its part's number, from 1.
    pub number: usize,
    /// The name and the type by which PowerPoint finds its like in another template.
    name: &'static str,
    kind: &'static str,
    pub title: Placeholder,
    pub contents: &'static [Placeholder],
}

pub(crate) static LAYOUTS: [Layout; 3] = [
    Layout { number: 1, name: "Title Slide", kind: "title", title: COVER_TITLE, contents: &[SUBTITLE] },
    Layout { number: 2, name: "Title and Content", kind: "obj", title: TITLE, contents: &[CONTENT] },
    Layout { number: 3, name: "Two Content", kind: "twoObj", title: TITLE, contents: &[LEFT, RIGHT] },
];

impl Body {
    /// Its layout, and what fills each of that one's contents.
    pub(crate) fn laid_out(&self) -> (&'static Layout, Vec<Content>) {
        match self.clone() {
            Self::Cover(subtitle) => (&LAYOUTS[0], vec![Content::Text(subtitle)]),
            Self::One(content) => (&LAYOUTS[1], vec![content]),
            Self::Two(left, right) => (&LAYOUTS[2], vec![left, right]),
        }
    }
}
