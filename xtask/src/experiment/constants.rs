//! What each constant of the default method earns, and its scores with constants that were chosen on other sets.

use anyhow::Result;
use whyclust::Options;
use whyclust::methods::diffusion::Config;

use crate::sets::{Group, Set};
use crate::statistics::mean;
use crate::table::{Table, percent};

/// A change to the default method's constants.
pub struct Variant {
    pub name: &'static str,
    change: fn(&mut Config),
}

impl Variant {
    pub const fn new(name: &'static str, change: fn(&mut Config)) -> Self {
        Self { name, change }
    }

    pub fn applied_to(&self, options: &Options) -> Options {
        let mut changed = options.clone();
        (self.change)(&mut changed.clustering.diffusion);
        changed
    }
}

const VARIANTS: &[Variant] = &[
    Variant::new("As they are", |_| {}),
    Variant::new("No words", |config| config.word_weight = 0.0),
    Variant::new("Word weight 0.9", |config| config.word_weight = 0.9),
    Variant::new("Word weight 1.7", |config| config.word_weight = 1.7),
    Variant::new("No fading", |config| config.fading = 0.0),
    Variant::new("No smoothing", |config| {
        config.steps = 0;
        config.sharp_steps = 0;
    }),
    Variant::new("No sharpening", |config| {
        config.steps += config.sharp_steps;
        config.sharp_steps = 0;
    }),
    Variant::new("Half the steps", |config| {
        config.steps /= 2;
        config.sharp_steps /= 2;
    }),
    Variant::new("No scaling by topic size", |config| config.full_topic = 1),
    Variant::new("Full topics of 1,000", |config| config.full_topic = 1000),
    Variant::new("10 neighbours", |config| config.most_neighbors = 10),
    Variant::new("Neighbours without words", |config| config.candidates = 1),
    Variant::new("64 dimensions", |config| config.dimensions = 64),
    Variant::new("Plain Ward", |config| config.balance = 1.0),
    Variant::new("Balance 0.6", |config| config.balance = 0.6),
    Variant::new("One tree", |config| config.trees = 1),
    Variant::new("k by silhouette alone", |config| config.separation_power = 0.0),
    Variant::new("Separation cubed", |config| config.separation_power = 3.0),
    Variant::new("No least k", |config| config.well_separated = 0.0),
    Variant::new("No largest topic", |config| config.largest_share = 1.0),
    Variant::new("A handful may stay", |config| config.handful = 0),
];

/// How one variant does on one set.
#[derive(Clone, Copy)]
struct Score {
    accuracy_with_k: f64,
    ami_without_k: f64,
}

impl Score {
    fn measure(set: &Set, options: &Options) -> Result<Self> {
        let ami_without_k = set.score(&set.fit(options)?)?.ami;
        let accuracy_with_k = set.score(&set.fit_with_k(options)?)?.accuracy;
        Ok(Self { accuracy_with_k, ami_without_k })
    }

    /// What variants are ranked by.
    fn total(&self) -> f64 {
        self.accuracy_with_k + self.ami_without_k
    }
}

/// The variant whose scores are best on all sets but one, given `scores[variant][set]`. The first wins a tie.
pub fn best_without(scores: &[Vec<f64>], set: usize) -> usize {
    let on_other_sets = |variant: usize| scores[variant].iter().sum::<f64>() - scores[variant][set];
    (0..scores.len()).rev().max_by(|&a, &b| on_other_sets(a).total_cmp(&on_other_sets(b))).unwrap_or(0)
}

pub fn run(groups: &[Group], options: &Options) -> Result<()> {
    let sets: Vec<&Set> = groups.iter().flat_map(|group| &group.sets).collect();
    let mut scores = vec![Vec::new(); VARIANTS.len()];
    for set in &sets {
        eprintln!("{}", set.name);
        for (variant, by_set) in VARIANTS.iter().zip(&mut scores) {
            by_set.push(Score::measure(set, &variant.applied_to(options))?);
        }
    }

    let totals: Vec<Vec<f64>> =
        scores.iter().map(|by_set| by_set.iter().map(Score::total).collect()).collect();
    let mut left_out_scores = Vec::new();
    let mut left_out =
        Table::new(["Set left out", "The best constants on the others", "Accuracy with -k", "AMI without"]);
    for (index, set) in sets.iter().enumerate() {
        let best = best_without(&totals, index);
        let score = scores[best][index];
        let cells =
            [VARIANTS[best].name.into(), percent(score.accuracy_with_k), percent(score.ami_without_k)];
        left_out.row(&set.name, cells);
        left_out_scores.push(score);
    }

    let mut header = vec!["Constants".to_owned()];
    for group in groups {
        header.push(format!("{}: accuracy with -k", group.name));
        header.push(format!("{}: AMI without", group.name));
    }
    let mut means = Table::new(header);
    for (variant, by_set) in VARIANTS.iter().zip(&scores) {
        means.row(variant.name, group_means(groups, by_set));
    }
    means.row("**For each set, the best on the others**", group_means(groups, &left_out_scores));
    println!("Means, %\n\n{means}\n{left_out}");
    Ok(())
}

/// Two cells for each group, from a score for each set of all groups.
fn group_means(groups: &[Group], scores: &[Score]) -> Vec<String> {
    let mut cells = Vec::new();
    let mut start = 0;
    for group in groups {
        let of_group = &scores[start..start + group.sets.len()];
        cells.push(percent(mean(of_group.iter().map(|score| score.accuracy_with_k))));
        cells.push(percent(mean(of_group.iter().map(|score| score.ami_without_k))));
        start += group.sets.len();
    }
    cells
}

#[test]
fn a_set_has_no_say_in_its_own_constants() {
    let scores = [vec![0.5, 0.5, 0.5], vec![0.9, 0.4, 0.5]];
    assert_eq!([0, 1, 2].map(|set| best_without(&scores, set)), [0, 1, 1]);
}
