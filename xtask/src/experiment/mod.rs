//! The experiments.

mod faithfulness;
mod lecture;
mod paper;
mod quality;

#[derive(clap::Subcommand)]
pub enum Experiment {
    /// Accuracy with -k and AMI without, for each method on labelled sets
    Quality(quality::Args),
    /// The paper's study: F1 by embedder, pooling and Laplacian, and tests of its claims
    Paper(paper::Args),
    /// How often deleting a text's top words changes its topic, for several rankings of the words
    Faithfulness(faithfulness::Args),
    /// The BERTopic lecture's figures on four newsgroups
    Lecture(lecture::Args),
}

impl Experiment {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Quality(args) => quality::run(&args),
            Self::Paper(args) => paper::run(&args),
            Self::Faithfulness(args) => faithfulness::run(&args),
            Self::Lecture(args) => lecture::run(&args),
        }
    }
}
