//! The forces between two points of a layout, by their squared distance.

/// A squared distance is looked up by its exponent and the top five bits of its fraction, which is within
/// 2% of it. That costs far less than a power and a division, and matters far less than the sampling noise.
const DROPPED_BITS: u32 = 18;
const ENTRIES: usize = 1 << (31 - DROPPED_BITS);

/// Gradients of the cross-entropy under the similarity `1 / (1 + a·distance^2b)`, as factors on the
/// difference of the two points.
pub(crate) struct Forces {
    attraction: [f32; ENTRIES],
    repulsion: [f32; ENTRIES],
}

impl Forces {
    pub fn new(min_dist: f64) -> Box<Self> {
        let Curve { a, b } = Curve::fit(min_dist);
        let falloff = |square: f64| 2.0 * b / (1.0 + a * square.powf(b));
        let attraction = |square: f64| -a * square.powf(b - 1.0) * falloff(square);
        let repulsion = |square: f64| falloff(square) / (0.001 + square);
        Box::new(Self {
            attraction: std::array::from_fn(|entry| attraction(square_of(entry)) as f32),
            repulsion: std::array::from_fn(|entry| repulsion(square_of(entry)) as f32),
        })
    }

    pub fn attraction(&self, square: f32) -> f32 {
        self.attraction[entry_of(square)]
    }

    pub fn repulsion(&self, square: f32) -> f32 {
        self.repulsion[entry_of(square)]
    }
}

/// Where the tables have a squared distance.
fn entry_of(square: f32) -> usize {
    (square.to_bits() >> DROPPED_BITS) as usize % ENTRIES
}

/// The middle of the squared distances that share an entry.
fn square_of(entry: usize) -> f64 {
    let bits = ((entry as u32) << DROPPED_BITS) | (1 << (DROPPED_BITS - 1));
    f64::from(f32::from_bits(bits).clamp(1e-30, 1e30))
}

/// The similarity `1 / (1 + a·distance^2b)`.
#[derive(Debug)]
struct Curve {
    a: f64,
    b: f64,
}

impl Curve {
    /// The curve that is nearest to 1 up to `min_dist` and `exp(min_dist - distance)` beyond, by damped Gauss-Newton
    /// steps on 300 distances from 0 to 3.
    fn fit(min_dist: f64) -> Self {
        let mut a = 1.0;
        let mut b = 1.0;
        for _ in 0..60 {
            // The normal equations are [aa ab; ab bb] step = [residual_a; residual_b].
            let mut aa = 0.0;
            let mut ab = 0.0;
            let mut bb = 0.0;
            let mut residual_a = 0.0;
            let mut residual_b = 0.0;
            for sample in 1..300 {
                let distance = 3.0 * f64::from(sample) / 299.0;
                let power = distance.powf(2.0 * b);
                let similarity = 1.0 / (1.0 + a * power);
                let residual = (min_dist - distance).min(0.0).exp() - similarity;
                let slope_a = -power * similarity * similarity;
                let slope_b = slope_a * a * 2.0 * distance.ln();
                aa += slope_a * slope_a;
                ab += slope_a * slope_b;
                bb += slope_b * slope_b;
                residual_a += slope_a * residual;
                residual_b += slope_b * residual;
            }
            let factor = 0.4 / (aa * bb - ab * ab);
            a += factor * (bb * residual_a - ab * residual_b);
            b += factor * (aa * residual_b - ab * residual_a);
        }
        Self { a, b }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_equal_umap_learn_and_forces_are_their_gradients() {
        let stored: serde_json::Value =
            serde_json::from_str(include_str!("../tests/data/reference.json")).unwrap();
        for [min_dist, a, b] in serde_json::from_value::<Vec<[f64; 3]>>(stored["curves"].clone()).unwrap() {
            let curve = Curve::fit(min_dist);
            assert!((curve.a - a).abs() < 1e-4 && (curve.b - b).abs() < 1e-4, "{curve:?} {a} {b}");

            let forces = Forces::new(min_dist);
            let similarity = |distance: f64| 1.0 / (1.0 + a * distance.powf(2.0 * b));
            for distance in [0.4, 1.0, 7.0] {
                let near = similarity(distance);
                let far = similarity(distance + 1e-6);
                let attraction = (far / near).ln() / 1e-6 / distance;
                let repulsion = ((1.0 - far) / (1.0 - near)).ln() / 1e-6 / distance;
                let square = (distance * distance) as f32;
                assert!((f64::from(forces.attraction(square)) / attraction - 1.0).abs() < 0.06);
                assert!((f64::from(forces.repulsion(square)) / repulsion - 1.0).abs() < 0.06);
            }
        }
    }
}
