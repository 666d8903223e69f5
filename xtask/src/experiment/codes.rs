//! Topics, tones and findings on feedback, against people's codes and ratings.

use anyhow::{Context as _, Result};
use clap::ValueEnum;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust::{Analysis, Columns, Corpus, Options, Unit, Whyclust};
use whyclust_findings::{Column, Mark, Row, Study, Tone};

use crate::feedback::{Feedback, NAMES};
use crate::sets::{Set, data};
use crate::table::{Table, mean, percent};

const SEEDS: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "codes,ratings,ignoring,findings")]
    tables: Vec<Kind>,
    /// Seed of every fit
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use the student in place of the transformer
    #[arg(long)]
    fast: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Code F1 and tone accuracy on the six feedback sets, with no flags
    Codes,
    /// Code F1 with other constants, and with those that are best on the other five sets
    LeftOut,
    /// How well topics and tones explain the ratings of airline reviews
    Ratings,
    /// How far the airline decides the topics of complaints
    Ignoring,
    /// False and true findings on random groups and dates
    Findings,
}

pub fn run(args: &Args) -> Result<()> {
    let options = Options { seed: args.seed, fast: args.fast.then_some(true), ..Options::default() };
    for kind in &args.tables {
        match kind {
            Kind::Codes => println!("People's codes, with no flags, %\n\n{}", codes(&options)?),
            Kind::LeftOut => println!("Code F1, %\n\n{}", left_out(&options)?),
            Kind::Ratings => ratings(&options)?,
            Kind::Ignoring => println!("Complaints to airlines, %\n\n{}", ignoring(&options)?),
            Kind::Findings => println!("Seeds of {SEEDS} with a finding\n\n{}", findings(&options)?),
        }
    }
    Ok(())
}

fn codes(options: &Options) -> Result<Table> {
    let (mut table, mut all) =
        (Table::new(["Set (texts; codes)", "Unit", "Topics", "Code F1", "Tone accuracy"]), Vec::new());
    for name in NAMES {
        eprintln!("{name}");
        let feedback = Feedback::read("feedback", name)?;
        let (analysis, _) = feedback.set.fit(options)?;
        let (f1, tone) = (feedback.code_f1(&analysis, &feedback.all()), feedback.tone_accuracy(&analysis));
        let unit = if analysis.model().reading.cutter.clauses { Unit::Clause } else { Unit::Text };
        let cells = [
            unit.name().into(),
            analysis.topics().len().to_string(),
            percent(f1),
            tone.map(percent).unwrap_or_default(),
        ];
        table.row(format!("{name} ({}; {})", feedback.rows.len(), feedback.codes.len()), cells);
        all.push((f1, tone));
    }
    let means = [mean(all.iter().map(|own| own.0)), mean(all.iter().filter_map(|own| own.1))]
        .map(|value| format!("**{}**", percent(value)));
    table.row("**mean**", [String::new(), String::new()].into_iter().chain(means));
    Ok(table)
}

fn left_out(options: &Options) -> Result<Table> {
    let with = |change: fn(&mut whyclust::methods::diffusion::Config)| {
        let mut changed = options.clone();
        change(&mut changed.clustering.diffusion);
        changed
    };
    let variants = [
        ("As they are", options.clone()),
        ("No words", with(|config| config.word_weight = 0.0)),
        ("Word weight 1.8", with(|config| config.word_weight = 1.8)),
        ("No smoothing", with(|config| config.steps = 0)),
        ("Half the steps", with(|config| config.steps /= 2)),
        ("Twice the steps", with(|config| config.steps *= 2)),
        ("Balance 1", with(|config| config.balance = 1.0)),
        ("One tree", with(|config| config.trees = 1)),
    ];
    let mut scores = vec![Vec::new(); variants.len()];
    for name in NAMES {
        eprintln!("{name}");
        let feedback = Feedback::read("feedback", name)?;
        for ((_, options), scores) in variants.iter().zip(&mut scores) {
            scores.push(feedback.code_f1(&feedback.set.fit(options)?.0, &feedback.all()));
        }
    }
    let mut table = Table::new(["Constants"].into_iter().chain(NAMES).chain(["Mean"]));
    let chosen =
        (0..NAMES.len()).map(|set| scores[super::constants::best_without(&scores, set)][set]).collect();
    for (name, scores) in variants
        .iter()
        .map(|own| own.0)
        .zip(scores.clone())
        .chain([("**The best on the other sets**", chosen)])
    {
        table.row(name, scores.iter().copied().chain([mean(scores.clone())]).map(percent));
    }
    Ok(table)
}

/// Each row's topics by their places, with its tones.
fn marks(analysis: &Analysis) -> Vec<Vec<Mark>> {
    let mark = |(topic, tone): (usize, Option<whyclust::Tone>)| Mark {
        topic,
        tone: tone.map(|tone| [Tone::Positive, Tone::Negative, Tone::Neutral][tone as usize]),
    };
    (0..analysis.corpus().rows())
        .map(|row| analysis.marks(row).into_iter().flat_map(|marks| marks.classes()).map(mark).collect())
        .collect()
}

fn study<'a>(marks: &'a [Vec<Mark>], topics: usize, columns: Vec<Column>) -> Study<'a> {
    Study {
        rows: marks
            .iter()
            .zip(0..)
            .map(|(marks, text): (_, u64)| Row { text: text.wrapping_mul(0x9e37_79b9_7f4a_7c15), marks })
            .collect(),
        topics,
        columns,
    }
}

