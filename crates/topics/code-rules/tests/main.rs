//! Rules for subjects that are planted in the clauses of random texts.

use ndarray::{Array1, Array2};
use rand::{Rng, SeedableRng};
use whyclust_code_rules::{Axes, Bag, Ground, Scored, Texts, Vectors, members_of_names};

const SUBJECTS: usize = 12;
const TEXTS: usize = 600;
const CLAUSES: usize = 3;
const CODED: usize = 150;

struct Planted {
    /// The subject of each point. Text n has the points from 3n on.
    subjects: Vec<usize>,
    vectors: Vectors,
    axes: Axes,
    texts: Texts,
}

impl Planted {
    fn new(seed: u64) -> Self {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let subjects: Vec<usize> = (0..TEXTS * CLAUSES).map(|_| rng.gen_range(0..SUBJECTS)).collect();
        let value =
            |(point, axis): (usize, usize)| rng.gen_range(-0.2..0.2) + f32::from(axis == subjects[point]);
        let mut rows = Array2::from_shape_fn((subjects.len(), 40), value);
        for mut row in rows.outer_iter_mut() {
            row /= row.dot(&row).sqrt();
        }
        let vectors = Vectors::dense(rows);
        let texts = Texts::new((0..TEXTS).map(|text| ((CLAUSES * text..CLAUSES * (text + 1)).collect(), 1)));
        Self { subjects, axes: Axes::of(&vectors, 0).unwrap(), vectors, texts }
    }

    fn ground(&self) -> Ground<'_> {
        Ground { vectors: &self.vectors, axes: &self.axes, texts: &self.texts }
    }

    fn points_of(&self, subjects: &[usize]) -> Vec<usize> {
        (0..self.subjects.len()).filter(|&point| subjects.contains(&self.subjects[point])).collect()
    }

    fn has(&self, text: usize, subjects: &[usize]) -> bool {
        self.texts.points_of(text).iter().any(|&point| subjects.contains(&self.subjects[point]))
    }

    fn bags(&self, subjects: &[usize]) -> Vec<Bag> {
        (0..CODED)
            .map(|text| Bag {
                weight: 1.0,
                examples: CLAUSES * text..CLAUSES * (text + 1),
                has_code: self.has(text, subjects),
            })
            .collect()
    }

    fn taught(&self, first: &Scored, subjects: &[usize]) -> Scored {
        let examples = self.axes.locate(self.vectors.clone());
        self.ground().teach(first, &examples, &self.bags(subjects), &(CODED..TEXTS).collect::<Vec<_>>())
    }

    /// The points that a rule gets wrong.
    fn errors(&self, rule: &Scored, subjects: &[usize]) -> usize {
        self.subjects
            .iter()
            .zip(&rule.scores)
            .filter(|&(subject, &score)| subjects.contains(subject) != (score > 0.0))
            .count()
    }
}

#[test]
fn coded_texts_show_which_clauses_have_a_code_even_from_a_wrong_start() {
    for seed in 0..3 {
        let planted = Planted::new(seed);
        for start in [&[0][..], &[0, 5], &[]] {
            let first = planted.ground().sketch(&planted.points_of(start));
            assert!(planted.errors(&first, &[0, 1]) > 100);
            let taught = planted.taught(&first, &[0, 1]);
            assert!(
                planted.errors(&taught, &[0, 1]) < 40,
                "{seed} {start:?}: {}",
                planted.errors(&taught, &[0, 1])
            );
            // The scores that are carried along are those of the rule.
            let again = Scored::new(taught.rule.clone(), &planted.vectors).scores;
            assert!((again - &taught.scores).iter().all(|error| error.abs() < 1e-3));
        }
    }
}

#[test]
fn texts_without_the_code_teach_too() {
    let planted = Planted::new(0);
    let first = planted.ground().sketch(&planted.points_of(&[3]));
    let taken = |rule: &Scored| {
        planted.texts.with_code(&rule.scores).into_iter().filter(|&has_code| has_code).count()
    };
    assert!(10 * taken(&planted.taught(&first, &[])) < taken(&first));
}

#[test]
fn names_take_their_subjects_and_an_imitation_its_members() {
    let planted = Planted::new(1);
    let name = |subject: usize| Array1::from_shape_fn(40, |axis| f32::from(axis == subject));
    let members = members_of_names(&planted.vectors, &[name(2), name(7)]);
    for (members, subject) in members.iter().zip([2, 7]) {
        assert!(planted.points_of(&[subject]).iter().all(|point| members.contains(point)));
    }
    assert!(members[0].iter().all(|point| !members[1].contains(point)));
    assert!(planted.errors(&planted.ground().imitate(&planted.points_of(&[1, 4, 9])), &[1, 4, 9]) < 5);
}

#[test]
fn a_short_step_changes_few_texts() {
    let planted = Planted::new(2);
    let ground = planted.ground();
    let old = ground.sketch(&planted.points_of(&[0]));
    let new = ground.sketch(&planted.points_of(&[1]));
    let texts = (0..TEXTS).collect::<Vec<_>>();
    let step = ground.longest_step(&[[&old, &new]], &texts, 20, false);
    let after = planted.texts.with_code(&old.towards(&new, step).scores);
    let changed = planted
        .texts
        .with_code(&old.scores)
        .iter()
        .zip(&after)
        .filter(|(before, after)| before != after)
        .count();
    assert!((10..=20).contains(&changed), "{changed}");
    assert_eq!(ground.longest_step(&[[&old, &new]], &texts, TEXTS, true), 1.0);
}

#[test]
fn the_agreement_is_high_for_a_real_code_and_low_for_a_random_one() {
    let planted = Planted::new(3);
    let examples = planted.axes.locate(planted.vectors.clone());
    let first = planted.ground().sketch(&planted.points_of(&[0]));
    let mut bags = planted.bags(&[0]);
    assert!(planted.ground().agreement(&first, &examples, &bags, &[]).score() > 0.9);
    for (text, bag) in bags.iter_mut().enumerate() {
        bag.has_code = text % 4 == 0;
    }
    assert!(planted.ground().agreement(&first, &examples, &bags, &[]).score() < 0.45);
}
