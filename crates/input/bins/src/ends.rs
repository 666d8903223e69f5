//! The ends of a numeric scale, and the codes for missing answers that lie outside it.

/// From this many ratings on, a step at the end that nobody chose is taken not to exist.
const MANY: usize = 50;
/// No scale goes higher.
const HIGHEST: f64 = 100.0;

/// The lowest and the highest value of a scale.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub low: f64,
    pub high: f64,
}

impl Ends {
    pub fn hold(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Whether a number outside a scale with these ends is a usual code for a missing answer.
    pub fn leave_as_code(self, value: f64) -> bool {
        let is_negative_code = self.low >= 0.0 && (-9.0..0.0).contains(&value) && value.fract() == 0.0;
        !self.hold(value) && (is_code(value) || is_negative_code)
    }

    /// The value at the same place on a scale with other ends, to four decimals.
    pub fn carry(self, value: f64, other: Self) -> f64 {
        let place = (value - self.low) / (self.high - self.low);
        ((other.low + place * (other.high - other.low)) * 1e4).round() / 1e4
    }
}

/// Whether a value is a usual code for a missing answer: 66, 77, 88, 96 to 99, or a longer one such as 888 or 998.
fn is_code(value: f64) -> bool {
    let digits = value.abs().to_string();
    let (leading, last) = digits.split_at(digits.len() - 1);
    let starts_with_nines = leading.bytes().all(|digit| digit == b'9');
    let repeats_one_digit = digits.chars().all(|digit| last.starts_with(digit));
    !leading.is_empty() && last >= "6" && (starts_with_nines || repeats_one_digit)
}

/// The sorted, distinct values that are ratings, without codes such as 99 or -1. `count` rows have a number.
pub(crate) fn without_codes(distinct: &[f64], count: usize) -> &[f64] {
    let mut kept = distinct;
    for top in [HIGHEST, 11.0] {
        let (within, above) = kept.split_at(kept.partition_point(|&value| value <= top));
        if !within.is_empty() && above.iter().all(|&value| is_code(value)) {
            kept = within;
        }
    }
    // A 9, or 8 and 9, beyond a well used scale of up to five steps.
    if let [low @ .., 8.0, 9.0] | [low @ .., 9.0] = kept
        && count >= MANY
        && low.len() >= 4
        && low.last() <= Some(&5.0)
    {
        kept = low;
    }
    // Negative values belong to a scale only if it reaches about as far above zero.
    while let [lowest, rest @ ..] = kept
        && let Some(&highest) = rest.last()
        && *lowest < 0.0
        && lowest.fract() == 0.0
        && (highest + lowest).abs() > (0.3 * highest).max(1.0)
        && (*lowest >= -9.0 || is_code(*lowest))
        && highest > 0.0
    {
        kept = rest;
    }
    kept
}

/// The ends of the usual scale that holds these sorted, distinct values, or else a value that no scale holds.
pub(crate) fn usual_ends(distinct: &[f64], count: usize) -> Result<Ends, f64> {
    let lowest = distinct[0];
    let highest = distinct[distinct.len() - 1];
    let is_whole = distinct.iter().all(|value| value.fract() == 0.0);
    let counts_rows = is_whole && count > 11 && distinct.len() == count && highest - lowest < count as f64;
    if highest > HIGHEST || counts_rows {
        return Err(highest);
    }
    if lowest < 0.0 {
        let reach = highest.max(-lowest).ceil();
        return if reach > HIGHEST { Err(lowest) } else { Ok(Ends { low: -reach, high: reach }) };
    }
    if highest <= 1.0 {
        return Ok(if lowest < 1.0 { Ends { low: 0.0, high: 1.0 } } else { Ends { low: 1.0, high: 5.0 } });
    }
    let tops: &[f64] = if count >= MANY && is_whole {
        &[2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 10.0, 11.0, 20.0]
    } else {
        &[5.0, 7.0, 10.0, 11.0, 20.0]
    };
    let high = tops.iter().copied().find(|&top| top >= highest).unwrap_or(HIGHEST);
    let low = if lowest < 1.0 || high > 11.0 { 0.0 } else { 1.0 };
    Ok(Ends { low, high })
}
