//! Whether the words that an explanation ranks first are the ones that decide: delete them and embed again.

mod deletion;
mod rankings;
mod term_weights;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use whyclust::{Context, Options, Predictor, Unit};

use crate::sets::Set;
use crate::statistics::{column_means, deviation, mean};
use crate::table::{Table, percent};
use deletion::{Deletion, Effect, Original};
use rankings::{Ranker, Ranking};

/// Percentages of a text's words to delete.
const PERCENTAGES: [usize; 3] = [10, 20, 50];
/// Which of those the closing comparisons are made at.
const COMPARED: usize = 1;

#[derive(clap::Args)]
pub struct Args {
    /// English files with `text` and `label` [default: banking77, agnews and stackoverflow of ../shared/data/sets]
    files: Vec<PathBuf>,
    /// Texts of each file to alter; the topics are fitted on all
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
    sample: u32,
}

/// What deleting a ranking's top words did: for each of [`PERCENTAGES`], the effect on each text.
type Effects = [Vec<Effect>; PERCENTAGES.len()];

/// What was measured on one set.
struct Measured {
    name: String,
    by_ranking: HashMap<Ranking, Effects>,
}

impl Measured {
    /// For each text, 1 if the compared deletion changed its topic, else 0.
    fn changes(&self, ranking: Ranking) -> impl Iterator<Item = f64> {
        self.by_ranking[&ranking][COMPARED].iter().map(Effect::change)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut sets = Vec::new();
    for set in Set::read_or_shared(&args.files, &["banking77", "agnews", "stackoverflow"])? {
        sets.push(measure(&set, args.sample as usize)?);
    }
    let percentages = PERCENTAGES.map(|percentage| percentage.to_string()).join(" / ");
    let changes = table(&sets, Effect::change, percent);
    println!(
        "Texts whose topic changes, in %, when the top {percentages}% of their words are deleted:\n\n{changes}"
    );
    let falls = table(&sets, |effect| effect.margin_fall, |fall| format!("{fall:.1}"));
    println!("Mean fall of the margin:\n\n{falls}");
    for rival in [Ranking::Ctfidf, Ranking::LeaveOneOut] {
        println!("{}", comparison(&sets, rival));
    }
    Ok(())
}

fn measure(set: &Set, sample: usize) -> Result<Measured> {
    eprintln!("{}: fitting", set.name);
    let analysis = set.fit_with_k(&Options { unit: Unit::Text, read_all: true, ..Options::default() })?;
    let first_rows = analysis.corpus().texts().map(|text| text.first_row);
    let originals: Vec<Original> = first_rows
        .filter_map(|row| Original::new(&set.texts[row.0], analysis.document(row)))
        .take(sample)
        .collect();
    ensure!(!originals.is_empty(), "{} needs two labels, and texts of two words or more", set.name);

    eprintln!("{}: ranking the words of {} texts", set.name, originals.len());
    let folder = crate::scratch("faithfulness").join(&set.name);
    let mut predictor = Predictor::new(analysis.model().clone(), &Context::default().with_store(&folder))?;
    let ranker = Ranker { set, analysis: &analysis, originals: &originals, folder: &folder };
    let mut scores_by_ranking = Vec::new();
    for ranking in Ranking::ALL {
        scores_by_ranking.push(ranker.scores(ranking, &mut predictor)?);
    }

    eprintln!("{}: deleting", set.name);
    let mut by_ranking = HashMap::new();
    for (ranking, scores_by_text) in Ranking::ALL.into_iter().zip(scores_by_ranking) {
        let mut effects = Effects::default();
        for (percentage, effects) in PERCENTAGES.into_iter().zip(&mut effects) {
            let deletions: Vec<Deletion> = originals
                .iter()
                .zip(&scores_by_text)
                .map(|(original, scores)| Deletion::of_top_words(original, scores, percentage))
                .collect();
            *effects = deletion::effects(&deletions, &mut predictor)?;
        }
        by_ranking.insert(ranking, effects);
    }
    Ok(Measured { name: set.name.clone(), by_ranking })
}

/// A row for each ranking and a column for each set. A cell has the mean of `figure` at each percentage.
fn table(sets: &[Measured], figure: fn(&Effect) -> f64, show: fn(f64) -> String) -> Table {
    let set_names = sets.iter().map(|set| &*set.name);
    let mut table = Table::new(["Ranking"].into_iter().chain(set_names).chain(["Mean"]));
    for ranking in Ranking::ALL {
        let mut cells = Vec::new();
        for set in sets {
            cells.push(set.by_ranking[&ranking].each_ref().map(|effects| mean(effects.iter().map(figure))));
        }
        cells.push(column_means(&cells));
        table.row(ranking.name(), cells.into_iter().map(|means| means.map(show).join(" / ")));
    }
    table
}

/// whyclust's rate of change against another ranking's, with the standard error of the paired differences.
fn comparison(sets: &[Measured], rival: Ranking) -> String {
    let our_rate = mean(sets.iter().map(|set| mean(set.changes(Ranking::Whyclust))));
    let rival_rate = mean(sets.iter().map(|set| mean(set.changes(rival))));
    let mut variance = 0.0;
    for set in sets {
        let pairs = set.changes(Ranking::Whyclust).zip(set.changes(rival));
        let leads: Vec<f64> = pairs.map(|(ours, theirs)| ours - theirs).collect();
        variance += deviation(&leads).powi(2) / leads.len() as f64;
    }
    let standard_error = variance.sqrt() / sets.len() as f64;
    format!(
        "- Against {} at {}%: {:.3} times as often, {:+.1} points with a standard error of {}.",
        rival.name(),
        PERCENTAGES[COMPARED],
        our_rate / rival_rate,
        100.0 * (our_rate - rival_rate),
        percent(standard_error)
    )
}
