//! The experiments.

mod quality;

#[derive(clap::Subcommand)]
pub enum Experiment {
    /// Accuracy with -k and AMI without, for each method on labelled sets
    Quality(quality::Args),
}

impl Experiment {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Quality(args) => quality::run(&args),
        }
    }
}
