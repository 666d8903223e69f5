//! The encoder as a graph.
//!
//! Inside, hidden states are a matrix with a row for each token, ordered by position and then by text. Every
//! attention head of every text is then a strided view, which `FusedMatMul` reads without a copy.

use std::path::Path;

use crate::architecture::{Architecture, Family, LayerNames};
use crate::functions::{self, NORM};
use crate::linear::{Dense, Operand, Spread, transpose};
use crate::onnx::Attribute::{Float, Int, Ints};
use crate::onnx::{Builder, Element, Node, Value, f16_bytes, f32_bytes};
use crate::weights::{CLASSIFIER, WORDS, Weights};
use crate::{Config, Error, Layers, Precision};

const INPUT: &str = "input_ids";
const OUTPUT: &str = "last_hidden_state";
const POSITIONS: &str = "embeddings.position_embeddings.weight";
/// So many rows of the word table are in memory at a time.
const WORDS_AT_ONCE: usize = 1024;
/// MPNet's groups of distances between tokens, in both directions together.
const DISTANCE_BUCKETS: usize = 32;

struct Network<'a> {
    graph: Builder,
    architecture: &'a Architecture,
    weights: &'a Weights,
    precision: Precision,
    width: usize,
    /// The number of tokens in each text of the batch.
    length: Value,
}

/// What a graph gives for each token.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Vector,
    /// A logit for each label of the checkpoint's classifier.
    Logits,
}

pub(crate) fn write(
    architecture: &Architecture,
    weights: &Weights,
    config: &Config,
    output: Output,
    out: &Path,
) -> Result<(), Error> {
    let mut graph = Builder::create(out)?;
    let length = graph.node("Shape", &[INPUT], &[("start", Int(1))]);
    let width = architecture.sizes.hidden_size;
    let mut network = Network { graph, architecture, weights, precision: config.precision, width, length };

    let mut states = vec![network.embeddings()?];
    let distance_bias = match architecture.family {
        Family::MpNet => Some(network.distance_bias()?),
        _ => None,
    };
    for layer in 0..architecture.sizes.num_hidden_layers {
        let names = architecture.layer_names(layer);
        let attended = network.attention(&states[layer], &names, distance_bias.as_deref())?;
        states.push(network.feed_forward(&attended, &names)?);
    }
    let kept_layers = if config.layers == Layers::Last { 1 } else { 4 };
    let kept: Vec<&str> = states[1..].iter().rev().take(kept_layers).map(String::as_str).collect();
    let tokens = network.graph.node("Mean", &kept, &[]);
    let (tokens, width) = match output {
        Output::Vector => (tokens, width),
        Output::Logits => network.classifier(&tokens)?,
    };
    let tokens = network.by_position(&tokens, width);
    network
        .graph
        .add_node(&Node::new("Transpose", &[&tokens], &[OUTPUT]).with(&[("perm", Ints(&[1, 0, 2]))]));
    network.graph.finish(INPUT, OUTPUT, width, &functions::ALL)
}

