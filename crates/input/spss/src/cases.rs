//! The cases of a file as they are stored, with a way to look ahead.

use std::collections::VecDeque;
use std::io::BufRead;

use crate::data::Data;
use crate::error::{CUT_SHORT, Result};
use crate::input::Element;

/// The elements of each case. It ends after its first error.
pub(crate) struct Cases<R> {
    data: Option<Data<R>>,
    elements_per_case: usize,
    /// The cases still to be read, if the file says how many it has.
    cases_left: Option<usize>,
    /// Those that have been read and not yet given.
    waiting: VecDeque<Result<Vec<Element>>>,
}

impl<R: BufRead> Cases<R> {
    pub fn new(data: Data<R>, elements_per_case: usize, count: Option<usize>) -> Self {
        // Some writers leave the count at 0.
        let cases_left = count.filter(|&count| count > 0);
        Self { data: Some(data), elements_per_case, cases_left, waiting: VecDeque::new() }
    }

    /// The next cases, up to about this many bytes of them. They are still to be given.
    pub fn ahead(&mut self, bytes: usize) -> impl Iterator<Item = &Vec<Element>> {
        let count = bytes.div_ceil(self.elements_per_case * size_of::<Element>());
        while self.waiting.len() < count
            && let Some(case) = self.read_or_end()
        {
            self.waiting.push_back(case);
        }
        self.waiting.iter().flatten()
    }

    fn read_or_end(&mut self) -> Option<Result<Vec<Element>>> {
        let case = self.read().transpose();
        if !matches!(case, Some(Ok(_))) {
            self.data = None;
        }
        case
    }

    fn read(&mut self) -> Result<Option<Vec<Element>>> {
        let Some(data) = &mut self.data else { return Ok(None) };
        if self.cases_left == Some(0) {
            return Ok(None);
        }
        let mut elements = Vec::with_capacity(self.elements_per_case);
        while elements.len() < self.elements_per_case {
            match data.element()? {
                Some(element) => elements.push(element),
                None if elements.is_empty() && self.cases_left.is_none() => return Ok(None),
                None => return Err(CUT_SHORT),
            }
        }
        self.cases_left = self.cases_left.map(|cases_left| cases_left - 1);
        Ok(Some(elements))
    }
}

impl<R: BufRead> Iterator for Cases<R> {
    type Item = Result<Vec<Element>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.waiting.pop_front().or_else(|| self.read_or_end())
    }
}
