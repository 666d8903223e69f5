//! Scores against stored scikit-learn and SciPy results, and against identities.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use whyclust_eval_hungarian::*;

fn numbers(scores: &Scores) -> [f64; 5] {
    [scores.accuracy, scores.f1, scores.nmi, scores.ami, scores.ari]
}

fn assert_close(actual: [f64; 5], expected: [f64; 5]) {
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-8), "{actual:?} {expected:?}");
}

#[test]
fn scores_equal_scikit_learn_and_scipy() {
    let cases: Vec<serde_json::Value> = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    for mut case in cases {
        let table: Vec<Vec<usize>> = serde_json::from_value(case["table"].take()).unwrap();
        let mut classes = Vec::new();
        let mut clusters = Vec::new();
        for (class, counts) in table.iter().enumerate() {
            for (cluster, &count) in counts.iter().enumerate() {
                classes.extend(std::iter::repeat_n(class, count));
                clusters.extend(std::iter::repeat_n(cluster, count));
            }
        }
        let scores = score(&classes, &clusters).unwrap();
        assert_close(numbers(&scores), serde_json::from_value(case["scores"].take()).unwrap());
        assert_eq!(scores.confusion, table);
        assert_eq!(ari(&classes, &clusters), Ok(scores.ari));
    }
}

#[test]
fn numbering_changes_no_score_even_with_tied_matchings() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for n in (1..30).cycle().take(300) {
        let classes: Vec<usize> = (0..n).map(|_| rng.gen_range(0..4)).collect();
        let clusters: Vec<usize> = (0..n).map(|_| rng.gen_range(0..6)).collect();
        let mut names: Vec<usize> = (0..9).collect();
        names.shuffle(&mut rng);
        let renamed: Vec<_> = clusters.iter().map(|&id| names[id]).collect();
        assert_close(
            numbers(&score(&classes, &clusters).unwrap()),
            numbers(&score(&classes, &renamed).unwrap()),
        );
        assert_close(numbers(&score(&clusters, &renamed).unwrap()), [1.0; 5]);
    }
}

#[test]
fn outliers_are_a_last_cluster_that_is_never_matched() {
    let classes = [0, 0, 1, 1];
    let scores = score_with_outliers(&classes, &[None, None, Some(0), Some(0)]).unwrap();
    assert_close(numbers(&scores), [0.5, 0.5, 1.0, 1.0, 1.0]);
    assert_eq!(scores.matching, [None, Some(0)]);
    assert_eq!(scores.confusion, [[0, 2], [2, 0]]);
    assert_close(numbers(&score_with_outliers(&classes, &[None; 4]).unwrap()), [0.0; 5]);
    assert_eq!(score_with_outliers(&classes, &classes.map(Some)), score(&classes, &classes));
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(score(&[], &[]), Err(Error::Empty));
    assert_eq!(ari(&[0], &[0, 1]), Err(Error::Mismatch { classes: 1, clusters: 2 }));
    assert_eq!(score(&[9_999], &[9_999]), Err(Error::TooLarge { classes: 10_000, clusters: 10_000 }));
    assert!(matches!(score_with_outliers(&[0, 1], &[Some(usize::MAX), None]), Err(Error::TooLarge { .. })));
    assert_eq!(ari(&[usize::MAX, 3, 3], &[0, 1, 1]), Ok(1.0));
}
