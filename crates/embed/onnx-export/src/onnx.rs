//! The few parts of the ONNX file format that the graphs need. Field numbers are those of `onnx.proto`.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Weights start at multiples of this, so that they can be mapped into memory on every system.
const ALIGNMENT: u64 = 1 << 16;
/// Operators whose name starts with this are ONNX Runtime's own.
const MICROSOFT: &str = "com.microsoft";

#[derive(Clone, Copy)]
pub(crate) enum Element {
    F32 = 1,
    U8 = 2,
    I8 = 3,
    I64 = 7,
    F16 = 10,
}

pub(crate) enum Attribute<'a> {
    Float(f32),
    Int(i64),
    Ints(&'a [i64]),
}

/// A protocol buffer message.
#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    fn int(self, field: u64, value: i64) -> Self {
        self.varint(field << 3).varint(value as u64)
    }

    fn float(self, field: u64, value: f32) -> Self {
        self.varint(field << 3 | 5).raw(&value.to_le_bytes())
    }

    fn bytes(self, field: u64, value: impl AsRef<[u8]>) -> Self {
        self.varint(field << 3 | 2).varint(value.as_ref().len() as u64).raw(value.as_ref())
    }

    fn raw(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }
}

fn message() -> Message {
    Message::default()
}

/// The name of a tensor in the graph.
pub(crate) type Value = String;

/// A graph being written. Large tensors go straight to the data file.
pub(crate) struct Builder {
    graph: Vec<u8>,
    values: usize,
    path: PathBuf,
    data_path: PathBuf,
    data: File,
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> Error + '_ {
    |cause| Error::Write { path: path.to_owned(), cause }
}

pub(crate) fn f32_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl Builder {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let data_path = path.with_added_extension("data");
        let data = File::create(&data_path).map_err(cannot_write(&data_path))?;
        Ok(Self { graph: Vec::new(), values: 0, path: path.to_owned(), data_path, data })
    }

    fn fresh(&mut self, kind: &str) -> Value {
        self.values += 1;
        format!("{kind}_{}", self.values)
    }

    fn add(&mut self, field: u64, part: Message) {
        self.graph.extend(message().bytes(field, part.0).0);
    }

    /// Adds an operator with one output.
    pub fn node(&mut self, operator: &str, inputs: &[&str], attributes: &[(&str, Attribute)]) -> Value {
        let output = self.fresh(operator);
        self.named_node(operator, inputs, attributes, &output);
        output
    }

    pub fn named_node(
        &mut self,
        operator: &str,
        inputs: &[&str],
        attributes: &[(&str, Attribute)],
        output: &str,
    ) {
        let (domain, operator) = operator.rsplit_once('.').unwrap_or(("", operator));
        let node = inputs.iter().fold(message(), |node, input| node.bytes(1, input));
        let node = node.bytes(2, output).bytes(3, output).bytes(4, operator).bytes(7, domain);
        let node = attributes.iter().fold(node, |node, (name, value)| {
            let attribute = message().bytes(1, name);
            let attribute = match value {
                Attribute::Float(value) => attribute.float(2, *value).int(20, 1),
                Attribute::Int(value) => attribute.int(3, *value).int(20, 2),
                Attribute::Ints(values) => {
                    values.iter().fold(attribute, |a, value| a.int(8, *value)).int(20, 7)
                }
            };
            node.bytes(5, attribute.0)
        });
        self.add(1, node);
    }

    fn tensor(&mut self, element: Element, shape: &[usize], contents: Message) -> Value {
        let name = self.fresh("weight");
        let tensor = shape.iter().fold(contents, |tensor, size| tensor.int(1, *size as i64));
        self.add(5, tensor.int(2, element as i64).bytes(8, &name));
        name
    }

    /// A small tensor, kept in the graph itself.
    pub fn constant(&mut self, element: Element, shape: &[usize], bytes: &[u8]) -> Value {
        self.tensor(element, shape, message().bytes(9, bytes))
    }

    pub fn floats(&mut self, values: &[f32]) -> Value {
        self.constant(Element::F32, &[values.len()], &f32_bytes(values))
    }

    pub fn ints(&mut self, values: &[i64]) -> Value {
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.constant(Element::I64, &[values.len()], &bytes)
    }

    pub fn reshape(&mut self, x: &str, shape: &[i64]) -> Value {
        let shape = self.ints(shape);
        self.node("Reshape", &[x, &shape], &[])
    }

    /// A large tensor, given in consecutive blocks.
    pub fn weight(
        &mut self,
        element: Element,
        shape: &[usize],
        blocks: impl IntoIterator<Item = Result<Vec<u8>, Error>>,
    ) -> Result<Value, Error> {
        let end = self.data.stream_position();
        let offset = end.and_then(|end| self.data.seek(SeekFrom::Start(end.next_multiple_of(ALIGNMENT))));
        let offset = offset.map_err(cannot_write(&self.data_path))?;
        let mut length = 0;
        for block in blocks {
            let block = block?;
            self.data.write_all(&block).map_err(cannot_write(&self.data_path))?;
            length += block.len();
        }
        let location = self.data_path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let place = [("location", location), ("offset", offset.to_string()), ("length", length.to_string())];
        let external = place.iter().fold(message().int(14, 1), |tensor, (key, value)| {
            tensor.bytes(13, message().bytes(1, key).bytes(2, value).0)
        });
        Ok(self.tensor(element, shape, external))
    }

    /// Declares the input, (texts, tokens), and the output, (texts, tokens, width), and writes the graph.
    pub fn finish(mut self, input: &str, output: &str, width: usize) -> Result<(), Error> {
        let axes = || {
            ["texts", "tokens"]
                .iter()
                .fold(message(), |shape, axis| shape.bytes(1, message().bytes(2, axis).0))
        };
        let declare = |name: &str, element: Element, shape: Message| {
            let tensor = message().int(1, element as i64).bytes(2, shape.0);
            message().bytes(1, name).bytes(2, message().bytes(1, tensor.0).0)
        };
        self.add(11, declare(input, Element::I64, axes()));
        self.add(12, declare(output, Element::F32, axes().bytes(1, message().int(1, width as i64).0)));
        let model = message()
            .int(1, 8)
            .bytes(2, env!("CARGO_PKG_NAME"))
            .bytes(7, Message(self.graph).bytes(2, "encoder").0)
            .bytes(8, message().bytes(1, "").int(2, 17).0)
            .bytes(8, message().bytes(1, MICROSOFT).int(2, 1).0);
        fs::write(&self.path, model.0).map_err(cannot_write(&self.path))
    }
}
