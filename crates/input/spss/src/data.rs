//! Unpacks the data section of a file into the eight-byte elements that its cases are made of.

use std::io::{self, BufRead, BufReader, Read};

use flate2::{Decompress, FlushDecompress, Status};

use crate::dictionary::{Dictionary, Packing};
use crate::error::{CUT_SHORT, Error, Result};
use crate::input::{Element, Input, SYSTEM_MISSING};

// Compressed data has a one-byte code for each element. Any code but these is a small whole number plus the bias.
const PADDING: u8 = 0;
const END_OF_DATA: u8 = 252;
const RAW_ELEMENT_FOLLOWS: u8 = 253;
const SPACES: u8 = 254;
const MISSING: u8 = 255;

/// The size of the header before the zlib blocks of a `.zsav` file.
const ZLIB_HEADER_BYTES: u64 = 24;

pub(crate) struct Data<R> {
    source: Source<R>,
    is_coded: bool,
    is_big_endian: bool,
    bias: f64,
    /// The codes that are left of the current block of eight.
    codes: std::array::IntoIter<u8, 8>,
    bytes_read: usize,
    /// The most bytes that zipped data may unpack to. Other data has no limit.
    byte_limit: Option<usize>,
}

enum Source<R> {
    Plain(R),
    Zipped(BufReader<Box<Blocks<io::Take<R>>>>),
}

impl<R: BufRead> Data<R> {
    pub fn new(mut input: Input<R>, dictionary: &Dictionary, limit: usize) -> Result<Self> {
        let is_big_endian = input.is_big_endian;
        let is_zipped = dictionary.packing == Packing::ZippedCodes;
        let source = if is_zipped {
            let header_offset = input.long()?;
            let trailer_offset = input.long()?;
            let _trailer_bytes = input.long()?;
            let packed_bytes = trailer_offset.saturating_sub(header_offset).saturating_sub(ZLIB_HEADER_BYTES);
            let blocks = Blocks { packed: input.source.take(packed_bytes), state: Decompress::new(true) };
            Source::Zipped(BufReader::new(Box::new(blocks)))
        } else {
            Source::Plain(input.source)
        };
        Ok(Self {
            source,
            is_coded: dictionary.packing != Packing::Plain,
            is_big_endian,
            bias: dictionary.bias,
            codes: [PADDING; 8].into_iter(),
            bytes_read: 0,
            byte_limit: is_zipped.then_some(limit),
        })
    }

    /// The next element, or `None` at the end of the data.
    pub fn element(&mut self) -> Result<Option<Element>> {
        if !self.is_coded {
            return self.raw();
        }
        let number = loop {
            match self.codes.next() {
                None if let Some(codes) = self.raw()? => self.codes = codes.into_iter(),
                None | Some(END_OF_DATA) => return Ok(None),
                Some(PADDING) => {}
                Some(RAW_ELEMENT_FOLLOWS) => return self.raw()?.ok_or(CUT_SHORT).map(Some),
                Some(SPACES) => return Ok(Some([b' '; 8])),
                Some(MISSING) => break SYSTEM_MISSING,
                Some(code) => break f64::from(code) - self.bias,
            }
        };
        Ok(Some(if self.is_big_endian { number.to_be_bytes() } else { number.to_le_bytes() }))
    }

    /// The next eight bytes as they are stored, or `None` at the end of the data.
    fn raw(&mut self) -> Result<Option<Element>> {
        let source: &mut dyn BufRead = match &mut self.source {
            Source::Plain(source) => source,
            Source::Zipped(source) => source,
        };
        if source.fill_buf()?.is_empty() {
            return Ok(None);
        }
        self.bytes_read += 8;
        if let Some(limit) = self.byte_limit
            && self.bytes_read > limit
        {
            return Err(Error::LargeData { limit });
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
            let read_before = self.state.total_in();
            let written_before = self.state.total_out();
            let status = self.state.decompress(packed, buffer, FlushDecompress::None)?;
            let read = self.state.total_in() - read_before;
            let written = self.state.total_out() - written_before;
            self.packed.consume(read as usize);
            if status == Status::StreamEnd {
                self.state.reset(true);
            } else if read == 0 && written == 0 {
                // The input may end between two streams, but not within one.
                return if read_before == 0 { Ok(0) } else { Err(io::ErrorKind::UnexpectedEof.into()) };
            }
            if written > 0 {
                return Ok(written as usize);
            }
        }
    }
}
