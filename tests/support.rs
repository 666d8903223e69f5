//! Running the binary in a scratch folder, and reading what it wrote.

mod grid;
mod invariants;
pub mod llm;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::{Value, json};
use whyclust::{Document, Row, ScoredWord, Topic, TopicId};
use whyclust_corpus::{Options, Source, Table};

pub use grid::Grid;
pub use invariants::assert_adds_up;
use invariants::assert_describes;

/// Keeps the user's own settings from a command. The variables that say where models come from stay.
pub fn without_preferences(command: &mut Command) -> &mut Command {
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS", "RUST_LOG", "WHYCLUST_API_KEY"] {
        command.env_remove(name);
    }
    command
}

/// The path of a file of the repository.
pub fn repository(path: &str) -> String {
    format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The path of a data set that is kept outside the repository.
pub fn shared(path: &str) -> String {
    let path = repository(&format!("../shared/data/{path}"));
    assert!(Path::new(&path).exists(), "{path} is missing");
    path
}

/// The path of one of the small exports.
pub fn case(name: &str) -> String {
    repository(&format!("fixtures/cases/{name}"))
}

/// Reads a table whose texts are in the column `text`.
pub fn table(path: impl Into<PathBuf>, text: &str) -> Table {
    let options = Options { text: vec![text.into()], ..Options::default() };
    whyclust_corpus::read(&Source::Path(path.into()), &options).unwrap()
}

pub fn column(table: &Table, name: &str) -> Vec<String> {
    let column = table.column(name).unwrap();
    table.rows.iter().map(|row| row.cells[column].clone()).collect()
}

/// A column of the demo corpus.
pub fn demo(name: &str) -> Vec<String> {
    column(&table(repository("fixtures/support.csv"), "message"), name)
}

/// The documents in some JSON Lines.
pub fn lines(text: &str) -> Vec<Document> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The id of each row's main topic, as a number.
pub fn topics_of(documents: &[Document]) -> Vec<Option<usize>> {
    documents.iter().map(|document| document.topic.map(|id| id.0)).collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let source = entry.path();
        let target = to.join(entry.file_name());
        if source.is_dir() {
            copy_folder(&source, &target);
        } else {
            fs::copy(source, target).unwrap();
        }
    }
}

/// The bytes with the bits of `mask` flipped in one of them.
pub fn with_flipped_bits(bytes: &[u8], offset: usize, mask: u8) -> Vec<u8> {
    let mut damaged = bytes.to_vec();
    damaged[offset] ^= mask;
    damaged
}

