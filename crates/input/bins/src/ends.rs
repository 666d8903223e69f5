//! The ends of a numeric scale, and the codes for missing answers that lie outside it.

/// From this many ratings on, a step at the end that nobody chose is taken not to exist.
const MANY: usize = 50;
const HIGHEST: f64 = 100.0;

/// The sorted, distinct values that are ratings, without codes such as 99 or -1.
pub(crate) fn without_codes(distinct: &[f64], count: usize) -> &[f64] {
    // 66, 77, 88 and 97 to 99, with any more digits of the kind.
    let is_code = |value: f64| {
        let digits = value.abs().to_string();
        let (first, last) = digits.split_at(digits.len() - 1);
        let is_run =
            first.bytes().all(|digit| digit == b'9') || digits.chars().all(|digit| last.starts_with(digit));
        !first.is_empty() && last >= "6" && is_run
    };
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
pub(crate) fn ends(distinct: &[f64], count: usize) -> Result<(f64, f64), f64> {
    let (lowest, highest) = (distinct[0], distinct[distinct.len() - 1]);
    let is_whole = distinct.iter().all(|value| value.fract() == 0.0);
    let counts_rows = is_whole && count > 11 && distinct.len() == count && highest - lowest < count as f64;
    if highest > HIGHEST || counts_rows {
        return Err(highest);
    }
    if lowest < 0.0 {
        let reach = highest.max(-lowest).ceil();
        return if reach > HIGHEST { Err(lowest) } else { Ok((-reach, reach)) };
    }
    let tops: &[f64] = if count >= MANY && is_whole {
        &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 10.0, 11.0, 20.0]
    } else {
        &[5.0, 7.0, 10.0, 11.0, 20.0]
    };
    let high = tops.iter().copied().find(|&top| top >= highest).unwrap_or(HIGHEST);
    Ok(match (lowest < 1.0, highest <= 1.0) {
        (true, true) => (0.0, 1.0),
        (false, true) => (1.0, 5.0),
        (from_zero, false) => (if from_zero || high > 11.0 { 0.0 } else { 1.0 }, high),
    })
}
