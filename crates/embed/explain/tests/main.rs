//! The rule against scikit-learn, and the identities of its explanations and edits.

use ndarray::Array2;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, from_value};
use whyclust_explain::{Centroids, Direction, Discriminant, Entry, Error, Parts, Rule, Vectors};

const DENSE: usize = 11;
const SPARSE: usize = 7;

fn random_texts(rng: &mut ChaCha8Rng, n: usize) -> (Vec<Parts>, Vectors) {
    let random_text = |_| {
        let parts = rng.gen_range(1..6);
        let entry = |part| Entry { part, column: rng.gen_range(0..SPARSE), value: rng.r#gen() };
        let sparse = (0..parts).map(entry).collect();
        let dense = Array2::from_shape_simple_fn((parts, DENSE), || rng.gen_range(-1.0..1.0));
        Parts { dense, sparse, tokens: (0..parts).map(|_| rng.gen_range(0..3) as f32).collect() }
    };
    let texts: Vec<Parts> = (0..n).map(random_text).collect();
    let (dense, sparse): (Vec<_>, Vec<_>) =
        texts.iter().map(Parts::vector).map(|x| (x.dense, x.sparse)).unzip();
    let dense = Array2::from_shape_vec((n, DENSE), dense.concat()).unwrap();
    (texts, Vectors::new(dense, &sparse, SPARSE))
}

fn fit(vectors: &Vectors, k: usize) -> Rule {
    let labels: Vec<usize> = (0..vectors.rows()).map(|row| row % k).collect();
    Rule::fit(vectors, &labels, &Discriminant::default()).unwrap()
}

fn decisions(rule: &Rule, vectors: &Vectors) -> Vec<usize> {
    (0..vectors.rows()).map(|row| rule.decide(&vectors.row(row)).unwrap()).collect()
}

#[test]
fn margins_are_scikit_learns_up_to_one_factor() {
    let case: Value = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    let points: Vec<f32> = from_value(case["points"].clone()).unwrap();
    let vectors = Vectors::dense(Array2::from_shape_vec((40, 6), points).unwrap());
    let labels: Vec<usize> = from_value(case["labels"].clone()).unwrap();
    let scores: Vec<Vec<f64>> = from_value(case["scores"].clone()).unwrap();
    let rule = Rule::fit(&vectors, &labels, &Discriminant::default()).unwrap();
    let margin = |row: usize, rival| rule.contest(&vectors.row(row), Some(0), Some(rival)).unwrap().margin;
    let factor = margin(0, 1) / (scores[0][0] - scores[0][1]);
    assert!(factor > 0.0);
    for (row, scores) in scores.iter().enumerate() {
        for rival in [1, 2] {
            let expected = scores[0] - scores[rival];
            assert!((margin(row, rival) / factor - expected).abs() < 1e-3);
        }
    }
}

#[test]
fn every_topic_wins_a_vector_even_with_random_labels() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for (n, k) in [(1, 1), (2, 2), (30, 30), (60, 45), (300, 150), (300, 3)] {
        let (_, vectors) = random_texts(&mut rng, n);
        let topics = decisions(&fit(&vectors, k), &vectors);
        assert!((0..k).all(|topic| topics.contains(&topic)), "{k} topics of {n}");
    }
    let same = Vectors::dense(Array2::from_elem((2, 1), 1.0));
    assert!(matches!(Rule::fit(&same, &[0, 1], &Discriminant::default()), Err(Error::TooAlike(2))));
}

fn assert_other_contests_stay(before: &Rule, after: &Rule, vectors: &Vectors) {
    let rerouted = before.rerouted(after).unwrap();
    assert_eq!(rerouted.len(), 2);
    for row in 0..vectors.rows() {
        let [old, new] = [before, after].map(|rule| rule.contest(&vectors.row(row), None, None).unwrap());
        if !rerouted.contains(&old.topic) && !rerouted.contains(&old.rival) {
            assert_eq!((old.topic, old.rival, old.direction), (new.topic, new.rival, new.direction));
        }
    }
}

