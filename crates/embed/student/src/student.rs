//! The corrected table at work.

use std::sync::OnceLock;

use ndarray::{Array1, Array2, Axis};

use crate::correction::{Bag, Correction};
use crate::table::Table;

/// A table with its correction. A token's row is worked out when it is first needed.
#[derive(Debug)]
pub struct Student {
    table: Table,
    correction: Correction,
    rows: Vec<OnceLock<Array1<f32>>>,
}

impl Student {
    /// `None` if the correction is not one for this table.
    pub fn new(correction: Correction, table: Table) -> Option<Self> {
        let Correction { weights, map, tokens, shifts, offset } = &correction;
        let width = table.width();
        let fits = weights.len() == table.rows()
            && map.dim() == (width, width)
            && shifts.rows() == tokens.len()
            && shifts.width() == width
            && offset.len() == width;
        if !fits {
            return None;
        }
        let rows = (0..table.rows()).map(|_| OnceLock::new()).collect();
        Some(Self { table, correction, rows })
    }

    fn row(&self, token: u32) -> &Array1<f32> {
        self.rows[token as usize].get_or_init(|| {
            let Correction { weights, map, tokens, shifts, .. } = &self.correction;
            let mut row = match tokens.binary_search(&token) {
                Ok(index) => shifts.row(index),
                Err(_) => Array1::zeros(map.ncols()),
            };
            for (&value, map_row) in self.table.row(token as usize).iter().zip(map.outer_iter()) {
                row.scaled_add(value, &map_row);
            }
            row * weights[token as usize]
        })
    }

    /// A row for each word, given its tokens, and a last one for the rest. Their sum is the text's vector.
    pub fn parts(&self, words: &[&[u32]]) -> Array2<f32> {
        let mut parts = Array2::zeros((words.len() + 1, self.table.width()));
        for (mut part, tokens) in parts.outer_iter_mut().zip(words) {
            for &token in *tokens {
                part += self.row(token);
            }
        }
        let bag = Bag::new(words.iter().copied().flatten(), &self.correction.weights);
        parts.row_mut(words.len()).scaled_add(bag.length, &self.correction.offset);
        parts
    }

    /// A text's unit vector.
    pub fn vector(&self, tokens: &[u32]) -> Array1<f32> {
        let sum = self.parts(&[tokens]).sum_axis(Axis(0));
        &sum / sum.dot(&sum).sqrt().max(1e-9)
    }
}
