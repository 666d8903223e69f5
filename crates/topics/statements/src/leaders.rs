//! Choosing the clauses that many others are like.

use foldhash::HashMap;
use ndarray::{Array1, Array2, ArrayView2, Axis};
use whyclust_glossary::Tone;

/// The clauses near a leader weigh at least so much in all.
const LEAST_WEIGHT: f32 = 3.0;
/// Leaders are chosen among the first so many well-formed clauses.
const CANDIDATES: usize = 300;
/// In choosing a leader, a clause counts this much more for each unit of likeness over the line.
const CLOSENESS: f32 = 2.0;

/// A distinct clause of one topic, in one tone.
#[derive(Debug, Clone, Copy)]
pub struct Saying<'a> {
    /// The numbers of its content words, each once.
    pub terms: &'a [u32],
    /// Its tone, where tones are known.
    pub tone: Option<Tone>,
    /// How much it counts.
    pub weight: f32,
    /// How well it would do as a statement, up to 1; 0 if it would not.
    pub form: f32,
}

/// The inverse document frequency of the words in a topic. Its own word says little about which statement a clause makes.
#[derive(Debug, Clone)]
struct Idf {
    of_term: HashMap<u32, f32>,
    of_unseen: f32,
}

impl Idf {
    fn new(sayings: &[Saying]) -> Self {
        let mut of_term = HashMap::<u32, f32>::default();
        for &term in sayings.iter().flat_map(|saying| saying.terms) {
            *of_term.entry(term).or_default() += 1.0;
        }
        let total = sayings.len() as f32 + 1.0;
        for count in of_term.values_mut() {
            *count = (total / *count).ln();
        }
        Self { of_term, of_unseen: total.ln() }
    }

    /// A clause's words as a unit vector.
    fn vector(&self, terms: &[u32]) -> Vec<(u32, f32)> {
        let weights = terms.iter().map(|term| self.of_term.get(term).copied().unwrap_or(self.of_unseen));
        let length = weights.clone().map(|weight| weight * weight).sum::<f32>().sqrt().max(1e-9);
        terms.iter().copied().zip(weights.map(|weight| weight / length)).collect()
    }
}

/// Some clauses that others are compared with.
#[derive(Debug, Clone)]
pub struct Leaders {
    /// The position of each among the sayings that they were chosen from, the one with most weight first.
    pub positions: Vec<usize>,
    vectors: Array2<f32>,
    tones: Vec<Option<Tone>>,
    /// For each word: the leaders that have it, and its weight there.
    postings: HashMap<u32, Vec<(usize, f32)>>,
    idf: Idf,
    least_likeness: f32,
}

impl Leaders {
    fn at(
        positions: Vec<usize>,
        vectors: ArrayView2<f32>,
        sayings: &[Saying],
        idf: Idf,
        least_likeness: f32,
    ) -> Self {
        let mut postings = HashMap::<u32, Vec<(usize, f32)>>::default();
        for (leader, &position) in positions.iter().enumerate() {
            for (term, weight) in idf.vector(sayings[position].terms) {
                postings.entry(term).or_default().push((leader, weight));
            }
        }
        let tones = positions.iter().map(|&position| sayings[position].tone).collect();
        Self { vectors: vectors.select(Axis(0), &positions), positions, tones, postings, idf, least_likeness }
    }

    /// Up to `most` leaders among some sayings, which have a centred unit vector each.
    pub fn choose(vectors: ArrayView2<f32>, sayings: &[Saying], least_likeness: f32, most: usize) -> Self {
        let well_formed = (0..sayings.len()).filter(|&position| sayings[position].form > 0.0);
        let candidates = Self::at(
            well_formed.take(CANDIDATES).collect(),
            vectors,
            sayings,
            Idf::new(sayings),
            least_likeness,
        );
        let excess = candidates.excess(vectors, sayings);
        let support = excess.mapv(|excess| if excess > 0.0 { 1.0 + CLOSENESS * excess } else { 0.0 });

        let mut free_weights: Array1<f32> = sayings.iter().map(|saying| saying.weight).collect();
        let mut is_open = vec![true; candidates.positions.len()];
        let mut chosen = Vec::new();
        let mut supports = free_weights.dot(&support);
        while chosen.len() < most {
            let merit =
                |&candidate: &usize| supports[candidate] * sayings[candidates.positions[candidate]].form;
            let open = (0..is_open.len()).filter(|&candidate| {
                is_open[candidate] && free_weights[candidates.positions[candidate]] > 0.0
            });
            let Some(best) = open.rev().max_by(|a, b| merit(a).total_cmp(&merit(b))) else { break };
            is_open[best] = false;
            let near: Vec<usize> =
                (0..sayings.len()).filter(|&saying| excess[[saying, best]] > 0.0).collect();
            if near.iter().map(|&saying| free_weights[saying]).sum::<f32>() < LEAST_WEIGHT {
                continue;
            }
            for saying in near {
                supports.scaled_add(-std::mem::take(&mut free_weights[saying]), &support.row(saying));
            }
            chosen.push(candidates.positions[best]);
        }
        Self::at(chosen, vectors, sayings, candidates.idf, least_likeness)
    }

    /// For each saying and each leader, how far their likeness is over the line. It is negative if their tones differ.
    fn excess(&self, vectors: ArrayView2<f32>, sayings: &[Saying]) -> Array2<f32> {
        let mut sums = vectors.dot(&self.vectors.t());
        for (mut row, saying) in sums.outer_iter_mut().zip(sayings) {
            for (term, weight) in self.idf.vector(saying.terms) {
                for &(leader, leader_weight) in self.postings.get(&term).into_iter().flatten() {
                    row[leader] += weight * leader_weight;
                }
            }
            for (sum, &tone) in row.iter_mut().zip(&self.tones) {
                *sum = if tone == saying.tone { *sum / 2.0 - self.least_likeness } else { -1.0 };
            }
        }
        sums
    }

    /// For each of some sayings, the first leader that it is like.
    pub fn assign(&self, vectors: ArrayView2<f32>, sayings: &[Saying]) -> Vec<Option<usize>> {
        let excess = self.excess(vectors, sayings);
        excess.outer_iter().map(|row| row.iter().position(|&excess| excess > 0.0)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opposites_and_fragments_make_no_statement_together() {
        let vectors = Array2::from_shape_fn((9, 2), |(row, axis)| f32::from(axis == row / 7));
        let terms = [[0], [1]];
        let saying = |row: usize| Saying {
            terms: &terms[row / 7],
            tone: Some(if row < 4 { Tone::Negative } else { Tone::Positive }),
            weight: 1.0,
            form: f32::from(row != 0),
        };
        let sayings: Vec<Saying> = (0..9).map(saying).collect();
        let leaders = Leaders::choose(vectors.view(), &sayings, 0.5, 5);
        assert_eq!(leaders.positions, [1, 4]);
        // The fragment is counted, and two clauses alone are no statement.
        let statements = leaders.assign(vectors.view(), &sayings);
        assert_eq!(statements, [[Some(0); 4].as_slice(), &[Some(1); 3], &[None; 2]].concat());
    }
}
