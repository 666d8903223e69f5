//! Asks for three of 30 points on a circle, and spreads the answers.

use whyclust_teach::{Coded, Lesson, ask};

fn main() -> Result<(), whyclust_teach::Error> {
    let angle = |row: usize| (row / 10) as f32 * 2.0 + (row % 10) as f32 * 0.03;
    let places =
        ndarray::Array2::from_shape_fn((30, 2), |(row, axis)| [angle(row).cos(), angle(row).sin()][axis]);
    let asked = ask(places.view(), &[false; 30], 3, 0)?;
    let answers: Vec<Coded> =
        asked.iter().map(|&row| Coded { points: vec![row], codes: vec![row / 10] }).collect();
    println!("asked {asked:?}: {:?}", Lesson::new(places.view(), &[None; 30], 3).teach(&answers).classes);
    Ok(())
}