fn ratings(options: &Options) -> Result<()> {
    let reviews = Feedback::read("files", "ryanair_reviews")?;
    let (analysis, _) = reviews.set.fit(options)?;
    let (marks, stars) = (marks(&analysis), Vec::from_iter(reviews.rows.iter().map(|row| row.rating)));
    let study = study(&marks, analysis.topics().len(), Vec::new());
    println!(
        "Airline reviews: cross-validated R² {:.3}\n",
        study.ratings(&stars).and_then(|found| found.r2).context("there are no ratings")?
    );
    let mut table = Table::new([
        "Reviewers' own rating of",
        "Topic",
        "Mean with praise",
        "With no mention",
        "With a complaint",
    ]);
    for (aspect, word) in [("SeatComfort", "seat"), ("CabinStaffService", "crew"), ("Food&Beverages", "food")]
    {
        let topic = analysis
            .topics()
            .iter()
            .find(|topic| topic.words.iter().take(3).any(|scored| scored.word.starts_with(word)));
        let topic = topic.with_context(|| format!("no topic is about {word}"))?;
        let of = |tone: Option<Tone>| {
            let own = reviews.rows.iter().zip(&marks).filter(|(_, marks)| {
                marks.iter().find(|mark| mark.topic == topic.id).and_then(|mark| mark.tone) == tone
            });
            format!("{:.2}", mean(own.filter_map(|(row, _)| row.subratings.get(aspect).copied())))
        };
        table.row(aspect, [topic.name.clone(), of(Some(Tone::Positive)), of(None), of(Some(Tone::Negative))]);
    }
    println!("{table}");
    Ok(())
}

fn ignoring(options: &Options) -> Result<Table> {
    let (reasons, rows) = (
        Set::read(&data("files").join("airline_complaints.jsonl"))?,
        Feedback::read("files", "airline_complaints")?.rows,
    );
    let airlines = Set::new(
        reasons.name.clone(),
        rows.into_iter().map(|row| (row.text, row.airline.unwrap_or_default())).collect(),
    );
    let whole = Options { unit: Unit::Text, k: Some(reasons.labels.len()), ..options.clone() };
    let all = Options { read_all: true, ..whole.clone() };
    let mut table = Table::new(["Flags", "AMI with the airline", "Accuracy against the reasons"]);
    let cases = [
        ("None", options, false),
        ("`--unit text -k 9`", &whole, false),
        ("And `--read-all`", &all, false),
        ("And `--read-all --ignore airline`", &all, true),
        ("And `--ignore airline`", &whole, true),
    ];
    for (name, options, ignores) in cases {
        let ignored =
            Vec::from_iter(ignores.then(|| airlines.classes.iter().map(usize::to_string).collect()));
        let builder = Whyclust::builder()
            .options(options.clone())
            .columns(Columns { ignored, ..Columns::default() })
            .context(&reasons.context());
        let analysis = builder.fit_corpus(Corpus::from_texts(&reasons.texts))?.analysis;
        let topics: Vec<_> = (0..reasons.texts.len()).map(|row| analysis.topic_of(row)).collect();
        table.row(name, [airlines.score(&topics)?.ami, reasons.score(&topics)?.accuracy].map(percent));
    }
    Ok(table)
}

fn findings(options: &Options) -> Result<Table> {
    let (analysis, _) = Feedback::read("feedback", "apps")?.set.fit(options)?;
    let (marks, topics) = (marks(&analysis), analysis.topics().len());
    let column = |of_row: Vec<usize>, bins: usize, is_time| Column {
        name: String::new(),
        bins: vec![String::new(); bins],
        of_row: of_row.into_iter().map(Some).collect(),
        is_time,
    };
    let count = |found: &dyn Fn(&mut ChaCha8Rng) -> bool| {
        [(0..SEEDS).filter(|&seed| found(&mut ChaCha8Rng::seed_from_u64(seed))).count().to_string()]
    };
    let mut table = Table::new(["3,000 app reviews", "Seeds"]);
    for (name, bins, is_time) in [("50 random groups: any", 50, false), ("24 shuffled months: any", 24, true)]
    {
        let random = |rng: &mut ChaCha8Rng| {
            column(marks.iter().map(|_| rng.gen_range(0..bins)).collect(), bins, is_time)
        };
        table.row(name, count(&|rng| !study(&marks, topics, vec![random(rng)]).differences().is_empty()));
    }
    let planted = |rng: &mut ChaCha8Rng| {
        let (mut marks, groups) = (marks.clone(), Vec::from_iter((0..marks.len()).map(|row| row % 10)));
        marks.shuffle(rng);
        let own = marks
            .iter_mut()
            .zip(&groups)
            .filter(|&(_, &group)| rng.gen_bool(if group == 0 { 0.2 } else { 0.1 }));
        own.for_each(|(marks, _)| marks.push(Mark { topic: topics, tone: Some(Tone::Neutral) }));
        study(&marks, topics + 1, vec![column(groups, 10, false)])
            .differences()
            .iter()
            .any(|found| (found.topic, found.bins.start) == (topics, 0))
    };
    table.row("Ten groups, and a topic of 10% that has 20% in one: that one", count(&planted));
    let among_ten = |rng: &mut ChaCha8Rng| {
        let groups = Vec::from_iter((0..marks.len()).map(|row| row % 10));
        let topic = |&group: &usize| {
            vec![Mark {
                topic: if rng.gen_bool(if group == 0 { 0.2 } else { 0.1 }) {
                    0
                } else {
                    rng.gen_range(1..10)
                },
                tone: None,
            }]
        };
        study(&Vec::from_iter(groups.iter().map(topic)), 10, vec![column(groups.clone(), 10, false)])
            .differences()
            .iter()
            .any(|found| (found.topic, found.bins.start) == (0, 0))
    };
    table.row("The same among ten topics of one text each", count(&among_ten));
    Ok(table)
}
