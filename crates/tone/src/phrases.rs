//! Model-written phrases whose tone is plain.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

const PAIRS: &str = include_str!("../lists/pairs.txt");
const NEUTRAL: &str = include_str!("../lists/neutral.txt");
/// The first so many pairs name no subject.
const BARE_PAIRS: usize = 28;

/// The phrases to embed for [`Anchors`].
pub fn phrases() -> impl Iterator<Item = &'static str> {
    let side = |side: usize| PAIRS.lines().filter_map(move |pair| pair.split('|').nth(side));
    side(0).chain(side(1)).chain(NEUTRAL.split('|')).map(str::trim)
}

/// The unit vectors of the [`phrases`], in their order.
#[derive(Debug, Clone)]
pub struct Anchors(pub Array2<f32>);

impl Anchors {
    fn pairs() -> usize {
        PAIRS.lines().count()
    }

    pub(crate) fn sides(&self) -> [ArrayView2<'_, f32>; 3] {
        let pairs = Self::pairs();
        [
            self.0.slice(s![..pairs, ..]),
            self.0.slice(s![pairs..2 * pairs, ..]),
            self.0.slice(s![2 * pairs.., ..]),
        ]
    }

    /// For each pair, the praise less the complaint.
    pub fn differences(&self) -> Array2<f32> {
        let [positive, negative, _] = self.sides();
        &positive - &negative
    }

    /// The unit vector from complaint to praise.
    pub fn direction(&self) -> Array1<f32> {
        let sum = self.differences().sum_axis(Axis(0));
        &sum / sum.dot(&sum).sqrt().max(1e-9)
    }

    /// For each phrase, whether it is an opinion with no subject.
    pub fn bare() -> impl Iterator<Item = bool> {
        let pairs = Self::pairs();
        (0..phrases().count()).map(move |at| at < 2 * pairs && at % pairs < BARE_PAIRS)
    }

    /// How much some unit vectors vary in tone: about 1 for opinions as plain as the phrases, and near 0 for none.
    pub fn strength(&self, x: ArrayView2<f32>) -> f32 {
        let direction = self.direction();
        let energy = |x: ArrayView2<f32>| x.dot(&direction).mapv(|along| along * along).mean().unwrap_or(0.0);
        energy(x) / energy(self.0.slice(s![..2 * Self::pairs(), ..])).max(1e-9)
    }
}
