//! Products of token vectors with a weight matrix, in either precision.

use crate::functions::{ROUND, SCALE, SCALE_GELU_ROUND};
use crate::onnx::{Builder, Element, Function, Node, Value, f32_bytes};
use crate::quantize::{Rotation, quantize};
use crate::{Error, Precision};

/// GELU never goes below this.
const GELU_FLOOR: f32 = -0.17;
/// The byte that stands for zero after GELU. The few below it cover the negative values.
const GELU_ZERO: u8 = 24;

/// What is known of an activation's values, which are of either sign.
#[derive(Clone, Copy)]
pub(crate) enum Spread {
    /// They are of similar size in all channels.
    Even,
    /// A normalised state of this width, in which a few channels are far larger than the others.
    Spiky(usize),
}

/// The weights of a dense layer.
pub(crate) struct Dense {
    /// A row for each output.
    pub matrix: Vec<f32>,
    pub bias: Vec<f32>,
}

impl Dense {
    fn inputs(&self) -> usize {
        self.matrix.len() / self.bias.len()
    }

    /// Its product with some token vectors, and its bias.
    fn product(&self, graph: &mut Builder, x: &str) -> Result<[Value; 2], Error> {
        let columns = f32_bytes(&transpose(&self.matrix, self.inputs()));
        let weight = graph.weight(Element::F32, &[self.inputs(), self.bias.len()], [Ok(columns)])?;
        Ok([graph.node("MatMul", &[x, &weight], &[]), graph.floats(&self.bias)])
    }

    /// Its product with rounded token vectors, as the inputs of [`SCALE`].
    fn integer_product(&self, graph: &mut Builder, x: &Rounded) -> Result<[Value; 4], Error> {
        let mut matrix = self.matrix.clone();
        if let Some(rotation) = x.rotation {
            rotation.apply(&mut matrix);
        }
        let (rows, column_scales): (Vec<_>, Vec<_>) = matrix.chunks(self.inputs()).map(quantize).unzip();
        let columns = transpose(&rows.concat(), self.inputs()).into_iter().map(i8::cast_unsigned).collect();
        let weight = graph.weight(Element::I8, &[self.inputs(), self.bias.len()], [Ok(columns)])?;
        let integers = graph.node("MatMulInteger", &[&x.bytes, &weight, &x.zero], &[]);
        Ok([integers, graph.floats(&column_scales), x.scales.clone(), graph.floats(&self.bias)])
    }
}

/// Token vectors as bytes, with a scale for each token.
pub(crate) struct Rounded {
    bytes: Value,
    zero: Value,
    scales: Value,
    rotation: Option<Rotation>,
}

impl Rounded {
    /// Calls a function that ends in [`ROUND`], and takes these `inputs` before those that say how to round.
    fn by(graph: &mut Builder, function: &Function, inputs: &[Value], zero: u8, least_scale: f32) -> Self {
        // Each token's scale makes its largest value the largest byte.
        let step = graph.scalar(1.0 / f32::from(255 - zero));
        let least_scale = graph.scalar(least_scale);
        let zero = graph.constant(Element::U8, &[], &[zero]);
        let inputs: Vec<&str> =
            inputs.iter().chain([&step, &least_scale, &zero]).map(String::as_str).collect();
        let bytes = graph.new_name("bytes");
        let scales = graph.new_name("scales");
        graph.add_node(&Node::new(function.name, &inputs, &[&bytes, &scales]));
        Self { bytes, zero, scales: graph.reshape(&scales, &[-1, 1]), rotation: None }
    }
}

/// Token vectors, one a row, ready to be multiplied by any number of matrices.
pub(crate) enum Operand {
    F32(Value),
    Int8(Rounded),
}

impl Operand {
    pub fn new(graph: &mut Builder, x: &str, precision: Precision, spread: Spread) -> Self {
        if precision == Precision::F32 {
            return Self::F32(x.into());
        }
        let (x, rotation) = match spread {
            Spread::Spiky(width) => {
                let rotation = Rotation::for_width(width);
                (rotate(graph, x, width, rotation), Some(rotation))
            }
            Spread::Even => (x.into(), None),
        };
        Self::Int8(Rounded { rotation, ..Rounded::by(graph, &ROUND, &[x], 128, 1e-12) })
    }

    /// The output of a layer.
    pub fn through(&self, graph: &mut Builder, layer: &Dense) -> Result<Value, Error> {
        let (finish, inputs) = match self {
            Self::F32(x) => ("Add", layer.product(graph, x)?.to_vec()),
            Self::Int8(x) => (SCALE.name, layer.integer_product(graph, x)?.to_vec()),
        };
        Ok(graph.node(finish, &inputs.iter().map(String::as_str).collect::<Vec<_>>(), &[]))
    }

    /// GELU of the output of a layer, ready for the next.
    pub fn through_gelu(&self, graph: &mut Builder, layer: &Dense) -> Result<Self, Error> {
        Ok(match self {
            Self::F32(x) => {
                let [product, bias] = layer.product(graph, x)?;
                Self::F32(graph.node("com.microsoft.BiasGelu", &[&product, &bias], &[]))
            }
            Self::Int8(x) => {
                let inputs = layer.integer_product(graph, x)?;
                let least_scale = -GELU_FLOOR / f32::from(GELU_ZERO);
                Self::Int8(Rounded::by(graph, &SCALE_GELU_ROUND, &inputs, GELU_ZERO, least_scale))
            }
        })
    }
}

fn rotate(graph: &mut Builder, x: &str, width: usize, rotation: Rotation) -> Value {
    let size = rotation.block;
    let matrix = graph.constant(Element::F32, &[size, size], &f32_bytes(&rotation.matrix()));
    let blocks = graph.reshape(x, &[-1, size as i64]);
    let rotated = graph.node("MatMul", &[&blocks, &matrix], &[]);
    graph.reshape(&rotated, &[-1, width as i64])
}

pub(crate) fn transpose<T: Copy>(matrix: &[T], columns: usize) -> Vec<T> {
    (0..columns).flat_map(|column| matrix[column..].iter().step_by(columns).copied()).collect()
}
