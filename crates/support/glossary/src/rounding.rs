//! How figures are rounded in every output.

/// Seven significant digits, which is all that the vectors hold.
pub fn short(value: impl Into<f64>) -> f64 {
    let value = value.into();
    let unit = 10f64.powi(6 - value.abs().max(1e-3).log10().floor() as i32);
    (value * unit).round() / unit
}
