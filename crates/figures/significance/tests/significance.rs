//! Against SciPy and statsmodels.

use serde::de::DeserializeOwned;
use whyclust_significance::{Comparison, Moments, discoveries};

/// The hits and the base of two sides.
type Table = [usize; 4];

fn reference<T: DeserializeOwned>(name: &str) -> T {
    let mut all: serde_json::Value = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    serde_json::from_value(all[name].take()).unwrap()
}

fn compare(strata: &[Table]) -> Comparison {
    let mut comparison = Comparison::default();
    for &[hits, base, other_hits, other_base] in strata {
        comparison.add(&Moments::of_counts(hits, base), &Moments::of_counts(other_hits, other_base));
    }
    comparison
}

#[test]
fn the_statistic_is_that_of_cochran_mantel_and_haenszel() {
    for (strata, expected) in reference::<Vec<(Vec<Table>, f64)>>("stratified") {
        assert!((compare(&strata).test().z.powi(2) - expected).abs() < 1e-8);
    }
}

#[test]
fn p_values_are_near_the_exact_ones_for_small_counts() {
    for (table, exact) in reference::<Vec<(Table, f64)>>("exact") {
        let chance = compare(&[table]).test().chance;
        let most_ratio = if exact > 0.01 { 2.0 } else { 4.0 };
        let is_near = chance > exact / 2.0 && chance < exact * most_ratio;
        assert!(is_near || chance.max(exact) < 1e-6, "{table:?}: {chance} against {exact}");
    }
}

#[test]
fn weights_that_are_equal_on_each_side_change_nothing() {
    for ([hits, base, other_hits, other_base], expected) in reference::<Vec<(Table, f64)>>("usual") {
        let sums = |count: usize| [1000.0 * count as f64, 1e6 * count as f64];
        let inside = Moments::of_share(sums(hits), sums(base));
        let z = Comparison::of(inside, Moments::of_counts(other_hits, other_base)).test().z;
        let size = (base + other_base) as f64;
        assert!((z - expected * ((size - 1.0) / size).sqrt()).abs() < 1e-8);
    }
}

#[test]
fn weighted_means_and_tests_agree_with_a_robust_regression() {
    for (sides, means, expected) in reference::<Vec<([Vec<[f64; 2]>; 2], [f64; 2], f64)>>("weighted") {
        let [inside, outside] = sides.map(|side| {
            let mut moments = Moments::default();
            for [value, weight] in side {
                moments.push(value, weight);
            }
            moments
        });
        assert!((inside.mean() - means[0]).abs() < 1e-12 && (outside.mean() - means[1]).abs() < 1e-12);
        // A score test pools the variance of the two sides, and the regression's does not.
        let z = Comparison::of(inside, outside).test().z;
        assert!((z / expected - 1.0).abs() < 0.09, "{z} against {expected}");
    }
}

#[test]
fn nothing_is_left_of_a_sum_without_all_its_parts() {
    let mut whole = Moments::default();
    let mut same = Moments::default();
    for (weight, other) in [0.1, 0.2, 0.3].into_iter().zip([0.3, 0.2, 0.1]) {
        whole.push(1.0, weight);
        same.push(1.0, other);
    }
    assert_eq!(whole.without(&same), Moments::default());
    assert_eq!(Comparison::of(whole, Moments::default()).test().chance, 1.0);
}

#[test]
fn discoveries_are_those_of_benjamini_and_hochberg() {
    assert_eq!(discoveries(&reference::<Vec<f64>>("chances"), 0.05), reference::<Vec<bool>>("discoveries"));
}
