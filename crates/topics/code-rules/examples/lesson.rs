//! Teaches a code that starts on the wrong points, by texts of two clauses each.

use whyclust_code_rules::{Axes, Bag, Error, Ground, Texts, Vectors};

fn main() -> Result<(), Error> {
    // Point n speaks of subject n % 4, and text n has the points 2n and 2n + 1.
    let subjects = ndarray::Array2::from_shape_fn((80, 4), |(point, axis)| f32::from(point % 4 == axis));
    let vectors = Vectors::dense(subjects);
    let texts = Texts::new((0..40).map(|text| (vec![2 * text, 2 * text + 1], 1)));
    let axes = Axes::of(&vectors, 0)?;
    let ground = Ground { vectors: &vectors, axes: &axes, texts: &texts };

    let first = ground.sketch(&(3..80).step_by(4).collect::<Vec<_>>());
    let bags: Vec<Bag> = (0..20).map(|text| Bag::new(2 * text..2 * text + 2, text % 2 == 0)).collect();
    let taught = ground.teach(&first, &axes.locate(vectors.clone()), &bags, &(20..40).collect::<Vec<_>>());
    println!("before: {:?}", &texts.with_code(&first.scores)[20..26]);
    println!("after:  {:?}", &texts.with_code(&taught.scores)[20..26]);
    Ok(())
}
