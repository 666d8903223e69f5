//! Model-written phrases whose tone is plain.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

/// Pairs that name no subject.
const BARE_PAIRS: &str = include_str!("../lists/bare_pairs.txt");
/// Pairs on one subject that differ in tone alone.
const PLAIN_PAIRS: &str = include_str!("../lists/plain_pairs.txt");
/// These teach more words to the rule, but would take subjects into the axes.
const MORE_PAIRS: &str = include_str!("../lists/more_pairs.txt");
const NEUTRAL: &str = include_str!("../lists/neutral.txt");

/// Each pair, and whether it is an opinion with no subject, where that is known.
fn pairs() -> impl Iterator<Item = (&'static str, Option<bool>)> {
    let lists = [(BARE_PAIRS, Some(true)), (PLAIN_PAIRS, Some(false)), (MORE_PAIRS, None)];
    lists.into_iter().flat_map(|(list, bare)| list.lines().map(move |pair| (pair, bare)))
}

/// The phrases to embed for [`Anchors`].
pub fn phrases() -> impl Iterator<Item = &'static str> {
    let side = |side: usize| pairs().filter_map(move |(pair, _)| pair.split('|').nth(side));
    side(0).chain(side(1)).chain(NEUTRAL.split('|')).map(str::trim)
}

/// The unit vectors of the [`phrases`], in their order.
#[derive(Debug, Clone)]
pub struct Anchors(pub Array2<f32>);

impl Anchors {
    /// The praise and the complaint of the pairs that differ in tone alone.
    fn plain(&self) -> [ArrayView2<'_, f32>; 2] {
        let ([positive, negative, _], count) =
            (self.sides(), pairs().filter(|(_, bare)| bare.is_some()).count());
        [positive, negative].map(|side| side.slice_move(s![..count, ..]))
    }

    pub(crate) fn sides(&self) -> [ArrayView2<'_, f32>; 3] {
        let pairs = pairs().count();
        [
            self.0.slice(s![..pairs, ..]),
            self.0.slice(s![pairs..2 * pairs, ..]),
            self.0.slice(s![2 * pairs.., ..]),
        ]
    }

    /// For each pair that differs in tone alone, the praise less the complaint.
    pub fn differences(&self) -> Array2<f32> {
        let [positive, negative] = self.plain();
        &positive - &negative
    }

    /// The unit vector from complaint to praise.
    pub fn direction(&self) -> Array1<f32> {
        let sum = self.differences().sum_axis(Axis(0));
        &sum / sum.dot(&sum).sqrt().max(1e-9)
    }

    /// For each phrase, whether it is an opinion with no subject, where that is known.
    pub fn bare() -> impl Iterator<Item = Option<bool>> {
        pairs().chain(pairs()).map(|(_, bare)| bare).chain(NEUTRAL.split('|').map(|_| Some(false)))
    }

    /// How much some unit vectors vary in tone: about 1 for opinions as plain as the phrases, and near 0 for none.
    pub fn strength(&self, x: ArrayView2<f32>) -> f32 {
        let direction = self.direction();
        let energy = |x: ArrayView2<f32>| x.dot(&direction).mapv(|along| along * along).mean().unwrap_or(0.0);
        let [positive, negative] = self.plain();
        energy(x) / energy(positive).midpoint(energy(negative)).max(1e-9)
    }
}
