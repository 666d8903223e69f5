//! Model-written phrases that show a model's vectors for opinions.

use ndarray::{Array1, Array2, Axis, concatenate, s};
use whyclust_context::Context;
use whyclust_erase::Eraser;
use whyclust_explain::Direction;
use whyclust_features::{Features, Result};
use whyclust_regression::{Linear, logistic};
use whyclust_texts::Passages;
use whyclust_tone::{Anchors, Clause};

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
/// The rule of tone is learnt from about so many passages.
const TONE_SAMPLE: usize = 6000;

/// The linear rules behind a tone, on the embedder's vector.
#[derive(Debug, Clone)]
pub struct ToneRule {
    /// Positive for praise, and negative for a complaint.
    pub side: Direction,
    /// Positive for an opinion, and negative for a plain statement.
    pub opinion: Direction,
}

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
        let list = |list: &'static str| list.split('|').map(str::trim);
        let (kinds, verdicts): (Vec<General>, Vec<&str>) =
            VERDICTS.into_iter().flat_map(|(kind, all)| list(all).map(move |phrase| (kind, phrase))).unzip();
        let (first, second) =
            (whyclust_tone::phrases().count(), whyclust_tone::phrases().count() + verdicts.len());
        let rows = features.stock_phrases(
            &Vec::from_iter(whyclust_tone::phrases().chain(verdicts).chain(list(PLACES))),
            context,
        )?;
        let places = rows.slice(s![second.., ..]).sum_axis(Axis(0));
        let (anchors, verdicts) =
            (Anchors(rows.slice(s![..first, ..]).to_owned()), rows.slice(s![first..second, ..]).to_owned());
        Ok(Self { anchors, verdicts, kinds, places: &places / places.dot(&places).sqrt().max(1e-9) })
    }

    /// What leaves of a vector its subject, so that praise and complaint about one thing lie together.
    pub fn subjects(&self) -> Eraser {
        let (mut eraser, room) = (Eraser::default(), self.verdicts.ncols() / 16);
        eraser.extend(self.anchors.differences().view(), TONE_AXES.min(room), 1e-6);
        let mean = self.verdicts.mean_axis(Axis(0)).expect("there are verdicts");
        eraser.extend((&self.verdicts - &mean).view(), VERDICT_AXES.min(room), 1e-6);
        eraser
    }

    /// The rule of tone for a corpus.
    pub fn tone(&self, passages: &Passages, features: &mut Features, context: &Context) -> Result<ToneRule> {
        let (mut units, mut texts) = (Vec::new(), Vec::new());
        for own in (0..passages.corpus().distinct()).map(|text| passages.of(text)) {
            let own = &own[..own.len().min(TONE_SAMPLE - units.len())];
            texts.push(Vec::from_iter(
                own.iter()
                    .zip(units.len()..)
                    .map(|(passage, row)| Clause { row, contrasts: passage.contrasts }),
            ));
            units.extend(own.iter().map(|passage| passages.units().text(passage.unit())));
            if units.len() == TONE_SAMPLE {
                break;
            }
        }
        let vectors = features.vectors(&units, "learning tone", context)?;
        let direction =
            |Linear { weights, bias }| Direction { weights: weights.mapv(f64::from), bias: bias.into() };
        let non_answers =
            Vec::from_iter((0..self.kinds.len()).filter(|&at| self.kinds[at] == General::Other));
        let (side, opinion) = rayon::join(
            || whyclust_tone::learn(&self.anchors, vectors.dense_block(), &texts),
            || whyclust_tone::opinion(&self.anchors, self.verdicts.select(Axis(0), &non_answers).view()),
        );
        Ok(ToneRule { side: direction(side), opinion: direction(opinion) })
    }

    /// A rule that is positive for a verdict with no subject.
    pub(crate) fn bareness(&self) -> Linear {
        let known = Anchors::bare().chain(self.kinds.iter().map(|_| Some(true))).enumerate();
        let (rows, targets): (Vec<usize>, Vec<f32>) =
            known.filter_map(|(row, bare)| Some((row, f32::from(bare?)))).unzip();
        let (x, targets) = (
            concatenate![Axis(0), self.anchors.0, self.verdicts].select(Axis(0), &rows),
            Array1::from(targets),
        );
        let share = targets.mean().unwrap_or(0.5);
        let importance = targets.mapv(|bare| 5.0 / if bare > 0.0 { share } else { 1.0 - share });
        logistic(x.view(), targets.view(), importance.view())
    }
}
