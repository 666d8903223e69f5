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
    let lines: String = texts.iter().map(|text| format!("{}\n", serde_json::json!({"text": text}))).collect();
    crate::write(path, lines)
}

pub fn write_vectors(path: &Path, vectors: ArrayView2<f32>) -> Result<()> {
    let mut bytes = Vec::new();
    whyclust_export::write_npy(&mut bytes, vectors.nrows(), vectors.ncols(), |row, values| {
        vectors.row(row.0).assign_to(values);
    })?;
    crate::write(path, bytes)
}

/// The words of a text, as spaces part them.
type Words<'a> = Vec<&'a str>;

/// The texts of each class of each set.
fn texts_by_class(sets: &[Set]) -> Vec<Vec<Words<'_>>> {
    let mut classes = Vec::new();
    for set in sets {
        let mut of_set = vec![Vec::new(); set.labels.len()];
        for (text, &class) in set.texts.iter().zip(&set.classes) {
            of_set[class].push(text.split_whitespace().collect());
        }
        classes.extend(of_set);
    }
    classes
}

/// Distinct texts of at most `words` words: the start of one short text, and the end of another with its label.
pub fn combined_texts(count: usize, words: usize) -> Result<Vec<String>> {
    let sets = Set::several_shared(&SHORT_SETS)?;
    let classes = texts_by_class(&sets);
    let mut texts_with_class = Vec::new();
    for class in &classes {
        texts_with_class.extend(class.iter().map(|text| (text, class)));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut seen = HashSet::new();
    let mut texts = Vec::new();
    for _attempt in 0..10 * count {
        let Some((first, class)) = texts_with_class.choose(&mut rng) else { break };
        let second = class.choose(&mut rng).expect("the class has the first text");
        let start = &first[..first.len().min(words / 2)];
        let end = &second[second.len().saturating_sub(words.div_ceil(2))..];
        let text = [start, end].concat().join(" ");
        if seen.insert(text.to_lowercase()) {
            texts.push(text);
        }
        if texts.len() == count {
            break;
        }
    }
    ensure!(texts.len() == count, "there are not {count} distinct texts of {words} words; raise --words");
    Ok(texts)
}

/// The feedback sets' texts in a random order, [`varied`] if there are too few.
pub fn reviews(count: usize) -> Result<Vec<String>> {
    let mut originals = Vec::new();
    for name in NAMES {
        originals.extend(Feedback::shared(name)?.set.texts);
    }
    originals.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    Ok(varied(&originals, count))
}

/// Some texts, again and again. After the first time every fourth word is a random one, so that clauses do not repeat.
pub fn varied(originals: &[String], count: usize) -> Vec<String> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let all_words: Words = originals.iter().flat_map(|text| text.split(' ')).collect();
    let mut texts = Vec::new();
    for index in 0..count {
        let mut words: Words = originals[index % originals.len()].split(' ').collect();
        if index >= originals.len() {
            for word in words.iter_mut().skip(1).step_by(4) {
                *word = all_words[rng.gen_range(0..all_words.len())];
            }
        }
        texts.push(words.join(" "));
    }
    texts
}

/// Distinct unit vectors, each a row of `vectors` with some of another mixed in.
pub fn mixed_vectors(vectors: ArrayView2<f32>, count: usize) -> Array2<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut mixed = Array2::zeros((count, vectors.ncols()));
    for mut row in mixed.rows_mut() {
        let main = vectors.row(rng.gen_range(0..vectors.nrows()));
        let weight: f32 = rng.gen_range(0.1..0.5);
        let added = vectors.row(rng.gen_range(0..vectors.nrows()));
        row.assign(&main);
        row.scaled_add(weight, &added);
        row /= row.dot(&row).sqrt();
    }
    mixed
}
