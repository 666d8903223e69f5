//! The cases of a file, one at a time.

use std::io::BufRead;

use encoding_rs::Encoding;

use crate::data::Data;
use crate::error::{CUT_SHORT, Result};
use crate::input::Input;
use crate::variable::{StoredVariable, Value, Variable};
use crate::{dictionary, extensions};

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

/// The cases of a file, each with one value for each variable. It ends after its first error.
pub struct Reader<R> {
    data: Option<Data<R>>,
    stored: Vec<StoredVariable>,
    variables: Vec<Variable>,
    encoding: Option<&'static Encoding>,
    is_big_endian: bool,
    /// The cases still to come, if the file says how many it has.
    cases_left: Option<usize>,
}

impl<R: BufRead> Reader<R> {
    /// Reads the dictionary.
    pub fn new(source: R, config: &Config) -> Result<Self> {
        let mut input = Input::new(source, false);
        let mut dictionary = dictionary::read(&mut input)?;
        let is_big_endian = input.is_big_endian;
        let encoding = config.encoding.or(extensions::apply(&mut dictionary, is_big_endian)?);
        let data = Some(Data::new(input, &dictionary, config.unpacked_bytes)?);
        let variables = dictionary.variables.iter().map(|variable| variable.describe(encoding)).collect();
        // Some writers leave the count at 0.
        let cases_left = dictionary.cases.filter(|&count| count > 0);
        Ok(Self { data, stored: dictionary.variables, variables, encoding, is_big_endian, cases_left })
    }

    /// The variables, in order.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    fn case(&mut self) -> Result<Option<Vec<Value>>> {
        let Some(data) = &mut self.data else { return Ok(None) };
        if self.cases_left == Some(0) {
            return Ok(None);
        }
        let mut values = Vec::with_capacity(self.stored.len());
        let mut elements = Vec::new();
        for variable in &self.stored {
            elements.clear();
            while elements.len() < variable.elements {
                match data.element()? {
                    Some(element) => elements.push(element),
                    None if values.is_empty() && elements.is_empty() && self.cases_left.is_none() => {
                        return Ok(None);
                    }
                    None => return Err(CUT_SHORT),
                }
            }
            values.push(variable.value(&elements, self.is_big_endian, self.encoding));
        }
        self.cases_left = self.cases_left.map(|cases_left| cases_left - 1);
        Ok(Some(values))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Vec<Value>>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = self.case().transpose();
        if !matches!(case, Some(Ok(_))) {
            self.data = None;
        }
        case
    }
}
