//! Model-written phrases whose tone is plain.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

/// Pairs that name no subject.
const BARE_PAIRS: &str = include_str!("../lists/bare_pairs.txt");
/// Pairs on one subject that differ in tone alone.
const PLAIN_PAIRS: &str = include_str!("../lists/plain_pairs.txt");
/// These teach more words to the rule, but would take subjects into the axes.
const MORE_PAIRS: &str = include_str!("../lists/more_pairs.txt");
const NEUTRAL: &str = include_str!("../lists/neutral.txt");

/// A line of one of the lists of pairs.
struct Pair {
    /// The praise and the complaint, with a `|` between them.
    line: &'static str,
    /// Whether it is an opinion with no subject, where that is known.
    is_bare: Option<bool>,
}

fn pairs() -> impl Iterator<Item = Pair> {
    let lists = [(BARE_PAIRS, Some(true)), (PLAIN_PAIRS, Some(false)), (MORE_PAIRS, None)];
    lists.into_iter().flat_map(|(list, is_bare)| list.lines().map(move |line| Pair { line, is_bare }))
}

/// The phrases to embed for [`Anchors`]: all praise, then all complaints, then the neutral phrases.
pub fn phrases() -> impl Iterator<Item = &'static str> {
    let praise = pairs().filter_map(|pair| pair.line.split('|').next());
    let complaints = pairs().filter_map(|pair| pair.line.split('|').nth(1));
    praise.chain(complaints).chain(NEUTRAL.split('|')).map(str::trim)
}

/// The unit vectors of the [`phrases`], in their order.
#[derive(Debug, Clone)]
pub struct Anchors(pub Array2<f32>);

impl Anchors {
    /// The praise, the complaints and the neutral phrases.
    pub(crate) fn sides(&self) -> [ArrayView2<'_, f32>; 3] {
        let pair_count = pairs().count();
        [
            self.0.slice(s![..pair_count, ..]),
            self.0.slice(s![pair_count..2 * pair_count, ..]),
            self.0.slice(s![2 * pair_count.., ..]),
        ]
    }

    /// The praise and the complaint of the pairs that differ in tone alone.
    fn plain(&self) -> [ArrayView2<'_, f32>; 2] {
        let [positive, negative, _] = self.sides();
        let count = pairs().filter(|pair| pair.is_bare.is_some()).count();
        [positive, negative].map(|side| side.slice_move(s![..count, ..]))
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
        let opinions = pairs().chain(pairs()).map(|pair| pair.is_bare);
        let neutral = NEUTRAL.split('|').map(|_| Some(false));
        opinions.chain(neutral)
    }

    /// How much some unit vectors vary in tone: about 1 for opinions as plain as the phrases, and near 0 for none.
    pub fn strength(&self, vectors: ArrayView2<f32>) -> f32 {
        let direction = self.direction();
        let [positive, negative] = self.plain();
        let of_phrases = mean_square(positive, &direction).midpoint(mean_square(negative, &direction));
        mean_square(vectors, &direction) / of_phrases.max(1e-9)
    }
}

/// The mean square of some vectors' projections on a direction.
fn mean_square(vectors: ArrayView2<f32>, direction: &Array1<f32>) -> f32 {
    vectors.dot(direction).mapv(|projection| projection * projection).mean().unwrap_or(0.0)
}
