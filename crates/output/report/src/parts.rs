//! A sum, rounded so that the figures on the page add up.

use serde::{Serialize, Serializer};

/// A sum whose parts and total are whole multiples of the last decimal that the page shows.
#[derive(Debug, Clone, Default)]
pub struct Parts {
    parts: Vec<i64>,
    total: Option<i64>,
    decimals: i32,
}

impl Serialize for Parts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.parts, self.total, self.decimals).serialize(serializer)
    }
}

impl Parts {
    /// Rounds each part up or down, by the largest remainders, so that they add up to the rounded total.
    pub fn new(parts: impl IntoIterator<Item = f64>, total: Option<f64>) -> Self {
        let parts: Vec<f64> = parts.into_iter().collect();
        let strongest = parts.iter().map(|part| part.abs()).fold(0.0, f64::max);
        let decimals = if strongest > 0.0 && strongest < 0.05 { 3 } else { 2 };
        let scale = 10f64.powi(decimals);
        let total = total.map(|total| (total * scale).round() as i64);
        let scaled: Vec<f64> = parts.iter().map(|part| part * scale).collect();
        Self { parts: apportion(&scaled, total.unwrap_or(0)), total, decimals }
    }
}

/// Rounds each value up or down so that they come as near to `total` as that allows. A whole value stays as it is.
fn apportion(values: &[f64], total: i64) -> Vec<i64> {
    let mut rounded: Vec<i64> = values.iter().map(|value| value.floor() as i64).collect();
    let remainder = |index: usize| values[index] - values[index].floor();
    let mut order: Vec<usize> = (0..values.len()).filter(|&index| remainder(index) > 0.0).collect();
    order.sort_by(|&a, &b| remainder(b).total_cmp(&remainder(a)));
    let missing = usize::try_from(total - rounded.iter().sum::<i64>()).unwrap_or(0);
    for index in order.into_iter().take(missing) {
        rounded[index] += 1;
    }
    rounded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_parts_add_up_and_stay_within_one_unit() {
        for count in 1..2000 {
            let exact: Vec<f64> =
                (0..count).map(|word| f64::from(word * count).sin() * 40.0 / f64::from(count)).collect();
            let Parts { parts, total, decimals } = Parts::new(exact.clone(), Some(exact.iter().sum()));
            assert_eq!(Some(parts.iter().sum()), total);
            assert!(parts.iter().zip(exact).all(|(&a, b)| (a as f64 - b * 10f64.powi(decimals)).abs() < 1.0));
        }
    }

    #[test]
    fn parts_that_do_not_add_up_are_not_made_to() {
        let Parts { parts, total, .. } = Parts::new([1.0, 2.004, 0.0], Some(9.0));
        assert_eq!((parts, total), (vec![100, 201, 0], Some(900)));
    }
}
