//! The flags that name a language model, and the commands that need one.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
#[group(id = "language-model", requires_all = ["endpoint", "llm"])]
pub struct Llm {
    /// A server that speaks the OpenAI chat protocol. Texts, or parts of them, are sent to it
    #[arg(long, value_name = "URL", required = false)]
    pub endpoint: String,
    /// The language model, as that server names it
    #[arg(long, value_name = "MODEL", required = false)]
    pub llm: String,
    /// The environment variable that holds the server's key, if it needs one [default: WHYCLUST_API_KEY]
    #[arg(long, value_name = "VARIABLE")]
    pub key_from: Option<String>,
    /// How long each request is waited for [default: 180]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
}

#[derive(Args)]
#[command(mut_arg("endpoint", |arg| arg.required(true)), mut_arg("llm", |arg| arg.required(true)))]
pub struct Name {
    /// A run folder
    pub run: PathBuf,
    #[command(flatten)]
    pub llm: Llm,
    /// Print each request as JSON, and send nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
#[command(mut_arg("endpoint", |arg| arg.required(true)), mut_arg("llm", |arg| arg.required(true)))]
pub struct Draft {
    /// A run folder
    pub run: PathBuf,
    /// The frame to write, as .csv or .xlsx
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// What you want to find out, which the codes should help with
    #[arg(long, value_name = "TEXT")]
    pub question: Option<String>,
    #[command(flatten)]
    pub llm: Llm,
    /// Print the request as JSON, and send nothing
    #[arg(long)]
    pub dry_run: bool,
}
