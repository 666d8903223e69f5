//! Whether the words that an explanation ranks first are the ones that decide: delete them and embed again.

mod rankings;

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust::{Context, Document, Label, Options, Predictor, Text};

use crate::sets::Set;
use crate::table::{Table, deviation, mean, percent};

const RANKINGS: [&str; 6] =
    ["whyclust's scores", "Leave-one-out", "c-TF-IDF", "Equation 14", "Weights against all topics", "Random"];
const OURS: usize = 0;
const LEAVE_ONE_OUT: usize = 1;
const CTFIDF: usize = 2;
/// Percentages of a text's words to delete. The closing comparison is at the middle one.
const SHARES: [usize; 3] = [10, 20, 50];

#[derive(clap::Args)]
pub struct Args {
    /// English files with `text` and `label` [default: banking77, agnews and stackoverflow of ../shared/data/sets]
    files: Vec<PathBuf>,
    /// Texts of each file to alter; the topics are fitted on all
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
    sample: u32,
}

/// A text as it was fitted.
struct Subject<'a> {
    text: &'a str,
    topic: usize,
    margin: f64,
    document: Document,
}

/// What one deletion did.
#[derive(Clone, Copy)]
struct Effect {
    /// 1 if the topic changed, else 0.
    changed: f64,
    /// How far the first topic's margin over its best rival fell.
    fall: f64,
}

/// By ranking, share and text.
type Effects = Vec<Vec<Vec<Effect>>>;

pub fn run(args: &Args) -> Result<()> {
    let sets: Vec<Set> = match &args.files[..] {
        [] => ["banking77", "agnews", "stackoverflow"].into_iter().map(Set::shared).collect::<Result<_>>()?,
        files => files.iter().map(|file| Set::read(file)).collect::<Result<_>>()?,
    };
    let all = sets.iter().map(|set| measure(set, args.sample as usize)).collect::<Result<Vec<_>>>()?;
    let table = |value: fn(&Effect) -> f64, show: fn(f64) -> String| {
        let mut table =
            Table::new(["Ranking"].into_iter().chain(sets.iter().map(|set| &*set.name)).chain(["Mean"]));
        for (ranking, name) in RANKINGS.into_iter().enumerate() {
            let of_set =
                |effects: &Effects| [0, 1, 2].map(|share| mean(effects[ranking][share].iter().map(value)));
            let mut cells: Vec<[f64; 3]> = all.iter().map(of_set).collect();
            cells.push([0, 1, 2].map(|share| mean(cells.iter().map(|cell| cell[share]))));
            table.row(name, cells.into_iter().map(|cell| cell.map(show).join(" / ")));
        }
        table
    };
    let shares = SHARES.map(|share| share.to_string()).join(" / ");
    let changed = table(|effect| effect.changed, percent);
    println!(
        "Texts whose topic changes, in %, when the top {shares}% of their words are deleted:\n\n{changed}"
    );
    println!("Mean fall of the margin:\n\n{}", table(|effect| effect.fall, |fall| format!("{fall:.1}")));
    for other in [CTFIDF, LEAVE_ONE_OUT] {
        println!("{}", comparison(&all, other));
    }
    Ok(())
}

/// Our rate of change against another ranking's, with the standard error of the paired differences.
fn comparison(all: &[Effects], other: usize) -> String {
    let rate = |ranking: usize| {
        mean(all.iter().map(|set| mean(set[ranking][1].iter().map(|effect| effect.changed))))
    };
    let variance = |set: &Effects| {
        let leads: Vec<f64> =
            set[OURS][1].iter().zip(&set[other][1]).map(|(a, b)| a.changed - b.changed).collect();
        deviation(&leads).powi(2) / leads.len() as f64
    };
    let error = all.iter().map(variance).sum::<f64>().sqrt() / all.len() as f64;
    format!(
        "- Against {} at {}%: {:.3} times as often, {:+.1} points with a standard error of {}.",
        RANKINGS[other],
        SHARES[1],
        rate(OURS) / rate(other),
        100.0 * (rate(OURS) - rate(other)),
        percent(error)
    )
}

