//! From coded rows to a class for every point.

use ndarray::{Array2, ArrayView2, Axis};
use whyclust_regression::{inverse, product};

use crate::kernel::{kernel, likeness};

/// So many uncoded points hold the present classes in place, unless they are twins of a coded one.
const ANCHORS: usize = 600;
const TWIN: f32 = 0.7;
/// How loosely a coded point and an anchor are fitted.
const CODED_RIDGE: f32 = 0.1;
const ANCHOR_RIDGE: f32 = 1.0;
/// The coded points that the regression is fitted to. Any others still keep their codes.
const MOST_CODED: usize = 3000;
const FOLDS: usize = 5;
/// Codes in a class are no strays if they are this share of one code's points, or this dense against the usual.
const A_CODES_SHARE: f64 = 0.3;
const LEAST_DENSITY: f64 = 0.4;
/// A lesson can replace classes if it has so many new codes, or else so many newly coded points for each class.
const FRAME_CODES: usize = 4;
const SURVEY_POINTS: f64 = 3.0;

/// A row that a person has coded.
#[derive(Debug, Clone, Default)]
pub struct Coded {
    /// Its points: one for a whole text, or one for each clause.
    pub points: Vec<usize>,
    /// Its classes, the main one first.
    pub codes: Vec<usize>,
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
    /// How well a point suits a class on other evidence, such as its name.
    pub hint: Option<&'a dyn Fn(usize, usize) -> f32>,
}

/// What a lesson comes to.
#[derive(Debug, Clone)]
pub struct Taught {
    /// The class of each point.
    pub classes: Vec<Option<usize>>,
    /// For each point of each coded row, the code that it stands for.
    pub codes: Vec<Vec<Option<usize>>>,
    /// For each class, whether it has given way.
    pub gone: Vec<bool>,
}

/// How one class's coded rows fare when each is judged by a lesson without it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Agreement {
    /// Rows with the code.
    pub coded: usize,
    /// Rows that are given it.
    pub found: usize,
    /// Rows with both.
    pub both: usize,
}

impl Agreement {
    /// The F1 score, from 0 to 1.
    pub fn score(&self) -> f64 {
        2.0 * self.both as f64 / (self.coded + self.found).max(1) as f64
    }
}

impl<'a> Lesson<'a> {
    /// A lesson in which each of `classes` stays.
    pub fn new(places: ArrayView2<'a, f32>, prior: &'a [Option<usize>], classes: usize) -> Self {
        Self { places, prior, standings: vec![Standing::Kept; classes], is_frame: false, hint: None }
    }

    pub(crate) fn anchors(&self) -> std::ops::Range<usize> {
        0..self.prior.len().min(ANCHORS)
    }

    /// The class of every point.
    pub fn teach(&self, rows: &[Coded]) -> Taught {
        let mut taught = self.judge(&Vec::from_iter(rows), &Vec::from_iter(0..self.prior.len()));
        for (&point, code) in rows.iter().flat_map(|row| &row.points).zip(taught.codes.iter().flatten()) {
            taught.classes[point] = code.or(taught.classes[point]);
        }
        taught
    }

    /// For each class, the agreement in five folds of the rows.
    pub fn agreement(&self, rows: &[Coded]) -> Vec<Agreement> {
        let mut classes = vec![Agreement::default(); self.standings.len()];
        for fold in 0..FOLDS.min(rows.len()) {
            let side = |held: bool| {
                Vec::from_iter(
                    rows.iter()
                        .enumerate()
                        .filter(|(at, _)| (at % FOLDS == fold) == held)
                        .map(|(_, row)| row),
                )
            };
            let points: Vec<usize> = side(true).iter().flat_map(|row| row.points.iter().copied()).collect();
            let mut found = &self.judge(&side(false), &points).classes[..];
            for row in side(true) {
                let found = found.split_off(..row.points.len()).unwrap_or_default();
                for (class, counts) in classes.iter_mut().enumerate() {
                    let (is, gets) = (row.codes.contains(&class), found.contains(&Some(class)));
                    *counts = Agreement {
                        coded: counts.coded + usize::from(is),
                        found: counts.found + usize::from(gets),
                        both: counts.both + usize::from(is && gets),
                    };
                }
            }
        }
        classes
    }

