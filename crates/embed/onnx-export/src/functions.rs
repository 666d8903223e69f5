//! The steps between the matrix products, as ONNX functions.
//!
//! Each is spelt out in ONNX Runtime's own operators, so the graph runs as it is. A session that has a kernel of a
//! function's name runs that instead, as `whyclust-embed-onnx` does. All take a matrix with a row for each token.

use crate::onnx::Attribute::{FloatOfCaller, Int, Ints};
use crate::onnx::{Element, Function, Node};

/// Rounds each token's values to bytes, in steps of its largest size times `step`, or of `least_scale` if that is more.
pub(crate) const ROUND: Function = Function {
    name: "whyclust.Round",
    inputs: &["x", "step", "least_scale", "zero"],
    outputs: &["bytes", "scales"],
    attributes: &[],
    body: &[
        Node::new("Abs", &["x"], &["sizes"]),
        Node::new("ReduceMax", &["sizes"], &["largest"]).with(&[("axes", Ints(&[1])), ("keepdims", Int(0))]),
        Node::new("Mul", &["largest", "step"], &["steps"]),
        Node::new("Max", &["steps", "least_scale"], &["scales"]),
        Node::new("Shape", &["scales"], &["rows"]),
        Node::new("Expand", &["zero", "rows"], &["zeros"]),
        Node::new("QuantizeLinear", &["x", "scales", "zeros"], &["bytes"]).with(&[("axis", Int(0))]),
    ],
};

const TO_FLOATS: Node =
    Node::new("Cast", &["integers"], &["floats"]).with(&[("to", Int(Element::F32 as i64))]);
const BY_COLUMN: Node = Node::new("Mul", &["floats", "column_scales"], &["by_column"]);
const BY_TOKEN: Node = Node::new("Mul", &["by_column", "token_scales"], &["product"]);

/// Turns a product of bytes into the real one, and adds a bias.
pub(crate) const SCALE: Function = Function {
    name: "whyclust.Scale",
    inputs: &["integers", "column_scales", "token_scales", "bias"],
    outputs: &["y"],
    attributes: &[],
    body: &[TO_FLOATS, BY_COLUMN, BY_TOKEN, Node::new("Add", &["product", "bias"], &["y"])],
};

/// The same, then GELU, and then [`ROUND`]. These are the widest values of a layer, and a kernel need not keep them.
pub(crate) const SCALE_GELU_ROUND: Function = Function {
    name: "whyclust.ScaleGeluRound",
    inputs: &["integers", "column_scales", "token_scales", "bias", "step", "least_scale", "zero"],
    outputs: ROUND.outputs,
    attributes: &[],
    body: &[
        TO_FLOATS,
        BY_COLUMN,
        BY_TOKEN,
        Node::new("com.microsoft.BiasGelu", &["product", "bias"], &["x"]),
        Node::new(ROUND.name, ROUND.inputs, ROUND.outputs),
    ],
};

/// Layer normalisation.
pub(crate) const NORM: Function = Function {
    name: "whyclust.Norm",
    inputs: &["x", "gain", "shift"],
    outputs: &["y"],
    attributes: &["epsilon"],
    body: &[
        Node::new("LayerNormalization", &["x", "gain", "shift"], &["y"]).with(&[("epsilon", FloatOfCaller)])
    ],
};

pub(crate) const ALL: [Function; 4] = [ROUND, SCALE, SCALE_GELU_ROUND, NORM];
