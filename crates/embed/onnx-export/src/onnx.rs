//! The few parts of the ONNX file format that the graphs need.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use half::f16;

use crate::Error;
use crate::protobuf::Message;

/// Weights start at multiples of this, so that they can be mapped into memory on every system.
const ALIGNMENT: u64 = 1 << 16;
/// Operators whose name starts with this are ONNX Runtime's own.
const MICROSOFT: &str = "com.microsoft";
/// The versions of the file format, of the standard operators and of ONNX Runtime's.
const IR_VERSION: i64 = 8;
const STANDARD_OPSET: i64 = 17;
const MICROSOFT_OPSET: i64 = 1;

/// The field numbers and enumeration values of `onnx.proto`, each after its message's name.
mod proto {
    pub const MODEL_IR_VERSION: u64 = 1;
    pub const MODEL_PRODUCER_NAME: u64 = 2;
    pub const MODEL_GRAPH: u64 = 7;
    pub const MODEL_OPSET_IMPORT: u64 = 8;

    pub const OPSET_DOMAIN: u64 = 1;
    pub const OPSET_VERSION: u64 = 2;

    pub const GRAPH_NODE: u64 = 1;
    pub const GRAPH_NAME: u64 = 2;
    pub const GRAPH_INITIALIZER: u64 = 5;
    pub const GRAPH_INPUT: u64 = 11;
    pub const GRAPH_OUTPUT: u64 = 12;

    pub const NODE_INPUT: u64 = 1;
    pub const NODE_OUTPUT: u64 = 2;
    pub const NODE_NAME: u64 = 3;
    pub const NODE_OP_TYPE: u64 = 4;
    pub const NODE_ATTRIBUTE: u64 = 5;
    pub const NODE_DOMAIN: u64 = 7;

    pub const ATTRIBUTE_NAME: u64 = 1;
    pub const ATTRIBUTE_FLOAT: u64 = 2;
    pub const ATTRIBUTE_INT: u64 = 3;
    pub const ATTRIBUTE_INTS: u64 = 8;
    pub const ATTRIBUTE_TYPE: u64 = 20;
    pub const ATTRIBUTE_TYPE_FLOAT: i64 = 1;
    pub const ATTRIBUTE_TYPE_INT: i64 = 2;
    pub const ATTRIBUTE_TYPE_INTS: i64 = 7;

    pub const TENSOR_DIMS: u64 = 1;
    pub const TENSOR_DATA_TYPE: u64 = 2;
    pub const TENSOR_NAME: u64 = 8;
    pub const TENSOR_RAW_DATA: u64 = 9;
    pub const TENSOR_EXTERNAL_DATA: u64 = 13;
    pub const TENSOR_DATA_LOCATION: u64 = 14;
    pub const TENSOR_DATA_LOCATION_EXTERNAL: i64 = 1;

    pub const ENTRY_KEY: u64 = 1;
    pub const ENTRY_VALUE: u64 = 2;

    pub const VALUE_INFO_NAME: u64 = 1;
    pub const VALUE_INFO_TYPE: u64 = 2;
    pub const TYPE_TENSOR: u64 = 1;
    pub const TENSOR_TYPE_ELEMENT: u64 = 1;
    pub const TENSOR_TYPE_SHAPE: u64 = 2;
    pub const SHAPE_DIM: u64 = 1;
    pub const DIM_VALUE: u64 = 1;
    pub const DIM_PARAM: u64 = 2;
}

/// The type of a tensor's values, with its number in `onnx.proto`.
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

impl Attribute<'_> {
    fn to_message(&self, name: &str) -> Message {
        let mut message = Message::new().bytes(proto::ATTRIBUTE_NAME, name);
        match *self {
            Self::Float(value) => message
                .float(proto::ATTRIBUTE_FLOAT, value)
                .int(proto::ATTRIBUTE_TYPE, proto::ATTRIBUTE_TYPE_FLOAT),
            Self::Int(value) => {
                message.int(proto::ATTRIBUTE_INT, value).int(proto::ATTRIBUTE_TYPE, proto::ATTRIBUTE_TYPE_INT)
            }
            Self::Ints(values) => {
                for &value in values {
                    message = message.int(proto::ATTRIBUTE_INTS, value);
                }
                message.int(proto::ATTRIBUTE_TYPE, proto::ATTRIBUTE_TYPE_INTS)
            }
        }
    }
}

/// The name of a tensor in the graph.
pub(crate) type Value = String;

/// A graph being written. Large tensors go straight to the data file.
pub(crate) struct Builder {
    graph: Message,
    /// How many values have been named.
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

pub(crate) fn f16_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|&value| f16::from_f32(value).to_le_bytes()).collect()
}

