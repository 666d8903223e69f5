//! Running a method, after the topics that are settled beforehand.

use ndarray::Array2;
use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_kmeans::{Config, kmeans};
use whyclust_space::Space;

use crate::error::{Error, Result};
use crate::known::{Guides, claim};
use crate::options::{Clustering, Method};
use crate::partition::Partition;
use crate::{density, spectral};

/// The number of topics that sets the average size when none is given.
const USUAL_TOPICS: usize = 20;
/// A text with fewer copies is never a topic of its own.
const LEAST_COPIES: usize = 20;

/// Clusters a space into `k` clusters (the density method into at most `k`), or as many as suit it.
pub fn cluster(
    space: &Space,
    k: Option<usize>,
    options: &Clustering,
    context: &Context,
) -> Result<Partition> {
    if let Some(k) = k
        && !(1..=space.points()).contains(&k)
    {
        return Err(Error::TooManyTopics { k, distinct: space.points() });
    }
    match options.method {
        Method::Diffusion => Ok(whyclust_diffusion::cluster(space, k, &options.diffusion(), context)?.into()),
        Method::Density => density::cluster(space, k, options, context),
        Method::Spectral => {
            let config = kmeans_config(space, k, options, context)?;
            spectral::cluster(space, &config, options, context)
        }
        Method::Kmeans => {
            let config = kmeans_config(space, k, options, context)?;
            context.stage("clustering", || {
                let labels = kmeans(space.rows(), &config)?.labels;
                Ok(Partition::new(labels, None))
            })
        }
    }
}

/// The settings of k-means. It cannot choose its own `k`, so without one the diffusion method is asked.
fn kmeans_config(space: &Space, k: Option<usize>, options: &Clustering, context: &Context) -> Result<Config> {
    let k = match k {
        Some(k) => k,
        None => {
            let chosen = whyclust_diffusion::cluster(space, None, &options.diffusion(), context)?.clusters();
            let text = format!("Chose {chosen} topics, as many as the diffusion method finds.");
            context.note(Note::new(NoteKind::Choice, text).remedy(Setting::K, "{} sets another number."));
            chosen
        }
    };
    Ok(Config { spherical: options.spectral.spherical, seed: space.seed, ..Config::new(k) })
}

/// Points with as many copies as an average topic has rows. In another topic they would drown out its own texts.
fn repeated(copies: &[usize], k: Option<usize>) -> impl Iterator<Item = usize> {
    let rows: usize = copies.iter().sum();
    let topics = k.unwrap_or(USUAL_TOPICS).max(1);
    let least_copies = rows.div_ceil(topics).max(LEAST_COPIES);
    (0..copies.len()).filter(move |&point| copies[point] >= least_copies)
}

/// Settles known topics, which get the first numbers and may stay empty, or else the points with very many `copies`.
/// The method gets the other points, except those with no copies, which must not shape any topic.
pub fn settle(
    space: &Space,
    copies: &[usize],
    guides: Option<&Guides>,
    k: Option<usize>,
    options: &Clustering,
    context: &Context,
) -> Result<Partition> {
    let points = space.points();
    let mut settled_topics = guides.map_or(0, Guides::topics);
    match k {
        Some(k) if k < settled_topics => return Err(Error::TooFewTopics(settled_topics)),
        Some(k) if k > points + settled_topics => return Err(Error::TooManyTopics { k, distinct: points }),
        _ => {}
    }

    let mut labels = vec![None; points];
    if let Some(guides) = guides {
        let unguided = cluster(space, k.map(|k| k.min(points)), options, context)?;
        labels = claim(space, &unguided.labels, guides, true);
    } else if options.method == Method::Diffusion && k != Some(0) {
        for point in repeated(copies, k) {
            labels[point] = Some(settled_topics);
            settled_topics += 1;
        }
    }

    let open_points: Vec<usize> =
        (0..points).filter(|&point| labels[point].is_none() && copies[point] > 0).collect();
    let all_are_open = open_points.len() == points;
    let topics_left = k.map(|k| k - settled_topics);
    let mut partition = match topics_left {
        None | Some(0) if open_points.is_empty() => Partition::default(),
        Some(0) if settled_topics > 0 => Partition::default(),
        _ if all_are_open => cluster(space, topics_left, options, context)?,
        Some(wanted) if wanted > open_points.len() => {
            return Err(Error::TooFewLeft(settled_topics + open_points.len()));
        }
        _ => cluster(&space.select(&open_points), topics_left, options, context)?,
    };

    // The partition is of the open points alone so far. Make it one of all points.
    for (&point, label) in open_points.iter().zip(&partition.labels) {
        labels[point] = label.map(|label| settled_topics + label);
    }
    partition.labels = labels;
    if !all_are_open {
        partition.coordinates = partition.coordinates.map(|rows| scatter_rows(&rows, &open_points, points));
        partition.finer = Vec::new();
    }
    Ok(partition)
}

/// A matrix of `height` rows that has each of `rows` at its position, and NaN in the others.
fn scatter_rows(rows: &Array2<f32>, positions: &[usize], height: usize) -> Array2<f32> {
    let mut scattered = Array2::from_elem((height, rows.ncols()), f32::NAN);
    for (&position, row) in positions.iter().zip(rows.outer_iter()) {
        scattered.row_mut(position).assign(&row);
    }
    scattered
}