    /// An open class gives way if most of its coded points have new codes, and they are more than strays.
    fn gone(&self, coded: &[(usize, Option<usize>)]) -> Vec<bool> {
        let count = self.standings.len();
        let (mut sizes, mut seen, mut recoded) =
            (vec![0.0; count], vec![0.0; count], Array2::<f64>::zeros((count, count)));
        self.prior.iter().flatten().for_each(|&class| sizes[class] += 1.0);
        for (class, code) in coded.iter().filter_map(|&(point, code)| Some((self.prior[point]?, code))) {
            seen[class] += 1.0;
            code.filter(|&code| self.standings[code] == Standing::New)
                .into_iter()
                .for_each(|code| recoded[[class, code]] += 1.0);
        }
        let (of_class, of_code) = (recoded.sum_axis(Axis(1)), recoded.sum_axis(Axis(0)));
        let reached: Vec<usize> = (0..count).filter(|&class| of_class[class] > 0.0).collect();
        let old = self.standings.iter().filter(|&&standing| standing != Standing::New).count();
        // A code or two that cut across the classes are new subjects, unless their rows are enough to survey the corpus.
        let codes = of_code.iter().filter(|&&points| points > 0.0).count();
        let is_survey = codes >= FRAME_CODES || (codes > 1 && of_code.sum() >= SURVEY_POINTS * old as f64);
        let is_broad = self.is_frame || (is_survey && old > 2 && 2 * reached.len() > old);
        let density = of_class.sum() / reached.iter().map(|&class| sizes[class]).sum::<f64>();
        let is_covered = |class: usize| {
            let holds_a_code =
                recoded.row(class).iter().zip(&of_code).any(|(own, all)| *own > A_CODES_SHARE * all);
            2.0 * of_class[class] > seen[class]
                && (holds_a_code || of_class[class] >= LEAST_DENSITY * density * sizes[class])
        };
        let is_gone = |class: usize| match self.standings[class] {
            Standing::Open => is_broad && is_covered(class),
            standing => standing == Standing::Gone,
        };
        (0..count).map(is_gone).collect()
    }

    /// The classes of some points.
    fn judge(&self, rows: &[&Coded], points: &[usize]) -> Taught {
        let codes = self.attribute(rows);
        let own = rows.iter().flat_map(|row| row.points.iter().copied());
        let mut known: Vec<(usize, Option<usize>)> = own.zip(codes.iter().flatten().copied()).collect();
        let gone = self.gone(&known);
        let prior = |point: usize| self.prior[point].filter(|&class| !gone[class]);
        known = known.iter().copied().step_by(known.len().div_ceil(MOST_CODED).max(1)).collect();

        let coded: Vec<usize> = known.iter().filter_map(|&(point, code)| code.map(|_| point)).collect();
        let near = kernel(self.places, &Vec::from_iter(self.anchors()), &coded);
        known.extend(
            self.anchors()
                .filter(|&point| near.row(point).iter().all(|&near| near < likeness(TWIN)))
                .map(|point| (point, None)),
        );
        known.retain(|&(point, code)| code.or(prior(point)).is_some());

        let columns: Vec<usize> = known.iter().map(|&(point, _)| point).collect();
        let (mut gram, mut changes) =
            (kernel(self.places, &columns, &columns), Array2::zeros((known.len(), gone.len())));
        for (at, &(point, code)) in known.iter().enumerate() {
            gram[[at, at]] += if code.is_some() { CODED_RIDGE } else { ANCHOR_RIDGE };
            for (class, change) in code.iter().flat_map(|&code| [(Some(code), 1.0), (prior(point), -1.0)]) {
                class.into_iter().for_each(|class| changes[[at, class]] += change);
            }
        }
        let weights = product(inverse(gram.view()).view(), changes.view());
        let is_code: Vec<bool> =
            (0..gone.len()).map(|class| known.iter().any(|&(_, code)| code == Some(class))).collect();
        let mut classes = Vec::with_capacity(points.len());
        for block in points.chunks(4096) {
            for (scores, &point) in
                product(kernel(self.places, block, &columns).view(), weights.view()).outer_iter().zip(block)
            {
                let score = |&class: &usize| scores[class] + f32::from(prior(point) == Some(class));
                // A point with no class at all must earn one.
                let open = (0..gone.len()).filter(|&class| prior(point) == Some(class) || is_code[class]);
                classes.push(
                    open.max_by(|a, b| score(a).total_cmp(&score(b)))
                        .filter(|class| self.prior[point].is_some() || score(class) > 0.5),
                );
            }
        }
        Taught { classes, codes, gone }
    }
}
