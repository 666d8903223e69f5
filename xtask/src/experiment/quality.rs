//! How well each method recovers the classes of labelled sets.

use std::path::PathBuf;

use anyhow::Result;
use whyclust::{Embedding, Method, Options};

use crate::sets::{Set, default_folder};
use crate::table::{Table, mean, percent};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of JSON Lines files with `text` and `label` [default: ../shared/data/sets]
    folder: Option<PathBuf>,
    /// The methods to compare
    #[arg(long, value_enum, value_delimiter = ',', default_value = "kmeans,spectral,density,diffusion")]
    methods: Vec<Method>,
    #[command(flatten)]
    embedding: Embedding,
}

pub fn run(args: &Args) -> Result<()> {
    let sets = Set::read_all(&args.folder.clone().unwrap_or_else(default_folder))?;
    for given in [true, false] {
        // k-means and spectral take their k from diffusion, and density cannot be held to one.
        let compared =
            |method: &Method| *method == Method::Diffusion || given != (*method == Method::Density);
        let methods: Vec<Method> = args.methods.iter().copied().filter(compared).collect();
        let mut table = Table::new(
            ["Set (texts; classes)".into()].into_iter().chain(methods.iter().map(|m| format!("{m:?}"))),
        );
        let mut columns = vec![Vec::new(); methods.len()];
        for set in &sets {
            let mut cells = Vec::new();
            for (&method, column) in methods.iter().zip(&mut columns) {
                eprintln!("{}: {method:?}", set.name);
                let k = given.then_some(set.labels.len());
                let (fit, topics) =
                    set.fit(&Options { k, method, embedding: args.embedding.clone(), ..Options::default() })?;
                let scores = set.score(&topics)?;
                column.push(if given { scores.accuracy } else { scores.ami });
                cells.push(if given {
                    percent(scores.accuracy)
                } else {
                    format!("{} ({})", percent(scores.ami), fit.topics.len())
                });
            }
            table.row(format!("{} ({}; {})", set.name, set.texts.len(), set.labels.len()), cells);
        }
        table.row("**mean**", columns.into_iter().map(|column| format!("**{}**", percent(mean(column)))));
        let title = if given {
            "given: Hungarian-matched accuracy, %"
        } else {
            "not given: adjusted mutual information, % (topics found)"
        };
        println!("Number of classes {title}\n\n{table}");
    }
    Ok(())
}
