//! The commands of `edit`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use whyclust::{Named, Row, StatementId, Tone};

use super::options::one_of;

#[derive(Args)]
pub struct Edit {
    /// A run folder
    pub run: PathBuf,
    /// Show the counts before and after, and examples of what would move, and change nothing
    #[arg(long, global = true)]
    pub dry_run: bool,
    #[command(subcommand)]
    pub change: Change,
}

#[derive(Subcommand)]
pub enum Change {
    /// Give a topic your own name. Here and below, a topic is its id or its name
    Rename { topic: Named, name: String },
    /// Make one topic of several; it keeps the first id
    Merge {
        #[arg(value_name = "TOPIC", num_args = 2.., required = true)]
        topics: Vec<Named>,
        /// Your name for it [default: the first name that you chose among them, or else a new one]
        #[arg(long)]
        name: Option<String>,
    },
    /// Make several topics of one
    Split {
        topic: Named,
        /// Number of parts
        #[arg(short, value_name = "N", default_value_t = 2)]
        k: usize,
    },
    /// Make a topic, which takes the mentions that suit it
    Add {
        name: String,
        /// Words of its subject
        #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
        words: Vec<String>,
        /// A text that belongs in it; may be repeated
        #[arg(long, value_name = "TEXT")]
        like: Vec<String>,
        /// Rows that belong in it
        #[arg(long, value_name = "ROW,...", value_delimiter = ',')]
        rows: Vec<Row>,
        /// The id of a statement whose mentions belong in it, as `explain --topic` lists them
        #[arg(long, value_name = "ID")]
        statement: Option<StatementId>,
        /// Take only mentions with one of these words; all of them, if nothing else is said
        #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
        must: Vec<String>,
    },
    /// Make the present topics the only codes; what fits none is "Not coded"
    Close,
    /// Show what the clauses with no code are about, so that you can make codes of them
    Uncoded,
    /// Give the mentions of some topics to their next topics, or to none
    Drop {
        #[arg(required = true, value_name = "TOPIC")]
        topics: Vec<Named>,
    },
    /// Put some topics under a theme, old or new
    Theme {
        #[arg(required = true, value_name = "TOPIC")]
        topics: Vec<Named>,
        theme: String,
    },
    /// Put a row, and every copy of its text, in a topic, or give it `none`
    Move {
        row: Row,
        topic: Named,
        /// Which of its mentions, from 0 [default: those of its main topic]
        #[arg(long, value_name = "N")]
        mention: Option<usize>,
    },
    /// Correct the tone of a row, and of every copy of its text
    Tone {
        row: Row,
        #[arg(value_parser = one_of(&Tone::ALL, Tone::name, None))]
        tone: Tone,
        /// Which of its mentions, from 0 [default: all]
        #[arg(long, value_name = "N")]
        mention: Option<usize>,
    },
    /// Count some values of a group, or some ratings, as one: sites as a region, 9 and 10 as promoters
    ///
    /// Pooled ratings are a further group, and change no mean. Later waves are pooled too.
    Pool {
        /// A column that was given to --group or --rating
        column: String,
        /// What to call them; a pool that has this name is extended
        name: String,
        /// Values, earlier pools, or ranges of numbers such as 0..6 and 65..
        #[arg(value_name = "VALUE", required = true, allow_negative_numbers = true)]
        values: Vec<String>,
    },
    /// Learn from a filled-in file of `ask`, or a corrected documents.csv or topics.xlsx
    ///
    /// The answer `none` says that a row has no code, and a blank one says nothing.
    ///
    /// Lines are matched to rows by a column of ids that the input has too, or else by row number and text. From
    /// documents.csv or topics.xlsx, only the lines that you changed are learnt. Keep the column "revision": a copy
    /// that cannot show what you changed is refused, and so is one from another fit.
    Learn {
        /// The table [default: learn from the rows and mentions whose topics or tones you have corrected]
        file: Option<PathBuf>,
    },
    /// Write the themes, names, descriptions, words and examples as a .csv or .xlsx to change
    ///
    /// Keep the columns "id" and "revision". They let `apply` tell your changes from edits made in the meantime.
    Export { file: PathBuf },
    /// Take what you changed in such a table
    ///
    /// Edits made since the export stay. If one of them conflicts with a change of yours, the table is refused and
    /// nothing changes. A table that was not exported from this run replaces the run's topics.
    Apply { file: PathBuf },
    /// Make a topic of a subject that `add` or `uncoded` has listed, given by its number or name
    Accept {
        subject: Named<usize>,
        /// Your name for it
        #[arg(long)]
        name: Option<String>,
    },
    /// Erase rows for good: from every file of the run, its history and its store
    ///
    /// This cannot be undone. Other rows keep their numbers and topics. In a terminal it asks first. If it is cut
    /// short, run it again.
    Forget {
        #[arg(required = true, value_name = "ROW", value_delimiter = ',')]
        rows: Vec<Row>,
        /// Do not ask first
        #[arg(long)]
        yes: bool,
    },
    /// Take back the last edit or wave
    Undo,
}
