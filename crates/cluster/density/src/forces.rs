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
        let (a, b) = fit_curve(min_dist);
        let square = |entry: usize| {
            let middle = ((entry as u32) << DROPPED_BITS) | (1 << (DROPPED_BITS - 1));
            f64::from(f32::from_bits(middle).clamp(1e-30, 1e30))
        };
        let falloff = |square: f64| 2.0 * b / (1.0 + a * square.powf(b));
        Box::new(Self {
            attraction: std::array::from_fn(|i| (-a * square(i).powf(b - 1.0) * falloff(square(i))) as f32),
            repulsion: std::array::from_fn(|i| (falloff(square(i)) / (0.001 + square(i))) as f32),
        })
    }

    pub fn attraction(&self, square: f32) -> f32 {
        self.attraction[(square.to_bits() >> DROPPED_BITS) as usize % ENTRIES]
    }

    pub fn repulsion(&self, square: f32) -> f32 {
        self.repulsion[(square.to_bits() >> DROPPED_BITS) as usize % ENTRIES]
    }
}

/// The `a` and `b` whose curve is nearest to 1 up to `min_dist` and `exp(min_dist - distance)` beyond,
/// by damped Gauss-Newton steps on 300 distances from 0 to 3.
fn fit_curve(min_dist: f64) -> (f64, f64) {
    let (mut a, mut b) = (1.0, 1.0);
    for _ in 0..60 {
        let [mut aa, mut ab, mut bb, mut ra, mut rb] = [0.0; 5];
        for x in (1..300).map(|step| 3.0 * f64::from(step) / 299.0) {
            let power = x.powf(2.0 * b);
            let curve = 1.0 / (1.0 + a * power);
            let residual = (min_dist - x).min(0.0).exp() - curve;
            let by_a = -power * curve * curve;
            let by_b = by_a * a * 2.0 * x.ln();
            (aa, ab, bb) = (aa + by_a * by_a, ab + by_a * by_b, bb + by_b * by_b);
            (ra, rb) = (ra + by_a * residual, rb + by_b * residual);
        }
        let step = 0.4 / (aa * bb - ab * ab);
        a += step * (bb * ra - ab * rb);
        b += step * (aa * rb - ab * ra);
    }
    (a, b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_equal_umap_learn_and_forces_are_their_gradients() {
        let stored: serde_json::Value =
            serde_json::from_str(include_str!("../tests/data/reference.json")).unwrap();
        for [min_dist, a, b] in serde_json::from_value::<Vec<[f64; 3]>>(stored["curves"].clone()).unwrap() {
            let found = fit_curve(min_dist);
            assert!((found.0 - a).abs() < 1e-4 && (found.1 - b).abs() < 1e-4, "{found:?} {a} {b}");
            let (forces, similarity) = (Forces::new(min_dist), |d: f64| 1.0 / (1.0 + a * d.powf(2.0 * b)));
            for d in [0.4, 1.0, 7.0] {
                let (near, far) = (similarity(d), similarity(d + 1e-6));
                let expected =
                    [(far / near).ln(), ((1.0 - far) / (1.0 - near)).ln()].map(|gain| gain / 1e-6 / d);
                let found = [forces.attraction((d * d) as f32), forces.repulsion((d * d) as f32)];
                assert!(
                    found
                        .iter()
                        .zip(expected)
                        .all(|(&found, slope)| (f64::from(found) / slope - 1.0).abs() < 0.06)
                );
            }
        }
    }
}