/// A folder to work in. Its run is `run`, `demo.csv` is the demo corpus, and `reviews.csv` the demo of reviews.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        fs::copy(repository("fixtures/support.csv"), scratch.path("demo.csv")).unwrap();
        fs::copy(repository("fixtures/reviews.csv"), scratch.path("reviews.csv")).unwrap();
        scratch
    }

    /// With the demo corpus's whole texts fitted into 8 topics, which is done once for all tests.
    pub fn fitted() -> Self {
        static RUN: OnceLock<PathBuf> = OnceLock::new();
        Self::with_run(
            &RUN,
            "demo-run",
            "fit demo.csv --unit text -k 8 --label label --date date --group channel",
        )
    }

    /// With the clauses of the reviews fitted, which is done once too.
    pub fn reviewed() -> Self {
        static RUN: OnceLock<PathBuf> = OnceLock::new();
        Self::with_run(
            &RUN,
            "reviews-run",
            "fit reviews.csv --rating rating --date date --group branch --no-report",
        )
    }

    /// A folder with a copy of the run that the command `fit` makes. The first call makes it, and keeps it as `name`.
    fn with_run(run: &OnceLock<PathBuf>, name: &str, fit: &str) -> Self {
        let run = run.get_or_init(|| {
            let first = Self::new();
            first.ok(fit);
            let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            _ = fs::remove_dir_all(&kept);
            copy_folder(&first.path("run"), &kept);
            kept
        });
        let scratch = Self::new();
        copy_folder(run, &scratch.path("run"));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes texts as JSON Lines.
    pub fn texts(&self, name: &str, texts: &[impl AsRef<str>]) {
        let mut contents = String::new();
        for text in texts {
            contents += &format!("{}\n", json!({"text": text.as_ref()}));
        }
        self.write(name, contents);
    }

    /// The lines of a table, with its header first.
    pub fn grid(&self, name: &str) -> Grid {
        self.sheet(name, None)
    }

    /// The same for a sheet of a workbook.
    pub fn sheet(&self, name: &str, sheet: Option<&str>) -> Grid {
        let options = Options { sheet: sheet.map(Into::into), header_row: Some(1), ..Options::default() };
        let table =
            whyclust_corpus::preview(&Source::Path(self.path(name)), &options, usize::MAX).unwrap().table;
        Grid { header: table.columns, lines: table.rows.into_iter().map(|row| row.cells).collect() }
    }

    /// Writes a table as CSV.
    pub fn save(&self, name: &str, grid: &Grid) {
        let mut contents = csv_line(&grid.header);
        for line in &grid.lines {
            contents += &csv_line(line);
        }
        self.write(name, contents);
    }

    /// The binary with arguments that are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_whyclust"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        without_preferences(&mut command);
        command
    }

    /// Standard output and standard error of a command that must end with `status`.
    pub fn finish(command: &mut Command, status: i32) -> (String, String) {
        let output = command.output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{command:?}\n{stderr}");
        (stdout, stderr)
    }

    /// Standard output of a command that must succeed.
    pub fn ok(&self, arguments: &str) -> String {
        let (stdout, _) = Self::finish(&mut self.command(arguments), 0);
        stdout
    }

    /// Standard error of a command that must succeed.
    pub fn notes(&self, arguments: &str) -> String {
        let (_, stderr) = Self::finish(&mut self.command(arguments), 0);
        stderr
    }

    /// Checks that a command exits with 1 and one message that holds `cause`.
    pub fn fails(&self, arguments: &str, cause: &str) {
        let (_, stderr) = Self::finish(&mut self.command(arguments), 1);
        assert_eq!(stderr.matches("error: ").count(), 1, "{arguments}: {stderr}");
        assert!(stderr.contains(cause), "{arguments}: {stderr}");
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn metric(&self, name: &str) -> f64 {
        self.json("run/metrics.json")[name].as_f64().unwrap()
    }

    pub fn topics(&self) -> Vec<Topic> {
        serde_json::from_value(self.json("run/topics.json")["topics"].take()).unwrap()
    }

    /// The run's documents, after checking that each adds up and that the topics' sizes count them.
    pub fn documents(&self) -> Vec<Document> {
        let documents = lines(&self.read("run/documents.jsonl"));
        for (row, document) in documents.iter().enumerate() {
            assert_eq!(document.row, Row(row));
            assert_adds_up(document);
        }
        let topics = self.topics();
        let is_stacked = topics.iter().any(|topic| topic.stacked);
        let respondents = if is_stacked { self.respondents() } else { (0..documents.len()).collect() };
        for topic in &topics {
            assert_describes(topic, &documents, &respondents);
        }
        documents
    }

    /// For each row of a stacked run, a number that the boxes of one respondent share.
    pub fn respondents(&self) -> Vec<usize> {
        let boxes = self.grid("run/documents.csv").column("source_column");
        let mut respondents = Vec::new();
        let mut started = 0;
        for name in &boxes {
            started += usize::from(*name == boxes[0]);
            respondents.push(started - 1);
        }
        respondents
    }

    /// Checks that `predict` gives an input the run's own lines, but for their statements, which no model holds.
    pub fn assert_predicts(&self, input: &str) {
        let predicted = lines(&self.ok(&format!("predict run {input}")));
        let fitted = self.decisions();
        assert_eq!(predicted.len(), fitted.len());
        for (predicted, fitted) in predicted.into_iter().zip(fitted) {
            assert_eq!(predicted, fitted);
        }
    }

    /// The run's documents as `predict` gives them: without the statements, which depend on the other texts.
    pub fn decisions(&self) -> Vec<Document> {
        self.documents().into_iter().map(|document| Document { statements: None, ..document }).collect()
    }

    /// The topic of this name.
    pub fn named(&self, name: &str) -> Topic {
        let topic = self.topics().into_iter().find(|topic| topic.name == name);
        topic.unwrap_or_else(|| panic!("no topic is named {name}"))
    }

    /// The id of the topic that most of the mentions or texts with this word have, as a number.
    pub fn topic_of(&self, word: &str) -> usize {
        let has_word =
            |words: &[ScoredWord]| words.iter().any(|scored| scored.text.eq_ignore_ascii_case(word));
        let mut votes: Vec<TopicId> = Vec::new();
        for document in self.documents() {
            for mention in &document.mentions {
                if has_word(&mention.words) {
                    votes.extend(mention.topic);
                }
            }
            if document.mentions.is_empty() && has_word(&document.words) {
                votes.extend(document.topic);
            }
        }
        let votes_for = |topic: TopicId| votes.iter().filter(|&&vote| vote == topic).count();
        let winner = votes.iter().max_by_key(|&&topic| votes_for(topic)).unwrap();
        winner.0
    }

    /// Every file under a folder.
    pub fn files(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.0.path().join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                files.extend(self.files(path));
            } else {
                files.push(path);
            }
        }
        files
    }

    /// The size of the run's vector store.
    pub fn stored_bytes(&self) -> u64 {
        self.files("run/store").iter().map(|file| fs::metadata(file).unwrap().len()).sum()
    }

    /// The bytes of the run's results.
    pub fn snapshot(&self) -> Vec<Option<Vec<u8>>> {
        whyclust_run::FILES.iter().map(|name| fs::read(self.path("run").join(name)).ok()).collect()
    }
}

fn csv_line(cells: &[String]) -> String {
    let quoted: Vec<String> = cells.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect();
    quoted.join(",") + "\n"
}
