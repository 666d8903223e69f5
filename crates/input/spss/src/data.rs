//! The elements of the cases, unpacked.

use std::io::{self, BufRead, BufReader, Read};

use flate2::{Decompress, FlushDecompress, Status};

use crate::dictionary::{Dictionary, Packing};
use crate::error::{CUT_SHORT, Error, Result};
use crate::input::{Element, Input};

pub(crate) struct Data<R> {
    source: Source<R>,
    is_coded: bool,
    is_big_endian: bool,
    bias: f64,
    /// The codes that are left of the current block of eight.
    codes: std::array::IntoIter<u8, 8>,
    taken: usize,
    limit: usize,
}

enum Source<R> {
    Plain(R),
    Zipped(BufReader<Box<Blocks<io::Take<R>>>>),
}

impl<R: BufRead> Data<R> {
    pub fn new(mut input: Input<R>, dictionary: &Dictionary, limit: usize) -> Result<Self> {
        let (is_big_endian, bias) = (input.is_big_endian, dictionary.bias);
        let (source, limit) = if dictionary.packing == Packing::ZippedCodes {
            let (start, end, _) = (input.long()?, input.long()?, input.long()?);
            let packed = input.source.take(end.saturating_sub(start).saturating_sub(24));
            (Source::Zipped(BufReader::new(Box::new(Blocks { packed, state: Decompress::new(true) }))), limit)
        } else {
            (Source::Plain(input.source), usize::MAX)
        };
        let is_coded = dictionary.packing != Packing::Plain;
        Ok(Self { source, is_coded, is_big_endian, bias, codes: [0; 8].into_iter(), taken: 0, limit })
    }

    /// The next element, or `None` at the end of the data.
    pub fn element(&mut self) -> Result<Option<Element>> {
        if !self.is_coded {
            return self.raw();
        }
        let number = loop {
            match self.codes.next() {
                None if let Some(codes) = self.raw()? => self.codes = codes.into_iter(),
                None | Some(252) => return Ok(None),
                Some(0) => {}
                Some(253) => return self.raw()?.ok_or(CUT_SHORT).map(Some),
                Some(254) => return Ok(Some([b' '; 8])),
                Some(255) => break f64::MIN,
                Some(code) => break f64::from(code) - self.bias,
            }
        };
        Ok(Some(if self.is_big_endian { number.to_be_bytes() } else { number.to_le_bytes() }))
    }

    fn raw(&mut self) -> Result<Option<Element>> {
        let source: &mut dyn BufRead = match &mut self.source {
            Source::Plain(source) => source,
            Source::Zipped(source) => source,
        };
        if source.fill_buf()?.is_empty() {
            return Ok(None);
        }
        self.taken += 8;
        if self.taken > self.limit {
            return Err(Error::LargeData { limit: self.limit });
        }
        let mut element = [0; 8];
        source.read_exact(&mut element)?;
        Ok(Some(element))
    }
}

/// Unpacks zlib streams that follow one another.
struct Blocks<R> {
    packed: R,
    state: Decompress,
}

impl<R: BufRead> Read for Blocks<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let packed = self.packed.fill_buf()?;
            let (read, written) = (self.state.total_in(), self.state.total_out());
            let status = self.state.decompress(packed, buffer, FlushDecompress::None)?;
            let (used, count) = (self.state.total_in() - read, self.state.total_out() - written);
            self.packed.consume(used as usize);
            if status == Status::StreamEnd {
                self.state.reset(true);
            } else if used == 0 && count == 0 {
                return if read == 0 { Ok(0) } else { Err(io::ErrorKind::UnexpectedEof.into()) };
            }
            if count > 0 {
                return Ok(count as usize);
            }
        }
    }
}
