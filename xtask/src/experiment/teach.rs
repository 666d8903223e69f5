//! Learning from a few codes, announcing new subjects, and telling off-topic texts.

use anyhow::Result;
use clap::ValueEnum;
use ndarray::{ArrayView2, Axis};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use whyclust::{Analysis, Code, Columns, Corpus, Edit, Embedding, Options, Text, Whyclust};

use crate::feedback::{Feedback, NAMES};
use crate::sets::Set;
use crate::table::{Table, mean, percent};

const EACH_CLASS: usize = 5;
const ASKED: usize = 100;
const PLANTED: usize = 25;

#[derive(clap::Args)]
pub struct Args {
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "few,feedback,subjects,outliers")]
    tables: Vec<Kind>,
    /// Random draws for each figure; planted subjects get five times as many
    #[arg(long, default_value_t = 3)]
    draws: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Accuracy from five coded texts a class, random or chosen by ask
    Few,
    /// Code F1 on feedback from 100 rows chosen by ask
    Feedback,
    /// Planted subjects that are announced, and false ones
    Subjects,
    /// Texts of unseen classes that predict marks as outliers
    Outliers,
}

pub fn run(args: &Args) -> Result<()> {
    for kind in &args.tables {
        match kind {
            Kind::Few => {
                println!("Five coded texts a class: accuracy on the others, %\n\n{}", few(args.draws)?)
            }
            Kind::Feedback => println!("Code F1 on the rows that were not coded, %\n\n{}", feedback()?),
            Kind::Subjects => println!("New subjects of {PLANTED} texts\n\n{}", subjects(args.draws)?),
            Kind::Outliers => {
                println!("A quarter of the classes left out of the fit, %\n\n{}", outliers(args.draws)?)
            }
        }
    }
    Ok(())
}

fn shuffled(count: usize, seed: u64) -> Vec<usize> {
    let mut all = Vec::from_iter(0..count);
    all.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    all
}

/// Fits with no flags, asks for some rows, and learns their codes. Returns the other rows too.
fn taught(set: &Set, count: usize, codes: impl Fn(usize) -> Vec<String>) -> Result<(Analysis, Vec<usize>)> {
    let ((mut analysis, _), context) = (set.fit(&Options::default())?, set.context());
    let asked = analysis.material(&context).ask(count)?;
    let rows = asked
        .iter()
        .map(|&row| (row, Vec::from_iter(codes(row).into_iter().map(Code::Name))))
        .filter(|(_, codes)| !codes.is_empty());
    analysis.edit(&Edit::Learn { rows: rows.collect() }, &context)?;
    Ok((analysis, (0..set.texts.len()).filter(|row| !asked.contains(row)).collect()))
}

fn few(draws: u64) -> Result<Table> {
    let (mut table, mut all) = (Table::new(["Set", "Random, with `--coded`", "Chosen by `ask`"]), Vec::new());
    for name in ["banking77", "hwu64", "mtop_domain"] {
        eprintln!("{name}");
        let set = Set::shared(name)?;
        let label = |row: usize| vec![set.labels[set.classes[row]].clone()];
        let accuracy = |analysis: &Analysis, rows: &[usize]| {
            mean(rows.iter().map(|&row| {
                f64::from(
                    analysis
                        .topic_of(row)
                        .is_some_and(|id| analysis.model().frame.named(&label(row)[0]) == Some(id)),
                )
            }))
        };
        let random = |seed: u64| {
            let mut left = vec![EACH_CLASS; set.labels.len()];
            let is_coded = |row: &usize| {
                left[set.classes[*row]].checked_sub(1).map(|less| left[set.classes[*row]] = less).is_some()
            };
            let (coded, others): (Vec<usize>, Vec<usize>) =
                shuffled(set.texts.len(), seed).into_iter().partition(is_coded);
            let columns = Columns {
                coded: coded.into_iter().map(|row| (row, label(row))).collect(),
                ..Columns::default()
            };
            let builder =
                Whyclust::builder().topics(set.labels.len()).columns(columns).context(&set.context());
            Ok(accuracy(&builder.fit(&set.texts)?, &others))
        };
        let asked = taught(&set, EACH_CLASS * set.labels.len(), label)
            .map(|(analysis, others)| accuracy(&analysis, &others))?;
        all.push([mean((0..draws).map(random).collect::<Result<Vec<_>>>()?), asked]);
        table.row(name, all[all.len() - 1].map(percent));
    }
    table.means(&all);
    Ok(table)
}

fn feedback() -> Result<Table> {
    let (mut table, mut all) =
        (Table::new(["Set", "Before", &format!("After {ASKED} rows"), "The same, on all rows"]), Vec::new());
    for name in NAMES {
        eprintln!("{name}");
        let feedback = Feedback::read("feedback", name)?;
        let (analysis, others) = taught(&feedback.set, ASKED, |row| feedback.rows[row].labels.clone())?;
        let after = [&others, &feedback.all()].map(|rows| feedback.code_f1(&analysis, rows));
        drop(analysis);
        all.push([feedback.code_f1(&feedback.set.fit(&Options::default())?.0, &others), after[0], after[1]]);
        table.row(name, all[all.len() - 1].map(percent));
    }
    table.means(&all);
    Ok(table)
}

/// What a set's waves came to: planted subjects, those announced, false ones beside them, quiet waves, and those with a subject.
type Counts = [usize; 5];

/// The old rows and two waves: two thirds of some rows, and twice up to 500 of the rest.
fn waves(rows: &[usize]) -> (&[usize], impl Iterator<Item = &[usize]>) {
    let (old, rest) = rows[..rows.len().min(6000)].split_at(rows.len().min(6000) * 2 / 3);
    (old, rest.chunks(rest.len().div_ceil(2).min(500)).take(2))
}

