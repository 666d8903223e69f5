//! What one corpus teaches the table.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2, ArrayView2, Axis};
use whyclust_regression::{inverse, product};

use crate::choose::holders;
use crate::table::Table;

const RIDGE: f32 = 1.0;
/// The share of the table's own row that a token starts with.
const START: f32 = 0.5;

/// A token's row is `weight * (table row * map + shift)`. A text's rest is `offset` times the length of its weights.
#[derive(Debug, Clone, PartialEq)]
pub struct Correction {
    /// The weight of each token, by how few texts have it.
    pub weights: Vec<f32>,
    /// What becomes of the table's rows.
    pub map: Array2<f32>,
    /// The tokens that the transformer has read, rising.
    pub tokens: Vec<u32>,
    /// The shift of each of those.
    pub shifts: Table,
    /// What all texts share.
    pub offset: Array1<f32>,
}

/// The summed weight of each different token of a text.
pub(crate) fn bag<'a>(text: impl IntoIterator<Item = &'a u32>, weights: &[f32]) -> (BTreeMap<u32, f32>, f32) {
    let mut bag = BTreeMap::<u32, f32>::new();
    text.into_iter().for_each(|&token| *bag.entry(token).or_default() += weights[token as usize]);
    let length = bag.values().map(|weight| weight * weight).sum::<f32>().sqrt();
    (bag, length.max(1.0))
}

impl Correction {
    /// Learns from a corpus's tokens, and the teacher's unit vector for each of the `chosen` texts.
    pub fn learn(table: &Table, texts: &[Vec<u32>], chosen: &[usize], teacher: ArrayView2<f32>) -> Self {
        let idf = |holders: u32| 1.0 + ((1 + texts.len()) as f32 / (1 + holders) as f32).ln();
        let weights: Vec<f32> =
            holders(texts, table.rows()).into_iter().map(|holders| idf(holders).powf(0.75)).collect();
        let (mut plain, mut uses) =
            (Array2::zeros(teacher.raw_dim()), BTreeMap::<u32, Vec<(usize, f32)>>::new());
        for (at, &text) in chosen.iter().enumerate() {
            let (bag, length) = bag(&texts[text], &weights);
            for (token, weight) in bag {
                plain.row_mut(at).scaled_add(weight / length, &table.row(token as usize));
                uses.entry(token).or_default().push((at, weight / length));
            }
        }
        let mut gram = product(plain.view(), plain.t());
        for uses in uses.values() {
            uses.iter()
                .for_each(|&(a, first)| uses.iter().for_each(|&(b, second)| gram[[a, b]] += first * second));
        }
        gram.diag_mut().mapv_inplace(|own| own + RIDGE);
        let lacking = &teacher - &(&plain * START);
        let offset = lacking.mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(table.width()));
        let dual = product(inverse(gram.view()).view(), (lacking - &offset).view());
        let mut shifts = Array2::zeros((uses.len(), table.width()));
        for (mut shift, uses) in shifts.outer_iter_mut().zip(uses.values()) {
            uses.iter().for_each(|&(at, weight)| shift.scaled_add(weight, &dual.row(at)));
        }
        let map = product(plain.t(), dual.view()) + Array2::<f32>::eye(table.width()) * START;
        Self { weights, map, tokens: uses.into_keys().collect(), shifts: Table::new(shifts.view()), offset }
    }
}
