//! The experiments.

mod coder;
mod codes;
mod constants;
mod faithfulness;
mod findings;
mod frame;
mod lecture;
mod mask;
mod names;
mod paper;
mod quality;
mod shares;
mod teach;

#[derive(clap::Subcommand)]
pub enum Experiment {
    /// Accuracy with -k and AMI without, for each method on labelled sets
    Quality(quality::Args),
    /// Topics, tones and ratings on feedback that people have coded
    Codes(codes::Args),
    /// A given code frame: its codes and shares from names alone and with coded rows
    Frame(frame::Args),
    /// Checked shares: their errors, and whether their intervals hold
    Shares(shares::Args),
    /// Learning from a language model's codes, simulated or real
    Coder(coder::Args),
    /// False and planted findings, and the intervals of costs
    Findings(findings::Args),
    /// Learning from a few codes, new subjects in a wave, and outliers
    Teach(teach::Args),
    /// Whether a topic's name tells its class
    Names(names::Args),
    /// How much personal data masking finds, and what it costs the topics
    Mask,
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
            Self::Codes(args) => codes::run(&args),
            Self::Frame(args) => frame::run(&args),
            Self::Shares(args) => shares::run(&args),
            Self::Coder(args) => coder::run(&args),
            Self::Findings(args) => findings::run(&args),
            Self::Teach(args) => teach::run(&args),
            Self::Names(args) => names::run(&args),
            Self::Mask => mask::run(),
            Self::Paper(args) => paper::run(&args),
            Self::Faithfulness(args) => faithfulness::run(&args),
            Self::Lecture(args) => lecture::run(&args),
        }
    }
}
