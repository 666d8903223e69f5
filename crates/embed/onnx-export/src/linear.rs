//! Products of token vectors with a weight matrix, in either precision.

use crate::functions::{ROUND, SCALE, SCALE_GELU};
use crate::onnx::{Builder, Element, Node, Value, f32_bytes};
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

/// What is applied to a layer's output.
#[derive(Clone, Copy)]
pub(crate) enum Activation {
    None,
    Gelu,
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
        let (zero, least_scale) = match spread {
            Spread::Even | Spread::Spiky(_) => (128, 1e-12),
            Spread::AfterGelu => (GELU_ZERO, -GELU_FLOOR / f32::from(GELU_ZERO)),
        };
        // Each token's scale makes its largest value the largest byte.
        let step = graph.scalar(1.0 / f32::from(255 - zero));
        let least_scale = graph.scalar(least_scale);
        let zero = graph.constant(Element::U8, &[], &[zero]);
        let bytes = graph.new_name("bytes");
        let scales = graph.new_name("scales");
        graph.add_node(&Node::new(ROUND.name, &[&x, &step, &least_scale, &zero], &[&bytes, &scales]));
        Self::Int8 { bytes, zero, scales: graph.reshape(&scales, &[-1, 1]), rotation }
    }

    /// The output of a dense layer, whose `matrix` has a row of weights for each value of its `bias`.
    pub fn dense(
        &self,
        graph: &mut Builder,
        matrix: &[f32],
        bias: &[f32],
        activation: Activation,
    ) -> Result<Value, Error> {
        let inputs = matrix.len() / bias.len();
        let shape = [inputs, bias.len()];
        let bias = graph.floats(bias);
        match self {
            Self::F32(x) => {
                let columns = f32_bytes(&transpose(matrix, inputs));
                let weight = graph.weight(Element::F32, &shape, [Ok(columns)])?;
                let product = graph.node("MatMul", &[x, &weight], &[]);
                let finish = match activation {
                    Activation::None => "Add",
                    Activation::Gelu => "com.microsoft.BiasGelu",
                };
                Ok(graph.node(finish, &[&product, &bias], &[]))
            }
            Self::Int8 { bytes, zero, scales, rotation } => {
                let mut matrix = matrix.to_vec();
                if let Some(rotation) = rotation {
                    rotation.apply(&mut matrix);
                }
                let (rows, weight_scales): (Vec<_>, Vec<_>) = matrix.chunks(inputs).map(quantize).unzip();
                let columns = transpose(&rows.concat(), inputs).into_iter().map(i8::cast_unsigned).collect();
                let weight = graph.weight(Element::I8, &shape, [Ok(columns)])?;
                let weight_scales = graph.floats(&weight_scales);
                let product = graph.node("MatMulInteger", &[bytes, &weight, zero], &[]);
                let finish = match activation {
                    Activation::None => SCALE.name,
                    Activation::Gelu => SCALE_GELU.name,
                };
                Ok(graph.node(finish, &[&product, &weight_scales, scales, &bias], &[]))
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
