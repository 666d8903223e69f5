//! Model-written phrases that show a model's vectors for opinions.

use std::iter::repeat_n;

use ndarray::{Array1, Array2, ArrayView2, Axis, concatenate, s};
use whyclust_context::Context;
use whyclust_erase::Eraser;
use whyclust_features::{Features, Result};
use whyclust_regression::{Linear, logistic};
use whyclust_tone::Anchors;

use crate::general::General;

const VERDICTS: [(General, &str); 3] = [
    (General::Praise, include_str!("../lists/praise.txt")),
    (General::Blame, include_str!("../lists/blame.txt")),
    (General::Other, include_str!("../lists/nothing.txt")),
];
const PLACES: &str = include_str!("../lists/places.txt");
/// The axes of tone, and of the ways to give a verdict, that play no part in finding subjects.
const TONE_AXES: usize = 6;
const VERDICT_AXES: usize = 8;

/// The phrases' vectors.
#[derive(Debug)]
pub struct Opinions {
    pub(crate) anchors: Anchors,
    /// Verdicts with no subject, and the kind of each.
    pub(crate) verdicts: Array2<f32>,
    pub(crate) kinds: Vec<General>,
    /// The direction of routes and place names.
    pub(crate) places: Array1<f32>,
}

impl Opinions {
    /// Embeds the phrases.
    pub fn embed(features: &mut Features, context: &Context) -> Result<Self> {
        let mut phrases: Vec<&str> = whyclust_tone::phrases().collect();
        let verdicts_start = phrases.len();
        let mut kinds = Vec::new();
        for (kind, list) in VERDICTS {
            for verdict in phrases_in(list) {
                phrases.push(verdict);
                kinds.push(kind);
            }
        }
        let places_start = phrases.len();
        phrases.extend(phrases_in(PLACES));

        let vectors = features.stock_phrases(&phrases, context)?;
        let places = vectors.slice(s![places_start.., ..]).sum_axis(Axis(0));
        Ok(Self {
            anchors: Anchors(vectors.slice(s![..verdicts_start, ..]).to_owned()),
            verdicts: vectors.slice(s![verdicts_start..places_start, ..]).to_owned(),
            kinds,
            places: &places / places.dot(&places).sqrt().max(1e-9),
        })
    }

    /// The eraser that takes the opinion out of a vector and leaves its subject, so that praise and complaint about one
    /// thing lie together.
    pub fn subjects(&self) -> Eraser {
        // A model with few dimensions cannot spare many.
        let most_axes = self.verdicts.ncols() / 16;
        let mut eraser = Eraser::default();
        eraser.extend(self.anchors.differences().view(), TONE_AXES.min(most_axes), 1e-6);
        let mean = self.verdicts.mean_axis(Axis(0)).expect("there are verdicts");
        eraser.extend((&self.verdicts - &mean).view(), VERDICT_AXES.min(most_axes), 1e-6);
        eraser
    }

    /// A rule that is positive for a verdict with no subject, and negative for anything else, such as these `nouns`.
    pub(crate) fn bareness(&self, nouns: ArrayView2<f32>) -> Linear {
        let is_bare = Anchors::bare()
            .chain(repeat_n(Some(true), self.kinds.len()))
            .chain(repeat_n(Some(false), nouns.nrows()));
        let mut known_rows = Vec::new();
        let mut targets = Vec::new();
        for (row, is_bare) in is_bare.enumerate() {
            if let Some(is_bare) = is_bare {
                known_rows.push(row);
                targets.push(f32::from(is_bare));
            }
        }
        let inputs = concatenate![Axis(0), self.anchors.0, self.verdicts, nouns].select(Axis(0), &known_rows);
        let targets = Array1::from(targets);
        // Both classes weigh the same in all.
        let bare_share = targets.mean().unwrap_or(0.5);
        let weights = targets.mapv(|target| 5.0 / if target > 0.0 { bare_share } else { 1.0 - bare_share });
        logistic(inputs.view(), targets.view(), weights.view())
    }
}

fn phrases_in(list: &str) -> impl Iterator<Item = &str> {
    list.split('|').map(str::trim)
}
