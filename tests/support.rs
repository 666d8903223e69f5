//! Running the binary in a scratch folder, and reading what it wrote.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use serde_json::{Value, json};
use whyclust::{Document, Topic, Word};
use whyclust_corpus::{Options, Source, Table};

pub fn repository(path: &str) -> String {
    format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn shared(path: &str) -> String {
    let path = repository(&format!("../shared/data/{path}"));
    assert!(Path::new(&path).exists(), "{path} is missing");
    path
}

pub fn table(path: impl Into<PathBuf>, text: &str) -> Table {
    whyclust_corpus::read(
        &Source::Path(path.into()),
        &Options { text: vec![text.into()], ..Options::default() },
    )
    .unwrap()
}

pub fn column(table: &Table, name: &str) -> Vec<String> {
    let column = table.column(name).unwrap();
    table.rows.iter().map(|row| row.cells[column].clone()).collect()
}

/// A column of the demo corpus.
pub fn demo(name: &str) -> Vec<String> {
    column(&table(repository("fixtures/support.csv"), "message"), name)
}

pub fn lines(text: &str) -> Vec<Document> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn topics_of(documents: &[Document]) -> Vec<Option<usize>> {
    documents.iter().map(|document| document.topic).collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path() {
            path if path.is_dir() => copy_folder(&path, &to.join(entry.file_name())),
            path => _ = fs::copy(path, to.join(entry.file_name())).unwrap(),
        }
    }
}

/// A table as a person changes it in a spreadsheet.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub header: Vec<String>,
    pub lines: Vec<Vec<String>>,
}

impl Grid {
    fn place(&self, name: &str) -> usize {
        self.header
            .iter()
            .position(|own| own == name)
            .unwrap_or_else(|| panic!("{name} is not in {:?}", self.header))
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.lines.iter().map(|line| line[self.place(name)].clone()).collect()
    }

    pub fn set(&mut self, line: usize, name: &str, cell: impl ToString) {
        let place = self.place(name);
        self.lines[line][place] = cell.to_string();
    }

    /// With this column filled in, or added.
    pub fn with(mut self, name: &str, cell: impl Fn(usize) -> String) -> Self {
        if !self.header.iter().any(|own| own == name) {
            self.header.push(name.into());
            self.lines.iter_mut().for_each(|line| line.push(String::new()));
        }
        (0..self.lines.len()).for_each(|line| self.set(line, name, cell(line)));
        self
    }

    pub fn only_columns(&self, names: &[&str]) -> Self {
        let cut = |line: &Vec<String>| names.iter().map(|name| line[self.place(name)].clone()).collect();
        Self { header: cut(&self.header), lines: self.lines.iter().map(cut).collect() }
    }

    pub fn only_lines(&self, lines: impl IntoIterator<Item = usize>) -> Self {
        Self {
            header: self.header.clone(),
            lines: lines.into_iter().map(|line| self.lines[line].clone()).collect(),
        }
    }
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

    fn with_run(run: &OnceLock<PathBuf>, name: &str, fit: &str) -> Self {
        let run = run.get_or_init(|| {
            let (first, kept) = (Self::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
            first.ok(fit);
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
        self.write(
            name,
            texts.iter().map(|text| format!("{}\n", json!({"text": text.as_ref()}))).collect::<String>(),
        );
    }

    /// The lines of a table, with its header first.
    pub fn grid(&self, name: &str) -> Grid {
        self.sheet(name, None)
    }

    /// The same for a sheet of a workbook.
    pub fn sheet(&self, name: &str, sheet: Option<&str>) -> Grid {
        let options = Options { sheet: sheet.map(Into::into), header_row: Some(1), ..Options::default() };
        let Table { columns, rows, .. } =
            whyclust_corpus::preview(&Source::Path(self.path(name)), &options, usize::MAX).unwrap().table;
        Grid { header: columns, lines: rows.into_iter().map(|row| row.cells).collect() }
    }

    /// Writes a table as CSV.
    pub fn save(&self, name: &str, grid: &Grid) {
        let line = |cells: &Vec<String>| {
            Vec::from_iter(cells.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))).join(",")
                + "\n"
        };
        self.write(name, [&grid.header].into_iter().chain(&grid.lines).map(line).collect::<String>());
    }

    /// The binary with arguments that are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_whyclust"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Standard output and standard error of a command that must end with `status`.
    pub fn finish(command: &mut Command, status: i32) -> (String, String) {
        let Output { status: found, stdout, stderr } = command.output().unwrap();
        let (stdout, stderr) = (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap());
        assert_eq!(found.code(), Some(status), "{command:?}\n{stderr}");
        (stdout, stderr)
    }

    pub fn ok(&self, arguments: &str) -> String {
        Self::finish(&mut self.command(arguments), 0).0
    }

    pub fn notes(&self, arguments: &str) -> String {
        Self::finish(&mut self.command(arguments), 0).1
    }

    /// Checks that a command exits with 1 and one message that holds `cause`.
    pub fn fails(&self, arguments: &str, cause: &str) {
        let (_, stderr) = Self::finish(&mut self.command(arguments), 1);
        assert!(stderr.matches("error: ").count() == 1 && stderr.contains(cause), "{arguments}: {stderr}");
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
            assert_eq!(document.row, row);
            assert_adds_up(document);
        }
        for topic in self.topics() {
            assert_eq!(
                topic.size,
                documents.iter().filter(|document| document.topic == Some(topic.id)).count()
            );
            let mentions = |document: &Document| document.topics.contains(&topic.id);
            assert!(
                !topic.name.trim().is_empty() && topic.examples.iter().all(|&row| mentions(&documents[row])),
                "{topic:?}"
            );
            assert_eq!(topic.mentioned, documents.iter().filter(|document| mentions(document)).count());
            assert!(
                topic
                    .tone
                    .is_none_or(|tones| tones.positive + tones.negative + tones.neutral == topic.mentioned)
            );
        }
        documents
    }

