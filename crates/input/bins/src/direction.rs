//! Which way bare numbers run, told by the tone of the texts beside them.

use crate::ratings::Ratings;

/// A correlation, and how many standard errors it is from none.
struct Evidence {
    correlation: f64,
    errors: f64,
}

/// Ratings that fall so plainly with the tone count from the best down. Those of reviews rise with it, at 0.5 to 0.8.
const PLAIN: Evidence = Evidence { correlation: -0.3, errors: -3.3 };
/// Ratings that have nothing to do with the tone get this far one time in fifty at most.
const SUSPECT: Evidence = Evidence { correlation: -0.1, errors: -2.1 };

/// How ratings go with the tone of their texts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// They rise with it, or nothing shows that they do not.
    Along,
    /// They seem to fall with it.
    Unclear,
    /// They plainly do.
    Against,
}

fn correlation(pairs: &[[f64; 2]]) -> f64 {
    let [mean_x, mean_y] =
        [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64);
    let [mut xx, mut yy, mut xy] = [0.0; 3];
    for [x, y] in pairs {
        xx += (x - mean_x).powi(2);
        yy += (y - mean_y).powi(2);
        xy += (x - mean_x) * (y - mean_y);
    }
    if xx * yy > 1e-12 { (xy / (xx * yy).sqrt()).clamp(-1.0, 1.0) } else { 0.0 }
}

impl Ratings {
    /// How the [`Self::undirected`] ratings go with the tones of their rows.
    pub fn direction(&self, tone_of: impl Fn(usize) -> Option<f64>) -> Direction {
        let mut pairs: Vec<[f64; 2]> =
            self.undirected.iter().filter_map(|&row| Some([self.values[row]?, tone_of(row)?])).collect();
        // The sums must not depend on the order of the rows.
        pairs.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        let correlation = correlation(&pairs);
        // By Fisher's transformation.
        let errors = correlation.atanh() * (pairs.len().saturating_sub(3) as f64).sqrt();
        let reaches = |least: Evidence| correlation <= least.correlation && errors <= least.errors;
        if reaches(PLAIN) {
            Direction::Against
        } else if reaches(SUSPECT) {
            Direction::Unclear
        } else {
            Direction::Along
        }
    }

    /// Turns the [`Self::undirected`] ratings round.
    pub fn turn(&mut self) {
        self.scale.is_reversed = !self.scale.is_reversed;
        for row in std::mem::take(&mut self.undirected) {
            self.values[row] = self.values[row].map(|value| self.scale.turned(value));
        }
    }
}