#[test]
fn edits_move_no_other_vector_and_scores_add_up_after_each() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (texts, vectors) = random_texts(&mut rng, 120);
    let mut rule = fit(&vectors, 5);
    let mut topics: Vec<usize> = (0..5).collect();
    for new in 5..25 {
        let earlier_rule = rule.clone();
        let before = decisions(&rule, &vectors);
        let edited = before[rng.gen_range(0..before.len())];
        let members: Vec<usize> = (0..before.len()).filter(|&row| before[row] == edited).collect();
        let successors = if new % 2 == 0 && members.len() > 1 {
            let mut inner = fit(&vectors.select(&members), 2);
            inner.relabel(|side| Some([edited, new][side]));
            rule.split(edited, inner);
            topics.push(new);
            [edited, new]
        } else if topics.len() > 2 {
            topics.retain(|&topic| topic != edited);
            let kept = topics[rng.gen_range(0..topics.len())];
            rule.relabel(|topic| Some(if topic == edited { kept } else { topic }));
            [kept, kept]
        } else {
            continue;
        };
        rule.validate(DENSE + SPARSE, &topics).unwrap();
        assert_other_contests_stay(&earlier_rule, &rule, &vectors);
        assert_other_contests_stay(&rule, &earlier_rule, &vectors);
        for ((parts, old_topic), topic) in texts.iter().zip(before).zip(decisions(&rule, &vectors)) {
            assert!(if old_topic == edited { successors.contains(&topic) } else { topic == old_topic });
            let x = parts.vector();
            let best = rule.contest(&x, None, None).unwrap();
            assert!(best.topic == topic && best.rival != topic && best.margin >= 0.0);
            for &other in topics.iter().filter(|&&other| other != topic) {
                let contest = rule.contest(&x, Some(other), None).unwrap();
                assert!(contest.rival == topic && -contest.margin >= best.margin);
                let sum: f64 = parts.attribute(&x, &contest.direction).iter().sum();
                assert!((sum - contest.margin).abs() < 1e-4 * contest.margin.abs().max(1.0));
            }
        }
    }
    assert!(rule.validate(DENSE, &topics).is_err());
    assert!(rule.validate(DENSE + SPARSE, &topics[1..]).is_err());
}

#[test]
fn a_refused_vector_gets_no_topic_but_has_a_nearest_one() {
    let (_, vectors) = random_texts(&mut ChaCha8Rng::seed_from_u64(3), 60);
    let fitted = fit(&vectors, 3);
    let mut rule = fitted.clone();
    rule.refuse(1, 0.0);
    assert!(rule.can_refuse());
    rule.validate(DENSE + SPARSE, &[0, 2]).unwrap();
    for (row, old_topic) in decisions(&fitted, &vectors).into_iter().enumerate() {
        let x = vectors.row(row);
        assert_eq!(rule.decide(&x), (old_topic != 1).then_some(old_topic));
        assert_ne!(rule.nearest(&x), 1);
        assert_ne!(rule.contest(&x, None, None).unwrap().rival, 1);
    }

    let mut relabelled = fitted;
    relabelled.relabel(|topic| (topic != 1).then_some(topic));
    assert_eq!(relabelled, rule);
}

#[test]
fn importances_sum_to_the_centroids_squared_length() {
    let (texts, vectors) = random_texts(&mut ChaCha8Rng::seed_from_u64(2), 20);
    let mean = Centroids::fit(&vectors, &[Some(0); 20], 1).means.row(0).to_owned();
    let sum: f64 =
        texts.iter().flat_map(|parts| parts.attribute(&parts.vector(), &Direction::along(mean.view()))).sum();
    assert!((sum / 20.0 - f64::from(mean.dot(&mean))).abs() < 1e-6);
}

#[test]
fn the_threshold_uses_held_out_cosines() {
    let vectors = Vectors::dense(ndarray::array![[1.0, 0.0], [0.6, 0.8]]);
    assert!((Centroids::fit(&vectors, &[Some(0); 2], 1).threshold - 0.55).abs() < 1e-5);
}

#[test]
fn a_text_can_turn_wherever_both_halves_have_a_token() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let (texts, vectors) = random_texts(&mut rng, 300);
    let rule = fit(&vectors, 3);
    for (row, parts) in texts.iter().enumerate() {
        let words = parts.tokens.len() - 1;
        for cut in 1..words {
            let has_tokens = |half: &[f32]| half.iter().sum::<f32>() > 0.0;
            let is_allowed = has_tokens(&parts.tokens[..cut]) && has_tokens(&parts.tokens[cut..words]);
            let found = rule.turn(parts, &vectors.row(row), f64::NEG_INFINITY, |word| word == cut);
            assert_eq!(found, is_allowed.then_some(cut));
        }
    }
}