fn measure(set: &Set, sample: usize) -> Result<Effects> {
    eprintln!("{}: fitting", set.name);
    let (fit, topics) = set.fit(&Options {
        k: Some(set.labels.len()),
        unit: whyclust::Unit::Text,
        read_all: true,
        ..Options::default()
    })?;
    let first_rows: Vec<usize> = fit.corpus().texts().map(|text| text.first_row).collect();
    let texts: Vec<(&str, usize)> =
        first_rows.iter().filter_map(|&row| Some((&*set.texts[row], topics[row]?))).collect();
    let subject = |&row: &usize| {
        let document = Some(fit.document(row)).filter(|document| document.words.len() > 1)?;
        Some(Subject { text: &set.texts[row], topic: document.topic?, margin: document.margin?, document })
    };
    let subjects: Vec<Subject> = first_rows.iter().filter_map(subject).take(sample).collect();
    ensure!(!subjects.is_empty(), "{} needs two labels, and texts of two words or more", set.name);

    eprintln!("{}: ranking the words of {} texts", set.name, subjects.len());
    let folder = crate::scratch("faithfulness").join(&set.name);
    let context = Context::default().with_store(&folder);
    let mut predictor = Predictor::new(fit.model().clone(), &context)?;
    let keys = |subject: &Subject| -> Vec<(usize, String)> {
        rankings::terms(subject.text).into_iter().map(|term| (subject.topic, term)).collect()
    };
    let ctfidf = rankings::ctfidf(&texts);
    let equation_14 = rankings::equation_14(&texts, &subjects.iter().flat_map(keys).collect(), &folder)?;
    let each_word =
        subjects.iter().flat_map(|s| (0..s.document.words.len()).map(move |word| (s, vec![word])));
    let mut falls = delete(&mut predictor, each_word)?.into_iter().map(|effect| effect.fall);
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut scores = |subject: &Subject| -> [Vec<f64>; RANKINGS.len()] {
        let words = &subject.document.words;
        let mut weights = vec![0.0; words.len()];
        let own = fit
            .corpus()
            .text_of(subject.document.row)
            .into_iter()
            .flat_map(|text| fit.verdicts().word_weights(fit.model(), text));
        own.for_each(|(word, _, weight)| weights[word] = weight.into());
        let look_up = |weights: &rankings::Weights| {
            keys(subject).iter().map(|key| weights.get(key).copied().unwrap_or(0.0)).collect()
        };
        [
            words.iter().map(|word| word.score).collect(),
            falls.by_ref().take(words.len()).collect(),
            look_up(&ctfidf),
            look_up(&equation_14),
            weights,
            words.iter().map(|_| rng.r#gen()).collect(),
        ]
    };
    let scores: Vec<_> = subjects.iter().map(&mut scores).collect();

    eprintln!("{}: deleting", set.name);
    let mut effects = vec![Vec::new(); RANKINGS.len()];
    for (ranking, effects) in effects.iter_mut().enumerate() {
        for share in SHARES {
            let tops = scores.iter().map(|scores| top(&scores[ranking], share));
            effects.push(delete(&mut predictor, subjects.iter().zip(tops))?);
        }
    }
    Ok(effects)
}

/// The places of the highest `share` percent of the scores, rounded up. The earlier word wins a tie.
fn top(scores: &[f64], share: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order.truncate((scores.len() * share).div_ceil(100));
    order
}

/// The text with a space in place of each of some words.
fn without(text: &str, words: &[usize]) -> String {
    let mut left = text.to_owned();
    for (_, word) in
        whyclust_words::segment(text).into_iter().enumerate().rev().filter(|(at, _)| words.contains(at))
    {
        left.replace_range(word.bytes, " ");
    }
    left
}

fn delete<'a>(
    predictor: &mut Predictor,
    deletions: impl Iterator<Item = (&'a Subject<'a>, Vec<usize>)>,
) -> Result<Vec<Effect>> {
    let (subjects, texts): (Vec<&Subject>, Vec<String>) =
        deletions.map(|(subject, words)| (subject, without(subject.text, &words))).unzip();
    let context = Context::default();
    let documents =
        predictor.predict(&Vec::from_iter(texts.iter().map(|text| Some(Text::new(text)))), &context)?;
    let effect = |((subject, text), mut document): ((&Subject, &String), Document)| {
        let changed = document.topic != Some(subject.topic);
        if changed {
            document = predictor.explain(Text::new(text), Label::Topic(subject.topic), None, &context)?;
        }
        let margin = document.margin.context("an altered text has no margin")?;
        Ok(Effect { changed: f64::from(changed), fall: subject.margin - margin })
    };
    subjects.into_iter().zip(&texts).zip(documents).map(effect).collect()
}

#[test]
fn the_top_words_are_deleted() {
    let scores = [0.1, 2.0, -1.0, 2.0, 0.5];
    assert_eq!(SHARES.map(|share| top(&scores, share)), [vec![1], vec![1], vec![1, 3, 4]]);
    assert_eq!(without("My café card, never came!", &top(&scores, 50)), "My   card,    !");
}