    /// Checks that `predict` gives an input the run's own lines.
    pub fn assert_predicts(&self, input: &str) {
        let (predicted, fitted) = (lines(&self.ok(&format!("predict run {input}"))), self.documents());
        assert_eq!(predicted.len(), fitted.len());
        predicted.iter().zip(&fitted).for_each(|(predicted, fitted)| assert_eq!(predicted, fitted));
    }

    /// The topic of this name.
    pub fn named(&self, name: &str) -> Topic {
        self.topics()
            .into_iter()
            .find(|topic| topic.name == name)
            .unwrap_or_else(|| panic!("no topic is named {name}"))
    }

    /// The topic that most of the mentions or texts with this word have.
    pub fn topic_of(&self, word: &str) -> usize {
        let mut votes = Vec::new();
        for document in self.documents() {
            let has = |words: &[Word]| words.iter().any(|own| own.text.eq_ignore_ascii_case(word));
            votes.extend(
                document.mentions.iter().filter(|mention| has(&mention.words)).map(|mention| mention.topic),
            );
            votes.extend(document.topic.filter(|_| document.mentions.is_empty() && has(&document.words)));
        }
        *votes.iter().max_by_key(|&id| votes.iter().filter(|&other| other == id).count()).unwrap()
    }

    /// Every file under a folder.
    pub fn files(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap().map(|entry| entry.unwrap().path());
        entries.flat_map(|path| if path.is_dir() { self.files(path) } else { vec![path] }).collect()
    }

    /// The bytes of the run's results.
    pub fn snapshot(&self) -> Vec<Option<Vec<u8>>> {
        whyclust_run::FILES.iter().map(|name| fs::read(self.path("run").join(name)).ok()).collect()
    }
}

/// Checks the first promise on a row and on each of its mentions, and that the row's fields follow from those.
pub fn assert_adds_up(document: &Document) {
    let chars: Vec<char> = document.text.iter().flat_map(|text| text.chars()).collect();
    let is_near = |sum: f64, total: f64| (sum - total).abs() <= 1e-3 * total.abs().max(1.0);
    let check = |words: &[Word], rest: f64, margin: Option<f64>| {
        let sum = words.iter().map(|word| word.score).sum::<f64>() + rest;
        assert!(is_near(sum, margin.unwrap_or(0.0)), "{sum} is not the margin of {document:?}");
        assert!(words.iter().all(|word| String::from_iter(&chars[word.start..word.end]) == word.text));
        assert!(words.is_sorted_by(|a, b| a.end <= b.start));
        assert!(
            words.iter().all(|word| !word.ignored || (word.score, word.tone.unwrap_or(0.0)) == (0.0, 0.0))
        );
    };
    check(&document.words, document.rest, document.margin);
    assert_eq!(document.topic, document.topics.first().copied());
    assert!(document.mentions.is_sorted_by(|a, b| a.end <= b.start));
    for mention in &document.mentions {
        check(&mention.words, mention.rest, mention.margin);
        assert!(mention.words.iter().all(|word| mention.start <= word.start && word.end <= mention.end));
        assert!(document.topics.contains(&mention.topic), "{document:?}");
        if let Some(tone) = mention.tone.filter(|_| !mention.tone_corrected) {
            let parts =
                mention.words.iter().map(|word| word.tone).chain([mention.tone_rest, mention.tone_context]);
            assert!(is_near(parts.flatten().sum(), tone) && tone.abs() <= 1.0, "{mention:?}");
        }
    }
    if !document.mentions.is_empty() {
        assert!(
            document.coded
                || document.topics.iter().all(|&id| document.mentions.iter().any(|own| own.topic == id))
        );
        assert!(
            document
                .mentions
                .iter()
                .any(|own| (Some(own.topic), own.margin) == (document.topic, document.margin)),
            "{document:?}"
        );
    }
}

/// The path of one of the small exports.
pub fn case(name: &str) -> String {
    repository(&format!("fixtures/cases/{name}"))
}
