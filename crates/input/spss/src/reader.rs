//! The cases of a file, one at a time.

use std::io::BufRead;

use encoding_rs::Encoding;

use crate::data::Data;
use crate::error::{CUT_SHORT, Result};
use crate::input::Input;
use crate::variable::{Stored, Value, Variable};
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
    stored: Vec<Stored>,
    variables: Vec<Variable>,
    encoding: Option<&'static Encoding>,
    is_big_endian: bool,
    /// The cases still to come, if the file says how many it has.
    left: Option<usize>,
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
        let left = dictionary.cases.filter(|&count| count > 0);
        Ok(Self { data, stored: dictionary.variables, variables, encoding, is_big_endian, left })
    }

    /// The variables, in order.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    fn case(&mut self) -> Result<Option<Vec<Value>>> {
        let Some(data) = self.data.as_mut().filter(|_| self.left != Some(0)) else { return Ok(None) };
        let (mut values, mut elements) = (Vec::with_capacity(self.stored.len()), Vec::new());
        for variable in &self.stored {
            elements.clear();
            while elements.len() < variable.elements {
                match data.element()? {
                    Some(element) => elements.push(element),
                    None if values.is_empty() && elements.is_empty() && self.left.is_none() => {
                        return Ok(None);
                    }
                    None => return Err(CUT_SHORT),
                }
            }
            values.push(variable.value(&elements, self.is_big_endian, self.encoding));
        }
        self.left = self.left.map(|left| left - 1);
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
