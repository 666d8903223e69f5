//! Learning from a few codes, announcing new subjects, and telling off-topic texts.

use anyhow::Result;
use clap::ValueEnum;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use whyclust::{Analysis, Code, Columns, Corpus, Edit, Options, Text, Whyclust};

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
    /// Random draws for each figure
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

/// The old rows are two thirds of all but two classes. A wave has up to 500 of the rest, with or without texts of those two.
fn subjects(draws: u64) -> Result<Table> {
    let (mut table, mut sums) = (
        Table::new([
            "Set",
            "Planted",
            "Announced",
            "False subjects beside them",
            "Quiet waves",
            "With a subject",
        ]),
        [0; 5],
    );
    for name in
        ["banking77", "hwu64", "mtop_domain", "stackoverflow", "googlenews", "searchsnippets", "reddit"]
    {
        eprintln!("{name}");
        let (set, mut counts) = (Set::shared(name)?, [0; 5]);
        for seed in 0..draws {
            let order = shuffled(set.texts.len(), seed);
            let of = |class: usize| {
                Vec::from_iter(order.iter().copied().filter(|&row| set.classes[row] == class).take(PLANTED))
            };
            let new: Vec<usize> = shuffled(set.labels.len(), seed)
                .into_iter()
                .filter(|&class| of(class).len() == PLANTED)
                .take(2)
                .collect();
            let usual: Vec<usize> =
                order.iter().copied().filter(|&row| !new.contains(&set.classes[row])).take(6000).collect();
            let (old, rest) = usual.split_at(usual.len() * 2 / 3);
            let (model, context) =
                (set.select(old.iter().copied()).fit(&Options::default())?.0.model().clone(), set.context());
            for (wave, planted) in rest.chunks(rest.len().div_ceil(2).min(500)).zip([true, false]) {
                let rows: Vec<usize> = old
                    .iter()
                    .chain(wave)
                    .copied()
                    .chain(new.iter().filter(|_| planted).flat_map(|&class| of(class)))
                    .collect();
                let corpus =
                    Corpus::in_waves(rows.iter().map(|&row| Some(Text::new(&set.texts[row]))), &[old.len()])?;
                let found = Whyclust::builder()
                    .context(&context)
                    .restore(corpus, model.clone())?
                    .new_subjects(old.len(), &context)?;
                let is_about = |own: &[usize], class: usize| {
                    2 * own.iter().filter(|&&at| set.classes[rows[at]] == class).count() > own.len()
                };
                let announced = new
                    .iter()
                    .filter(|&&class| found.iter().any(|subject| is_about(&subject.rows, class)))
                    .count();
                let false_ones = found
                    .iter()
                    .filter(|subject| !new.iter().any(|&class| is_about(&subject.rows, class)))
                    .count();
                let added = if planted {
                    [new.len(), announced, false_ones, 0, 0]
                } else {
                    [0, 0, 0, 1, false_ones.min(1)]
                };
                counts
                    .iter_mut()
                    .zip(&mut sums)
                    .zip(added)
                    .for_each(|((count, sum), added)| (*count, *sum) = (*count + added, *sum + added));
            }
        }
        table.row(name, counts.map(|count| count.to_string()));
    }
    table.row("**all**", sums.map(|sum| format!("**{sum}**")));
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
