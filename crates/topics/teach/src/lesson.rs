//! From coded rows to a class for every point.

use std::ops::Range;

use ndarray::{Array2, ArrayView1, ArrayView2};
use whyclust_regression::{inverse, product};

use crate::kernel::{kernel, likeness};

/// So many of the first points are anchors: they have no code, and hold the present classes in place.
const ANCHORS: usize = 600;
/// A point with this cosine to a coded one is no anchor, since it should follow the code.
const TWIN_COSINE: f32 = 0.7;
/// How loosely a coded point and an anchor are fitted.
const CODED_RIDGE: f32 = 0.1;
const ANCHOR_RIDGE: f32 = 1.0;
/// The coded points that the regression is fitted to. Any others still keep their codes.
const MOST_CODED: usize = 3000;
/// A point that has no class gets one only with a higher score than this.
const LEAST_SCORE: f32 = 0.5;
/// So many points are scored at a time, which bounds the memory.
const BLOCK: usize = 4096;

/// A row that has been coded.
#[derive(Debug, Clone)]
pub struct Coded {
    /// Its point.
    pub point: usize,
    /// Its classes, the main one first. It is taught only that one.
    pub codes: Vec<usize>,
    /// How much that counts, up to 1.
    pub weight: f32,
}

impl Coded {
    /// One that counts in full.
    pub fn new(point: usize, codes: Vec<usize>) -> Self {
        Self { point, codes, weight: 1.0 }
    }
}

/// What may become of a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It stays.
    Kept,
    /// It gives way to new codes that cover it.
    Open,
    /// It has given way.
    Gone,
    /// It is a new code, which no point has yet.
    New,
}

/// Points and their present classes.
pub struct Lesson<'a> {
    /// A unit vector for each point, in an order that makes the first ones a fair sample.
    pub places: ArrayView2<'a, f32>,
    /// The class of each, if it has one.
    pub prior: &'a [Option<usize>],
    /// For each class, what may become of it.
    pub standings: Vec<Standing>,
    /// Whether the codes are the whole frame. Otherwise open classes give way only once new codes reach most classes.
    pub is_frame: bool,
}

/// What a lesson comes to.
#[derive(Debug, Clone)]
pub struct Taught {
    /// The class of each point.
    pub classes: Vec<Option<usize>>,
    /// For each class, whether it has given way.
    pub gone: Vec<bool>,
}

/// A point that the regression learns from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Example {
    pub point: usize,
    /// The class that it should get. With `None` it should keep the one it has.
    pub code: Option<usize>,
    /// How loosely it is fitted.
    ridge: f32,
}

impl<'a> Lesson<'a> {
    /// A lesson in which each of `classes` stays.
    pub fn new(places: ArrayView2<'a, f32>, prior: &'a [Option<usize>], classes: usize) -> Self {
        Self { places, prior, standings: vec![Standing::Kept; classes], is_frame: false }
    }

    fn anchors(&self) -> Range<usize> {
        0..self.prior.len().min(ANCHORS)
    }

    /// The class of every point.
    pub fn teach(&self, rows: &[Coded]) -> Taught {
        let rows: Vec<&Coded> = rows.iter().collect();
        let points: Vec<usize> = (0..self.prior.len()).collect();
        let mut taught = self.judge(&rows, &points);
        for row in rows {
            taught.classes[row.point] = row.codes.first().copied();
        }
        taught
    }

    /// The classes that some coded `rows` give some `points`.
    pub(crate) fn judge(&self, rows: &[&Coded], points: &[usize]) -> Taught {
        let example = |row: &&Coded| Example {
            point: row.point,
            code: row.codes.first().copied(),
            ridge: CODED_RIDGE / row.weight,
        };
        let of_rows: Vec<Example> = rows.iter().map(example).collect();
        let gone = self.gone(&of_rows);
        let examples = self.training_set(&of_rows, &gone);
        let example_points: Vec<usize> = examples.iter().map(|example| example.point).collect();
        let weights = self.fit_changes(&examples, &example_points, &gone);

        let mut is_code = vec![false; gone.len()];
        for code in examples.iter().filter_map(|example| example.code) {
            is_code[code] = true;
        }
        let mut classes = Vec::with_capacity(points.len());
        for block in points.chunks(BLOCK) {
            let changes = product(kernel(self.places, block, &example_points).view(), weights.view());
            for (&point, changes) in block.iter().zip(changes.outer_iter()) {
                classes.push(self.best_class(point, changes, &is_code, &gone));
            }
        }
        Taught { classes, gone }
    }

    /// A point's present class, unless that has given way.
    fn surviving_class(&self, point: usize, gone: &[bool]) -> Option<usize> {
        self.prior[point].filter(|&class| !gone[class])
    }

    /// An even sample of the coded rows' points, and then the anchors. Each has a code or a class.
    fn training_set(&self, of_rows: &[Example], gone: &[bool]) -> Vec<Example> {
        let step = of_rows.len().div_ceil(MOST_CODED).max(1);
        let mut examples: Vec<Example> = of_rows.iter().copied().step_by(step).collect();

        let coded: Vec<usize> =
            examples.iter().filter(|example| example.code.is_some()).map(|example| example.point).collect();
        let anchors: Vec<usize> = self.anchors().collect();
        let to_coded = kernel(self.places, &anchors, &coded);
        let twin_likeness = likeness(TWIN_COSINE);
        for (point, likenesses) in anchors.into_iter().zip(to_coded.outer_iter()) {
            if likenesses.iter().all(|&likeness| likeness < twin_likeness) {
                examples.push(Example { point, code: None, ridge: ANCHOR_RIDGE });
            }
        }
        examples
            .retain(|example| example.code.is_some() || self.surviving_class(example.point, gone).is_some());
        examples
    }

    /// Kernel ridge regression on how the codes differ from the present classes: +1 for a point's code, and -1 for the
    /// class that it leaves. Returns the weight of each example for each class.
    fn fit_changes(&self, examples: &[Example], example_points: &[usize], gone: &[bool]) -> Array2<f32> {
        let mut gram = kernel(self.places, example_points, example_points);
        let mut changes = Array2::zeros((examples.len(), gone.len()));
        for (i, example) in examples.iter().enumerate() {
            gram[[i, i]] += example.ridge;
            let Some(code) = example.code else { continue };
            changes[[i, code]] += 1.0;
            if let Some(class) = self.surviving_class(example.point, gone) {
                changes[[i, class]] -= 1.0;
            }
        }
        product(inverse(gram.view()).view(), changes.view())
    }

    /// The best of a point's present class, which starts ahead by 1, and of the classes that are codes. `changes` is the
    /// regression's output for the point.
    fn best_class(
        &self,
        point: usize,
        changes: ArrayView1<f32>,
        is_code: &[bool],
        gone: &[bool],
    ) -> Option<usize> {
        let present = self.surviving_class(point, gone);
        let score = |class: usize| changes[class] + f32::from(present == Some(class));
        let candidates = (0..is_code.len()).filter(|&class| present == Some(class) || is_code[class]);
        let best = candidates.max_by(|&a, &b| score(a).total_cmp(&score(b)))?;
        // A point with no class at all must earn one.
        (self.prior[point].is_some() || score(best) > LEAST_SCORE).then_some(best)
    }
}