impl Network<'_> {
    /// Reshapes to (tokens in a text, the rest, `last`).
    fn by_position(&mut self, x: &str, last: usize) -> Value {
        let rest = self.graph.ints(&[-1, last as i64]);
        let shape = self.graph.node("Concat", &[&self.length, &rest], &[("axis", Int(0))]);
        self.graph.node("Reshape", &[x, &shape], &[])
    }

    fn bias(&self, name: &str, size: usize) -> Result<Vec<f32>, Error> {
        self.weights.tensor(&format!("{name}.bias"), &[size])
    }

    fn dense(&self, name: &str, outputs: usize, inputs: usize) -> Result<Dense, Error> {
        let matrix = self.weights.tensor(&format!("{name}.weight"), &[outputs, inputs])?;
        Ok(Dense { matrix, bias: self.bias(name, outputs)? })
    }

    /// Layer normalisation of `x + skip`.
    fn norm(&mut self, name: &str, x: &str, skip: &str) -> Result<Value, Error> {
        let gain = self.graph.floats(&self.weights.tensor(&format!("{name}.weight"), &[self.width])?);
        let shift = self.graph.floats(&self.bias(name, self.width)?);
        let epsilon = Float(self.architecture.sizes.layer_norm_eps.unwrap_or(1e-12));
        let sum = self.graph.node("Add", &[x, skip], &[]);
        Ok(self.graph.node(NORM.name, &[&sum, &gain, &shift], &[("epsilon", epsilon)]))
    }

    /// Each token's logits, and how many it has.
    fn classifier(&mut self, x: &str) -> Result<(Value, usize), Error> {
        let labels = self.weights.height(&format!("{CLASSIFIER}.weight"), 1, self.width)?;
        let layer = self.dense(CLASSIFIER, labels, self.width)?;
        let operand = Operand::new(&mut self.graph, x, self.precision, Spread::Spiky(self.width));
        Ok((operand.through(&mut self.graph, &layer)?, labels))
    }

    /// The hidden states before the first layer.
    fn embeddings(&mut self) -> Result<Value, Error> {
        let words = self.word_vectors()?;
        let positions = self.position_vectors()?;
        let x = self.norm("embeddings.LayerNorm", &words, &positions)?;
        Ok(self.graph.reshape(&x, &[-1, self.width as i64]))
    }

    /// Each token's row of the word table, (tokens, texts, width).
    fn word_vectors(&mut self) -> Result<Value, Error> {
        let words = self.weights.height(WORDS, 1, self.width)?;
        // The word table is most of a small model. Half precision is far finer than the int8 products.
        let is_halved = self.precision == Precision::Int8;
        let element = if is_halved { Element::F16 } else { Element::F32 };
        let blocks = (0..words).step_by(WORDS_AT_ONCE).map(|start| {
            let rows = self.weights.rows(WORDS, start..words.min(start + WORDS_AT_ONCE), self.width)?;
            Ok(if is_halved { f16_bytes(&rows) } else { f32_bytes(&rows) })
        });
        let table = self.graph.weight(element, &[words, self.width], blocks)?;
        let ids = self.graph.node("Transpose", &[INPUT], &[]);
        let rows = self.graph.node("Gather", &[&table, &ids], &[]);
        Ok(self.graph.node("Cast", &[&rows], &[("to", Int(Element::F32 as i64))]))
    }

    /// What is added to the token at each position, (tokens, 1, width).
    fn position_vectors(&mut self) -> Result<Value, Error> {
        let width = self.width;
        let first = self.architecture.first_position();
        let end = self.weights.height(POSITIONS, first.saturating_add(1), width)?;
        let mut positions = self.weights.rows(POSITIONS, first..end, width)?;
        // Every token is in the first segment, so that segment's vector can be added to the table.
        if matches!(self.architecture.family, Family::Bert | Family::Roberta) {
            let first_segment = self.weights.rows("embeddings.token_type_embeddings.weight", 0..1, width)?;
            for (position, segment) in positions.iter_mut().zip(first_segment.iter().cycle()) {
                *position += segment;
            }
        }
        let table = self.graph.weight(Element::F32, &[end - first, 1, width], [Ok(f32_bytes(&positions))])?;
        let zero = self.graph.ints(&[0]);
        Ok(self.graph.node("Slice", &[&table, &zero, &self.length], &[]))
    }

    /// MPNet's addition to attention scores, (heads, tokens, tokens), which depends on the tokens' distance.
    fn distance_bias(&mut self) -> Result<Value, Error> {
        let heads = self.architecture.sizes.num_attention_heads;
        let buckets =
            self.weights.rows("encoder.relative_attention_bias.weight", 0..DISTANCE_BUCKETS, heads)?;
        let by_head = f32_bytes(&transpose(&buckets, heads));
        let table = self.graph.constant(Element::F32, &[heads, DISTANCE_BUCKETS], &by_head);
        let longest = self.weights.height(POSITIONS, 1, self.width)? as i64;
        // A negative index counts from the end.
        let by_distance: Vec<i64> = (0..longest).chain(1 - longest..0).map(distance_bucket).collect();
        let by_distance = self.graph.ints(&by_distance);
        let positions: Vec<i64> = (0..longest).collect();
        let positions = self.graph.ints(&positions);
        let zero = self.graph.ints(&[0]);
        let keys = self.graph.node("Slice", &[&positions, &zero, &self.length], &[]);
        let queries = self.graph.reshape(&keys, &[-1, 1]);
        let distances = self.graph.node("Sub", &[&keys, &queries], &[]);
        let buckets = self.graph.node("Gather", &[&by_distance, &distances], &[]);
        Ok(self.graph.node("Gather", &[&table, &buckets], &[("axis", Int(1))]))
    }

    fn attention(
        &mut self,
        x: &str,
        names: &LayerNames,
        distance_bias: Option<&str>,
    ) -> Result<Value, Error> {
        let width = self.width;
        let head_width = width / self.architecture.sizes.num_attention_heads;
        let operand = Operand::new(&mut self.graph, x, self.precision, Spread::Spiky(width));
        let query = self.dense(&names.query, width, width)?;
        // The key's bias moves all of a query's scores alike, which softmax ignores. The value's is added with the output's.
        let key = Dense { bias: vec![0.0; width], ..self.dense(&names.key, width, width)? };
        let value = Dense { bias: vec![0.0; width], ..self.dense(&names.value, width, width)? };
        let query = operand.through(&mut self.graph, &query)?;
        let key = operand.through(&mut self.graph, &key)?;
        let value = operand.through(&mut self.graph, &value)?;
        let query = self.by_position(&query, head_width);
        let key = self.by_position(&key, head_width);
        let value = self.by_position(&value, head_width);

        let alpha = Float((head_width as f32).sqrt().recip());
        let views = [("alpha", alpha), ("transBatchA", Int(1)), ("transBatchB", Int(1)), ("transB", Int(1))];
        let mut scores = self.graph.node("com.microsoft.FusedMatMul", &[&query, &key], &views);
        if let Some(bias) = distance_bias {
            scores = self.add_to_each_text(&scores, bias);
        }
        let shares = self.graph.node("Softmax", &[&scores], &[]);
        let mixed =
            self.graph.node("com.microsoft.FusedMatMul", &[&shares, &value], &[("transBatchB", Int(1))]);
        let mixed = self.graph.node("Transpose", &[&mixed], &[("perm", Ints(&[1, 0, 2]))]);
        let mixed = self.graph.reshape(&mixed, &[-1, width as i64]);

        self.attention_output(&mixed, x, names)
    }

    /// Adds a bias of shape (heads, tokens, tokens) to scores of shape (texts * heads, tokens, tokens).
    fn add_to_each_text(&mut self, scores: &str, bias: &str) -> Value {
        let heads = self.architecture.sizes.num_attention_heads;
        let shape = self.graph.node("Shape", &[scores], &[]);
        let texts_and_heads = self.graph.ints(&[-1, heads as i64]);
        let split_shape =
            self.graph.node("Concat", &[&texts_and_heads, &self.length, &self.length], &[("axis", Int(0))]);
        let by_text = self.graph.node("Reshape", &[scores, &split_shape], &[]);
        let sum = self.graph.node("Add", &[&by_text, bias], &[]);
        self.graph.node("Reshape", &[&sum, &shape], &[])
    }

    /// Projects the heads' mixed values, and normalises their sum with the layer's input `x`.
    fn attention_output(&mut self, mixed: &str, x: &str, names: &LayerNames) -> Result<Value, Error> {
        let width = self.width;
        let mut layer = self.dense(&names.attention_output, width, width)?;
        // The attention shares sum to 1, so the value's bias passes through them and joins the output's.
        let value_bias = self.bias(&names.value, width)?;
        for (bias, row) in layer.bias.iter_mut().zip(layer.matrix.chunks(width)) {
            *bias += row.iter().zip(&value_bias).map(|(weight, shift)| weight * shift).sum::<f32>();
        }
        let operand = Operand::new(&mut self.graph, mixed, self.precision, Spread::Even);
        let output = operand.through(&mut self.graph, &layer)?;
        self.norm(&names.attention_norm, &output, x)
    }

    fn feed_forward(&mut self, x: &str, names: &LayerNames) -> Result<Value, Error> {
        let width = self.width;
        let inner = self.architecture.sizes.intermediate_size;
        let up = self.dense(&names.up, inner, width)?;
        let down = self.dense(&names.down, width, inner)?;
        let operand = Operand::new(&mut self.graph, x, self.precision, Spread::Spiky(width));
        let wide = operand.through_gelu(&mut self.graph, &up)?;
        let output = wide.through(&mut self.graph, &down)?;
        self.norm(&names.output_norm, &output, x)
    }
}

/// Each direction has 16 buckets: one for each distance below 8, then two for each doubling.
fn distance_bucket(key_minus_query: i64) -> i64 {
    let distance = key_minus_query.abs();
    let bucket = if distance < 8 { distance } else { 15.min(2 + i64::from((distance * distance).ilog2())) };
    bucket + if key_minus_query > 0 { 16 } else { 0 }
}
