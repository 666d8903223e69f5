//! Whether a topic's name tells its class as well as its three top words do.

use std::collections::BTreeMap;

use anyhow::Result;
use ndarray::ArrayView2;
use whyclust::{Analysis, Embedding, Options, TopicId};

use crate::feedback::{Feedback, Merging, NAMES};
use crate::sets::{Set, main_topics};
use crate::statistics::share;
use crate::table::{Table, percent};

#[derive(clap::Args)]
pub struct Args {
    /// The second encoder, which picks the label nearest to a name
    #[arg(long, default_value = "sentence-transformers/all-mpnet-base-v2")]
    judge: String,
    /// Also print each topic's label, name and words
    #[arg(long)]
    list: bool,
}

/// A topic that has a class, and the two descriptions of it that are compared.
struct Described {
    class: usize,
    name: String,
    top_words: String,
}

/// The classes of a set, and its topics that have one.
struct Quiz {
    labels: Vec<String>,
    topics: Vec<Described>,
}

/// Whether the judge picks a topic's class from each of its descriptions.
struct Answer {
    right_from_words: bool,
    right_from_name: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut table = Table::new(["Set (topics with a class)", "From the top three words", "From the name"]);
    let mut shares_by_set = Vec::new();
    for name in ["banking77", "hwu64", "stackoverflow"].into_iter().chain(NAMES) {
        eprintln!("{name}");
        let quiz =
            if NAMES.contains(&name) { Quiz::of_feedback(name)? } else { Quiz::of_labelled_set(name)? };
        let answers = quiz.answers(&args.judge)?;
        if args.list {
            quiz.list(name, &answers);
        }
        let shares = [
            share(answers.iter().map(|answer| answer.right_from_words)),
            share(answers.iter().map(|answer| answer.right_from_name)),
        ];
        table.row(format!("{name} ({})", quiz.topics.len()), shares.map(percent));
        shares_by_set.push(shares);
    }
    table.means(&shares_by_set);
    println!("Topics whose class is picked, %\n\n{table}");
    Ok(())
}

impl Quiz {
    /// General topics are left out.
    fn new(analysis: &Analysis, labels: Vec<String>, classes: &BTreeMap<TopicId, usize>) -> Self {
        let mut topics = Vec::new();
        for topic in analysis.topics().iter().filter(|topic| !topic.general) {
            let Some(&class) = classes.get(&topic.id) else { continue };
            let top_words: Vec<&str> = topic.words.iter().take(3).map(|scored| &*scored.word).collect();
            topics.push(Described { class, name: topic.name.clone(), top_words: top_words.join(", ") });
        }
        Self { labels, topics }
    }

    /// A topic's class is the code that it is matched to.
    fn of_feedback(name: &str) -> Result<Self> {
        let feedback = Feedback::shared(name)?;
        let analysis = feedback.set.fit(&Options::default())?;
        let matching = feedback.matching(&analysis, &feedback.all_rows(), Merging::Any);
        Ok(Self::new(&analysis, feedback.codes, &matching))
    }

    /// A topic's class is its commonest.
    fn of_labelled_set(name: &str) -> Result<Self> {
        let set = Set::shared(name)?;
        let analysis = set.fit(&Options::default())?;
        let clusters = main_topics(&analysis);
        let classes =
            analysis.topics().iter().map(|topic| (topic.id, set.main_class(&clusters, topic.id.0).class));
        let classes = classes.collect();
        Ok(Self::new(&analysis, set.labels, &classes))
    }

    /// The encoder `judge` embeds the labels and the descriptions, and picks the label nearest to each description.
    fn answers(&self, judge: &str) -> Result<Vec<Answer>> {
        let mut texts: Vec<String> =
            self.labels.iter().map(|label| label.replace(['_', '#', '-'], " ").to_lowercase()).collect();
        let first_of_words = texts.len();
        texts.extend(self.topics.iter().map(|topic| topic.top_words.clone()));
        let first_of_names = texts.len();
        texts.extend(self.topics.iter().map(|topic| topic.name.clone()));

        let embedding = Embedding { model: Some(judge.into()), ..Embedding::default() };
        let vectors = Set::unlabelled("judge", texts).vectors(&embedding)?;
        let picked = |row: usize| nearest_label(vectors.dense_block(), row, self.labels.len());
        let mut answers = Vec::new();
        for (index, topic) in self.topics.iter().enumerate() {
            answers.push(Answer {
                right_from_words: picked(first_of_words + index) == Some(topic.class),
                right_from_name: picked(first_of_names + index) == Some(topic.class),
            });
        }
        Ok(answers)
    }

    fn list(&self, set_name: &str, answers: &[Answer]) {
        for (topic, answer) in self.topics.iter().zip(answers) {
            let Described { class, name, top_words } = topic;
            let Answer { right_from_words, right_from_name } = answer;
            let label = &self.labels[*class];
            println!("{set_name}\t{label}\t{name}\t{right_from_name}\t{top_words}\t{right_from_words}");
        }
    }
}

/// Which of the first `labels` vectors has the highest cosine with the one in `row`.
fn nearest_label(vectors: ArrayView2<f32>, row: usize, labels: usize) -> Option<usize> {
    let cosine = |label: usize| vectors.row(row).dot(&vectors.row(label));
    (0..labels).max_by(|&a, &b| cosine(a).total_cmp(&cosine(b)))
}
