//! The interval of a share.

/// A 95% interval reaches so many standard errors.
const Z: f64 = 1.959_964;

/// Wilson's 95% interval for a share of so many.
pub fn wilson(share: f64, size: f64) -> [f64; 2] {
    let pull = Z * Z / size;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [centre - margin, centre + margin]
}
