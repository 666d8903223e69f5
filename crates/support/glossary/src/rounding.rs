//! How figures are rounded in every output.

/// Seven significant digits, which is all that the vectors hold.
pub fn short(value: impl Into<f64>) -> f64 {
    let value = value.into();
    let unit = 10f64.powi(6 - value.abs().max(1e-3).log10().floor() as i32);
    (value * unit).round() / unit
}

/// A count, with commas between the thousands.
pub fn with_commas(count: usize) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", with_commas(count / 1000), count % 1000)
    }
}

/// A count with its noun, such as "1 row" or "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", with_commas(count))
}

/// A share as a percentage in a sentence. A small one gets a decimal.
pub fn percent(share: f64) -> String {
    let percent = 100.0 * share;
    let decimals = usize::from(percent > 0.0 && percent < 3.0);
    format!("{percent:.decimals$}%")
}
