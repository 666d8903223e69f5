//! What each constant of the default method earns, and its scores with constants that were chosen on other sets.

use anyhow::Result;
use whyclust::Options;
use whyclust::methods::diffusion::Config;

use crate::sets::Set;
use crate::table::{Table, mean, percent};

type Variant = (&'static str, fn(&mut Config));

const VARIANTS: &[Variant] = &[
    ("As they are", |_| {}),
    ("No words", |config| config.word_weight = 0.0),
    ("Word weight 0.9", |config| config.word_weight = 0.9),
    ("Word weight 1.7", |config| config.word_weight = 1.7),
    ("No fading", |config| config.fading = 0.0),
    ("No smoothing", |config| (config.steps, config.sharp_steps) = (0, 0)),
    ("No sharpening", |config| (config.steps, config.sharp_steps) = (config.steps + config.sharp_steps, 0)),
    ("Half the steps", |config| {
        (config.steps, config.sharp_steps) = (config.steps / 2, config.sharp_steps / 2)
    }),
    ("No scaling by topic size", |config| config.full_topic = 1),
    ("Full topics of 1,000", |config| config.full_topic = 1000),
    ("10 neighbours", |config| config.most_neighbors = 10),
    ("Neighbours without words", |config| config.candidates = 1),
    ("64 dimensions", |config| config.dimensions = 64),
    ("Plain Ward", |config| config.balance = 1.0),
    ("Balance 0.6", |config| config.balance = 0.6),
    ("One tree", |config| config.trees = 1),
    ("k by silhouette alone", |config| config.separation_power = 0.0),
    ("Separation cubed", |config| config.separation_power = 3.0),
    ("No least k", |config| config.well_separated = 0.0),
    ("No largest topic", |config| config.largest_share = 1.0),
    ("A handful may stay", |config| config.handful = 0),
];

/// The variant whose scores are best on all sets but one.
pub fn best_without(scores: &[Vec<f64>], set: usize) -> usize {
    let others = |variant: &usize| scores[*variant].iter().sum::<f64>() - scores[*variant][set];
    (0..scores.len()).rev().max_by(|a, b| others(a).total_cmp(&others(b))).unwrap_or(0)
}

pub fn run(groups: &[(String, Vec<Set>)], options: &Options) -> Result<()> {
    let sets: Vec<&Set> = groups.iter().flat_map(|(_, sets)| sets).collect();
    let (mut accuracy, mut ami) = (vec![Vec::new(); VARIANTS.len()], vec![Vec::new(); VARIANTS.len()]);
    for set in &sets {
        eprintln!("{}", set.name);
        for (at, (_, change)) in VARIANTS.iter().enumerate() {
            let mut options = options.clone();
            change(&mut options.clustering.diffusion);
            ami[at].push(set.score(&set.fit(&options)?.1)?.ami);
            accuracy[at]
                .push(set.score(&set.fit(&Options { k: Some(set.labels.len()), ..options })?.1)?.accuracy);
        }
    }
    let both: Vec<Vec<f64>> =
        accuracy.iter().zip(&ami).map(|(a, b)| a.iter().zip(b).map(|(a, b)| a + b).collect()).collect();
    let chosen: Vec<usize> = (0..sets.len()).map(|set| best_without(&both, set)).collect();
    let columns = groups
        .iter()
        .flat_map(|(name, _)| [format!("{name}: accuracy with -k"), format!("{name}: AMI without")]);
    let mut table = Table::new(["Constants".to_owned()].into_iter().chain(columns));
    let means = |variant_of: &dyn Fn(usize) -> usize| {
        let spans =
            groups.iter().scan(0, |end, (_, own)| Some(std::mem::replace(end, *end + own.len())..*end));
        Vec::from_iter(spans.flat_map(|span| {
            [&accuracy, &ami]
                .map(|scores| percent(mean(span.clone().map(|set| scores[variant_of(set)][set]))))
        }))
    };
    VARIANTS.iter().enumerate().for_each(|(at, (name, _))| table.row(*name, means(&|_| at)));
    table.row("**For each set, the best on the others**", means(&|set| chosen[set]));
    let mut each =
        Table::new(["Set left out", "The best constants on the others", "Accuracy with -k", "AMI without"]);
    for (at, (set, &variant)) in sets.iter().zip(&chosen).enumerate() {
        each.row(
            &set.name,
            [VARIANTS[variant].0.into(), percent(accuracy[variant][at]), percent(ami[variant][at])],
        );
    }
    println!("Means, %\n\n{table}\n{each}");
    Ok(())
}

#[test]
fn a_set_has_no_say_in_its_own_constants() {
    let scores = [vec![0.5, 0.5, 0.5], vec![0.9, 0.4, 0.5]];
    assert_eq!([0, 1, 2].map(|set| best_without(&scores, set)), [0, 1, 1]);
}
