//! Asks for three of 30 points on a circle, and spreads the answers.

use whyclust_teach::{Coded, Lesson, ask};

fn main() -> Result<(), whyclust_teach::Error> {
    let angle = |point: usize| (point / 10) as f32 * 2.0 + (point % 10) as f32 * 0.03;
    let vectors = ndarray::Array2::from_shape_fn((30, 2), |(point, axis)| {
        [angle(point).cos(), angle(point).sin()][axis]
    });
    let asked = ask(vectors.view(), &[false; 30], 3, 0)?;
    let answers: Vec<Coded> = asked.iter().map(|&point| Coded::new(point, vec![point / 10])).collect();
    let taught = Lesson::new(vectors.view(), &[None; 30], 3).teach(&answers);
    println!("asked {asked:?}: {:?}", taught.classes);
    Ok(())
}
