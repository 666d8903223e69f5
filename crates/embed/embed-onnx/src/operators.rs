//! Our kernels as ONNX Runtime operators. They stand in for the functions of the same names in a graph of
//! `whyclust-onnx-export`, which says what their inputs are.

use ort::Result;
use ort::operator::{
    BoxedKernel, ComputeContext, KernelContext, Operator, OperatorDomain, OperatorInput, OperatorOutput,
};
use ort::value::TensorElementType::{self, Float32, Int32, Uint8};
use ort::value::{ValueRef, ValueRefMut};

use crate::kernels::{self, Rounding, Scaling};

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Round,
    Scale,
    ScaleGelu,
    Norm,
}

pub(crate) fn domain() -> Result<OperatorDomain> {
    OperatorDomain::new("whyclust")?.add(Step::Round)?.add(Step::Scale)?.add(Step::ScaleGelu)?.add(Step::Norm)
}

impl Operator for Step {
    type Kernel<'a> = BoxedKernel<'a>;

    fn name(&self) -> &str {
        match self {
            Self::Round => "Round",
            Self::Scale => "Scale",
            Self::ScaleGelu => "ScaleGelu",
            Self::Norm => "Norm",
        }
    }

    fn inputs(&self) -> impl IntoIterator<Item = OperatorInput> {
        let types: &[TensorElementType] = match self {
            Self::Round => &[Float32, Float32, Float32, Uint8],
            Self::Scale | Self::ScaleGelu => &[Int32, Float32, Float32, Float32],
            Self::Norm => &[Float32, Float32, Float32],
        };
        types.iter().copied().map(OperatorInput::required)
    }

    fn outputs(&self) -> impl IntoIterator<Item = OperatorOutput> {
        let types: &[TensorElementType] = if *self == Self::Round { &[Uint8, Float32] } else { &[Float32] };
        types.iter().copied().map(OperatorOutput::required)
    }

    fn create_kernel<'a>(&self, node: &KernelContext<'a>) -> Result<BoxedKernel<'a>> {
        Ok(match self {
            Self::Round => Box::new(round),
            Self::Scale => Box::new(|call: &ComputeContext| scale(call, |_| {})),
            Self::ScaleGelu => Box::new(|call: &ComputeContext| scale(call, kernels::gelu)),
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

fn round(call: &ComputeContext) -> Result<()> {
    let x = input(call, 0)?;
    let (shape, values) = x.try_extract_tensor::<f32>()?;
    let width = width(shape)?;
    let rounding = Rounding {
        step: input(call, 1)?.try_extract_scalar()?,
        least_scale: input(call, 2)?.try_extract_scalar()?,
        zero: input(call, 3)?.try_extract_scalar()?,
    };
    let mut bytes = output(call, 0, shape)?;
    let mut scales = output(call, 1, &shape[..1])?;
    let (_, bytes) = bytes.try_extract_tensor_mut::<u8>()?;
    let (_, scales) = scales.try_extract_tensor_mut::<f32>()?;
    for ((values, bytes), scale) in values.chunks(width).zip(bytes.chunks_mut(width)).zip(scales) {
        *scale = kernels::round(values, rounding, bytes);
    }
    Ok(())
}

/// `activate` gets each token's scaled values while they are still in the processor's cache.
fn scale(call: &ComputeContext, activate: fn(&mut [f32])) -> Result<()> {
    let product = input(call, 0)?;
    let column_scales = input(call, 1)?;
    let token_scales = input(call, 2)?;
    let bias = input(call, 3)?;
    let (shape, integers) = product.try_extract_tensor::<i32>()?;
    let width = width(shape)?;
    let columns = floats(&column_scales)?;
    let bias = floats(&bias)?;
    let mut y = output(call, 0, shape)?;
    let (_, values) = y.try_extract_tensor_mut::<f32>()?;
    let rows = integers.chunks(width).zip(values.chunks_mut(width));
    for ((integers, values), &token) in rows.zip(floats(&token_scales)?) {
        kernels::scale(integers, Scaling { columns, token, bias }, values);
        activate(values);
    }
    Ok(())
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
