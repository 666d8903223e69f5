//! Which classes give way to new codes.

use ndarray::{Array1, Array2, Axis};

use crate::lesson::{Example, Lesson, Standing};

/// The new codes in a class are more than strays if it holds this share of one code's points.
const SHARE_OF_A_CODE: f64 = 0.3;
/// They also are if they are this dense in the class, against their density in all the classes that they reach.
const LEAST_DENSITY: f64 = 0.4;
/// A lesson can replace classes if it has so many new codes, or else so many newly coded points for each class.
const FRAME_CODES: usize = 4;
const SURVEY_POINTS: f64 = 3.0;

/// Counts of points, which show how the new codes fall on the present classes.
struct Recoding {
    /// For each class, its points.
    sizes: Vec<f64>,
    /// For each class, its points in coded rows.
    seen: Vec<f64>,
    /// The points of each class (a row) that have each new code (a column).
    recoded: Array2<f64>,
    /// The sums of the rows of `recoded`.
    by_class: Array1<f64>,
    /// The sums of its columns.
    by_code: Array1<f64>,
}

impl Recoding {
    fn count(lesson: &Lesson, examples: &[Example]) -> Self {
        let class_count = lesson.standings.len();
        let mut sizes = vec![0.0; class_count];
        for &class in lesson.prior.iter().flatten() {
            sizes[class] += 1.0;
        }
        let mut seen = vec![0.0; class_count];
        let mut recoded = Array2::<f64>::zeros((class_count, class_count));
        for example in examples {
            let Some(class) = lesson.prior[example.point] else { continue };
            seen[class] += 1.0;
            if let Some(code) = example.code.filter(|&code| lesson.standings[code] == Standing::New) {
                recoded[[class, code]] += 1.0;
            }
        }
        let by_class = recoded.sum_axis(Axis(1));
        let by_code = recoded.sum_axis(Axis(0));
        Self { sizes, seen, recoded, by_class, by_code }
    }

    /// The classes that have a point with a new code.
    fn reached(&self) -> impl Iterator<Item = usize> {
        (0..self.sizes.len()).filter(|&class| self.by_class[class] > 0.0)
    }

    /// Whether the new codes are meant for the whole corpus, which has `old_classes`.
    fn is_broad(&self, old_classes: usize) -> bool {
        // A code or two that cut across the classes are new subjects, unless their rows are enough to survey the corpus.
        let codes = self.by_code.iter().filter(|&&points| points > 0.0).count();
        let has_many_points = self.by_code.sum() >= SURVEY_POINTS * old_classes as f64;
        let is_survey = codes >= FRAME_CODES || (codes > 1 && has_many_points);
        is_survey && old_classes > 2 && 2 * self.reached().count() > old_classes
    }

    /// Whether most coded points of a class have new codes, and those are more than strays.
    fn covers(&self, class: usize) -> bool {
        let is_mostly_recoded = 2.0 * self.by_class[class] > self.seen[class];
        let holds_a_code = self
            .recoded
            .row(class)
            .iter()
            .zip(&self.by_code)
            .any(|(&here, total)| here > SHARE_OF_A_CODE * total);
        let density = self.by_class.sum() / self.reached().map(|class| self.sizes[class]).sum::<f64>();
        let is_dense = self.by_class[class] >= LEAST_DENSITY * density * self.sizes[class];
        is_mostly_recoded && (holds_a_code || is_dense)
    }
}

impl Lesson<'_> {
    /// For each class, whether it has given way, before or to the codes of these `examples`.
    pub(crate) fn gone(&self, examples: &[Example]) -> Vec<bool> {
        let recoding = Recoding::count(self, examples);
        let old_classes = self.standings.iter().filter(|&&standing| standing != Standing::New).count();
        let can_replace = self.is_frame || recoding.is_broad(old_classes);
        let is_gone = |(class, standing): (usize, &Standing)| match standing {
            Standing::Open => can_replace && recoding.covers(class),
            Standing::Gone => true,
            Standing::Kept | Standing::New => false,
        };
        self.standings.iter().enumerate().map(is_gone).collect()
    }
}
