//! How well each method recovers the classes of labelled sets, and what each part of the default method earns.

mod tables;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use whyclust::{Method, Options};

use crate::sets::{Group, Set, data};
use crate::table::Table;

const GIVEN: &str = "Number of classes given: Hungarian-matched accuracy, %";
const CHOSEN: &str = "Number of classes not given: adjusted mutual information, % (topics found)";
const SMALL: &str = "Small samples of the sets with at most 20 classes: mean accuracy, %";

#[derive(clap::Args)]
pub struct Args {
    /// Folders of JSON Lines files with `text` and `label` [default: sets, more-sets and languages of ../shared/data]
    folders: Vec<PathBuf>,
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "given,chosen")]
    tables: Vec<Kind>,
    /// The methods to compare in the first two
    #[arg(long, value_parser = |name: &str| Method::named(name).ok_or("no method"), value_delimiter = ',', default_value = "kmeans,spectral,density,diffusion")]
    methods: Vec<Method>,
    /// Seed of every fit
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    embedding: whyclust_cli::Embedding,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Accuracy with -k
    Given,
    /// AMI without -k
    Chosen,
    /// Accuracy on samples of 10 to 300 texts
    Small,
    /// Agreement between fits, confidence, and the words' share of an explanation
    Trust,
    /// The default method with each constant changed, and with those that are best on the other sets
    #[value(alias = "ablation")]
    LeftOut,
    /// How far int8 and f32 give the same topics, on six fixed sets
    Precision,
    /// AMI and accuracy of the transformer, the default and the student, on each set and on all as one
    Fast,
    /// Topics without -k on mixtures of sets, whose cleanest split is into the sets
    Mixtures,
}

impl Args {
    fn groups(&self) -> Result<Vec<Group>> {
        let default_folders = ["sets", "more-sets", "languages"].map(data);
        let folders = if self.folders.is_empty() { &default_folders[..] } else { &self.folders };
        folders.iter().map(|folder| Group::read(folder)).collect()
    }

    fn methods_except(&self, excluded: &[Method]) -> Vec<Method> {
        self.methods.iter().copied().filter(|method| !excluded.contains(method)).collect()
    }
}

pub fn run(args: &Args) -> Result<()> {
    let groups = args.groups()?;
    // Methods and constants are compared on the transformer's vectors. The student has a table of its own.
    let embedding = args.embedding.clone().into();
    let options = Options { embedding, seed: args.seed, fast: Some(false), ..Options::default() };
    for kind in &args.tables {
        match kind {
            Kind::Given => {
                // The density method cannot be held to a k.
                let methods = args.methods_except(&[Method::Density]);
                print_by_group(&groups, GIVEN, |sets| tables::given(sets, &methods, &options))?;
            }
            Kind::Chosen => {
                // These two take their k from the diffusion method.
                let methods = args.methods_except(&[Method::Kmeans, Method::Spectral]);
                print_by_group(&groups, CHOSEN, |sets| tables::chosen(sets, &methods, &options))?;
            }
            Kind::Small => print_by_group(&groups, SMALL, |sets| tables::small(sets, &options))?,
            Kind::Trust => {
                print_by_group(&groups, "The default method", |sets| tables::trust(sets, &options))?;
            }
            Kind::LeftOut => super::constants::run(&groups, &options)?,
            Kind::Precision => println!("With no flags\n\n{}", tables::precision(&options)?),
            Kind::Fast => print_fast(&groups, &options)?,
            Kind::Mixtures => println!("{CHOSEN}\n\n{}", tables::mixtures(&options)?),
        }
    }
    Ok(())
}

fn print_by_group(groups: &[Group], title: &str, table_of: impl Fn(&[Set]) -> Result<Table>) -> Result<()> {
    for group in groups {
        println!("{}. {title}\n\n{}", group.name, table_of(&group.sets)?);
    }
    Ok(())
}

/// The student against the transformer: on the English sets that are large enough to examine it, and on all as one.
fn print_fast(groups: &[Group], options: &Options) -> Result<()> {
    let english = || groups.iter().filter(|group| group.name != "languages").flat_map(|group| &group.sets);
    let large: Vec<Set> = english().filter(|set| set.texts.len() >= 3000).cloned().collect();
    println!("In %. A tick marks a student that passed its exam.\n\n{}", tables::fast(&large, options)?);
    println!("{}", tables::fast(&[Set::pooled("pooled", english(), Some(4000))], options)?);
    Ok(())
}
