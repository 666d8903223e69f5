//! Word vectors from a GloVe text file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::Error;

/// The longest line that is read, in bytes. A line of 300 numbers takes about 3,000.
const LONGEST_LINE: u64 = 1 << 20;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// One vector for each word.
#[derive(Clone, Debug)]
pub struct Glove {
    /// Where each word's vector starts in `values`.
    starts: HashMap<Box<str>, usize>,
    values: Vec<f32>,
    dimensions: usize,
    fingerprint: String,
}

impl Glove {
    /// Reads lines of a word and its numbers, after an optional word2vec header.
    /// A word may hold spaces. Of a repeated word the first vector counts.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let _span = tracing::info_span!("load word vectors").entered();
        let path = path.as_ref();
        let unreadable = |cause| Error::Io { path: path.to_owned(), cause };
        let malformed = |problem| Error::Format { path: path.to_owned(), problem };
        let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
        let mut glove =
            Self { starts: HashMap::new(), values: Vec::new(), dimensions: 0, fingerprint: String::new() };
        let mut hasher = blake3::Hasher::new();
        let mut bytes = Vec::new();
        let mut promised_words = None;
        for number in 1_u64.. {
            bytes.clear();
            let length = (&mut file).take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)?;
            if length == 0 {
                break;
            }
            if length as u64 == LONGEST_LINE {
                return Err(malformed(format!("line {number} is longer than 1 MB")));
            }
            hasher.update(&bytes);

            let line = String::from_utf8_lossy(&bytes);
            let mut line = line.trim_ascii_end();
            let is_first = number == 1;
            if is_first {
                line = line.trim_start_matches(BYTE_ORDER_MARK);
            }
            if is_first && let Some((words, dimensions)) = header(line) {
                promised_words = Some(words);
                glove.dimensions = dimensions;
            } else if !line.is_empty() {
                glove.push(line).map_err(|problem| malformed(format!("line {number} {problem}")))?;
            }
        }
        if glove.values.is_empty() {
            return Err(malformed("it holds no vectors".into()));
        }
        let words = glove.values.len() / glove.dimensions;
        if let Some(promised) = promised_words
            && promised != words
        {
            return Err(malformed(format!("its first line promises {promised} words, but {words} follow")));
        }
        glove.fingerprint = hasher.finalize().to_hex().to_string();
        Ok(glove)
    }

    /// Takes the numbers from the end of a line; what is left is the word.
    fn push(&mut self, line: &str) -> Result<(), String> {
        const SEPARATORS: [char; 2] = [' ', '\t'];
        // Without a header, the first line tells the number of dimensions. Its first field is a word even if it is a number.
        if self.dimensions == 0 {
            let numbers = line.rsplit(SEPARATORS).take_while(|field| field.parse::<f32>().is_ok()).count();
            self.dimensions = numbers.min(line.matches(SEPARATORS).count());
        }
        if self.dimensions == 0 {
            return Err("does not end in numbers".into());
        }
        let wrong = || format!("is not a word and {} finite numbers", self.dimensions);
        let start = self.values.len();
        let mut word = line;
        for _ in 0..self.dimensions {
            let (before, field) = word.rsplit_once(SEPARATORS).ok_or_else(wrong)?;
            match field.parse::<f32>() {
                Ok(value) if value.is_finite() => self.values.push(value),
                _ => return Err(wrong()),
            }
            word = before;
        }
        // Words with spaces exist, but one that ends in a decimal is a line with too many numbers.
        if let Some((_, last)) = word.rsplit_once(SEPARATORS)
            && last.contains('.')
            && last.parse::<f32>().is_ok()
        {
            return Err(wrong());
        }
        self.values[start..].reverse();
        self.starts.entry(word.into()).or_insert(start);
        Ok(())
    }

    /// The length of a vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// A hash of the file's contents.
    pub fn fingerprint(&self) -> String {
        self.fingerprint.clone()
    }

    /// The vector of the word as written, else in lower case, else of either without a leading `#` or `@`.
    pub fn get(&self, word: &str) -> Option<&[f32]> {
        let find =
            |word: &str| self.starts.get(word).or_else(|| self.starts.get(word.to_lowercase().as_str()));
        let start = *find(word).or_else(|| find(word.strip_prefix(['#', '@'])?))?;
        Some(&self.values[start..start + self.dimensions])
    }
}

/// word2vec's first line: the number of words and of dimensions.
fn header(line: &str) -> Option<(usize, usize)> {
    let (words, dimensions) = line.split_once(' ')?;
    Some((words.parse().ok()?, dimensions.parse().ok()?))
}
