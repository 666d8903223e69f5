//! The answers of a job that is not finished. The file has hashes and numbers, and no text.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use whyclust_llm::{Error, Result};

const FIRST_LINE: &str = "whyclust: a language model's answers so far";

/// The codes that have been paid for, each under a hash of all that was asked.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    answers: HashMap<String, Vec<usize>>,
}

impl Journal {
    /// Reads one, if the file is there. Nothing is written yet.
    pub fn open(path: &Path) -> Result<Self> {
        let failed = |cause| Error::Journal(path.into(), cause);
        let written = match fs::read_to_string(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(failed)?,
        };
        if !written.is_empty() && !written.starts_with(FIRST_LINE) {
            return Err(failed(io::Error::other("another file has that name")));
        }
        // A kill may have cut a line short.
        let answers = written.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Ok(Self { path: path.into(), answers })
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Vec<usize>> {
        self.answers.get(key)
    }

    /// Adds some answers, and returns once they are on disk. With none, it shows that the file can be written.
    pub(crate) fn keep(&mut self, answers: Vec<(String, Vec<usize>)>) -> Result<()> {
        let lines: String = answers.iter().map(|answer| format!("\n{}", serde_json::json!(answer))).collect();
        self.append(&lines).map_err(|cause| Error::Journal(self.path.clone(), cause))?;
        self.answers.extend(answers);
        Ok(())
    }

    fn append(&self, lines: &str) -> io::Result<()> {
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        if file.metadata()?.len() == 0 {
            file.write_all(FIRST_LINE.as_bytes())?;
        }
        file.write_all(lines.as_bytes())?;
        file.sync_data()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// Removes the file, once its answers have a better home. One that stays does no harm.
    pub fn discard(&self) {
        _ = fs::remove_file(&self.path);
    }
}

#[test]
fn answers_outlast_a_line_that_was_cut_short_and_no_other_file_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answers");
    let mut journal = Journal::open(&path).unwrap();
    journal.keep(vec![("a".into(), vec![2, 0])]).unwrap();
    journal.append("\n[\"b\",[1").unwrap();
    Journal::open(&path).unwrap().keep(vec![("c".into(), Vec::new())]).unwrap();
    let journal = Journal::open(&path).unwrap();
    assert_eq!(["a", "b", "c"].map(|key| journal.get(key).cloned()), [Some(vec![2, 0]), None, Some(vec![])]);

    fs::write(&path, "mine").unwrap();
    assert!(Journal::open(&path).is_err());
}
