//! Model-written phrases whose tone is plain.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

const PAIRS: &str = include_str!("../lists/pairs.txt");
const NEUTRAL: &str = include_str!("../lists/neutral.txt");
/// The first so many pairs name no subject.
const BARE_PAIRS: usize = 28;
/// The first so many differ in tone alone. The others teach more words to the rule, but would take subjects into the axes.
const PLAIN_PAIRS: usize = 251;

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

    /// For each pair that differs in tone alone, the praise less the complaint.
    pub fn differences(&self) -> Array2<f32> {
        let [positive, negative, _] = self.sides();
        (&positive - &negative).slice_move(s![..PLAIN_PAIRS, ..])
    }

    /// The unit vector from complaint to praise.
    pub fn direction(&self) -> Array1<f32> {
        let sum = self.differences().sum_axis(Axis(0));
        &sum / sum.dot(&sum).sqrt().max(1e-9)
    }

    /// For each phrase, whether it is an opinion with no subject, where that is known.
    pub fn bare() -> impl Iterator<Item = Option<bool>> {
        let pairs = Self::pairs();
        let of_pair = |pair: usize| (pair < PLAIN_PAIRS).then_some(pair < BARE_PAIRS);
        (0..phrases().count()).map(move |at| if at < 2 * pairs { of_pair(at % pairs) } else { Some(false) })
    }

    /// How much some unit vectors vary in tone: about 1 for opinions as plain as the phrases, and near 0 for none.
    pub fn strength(&self, x: ArrayView2<f32>) -> f32 {
        let direction = self.direction();
        let energy = |x: ArrayView2<f32>| x.dot(&direction).mapv(|along| along * along).mean().unwrap_or(0.0);
        let plain = |side: usize| energy(self.sides()[side].slice(s![..PLAIN_PAIRS, ..]));
        energy(x) / plain(0).midpoint(plain(1)).max(1e-9)
    }
}
