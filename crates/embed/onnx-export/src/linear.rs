//! Products of token vectors with a weight matrix, in either precision.

use crate::onnx::Attribute::{Int, Ints};
use crate::onnx::{Builder, Element, Value, f32_bytes};
use crate::quantize::{Rotation, quantize};
use crate::{Error, Precision};

/// GELU never goes below this.
const GELU_FLOOR: f32 = -0.17;
/// The byte that stands for zero after GELU. The few below it cover the negative values.
const GELU_ZERO: u8 = 24;

/// What is known of an activation's values.
#[derive(Clone, Copy)]
pub(crate) enum Spread {
    /// Of either sign, and of similar size in all channels.
    Even,
    /// A normalised state of this width, in which a few channels are far larger than the others.
    Spiky(usize),
    /// Hardly ever negative.
    AfterGelu,
}

/// Token vectors, one a row, ready to be multiplied by any number of matrices.
pub(crate) enum Operand {
    F32(Value),
    Int8 { bytes: Value, zero: Value, scales: Value, rotation: Option<Rotation> },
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
            _ => (x.into(), None),
        };
        let x = x.as_str();
        let (magnitudes, zero, least_scale) = match spread {
            Spread::Even | Spread::Spiky(_) => (graph.node("Abs", &[x], &[]), 128, 1e-12),
            Spread::AfterGelu => (x.into(), GELU_ZERO, -GELU_FLOOR / f32::from(GELU_ZERO)),
        };
        // Each token's scale makes its largest value the largest byte.
        let largest = graph.node("ReduceMax", &[&magnitudes], &[("axes", Ints(&[1])), ("keepdims", Int(0))]);
        let step = graph.floats(&[1.0 / f32::from(255 - zero)]);
        let least_scale = graph.floats(&[least_scale]);
        let scales = graph.node("Mul", &[&largest, &step], &[]);
        let scales = graph.node("Max", &[&scales, &least_scale], &[]);
        let zero = graph.constant(Element::U8, &[], &[zero]);
        let rows = graph.node("Shape", &[&scales], &[]);
        let zeros = graph.node("Expand", &[&zero, &rows], &[]);
        let bytes = graph.node("QuantizeLinear", &[x, &scales, &zeros], &[("axis", Int(0))]);
        Self::Int8 { bytes, zero, scales: graph.reshape(&scales, &[-1, 1]), rotation }
    }

    /// The product with the transpose of `matrix`, which has a row of `inputs` weights for each output.
    pub fn times(&self, graph: &mut Builder, matrix: &[f32], inputs: usize) -> Result<Value, Error> {
        let shape = [inputs, matrix.len() / inputs];
        match self {
            Self::F32(x) => {
                let columns = f32_bytes(&transpose(matrix, inputs));
                let weight = graph.weight(Element::F32, &shape, [Ok(columns)])?;
                Ok(graph.node("MatMul", &[x, &weight], &[]))
            }
            Self::Int8 { bytes, zero, scales, rotation } => {
                let mut matrix = matrix.to_vec();
                if let Some(rotation) = rotation {
                    rotation.apply(&mut matrix);
                }
                let (rows, weight_scales): (Vec<_>, Vec<_>) = matrix.chunks(inputs).map(quantize).unzip();
                let columns = transpose(&rows.concat(), inputs).into_iter().map(i8::cast_unsigned).collect();
                let weight = graph.weight(Element::I8, &shape, [Ok(columns)])?;
                let one = graph.floats(&[1.0]);
                let weight_scales = graph.floats(&weight_scales);
                let operands: [&str; 5] = [bytes, &weight, &one, &weight_scales, zero];
                let product = graph.node("com.microsoft.MatMulIntegerToFloat", &operands, &[]);
                Ok(graph.node("Mul", &[&product, scales], &[]))
            }
        }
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