impl Builder {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let data_path = path.with_added_extension("data");
        let data = File::create(&data_path).map_err(cannot_write(&data_path))?;
        Ok(Self { graph: Message::new(), values: 0, path: path.to_owned(), data_path, data })
    }

    fn new_name(&mut self, kind: &str) -> Value {
        self.values += 1;
        format!("{kind}_{}", self.values)
    }

    fn add(&mut self, field: u64, part: Message) {
        self.graph = std::mem::take(&mut self.graph).message(field, part);
    }

    /// Adds an operator with one output.
    pub fn node(&mut self, operator: &str, inputs: &[&str], attributes: &[(&str, Attribute)]) -> Value {
        let output = self.new_name(operator);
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
        let mut node = Message::new();
        for input in inputs {
            node = node.bytes(proto::NODE_INPUT, input);
        }
        node = node
            .bytes(proto::NODE_OUTPUT, output)
            .bytes(proto::NODE_NAME, output)
            .bytes(proto::NODE_OP_TYPE, operator)
            .bytes(proto::NODE_DOMAIN, domain);
        for (name, attribute) in attributes {
            node = node.message(proto::NODE_ATTRIBUTE, attribute.to_message(name));
        }
        self.add(proto::GRAPH_NODE, node);
    }

    /// Adds a tensor, given the fields that hold its values or say where they are.
    fn tensor(&mut self, element: Element, shape: &[usize], contents: Message) -> Value {
        let name = self.new_name("weight");
        let mut tensor = contents;
        for &size in shape {
            tensor = tensor.int(proto::TENSOR_DIMS, size as i64);
        }
        tensor = tensor.int(proto::TENSOR_DATA_TYPE, element as i64).bytes(proto::TENSOR_NAME, &name);
        self.add(proto::GRAPH_INITIALIZER, tensor);
        name
    }

    /// A small tensor, kept in the graph itself.
    pub fn constant(&mut self, element: Element, shape: &[usize], bytes: &[u8]) -> Value {
        self.tensor(element, shape, Message::new().bytes(proto::TENSOR_RAW_DATA, bytes))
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
        let end = self.data.stream_position().map_err(cannot_write(&self.data_path))?;
        let offset = end.next_multiple_of(ALIGNMENT);
        self.data.seek(SeekFrom::Start(offset)).map_err(cannot_write(&self.data_path))?;
        let mut length = 0;
        for block in blocks {
            let block = block?;
            self.data.write_all(&block).map_err(cannot_write(&self.data_path))?;
            length += block.len();
        }
        let location = self.data_path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let place = [("location", location), ("offset", offset.to_string()), ("length", length.to_string())];
        let mut external =
            Message::new().int(proto::TENSOR_DATA_LOCATION, proto::TENSOR_DATA_LOCATION_EXTERNAL);
        for (key, value) in place {
            let entry = Message::new().bytes(proto::ENTRY_KEY, key).bytes(proto::ENTRY_VALUE, value);
            external = external.message(proto::TENSOR_EXTERNAL_DATA, entry);
        }
        Ok(self.tensor(element, shape, external))
    }

    /// Declares the input, (texts, tokens), and the output, (texts, tokens, width), and writes the graph.
    pub fn finish(mut self, input: &str, output: &str, width: usize) -> Result<(), Error> {
        let width_axis = Message::new().int(proto::DIM_VALUE, width as i64);
        let output_shape = batch_shape().message(proto::SHAPE_DIM, width_axis);
        self.add(proto::GRAPH_INPUT, value_info(input, Element::I64, batch_shape()));
        self.add(proto::GRAPH_OUTPUT, value_info(output, Element::F32, output_shape));
        let model = Message::new()
            .int(proto::MODEL_IR_VERSION, IR_VERSION)
            .bytes(proto::MODEL_PRODUCER_NAME, env!("CARGO_PKG_NAME"))
            .message(proto::MODEL_GRAPH, self.graph.bytes(proto::GRAPH_NAME, "encoder"))
            .message(proto::MODEL_OPSET_IMPORT, opset("", STANDARD_OPSET))
            .message(proto::MODEL_OPSET_IMPORT, opset(MICROSOFT, MICROSOFT_OPSET));
        fs::write(&self.path, model.into_bytes()).map_err(cannot_write(&self.path))
    }
}

/// The shape (texts, tokens), whose sizes vary from batch to batch.
fn batch_shape() -> Message {
    let axis = |name: &str| Message::new().bytes(proto::DIM_PARAM, name);
    Message::new().message(proto::SHAPE_DIM, axis("texts")).message(proto::SHAPE_DIM, axis("tokens"))
}

/// Declares an input or an output.
fn value_info(name: &str, element: Element, shape: Message) -> Message {
    let tensor_type = Message::new()
        .int(proto::TENSOR_TYPE_ELEMENT, element as i64)
        .message(proto::TENSOR_TYPE_SHAPE, shape);
    let value_type = Message::new().message(proto::TYPE_TENSOR, tensor_type);
    Message::new().bytes(proto::VALUE_INFO_NAME, name).message(proto::VALUE_INFO_TYPE, value_type)
}

fn opset(domain: &str, version: i64) -> Message {
    Message::new().bytes(proto::OPSET_DOMAIN, domain).int(proto::OPSET_VERSION, version)
}
