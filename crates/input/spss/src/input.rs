//! The numbers and strings of a dictionary, in the file's byte order.

use std::io::Read;

use crate::error::{CUT_SHORT, DICTIONARY_BYTES, Error, Result};

/// The eight bytes of a number, or of a part of a string.
pub(crate) type Element = [u8; 8];

/// The number that the file format stores where there is no value.
pub(crate) const SYSTEM_MISSING: f64 = f64::MIN;

pub(crate) fn float(element: Element, is_big_endian: bool) -> f64 {
    if is_big_endian { f64::from_be_bytes(element) } else { f64::from_le_bytes(element) }
}

/// A string without the spaces or zeros that pad it.
pub(crate) fn unpadded(bytes: &[u8]) -> &[u8] {
    let last = bytes.iter().rposition(|&byte| byte != b' ' && byte != 0);
    &bytes[..last.map_or(0, |last| last + 1)]
}

pub(crate) struct Input<R> {
    pub source: R,
    pub is_big_endian: bool,
    bytes_spent: usize,
}

impl<R: Read> Input<R> {
    pub fn new(source: R, is_big_endian: bool) -> Self {
        Self { source, is_big_endian, bytes_spent: 0 }
    }

    /// Counts bytes towards the limit of a dictionary.
    pub fn spend(&mut self, count: usize) -> Result<()> {
        self.bytes_spent = self.bytes_spent.saturating_add(count);
        if self.bytes_spent > DICTIONARY_BYTES { Err(Error::LargeDictionary) } else { Ok(()) }
    }

    pub fn bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        self.spend(count)?;
        let mut bytes = Vec::new();
        let received = self.source.by_ref().take(count as u64).read_to_end(&mut bytes)?;
        if received == count { Ok(bytes) } else { Err(CUT_SHORT) }
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N)?.try_into().map_err(|_| CUT_SHORT)
    }

    pub fn int(&mut self) -> Result<i32> {
        let bytes = self.array()?;
        Ok(if self.is_big_endian { i32::from_be_bytes(bytes) } else { i32::from_le_bytes(bytes) })
    }

    pub fn long(&mut self) -> Result<u64> {
        Ok(float(self.array()?, self.is_big_endian).to_bits())
    }

    pub fn count(&mut self) -> Result<usize> {
        usize::try_from(self.int()?).map_err(|_| Error::Damaged("a length is negative"))
    }

    /// A string that follows its length.
    pub fn counted(&mut self) -> Result<Vec<u8>> {
        let count = self.count()?;
        self.bytes(count)
    }
}
