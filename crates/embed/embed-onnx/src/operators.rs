//! Our kernels as ONNX Runtime operators. They stand in for the functions of the same names in a graph of
//! `whyclust-onnx-export`, which says what their inputs are.

use ort::Result;
use ort::operator::{
    BoxedKernel, ComputeContext, KernelContext, Operator, OperatorDomain, OperatorInput, OperatorOutput,
};
use ort::value::TensorElementType::{self, Float32, Int32, Uint8};
use ort::value::{ValueRef, ValueRefMut};

use crate::kernels::{self, Product, Rounding};

#[derive(Clone, Copy)]
enum Step {
    Round,
    Scale,
    ScaleGeluRound,
    Norm,
}

pub(crate) fn domain() -> Result<OperatorDomain> {
    OperatorDomain::new("whyclust")?
        .add(Step::Round)?
        .add(Step::Scale)?
        .add(Step::ScaleGeluRound)?
        .add(Step::Norm)
}

impl Operator for Step {
    type Kernel<'a> = BoxedKernel<'a>;

    fn name(&self) -> &str {
        match self {
            Self::Round => "Round",
            Self::Scale => "Scale",
            Self::ScaleGeluRound => "ScaleGeluRound",
            Self::Norm => "Norm",
        }
    }

    fn inputs(&self) -> impl IntoIterator<Item = OperatorInput> {
        let types: &[TensorElementType] = match self {
            Self::Round => &[Float32, Float32, Float32, Uint8],
            Self::Scale => &[Int32, Float32, Float32, Float32],
            Self::ScaleGeluRound => &[Int32, Float32, Float32, Float32, Float32, Float32, Uint8],
            Self::Norm => &[Float32, Float32, Float32],
        };
        types.iter().copied().map(OperatorInput::required)
    }

    fn outputs(&self) -> impl IntoIterator<Item = OperatorOutput> {
        let types: &[TensorElementType] = match self {
            Self::Round | Self::ScaleGeluRound => &[Uint8, Float32],
            Self::Scale | Self::Norm => &[Float32],
        };
        types.iter().copied().map(OperatorOutput::required)
    }

    fn create_kernel<'a>(&self, node: &KernelContext<'a>) -> Result<BoxedKernel<'a>> {
        Ok(match self {
            Self::Round => Box::new(round),
            Self::Scale => Box::new(scale),
            Self::ScaleGeluRound => Box::new(scale_gelu_round),
            Self::Norm => {
                let epsilon = node.get("epsilon").ok_or_else(|| ort::Error::new("a norm has no epsilon"))?;
                Box::new(move |call: &ComputeContext| normalise(call, epsilon))
            }
        })
    }
}

fn input(call: &ComputeContext, index: usize) -> Result<ValueRef<'_>> {
    call.input(index)?.ok_or_else(|| ort::Error::new("an input is missing"))
}

fn output<'a>(call: &'a ComputeContext, index: usize, shape: &[i64]) -> Result<ValueRefMut<'a>> {
    call.output(index, shape)?.ok_or_else(|| ort::Error::new("an output is missing"))
}

fn floats<'a>(value: &'a ValueRef) -> Result<&'a [f32]> {
    Ok(value.try_extract_tensor()?.1)
}

/// How many values each token has in a tensor of this shape.
fn width(shape: &[i64]) -> Result<usize> {
    let width = shape.last().filter(|&&width| width > 0);
    width.map(|&width| width as usize).ok_or_else(|| ort::Error::new("a token has no values"))
}

/// The inputs from `first` on say how to round.
fn rounding(call: &ComputeContext, first: usize) -> Result<Rounding> {
    Ok(Rounding {
        step: input(call, first)?.try_extract_scalar()?,
        least_scale: input(call, first + 1)?.try_extract_scalar()?,
        zero: input(call, first + 2)?.try_extract_scalar()?,
    })
}

/// Fills the outputs of bytes and of scales. `round_token` takes a token's number and its bytes, and returns its scale.
fn write_rounded(
    call: &ComputeContext,
    shape: &[i64],
    mut round_token: impl FnMut(usize, &mut [u8]) -> f32,
) -> Result<()> {
    let mut bytes = output(call, 0, shape)?;
    let mut scales = output(call, 1, &shape[..1])?;
    let (_, bytes) = bytes.try_extract_tensor_mut::<u8>()?;
    let (_, scales) = scales.try_extract_tensor_mut::<f32>()?;
    for (token, (bytes, scale)) in bytes.chunks_mut(width(shape)?).zip(scales).enumerate() {
        *scale = round_token(token, bytes);
    }
    Ok(())
}

fn round(call: &ComputeContext) -> Result<()> {
    let x = input(call, 0)?;
    let (shape, values) = x.try_extract_tensor::<f32>()?;
    let width = width(shape)?;
    let rounding = rounding(call, 1)?;
    write_rounded(call, shape, |token, bytes| {
        kernels::round(&values[token * width..][..width], rounding, bytes)
    })
}

/// Gives `work` the shape and the product that the first four inputs make.
fn with_product(call: &ComputeContext, work: impl FnOnce(&[i64], Product) -> Result<()>) -> Result<()> {
    let integers = input(call, 0)?;
    let column_scales = input(call, 1)?;
    let token_scales = input(call, 2)?;
    let bias = input(call, 3)?;
    let (shape, integers) = integers.try_extract_tensor::<i32>()?;
    let product = Product {
        integers,
        column_scales: floats(&column_scales)?,
        token_scales: floats(&token_scales)?,
        bias: floats(&bias)?,
    };
    if integers.len() != product.token_scales.len() * width(shape)? {
        return Err(ort::Error::new("a product does not have a scale for each token"));
    }
    work(shape, product)
}

fn scale(call: &ComputeContext) -> Result<()> {
    with_product(call, |shape, product| {
        let mut y = output(call, 0, shape)?;
        let (_, values) = y.try_extract_tensor_mut::<f32>()?;
        for (token, values) in values.chunks_mut(width(shape)?).enumerate() {
            kernels::scale(product, token, values);
        }
        Ok(())
    })
}

fn scale_gelu_round(call: &ComputeContext) -> Result<()> {
    let rounding = rounding(call, 4)?;
    with_product(call, |shape, product| {
        // One token's values stay in the processor's nearest cache through all three steps.
        let mut values = vec![0.0; width(shape)?];
        write_rounded(call, shape, |token, bytes| {
            kernels::scale(product, token, &mut values);
            kernels::gelu(&mut values);
            kernels::round(&values, rounding, bytes)
        })
    })
}

fn normalise(call: &ComputeContext, epsilon: f32) -> Result<()> {
    let x = input(call, 0)?;
    let gain = input(call, 1)?;
    let shift = input(call, 2)?;
    let (shape, values) = x.try_extract_tensor::<f32>()?;
    let width = width(shape)?;
    let gain = floats(&gain)?;
    let shift = floats(&shift)?;
    let mut y = output(call, 0, shape)?;
    let (_, normal) = y.try_extract_tensor_mut::<f32>()?;
    for (values, normal) in values.chunks(width).zip(normal.chunks_mut(width)) {
        kernels::normalise(values, gain, shift, epsilon, normal);
    }
    Ok(())
}
