//! Whether a student gives the transformer's topics.
//!
//! The transformer's vectors of the lesson are clustered alone, and compared with the student's topics on the texts that it
//! was not taught. Some differ whatever the student is worth, since a sample has other borders than the corpus. How many
//! follows how blurred the topics are, so the student is held to a multiple of that.

use std::collections::{BTreeMap, BTreeSet};

use whyclust_context::Context;
use whyclust_features::{Eraser, Lesson};
use whyclust_learn::subjects_of;
use whyclust_model::Result;
use whyclust_space::Space;

use crate::options::Options;

/// A text is on a border if its topic is not the commonest among so many of its neighbours.
const NEIGHBORS: usize = 10;
/// The share of texts with another topic may be so many times that on borders, and a little more.
const MISSES_PER_BORDER_TEXT: f64 = 2.75;
const SPARE_MISSES: f64 = 0.01;
/// Where more differ, the topics are too blurred to tell a good student from a bad one.
const MOST_MISSES: f64 = 0.25;
/// A longer lesson takes off about a sixth of the misses.
const MISSES_AFTER_LONGER_LESSON: f64 = 0.83;
/// The sample is cut by so many trees. The method would give it more, which take several times as long and change little.
const TREES: usize = 2;

/// How a student did.
pub(crate) struct Marks {
    /// The share of the untaught texts to which it gave the transformer's topic.
    pub agreement: f64,
    pub has_passed: bool,
    /// Whether it came so near that a longer lesson might help.
    pub is_promising: bool,
}

/// A text of the lesson to which the student's clustering gave a topic.
struct Answer {
    /// Its place in the lesson.
    text: usize,
    /// Its point in the student's space.
    point: usize,
    topic: usize,
}

/// Marks the student whose vectors make up `space`, and were given these `labels`. `eraser` is what was taken out of them.
pub(crate) fn examine(
    lesson: &Lesson,
    eraser: &Eraser,
    space: &Space,
    labels: &[Option<usize>],
    options: &Options,
) -> Result<Marks> {
    let mut answers = Vec::new();
    for (text, &position) in lesson.texts.iter().enumerate() {
        let point = space.point_of[position];
        answers.extend(labels[point].map(|topic| Answer { text, point, topic }));
    }
    let sample = teachers_space(lesson, eraser, space, &answers);
    let topics: BTreeSet<usize> = answers.iter().map(|answer| answer.topic).collect();
    let k = topics.len().min(sample.points());

    let mut teachers = cluster(&sample, options.k.and(Some(k)), options)?;
    let teachers_k = teachers.iter().max().map_or(0, |last| last + 1);
    // A corpus can bear more topics than its sample, by at most the root of how much larger it is.
    let is_same_level =
        2 * k >= teachers_k && k * k * sample.points() <= teachers_k * teachers_k * space.points();
    if is_same_level && k != teachers_k {
        teachers = cluster(&sample, Some(k), options)?;
    }

    let by_text: Vec<usize> = sample.point_of.iter().map(|&point| teachers[point]).collect();
    let misses = share_of_misses(&answers, &by_text, lesson.taught);
    let allowed =
        MOST_MISSES.min(MISSES_PER_BORDER_TEXT * share_on_borders(&sample, &teachers)? + SPARE_MISSES);
    Ok(Marks {
        agreement: 1.0 - misses,
        has_passed: is_same_level && misses <= allowed,
        is_promising: is_same_level && MISSES_AFTER_LONGER_LESSON * misses <= allowed,
    })
}

/// The transformer's vectors of the answered texts, with the words that they have in the student's space.
fn teachers_space(lesson: &Lesson, eraser: &Eraser, space: &Space, answers: &[Answer]) -> Space {
    let texts: Vec<usize> = answers.iter().map(|answer| answer.text).collect();
    let vectors = lesson.vectors.select(&texts);
    let vectors = subjects_of(&vectors, eraser).unwrap_or(vectors);
    Space::new(vectors, space.seed).with_words(|answer| {
        let words = space.words.get(answers[answer].point).into_iter().flatten();
        words.map(|&word| &*space.vocabulary[word as usize])
    })
}

/// The topic of each point. Nothing of this is reported or stored.
fn cluster(space: &Space, k: Option<usize>, options: &Options) -> Result<Vec<usize>> {
    let mut clustering = options.clustering.clone();
    clustering.diffusion.trees = TREES;
    clustering.diffusion.judges = false;
    let partition = whyclust_methods::cluster(space, k, &clustering, &Context::default())?;
    Ok(partition.labels.into_iter().flatten().collect())
}

/// Among the texts after the first `taught`, the share whose topic is not the teacher's, once the topics are best matched.
fn share_of_misses(answers: &[Answer], teachers: &[usize], taught: usize) -> f64 {
    let students: Vec<usize> = answers.iter().map(|answer| answer.topic).collect();
    // Topics that are too many to match cannot be shown to agree.
    let Ok(scores) = whyclust_eval_hungarian::score(&students, teachers) else { return 1.0 };
    let untaught = || answers.iter().zip(teachers).filter(|(answer, _)| answer.text >= taught);
    let missed = untaught().filter(|&(answer, &topic)| scores.matching[answer.topic] != Some(topic));
    missed.count() as f64 / untaught().count().max(1) as f64
}

fn share_on_borders(space: &Space, topics: &[usize]) -> Result<f64> {
    let neighbors = space.neighbors(NEIGHBORS, &Context::default())?;
    let mut on_borders = 0;
    for (nearest, &topic) in neighbors.indices.outer_iter().zip(topics) {
        let mut votes = BTreeMap::<usize, usize>::new();
        for &neighbor in nearest {
            *votes.entry(topics[neighbor as usize]).or_default() += 1;
        }
        let commonest = votes.into_iter().max_by_key(|&(_, count)| count);
        on_borders += usize::from(commonest.is_some_and(|(other, _)| other != topic));
    }
    Ok(on_borders as f64 / topics.len() as f64)
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    use rand::{Rng, SeedableRng};
    use whyclust_space::Vectors;

    use super::*;

    const TEXTS: usize = 900;
    const TAUGHT: usize = 600;

    /// Whether a student that gives each text this topic passes, where the teacher sees six clear ones.
    fn passes(topic_of: impl Fn(usize) -> usize) -> bool {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let value = |(text, axis): (usize, usize)| f32::from(axis == text % 6) + rng.gen_range(-0.1..0.1);
        let mut rows = Array2::from_shape_fn((TEXTS, 32), value);
        for mut row in rows.outer_iter_mut() {
            row /= row.dot(&row).sqrt();
        }
        let lesson = Lesson { texts: (0..TEXTS).collect(), taught: TAUGHT, vectors: Vectors::dense(rows) };
        let space = Space::new(lesson.vectors.clone(), 0);
        let labels: Vec<Option<usize>> = (0..TEXTS).map(topic_of).map(Some).collect();
        examine(&lesson, &Eraser::default(), &space, &labels, &Options::default()).unwrap().has_passed
    }

    #[test]
    fn the_teachers_topics_pass_under_any_numbers() {
        assert!(passes(|text| 5 - text % 6));
    }

    #[test]
    fn a_student_that_knows_only_its_lesson_fails() {
        let is_missed = |text: usize| text >= TAUGHT && text.is_multiple_of(13);
        assert!(!passes(|text| (text + usize::from(is_missed(text))) % 6));
    }

    #[test]
    fn coarser_and_finer_topics_fail() {
        assert!(!passes(|text| text % 2));
        assert!(!passes(|text| text % 24));
    }
}
