//! Many tests at once.

/// Which p-values are discoveries at a false discovery `rate`, by the procedure of Benjamini and Hochberg.
pub fn discoveries(chances: &[f64], rate: f64) -> Vec<bool> {
    let mut sorted = chances.to_vec();
    sorted.sort_by(f64::total_cmp);
    let mut cutoff = None;
    for (chance, rank) in sorted.into_iter().zip(1..) {
        if chance <= rate * f64::from(rank) / chances.len() as f64 {
            cutoff = Some(chance);
        }
    }
    chances.iter().map(|&chance| cutoff.is_some_and(|cutoff| chance <= cutoff)).collect()
}
