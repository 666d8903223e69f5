//! The few parts of the ONNX file format that the graphs need.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use half::f16;

use crate::Error;
use crate::protobuf::Message;

/// Weights start at multiples of this, so that they can be mapped into memory on every system.
const ALIGNMENT: u64 = 1 << 16;
/// The version of the file format.
const IR_VERSION: i64 = 8;
/// The domains that an operator's name may start with, and their versions: the standard's, ONNX Runtime's and our functions'.
const OPSETS: [(&str, i64); 3] = [("", 17), ("com.microsoft", 1), ("whyclust", 1)];

/// The field numbers and enumeration values of `onnx.proto`, each after its message's name.
mod proto {
    pub const MODEL_IR_VERSION: u64 = 1;
    pub const MODEL_PRODUCER_NAME: u64 = 2;
    pub const MODEL_GRAPH: u64 = 7;
    pub const MODEL_OPSET_IMPORT: u64 = 8;
    pub const MODEL_FUNCTIONS: u64 = 25;

    pub const FUNCTION_NAME: u64 = 1;
    pub const FUNCTION_INPUT: u64 = 4;
    pub const FUNCTION_OUTPUT: u64 = 5;
    pub const FUNCTION_ATTRIBUTE: u64 = 6;
    pub const FUNCTION_NODE: u64 = 7;
    pub const FUNCTION_OPSET_IMPORT: u64 = 9;
    pub const FUNCTION_DOMAIN: u64 = 10;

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
    pub const ATTRIBUTE_REF_ATTR_NAME: u64 = 21;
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
    /// In a function: the float of the same name that it is called with.
    FloatOfCaller,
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
            Self::FloatOfCaller => message
                .bytes(proto::ATTRIBUTE_REF_ATTR_NAME, name)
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

/// One use of an operator or a function.
pub(crate) struct Node<'a> {
    operator: &'a str,
    inputs: &'a [&'a str],
    outputs: &'a [&'a str],
    attributes: &'a [(&'a str, Attribute<'a>)],
}

impl<'a> Node<'a> {
    pub const fn new(operator: &'a str, inputs: &'a [&'a str], outputs: &'a [&'a str]) -> Self {
        Self { operator, inputs, outputs, attributes: &[] }
    }

    pub const fn with(self, attributes: &'a [(&'a str, Attribute<'a>)]) -> Self {
        Self { attributes, ..self }
    }

    fn to_message(&self) -> Message {
        let (domain, operator) = split_domain(self.operator);
        let mut node = Message::new()
            .strings(proto::NODE_INPUT, self.inputs)
            .strings(proto::NODE_OUTPUT, self.outputs)
            .bytes(proto::NODE_NAME, self.outputs[0])
            .bytes(proto::NODE_OP_TYPE, operator)
            .bytes(proto::NODE_DOMAIN, domain);
        for (name, attribute) in self.attributes {
            node = node.message(proto::NODE_ATTRIBUTE, attribute.to_message(name));
        }
        node
    }
}

/// An operator that is made of others.
pub(crate) struct Function {
    pub name: &'static str,
    pub inputs: &'static [&'static str],
    pub outputs: &'static [&'static str],
    pub attributes: &'static [&'static str],
    pub body: &'static [Node<'static>],
}

impl Function {
    fn to_message(&self) -> Message {
        let (domain, name) = split_domain(self.name);
        let mut function = Message::new()
            .bytes(proto::FUNCTION_NAME, name)
            .bytes(proto::FUNCTION_DOMAIN, domain)
            .strings(proto::FUNCTION_INPUT, self.inputs)
            .strings(proto::FUNCTION_OUTPUT, self.outputs)
            .strings(proto::FUNCTION_ATTRIBUTE, self.attributes);
        for node in self.body {
            function = function.message(proto::FUNCTION_NODE, node.to_message());
        }
        with_opsets(function, proto::FUNCTION_OPSET_IMPORT)
    }
}

fn split_domain(operator: &str) -> (&str, &str) {
    operator.rsplit_once('.').unwrap_or(("", operator))
}

fn with_opsets(mut message: Message, field: u64) -> Message {
    for (domain, version) in OPSETS {
        let opset = Message::new().bytes(proto::OPSET_DOMAIN, domain).int(proto::OPSET_VERSION, version);
        message = message.message(field, opset);
    }
    message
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

    pub fn new_name(&mut self, kind: &str) -> Value {
        self.values += 1;
        format!("{kind}_{}", self.values)
    }

    fn add(&mut self, field: u64, part: Message) {
        self.graph = std::mem::take(&mut self.graph).message(field, part);
    }

    /// Adds an operator with one output.
    pub fn node(&mut self, operator: &str, inputs: &[&str], attributes: &[(&str, Attribute)]) -> Value {
        let output = self.new_name(operator);
        self.add_node(&Node::new(operator, inputs, &[&output]).with(attributes));
        output
    }

    pub fn add_node(&mut self, node: &Node) {
        self.add(proto::GRAPH_NODE, node.to_message());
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

    pub fn scalar(&mut self, value: f32) -> Value {
        self.constant(Element::F32, &[], &value.to_le_bytes())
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
    pub fn finish(
        mut self,
        input: &str,
        output: &str,
        width: usize,
        functions: &[Function],
    ) -> Result<(), Error> {
        let width_axis = Message::new().int(proto::DIM_VALUE, width as i64);
        let output_shape = batch_shape().message(proto::SHAPE_DIM, width_axis);
        self.add(proto::GRAPH_INPUT, value_info(input, Element::I64, batch_shape()));
        self.add(proto::GRAPH_OUTPUT, value_info(output, Element::F32, output_shape));
        let mut model = Message::new()
            .int(proto::MODEL_IR_VERSION, IR_VERSION)
            .bytes(proto::MODEL_PRODUCER_NAME, env!("CARGO_PKG_NAME"))
            .message(proto::MODEL_GRAPH, self.graph.bytes(proto::GRAPH_NAME, "encoder"));
        for function in functions {
            model = model.message(proto::MODEL_FUNCTIONS, function.to_message());
        }
        let model = with_opsets(model, proto::MODEL_OPSET_IMPORT);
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
