//! The cases of a file, one at a time.

use std::io::BufRead;

use encoding_rs::{Encoding, UTF_8};

use crate::cases::Cases;
use crate::data::Data;
use crate::error::Result;
use crate::input::{Element, Input};
use crate::labels::Labels;
use crate::variable::{StoredVariable, Value, Variable};
use crate::{dictionary, extensions};

/// An encoding is guessed from the strings in this many bytes of cases.
const SAMPLE_BYTES: usize = 4 << 20;

/// How to read a file.
#[derive(Debug, Clone, Copy)]
pub struct Config {
    /// The encoding of its text, in place of the one that it states.
    pub encoding: Option<&'static Encoding>,
    /// The most bytes that the data of a `.zsav` file may unpack to.
    pub unpacked_bytes: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self { encoding: None, unpacked_bytes: 256 << 20 }
    }
}

/// Whether a file starts like a `.sav` or `.zsav` file.
pub fn is_spss(head: &[u8]) -> bool {
    matches!(head, [b'$', b'F', b'L', b'2' | b'3', ..]) && head.contains(&0)
}

/// Names the encoding of a sample of text.
type Guess = Box<dyn Fn(&[u8]) -> &'static Encoding + Send>;

/// The cases of a file, each with one value for each variable. It ends after its first error.
pub struct Reader<R> {
    cases: Cases<R>,
    stored: Vec<StoredVariable>,
    labels: Vec<Labels>,
    variables: Vec<Variable>,
    /// Unset while none is stated and all text has been ASCII, which says nothing about the encoding.
    encoding: Option<&'static Encoding>,
    guess: Guess,
    is_big_endian: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads the dictionary. Text in a file that states no encoding is taken for UTF-8.
    pub fn new(source: R, config: &Config) -> Result<Self> {
        Self::guessing(source, config, |_| UTF_8)
    }

    /// Reads the dictionary. If the file states no encoding, `guess` is given a sample of its text once that goes
    /// beyond ASCII. The character codes 2 and 3 state none: old versions of SPSS wrote them for any code page.
    pub fn guessing(
        source: R,
        config: &Config,
        guess: impl Fn(&[u8]) -> &'static Encoding + Send + 'static,
    ) -> Result<Self> {
        let mut input = Input::new(source, false);
        let mut dictionary = dictionary::read(&mut input)?;
        let is_big_endian = input.is_big_endian;
        let encoding = config.encoding.or(extensions::apply(&mut dictionary, is_big_endian)?);
        let data = Data::new(input, &dictionary, config.unpacked_bytes)?;
        let elements_per_case = dictionary.variables.iter().map(|variable| variable.elements).sum();
        let mut reader = Self {
            cases: Cases::new(data, elements_per_case, dictionary.cases),
            stored: dictionary.variables,
            labels: Vec::new(),
            variables: Vec::new(),
            encoding,
            guess: Box::new(guess),
            is_big_endian,
        };
        reader.decode_dictionary();
        Ok(reader)
    }

    /// The variables, in order.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    fn decode_dictionary(&mut self) {
        if self.encoding.is_none() {
            let wordings: Vec<&[u8]> = self.stored.iter().flat_map(StoredVariable::wordings).collect();
            self.guess_unless_ascii(wordings.join(&b'\n'));
        }
        let encoding = self.encoding.unwrap_or(UTF_8);
        for variable in &self.stored {
            let labels = Labels::of(variable, self.is_big_endian, encoding);
            self.variables.push(variable.describe(&labels, encoding));
            self.labels.push(labels);
        }
    }

    /// One label or answer is too short to tell an encoding by, so the next cases are added to the sample.
    fn guess_unless_ascii(&mut self, mut sample: Vec<u8>) {
        if sample.is_ascii() {
            return;
        }
        for case in self.cases.ahead(SAMPLE_BYTES) {
            sample.extend(strings_of(case, &self.stored));
        }
        self.encoding = Some((self.guess)(&sample));
    }

    fn values(&mut self, case: &[Element]) -> Vec<Value> {
        if self.encoding.is_none() {
            self.guess_unless_ascii(strings_of(case, &self.stored));
        }
        let encoding = self.encoding.unwrap_or(UTF_8);
        let mut values = Vec::with_capacity(self.stored.len());
        for ((variable, elements), labels) in by_variable(case, &self.stored).zip(&self.labels) {
            values.push(variable.value(elements, labels, self.is_big_endian, encoding));
        }
        values
    }
}

/// Each variable with its elements of a case.
fn by_variable<'a>(
    mut case: &'a [Element],
    variables: &'a [StoredVariable],
) -> impl Iterator<Item = (&'a StoredVariable, &'a [Element])> {
    variables.iter().map_while(move |variable| Some((variable, case.split_off(..variable.elements)?)))
}

/// The strings of a case, each on a new line.
fn strings_of(case: &[Element], variables: &[StoredVariable]) -> Vec<u8> {
    let mut lines = Vec::new();
    for (variable, elements) in by_variable(case, variables) {
        if variable.width > 0 {
            lines.push(b'\n');
            lines.extend(variable.string(elements));
        }
    }
    lines
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Vec<Value>>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = self.cases.next()?;
        Some(case.map(|case| self.values(&case)))
    }
}