/// Two classes are kept from the old rows, and planted in the first wave. Whole texts need no fit for that.
fn planted(set: &Set, x: ArrayView2<f32>, seed: u64) -> Counts {
    let (order, mut counts) = (shuffled(set.texts.len(), seed), [0; 5]);
    let of = |class: usize| {
        Vec::from_iter(order.iter().copied().filter(|&row| set.classes[row] == class).take(PLANTED))
    };
    let new = Vec::from_iter(
        shuffled(set.labels.len(), seed).into_iter().filter(|&class| of(class).len() == PLANTED).take(2),
    );
    let usual = Vec::from_iter(order.iter().copied().filter(|&row| !new.contains(&set.classes[row])));
    let (old, waves) = waves(&usual);
    for (wave, new) in waves.zip([&new[..], &[]]) {
        let rows =
            Vec::from_iter(old.iter().chain(wave).copied().chain(new.iter().flat_map(|&class| of(class))));
        let found = whyclust_novelty::subjects(x.select(Axis(0), &rows).view(), old.len());
        let is_about = |own: &[usize], class: usize| {
            2 * own.iter().filter(|&&at| set.classes[rows[at]] == class).count() > own.len()
        };
        let announced = new.iter().filter(|&&class| found.iter().any(|own| is_about(own, class))).count();
        let false_ones = found.iter().filter(|own| !new.iter().any(|&class| is_about(own, class))).count();
        match new.len() {
            0 => counts[3..].copy_from_slice(&[1, false_ones.min(1)]),
            count => counts[..3].copy_from_slice(&[count, announced, false_ones]),
        }
    }
    counts
}

/// Two quiet waves of feedback, under a fit of clauses.
fn quiet(set: &Set, seed: u64) -> Result<Counts> {
    let (order, context) = (shuffled(set.texts.len(), seed), set.context());
    let ((old, waves), mut counts) = (waves(&order), [0; 5]);
    let model = set.select(old.iter().copied()).fit(&Options::default())?.0.model().clone();
    for wave in waves {
        let corpus = Corpus::in_waves(
            old.iter().chain(wave).map(|&row| Some(Text::new(&set.texts[row]))),
            &[old.len()],
        )?;
        let mut analysis = Whyclust::builder().context(&context).restore(corpus, model.clone())?;
        (counts[3], counts[4]) =
            (counts[3] + 1, counts[4] + analysis.new_subjects(old.len(), &context)?.len().min(1));
    }
    Ok(counts)
}

fn subjects(draws: u64) -> Result<Table> {
    let (mut rows, sum) =
        (Vec::new(), |all: &[Counts]| [0, 1, 2, 3, 4].map(|at| all.iter().map(|own| own[at]).sum::<usize>()));
    for name in
        ["banking77", "hwu64", "mtop_domain", "stackoverflow", "googlenews", "searchsnippets", "reddit"]
    {
        eprintln!("{name}");
        let set = Set::shared(name)?.sample(usize::MAX)?;
        let vectors = set.vectors(&Embedding::default())?;
        rows.push((
            name,
            sum(&Vec::from_iter((0..5 * draws).map(|seed| planted(&set, vectors.dense_block(), seed)))),
        ));
    }
    for name in ["laptops", "hotels", "apps"] {
        eprintln!("{name}");
        let set = Feedback::read("feedback", name)?.set;
        rows.push((name, sum(&(0..draws).map(|seed| quiet(&set, seed)).collect::<Result<Vec<_>>>()?)));
    }
    rows.push(("**all**", sum(&Vec::from_iter(rows.iter().map(|row| row.1)))));
    let mut table = Table::new([
        "Set",
        "Planted",
        "Announced",
        "False subjects beside them",
        "Quiet waves",
        "With a subject",
    ]);
    rows.into_iter().for_each(|(name, counts)| table.row(name, counts.map(|count| count.to_string())));
    Ok(table)
}

fn outliers(draws: u64) -> Result<Table> {
    let mut table = Table::new([
        "Set",
        "Missed by the centroid's cosine alone",
        "Its false alarms",
        "Missed",
        "False alarms",
    ]);
    for name in ["hwu64", "mtop_domain"] {
        eprintln!("{name}");
        let set = Set::shared(name)?;
        let draw = |seed: u64| {
            let unseen = &shuffled(set.labels.len(), seed)[..set.labels.len().div_ceil(4)];
            let (off, on): (Vec<usize>, Vec<usize>) = shuffled(set.texts.len(), seed)
                .into_iter()
                .partition(|&row| unseen.contains(&set.classes[row]));
            let (tested, fitted) = on.split_at(on.len() / 5);
            let (mut analysis, _) = set.select(fitted.iter().copied()).fit(&Options::default())?;
            let least = analysis.model().frame.least_cosine();
            let mut marked = |rows: &[usize]| {
                let documents = analysis.predictor().predict(
                    &Vec::from_iter(rows.iter().map(|&row| Some(Text::new(&set.texts[row])))),
                    &set.context(),
                )?;
                anyhow::Ok([
                    mean(documents.iter().map(|own| f64::from(own.cosine < Some(least)))),
                    mean(documents.iter().map(|own| f64::from(own.outlier))),
                ])
            };
            let (off, on) = (marked(&off)?, marked(tested)?);
            Ok([1.0 - off[0], on[0], 1.0 - off[1], on[1]])
        };
        let all = (0..draws).map(draw).collect::<Result<Vec<_>>>()?;
        table.row(name, [0, 1, 2, 3].map(|at| percent(mean(all.iter().map(|own| own[at])))));
    }
    Ok(table)
}
