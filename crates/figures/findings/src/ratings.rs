//! What goes with a rating, the other topics held fixed.

use ndarray::{Array1, Array2};
use statrs::distribution::{ContinuousCDF, StudentsT};
use whyclust_regression::inverse;

use crate::study::{Mark, Study, Tone, mix};

/// Each coefficient is drawn toward zero as if by so many further rows.
const RIDGE: f64 = 2.0;
const FOLDS: usize = 5;
const LEAST_ROWS: usize = 10;

/// What one topic has to do with the rating.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Effect {
    /// The mean rating of the rows that mention it.
    pub mean: Option<f64>,
    /// The points of the mean rating of all rows that go with its complaints; positive when they lower it.
    pub cost: f64,
    /// The low end of the cost's 95% interval.
    pub cost_low: f64,
    /// The high end.
    pub cost_high: f64,
    /// The points that go with its praise; positive when it raises the rating.
    pub gain: f64,
    /// The low end of the gain's 95% interval.
    pub gain_low: f64,
    /// The high end.
    pub gain_high: f64,
    /// The points that one complaining row is lower.
    pub per_complaint: f64,
    /// Rated rows that complain about it.
    pub complaints: usize,
}

/// A regression of a rating on the topics that each row praises and complains about.
#[derive(Debug, Clone, PartialEq)]
pub struct Ratings {
    /// Rows with a rating.
    pub rated: usize,
    /// Their mean rating.
    pub mean: f64,
    /// The share of the ratings' variance that it explains on rows that it was not fitted to.
    pub r2: Option<f64>,
    /// For each topic.
    pub effects: Vec<Effect>,
}

/// A rated row: its text, its features that are 1, and its rating.
type Rated = (u64, Vec<usize>, f64);

/// The coefficients and the inverse of the penalised Gram matrix. The last feature is the constant.
fn fit<'a>(rows: impl Iterator<Item = &'a Rated>, width: usize) -> (Array1<f64>, Array2<f64>) {
    let (mut gram, mut moments) = (Array2::<f64>::eye(width) * RIDGE, Array1::zeros(width));
    gram[[width - 1, width - 1]] = 1e-9;
    for (_, features, rating) in rows {
        for &a in features {
            moments[a] += rating;
            features.iter().for_each(|&b| gram[[a, b]] += 1.0);
        }
    }
    let inverse = inverse(gram.view());
    (inverse.dot(&moments), inverse)
}

fn residual((_, features, rating): &Rated, coefficients: &Array1<f64>) -> f64 {
    rating - features.iter().map(|&feature| coefficients[feature]).sum::<f64>()
}

impl Study<'_> {
    /// Takes each row's rating, if it has one. Where tones are not known, every mention counts as a complaint.
    pub fn ratings(&self, ratings: &[Option<f64>]) -> Option<Ratings> {
        let width = 2 * self.topics + 1;
        let feature = |mark: &Mark| {
            (mark.tone != Some(Tone::Neutral))
                .then(|| 2 * mark.topic + usize::from(mark.tone == Some(Tone::Positive)))
        };
        let rated = self.rows.iter().zip(ratings).filter_map(|(row, rating)| Some((row, (*rating)?)));
        let mut rows: Vec<Rated> = rated
            .clone()
            .map(|(row, rating)| {
                (row.text, row.marks.iter().filter_map(feature).chain([width - 1]).collect(), rating)
            })
            .collect();
        rows.sort_by(|a, b| a.0.cmp(&b.0).then(a.2.total_cmp(&b.2)));
        let count = Some(rows.len() as f64).filter(|_| !rows.is_empty())?;
        let mean = rows.iter().map(|row| row.2).sum::<f64>() / count;
        let (coefficients, bread) = fit(rows.iter(), width);

        // The sandwich estimate, with copies of a text as one cluster and each residual raised by its leverage.
        let (mut meat, mut holders, mut texts) = (Array2::<f64>::zeros((width, width)), vec![0; width], 0.0);
        for copies in rows.chunk_by(|a, b| a.0 == b.0) {
            let features = &copies[0].1;
            let leverage = copies.len() as f64
                * features
                    .iter()
                    .flat_map(|&a| features.iter().map(move |&b| (a, b)))
                    .map(|at| bread[at])
                    .sum::<f64>();
            let sum = copies.iter().map(|row| residual(row, &coefficients)).sum::<f64>()
                / (1.0 - leverage).max(0.05);
            for &a in features {
                holders[a] += copies.len();
                features.iter().for_each(|&b| meat[[a, b]] += sum * sum);
            }
            texts += 1.0;
        }
        let variances = (bread.dot(&meat) * &bread).sum_axis(ndarray::Axis(1));
        let used = holders.iter().filter(|&&holders| holders > 0).count() as f64;
        let reach = StudentsT::new(0.0, 1.0, f64::max(texts - used, 1.0))
            .map_or(f64::INFINITY, |t| t.inverse_cdf(0.975));
        let points = |feature: usize, sign: f64| {
            let (middle, half) = (sign * coefficients[feature], reach * variances[feature].max(0.0).sqrt());
            [middle, middle - half, middle + half].map(|value| value * holders[feature] as f64 / count + 0.0)
        };
        let mut sums = vec![(0.0, 0.0); self.topics];
        for (row, rating) in rated {
            row.marks
                .iter()
                .for_each(|mark| sums[mark.topic] = (sums[mark.topic].0 + rating, sums[mark.topic].1 + 1.0));
        }
        let effect = |(topic, (sum, rows)): (usize, (f64, f64))| {
            let ([cost, cost_low, cost_high], [gain, gain_low, gain_high]) =
                (points(2 * topic, -1.0), points(2 * topic + 1, 1.0));
            let (mean, per_complaint) = ((rows > 0.0).then(|| sum / rows), 0.0 - coefficients[2 * topic]);
            Effect {
                mean,
                cost,
                cost_low,
                cost_high,
                gain,
                gain_low,
                gain_high,
                per_complaint,
                complaints: holders[2 * topic],
            }
        };

        let errors = (0..FOLDS as u64).map(|fold| {
            let is_held = |row: &&Rated| mix(row.0, 0) % FOLDS as u64 == fold;
            let (coefficients, _) = fit(rows.iter().filter(|row| !is_held(row)), width);
            rows.iter().filter(is_held).map(|row| residual(row, &coefficients).powi(2)).sum::<f64>()
        });
        let spread: f64 = rows.iter().map(|row| (row.2 - mean).powi(2)).sum();
        let r2 = (texts >= LEAST_ROWS as f64 && spread > 1e-9).then(|| 1.0 - errors.sum::<f64>() / spread);
        Some(Ratings {
            rated: rows.len(),
            mean,
            r2,
            effects: sums.into_iter().enumerate().map(effect).collect(),
        })
    }
}
