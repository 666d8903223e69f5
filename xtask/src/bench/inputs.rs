//! The files that both sides read.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use ndarray::{Array2, ArrayView2};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::feedback::{Feedback, NAMES};
use crate::sets::Set;

/// The sets whose texts are a sentence or less.
const SHORT_SETS: [&str; 4] = ["stackoverflow", "googlenews", "banking77", "tweet89"];

pub fn write_texts(path: &Path, texts: &[String]) -> Result<()> {
    crate::write(
        path,
        texts.iter().map(|text| format!("{}\n", serde_json::json!({"text": text}))).collect::<String>(),
    )
}

pub fn write_vectors(path: &Path, vectors: ArrayView2<f32>) -> Result<()> {
    let mut bytes = Vec::new();
    whyclust_run::write_npy(&mut bytes, vectors.dim(), |row, out| vectors.row(row).assign_to(out))?;
    crate::write(path, bytes)
}

/// Distinct texts of at most `words` words: the start of one short text, and the end of another with its label.
pub fn combined_texts(count: usize, words: usize) -> Result<Vec<String>> {
    let sets = SHORT_SETS.into_iter().map(Set::shared).collect::<Result<Vec<_>>>()?;
    let mut classes: Vec<Vec<Vec<&str>>> = Vec::new();
    for set in &sets {
        let first = classes.len();
        classes.resize(first + set.labels.len(), Vec::new());
        for (text, class) in set.texts.iter().zip(&set.classes) {
            classes[first + class].push(text.split_whitespace().collect());
        }
    }
    let starts: Vec<_> =
        classes.iter().flat_map(|class| class.iter().map(move |text| (text, class))).collect();
    let (mut rng, mut seen) = (ChaCha8Rng::seed_from_u64(0), HashSet::new());
    let combine = |_| {
        let (start, class) = starts.choose(&mut rng)?;
        let end = class.choose(&mut rng)?;
        let (start, end) =
            (&start[..start.len().min(words / 2)], &end[end.len().saturating_sub(words.div_ceil(2))..]);
        Some([start, end].concat().join(" ")).filter(|text| seen.insert(text.to_lowercase()))
    };
    let texts: Vec<String> = (0..10 * count).filter_map(combine).take(count).collect();
    ensure!(texts.len() == count, "there are not {count} distinct texts of {words} words; raise --words");
    Ok(texts)
}

/// The feedback sets' texts in a random order, again and again. After the first time every fourth word is a random one, so
/// that clauses do not repeat.
pub fn reviews(count: usize) -> Result<Vec<String>> {
    let sets = NAMES
        .into_iter()
        .map(|name| Ok(Feedback::read("feedback", name)?.set.texts))
        .collect::<Result<Vec<_>>>()?;
    let (mut all, mut rng) = (sets.concat(), ChaCha8Rng::seed_from_u64(0));
    all.shuffle(&mut rng);
    let words: Vec<&str> = all.iter().flat_map(|text| text.split(' ')).collect();
    let review = |at: usize| {
        let word = |(place, word)| {
            if at >= all.len() && place % 4 == 1 { words[rng.gen_range(0..words.len())] } else { word }
        };
        Vec::from_iter(all[at % all.len()].split(' ').enumerate().map(word)).join(" ")
    };
    Ok((0..count).map(review).collect())
}

/// Distinct unit vectors, each a row of `vectors` with some of another mixed in.
pub fn mixed_vectors(vectors: ArrayView2<f32>, count: usize) -> Array2<f32> {
    let (mut rng, mut mixed) = (ChaCha8Rng::seed_from_u64(0), Array2::zeros((count, vectors.ncols())));
    for mut row in mixed.rows_mut() {
        row.assign(&vectors.row(rng.gen_range(0..vectors.nrows())));
        row.scaled_add(rng.gen_range(0.1..0.5), &vectors.row(rng.gen_range(0..vectors.nrows())));
        row /= row.dot(&row).sqrt();
    }
    mixed
}
