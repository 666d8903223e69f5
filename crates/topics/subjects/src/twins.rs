//! Clusters that are one subject.

use ndarray::ArrayView2;

/// Groups of clusters are twins if the cosines of their words and of their centres come to this, on average.
const LEAST_LIKENESS: f32 = 0.46;

/// For each cluster, the first of its twins, or else itself. Each has a unit vector of its words, and one of its centre
/// less the corpus's. One that is not `open` joins no other.
pub fn twins(words: ArrayView2<f32>, centres: ArrayView2<f32>, open: &[bool]) -> Vec<usize> {
    let likeness = (words.dot(&words.t()) + centres.dot(&centres.t())) / 2.0;
    let between = |first: &[usize], second: &[usize]| {
        let pairs = first.iter().flat_map(|&one| second.iter().map(move |&other| [one, other]));
        pairs.map(|pair| likeness[pair]).sum::<f32>() / (first.len() * second.len()) as f32
    };
    let mut groups: Vec<Vec<usize>> =
        (0..open.len()).filter(|&cluster| open[cluster]).map(|cluster| vec![cluster]).collect();
    loop {
        let mut closest = None;
        let mut highest = LEAST_LIKENESS;
        for later in 0..groups.len() {
            for earlier in 0..later {
                let likeness = between(&groups[earlier], &groups[later]);
                if likeness > highest {
                    closest = Some((earlier, later));
                    highest = likeness;
                }
            }
        }
        let Some((earlier, later)) = closest else { break };
        let joined = groups.remove(later);
        groups[earlier].extend(joined);
    }

    let mut firsts: Vec<usize> = (0..open.len()).collect();
    for group in &groups {
        for &cluster in group {
            firsts[cluster] = group[0];
        }
    }
    firsts
}

#[test]
fn twins_are_alike_in_their_words_and_their_centres_and_do_not_chain() {
    let at = |degrees: [f32; 5]| {
        ndarray::Array2::from_shape_fn((5, 2), |(row, axis)| {
            (degrees[row] - 90.0 * axis as f32).to_radians().cos()
        })
    };
    // The third has the second's words and another centre. The fourth is near the second, but far from the first.
    let words = at([0.0, 40.0, 40.0, 100.0, 0.0]);
    let centres = at([0.0, 40.0, 200.0, 100.0, 0.0]);
    assert_eq!(twins(words.view(), centres.view(), &[true, true, true, true, false]), [0, 0, 2, 3, 4]);
}
