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
    if let Some(k) = k.filter(|k| !(1..=space.points()).contains(k)) {
        return Err(Error::TooManyTopics { k, distinct: space.points() });
    }
    let diffuse = || whyclust_diffusion::cluster(space, k, &options.diffusion(), context);
    let config = || {
        let chosen = k.map_or_else(|| diffuse().map(|found| found.clusters()), Ok)?;
        if k.is_none() {
            let text = format!("Chose {chosen} topics, as many as the diffusion method finds.");
            context.note(Note::new(NoteKind::Choice, text).remedy(Setting::K, "{} sets another number."));
        }
        Ok::<_, Error>(Config {
            spherical: options.spectral.spherical,
            seed: space.seed,
            ..Config::new(chosen)
        })
    };
    match options.method {
        Method::Diffusion => Ok(diffuse()?.into()),
        Method::Density => density::cluster(space, k, options, context),
        Method::Spectral => spectral::cluster(space, &config()?, options, context),
        Method::Kmeans => {
            let config = config()?;
            context.stage("clustering", || Ok(Partition::new(kmeans(space.rows(), &config)?.labels, None)))
        }
    }
}

/// Points with as many copies as an average topic has rows. In another topic they would drown out its own texts.
fn repeated(copies: &[usize], k: Option<usize>) -> impl Iterator<Item = usize> {
    let least = copies.iter().sum::<usize>().div_ceil(k.unwrap_or(USUAL_TOPICS).max(1)).max(LEAST_COPIES);
    (0..copies.len()).filter(move |&point| copies[point] >= least)
}

/// Settles known topics, which get the first numbers and may stay empty, or else the points with very many `copies`.
/// The method gets the other points, but for those with no copies, which are to shape no topic.
pub fn settle(
    space: &Space,
    copies: &[usize],
    guides: Option<&Guides>,
    k: Option<usize>,
    options: &Clustering,
    context: &Context,
) -> Result<Partition> {
    let (points, mut count) = (space.points(), guides.map_or(0, Guides::topics));
    match k {
        Some(k) if k < count => return Err(Error::TooFewTopics(count)),
        Some(k) if k > points + count => return Err(Error::TooManyTopics { k, distinct: points }),
        _ => {}
    }
    let mut labels = match guides {
        Some(guides) => {
            claim(space, &cluster(space, k.map(|k| k.min(points)), options, context)?.labels, guides, true)
        }
        None => vec![None; points],
    };
    if options.method == Method::Diffusion && guides.is_none() && k != Some(0) {
        for point in repeated(copies, k) {
            labels[point] = Some(count);
            count += 1;
        }
    }
    let open: Vec<usize> =
        (0..points).filter(|&point| labels[point].is_none() && copies[point] > 0).collect();
    let found = match k.map(|k| k - count) {
        None | Some(0) if open.is_empty() => Partition::default(),
        Some(0) if count > 0 => Partition::default(),
        k if open.len() == points => cluster(space, k, options, context)?,
        Some(k) if k > open.len() => return Err(Error::TooFewLeft(count + open.len())),
        k => cluster(&space.select(&open), k, options, context)?,
    };
    open.iter()
        .zip(&found.labels)
        .for_each(|(&point, label)| labels[point] = label.map(|label| count + label));
    let spread = |own: Array2<f32>| {
        let mut all = Array2::from_elem((points, own.ncols()), f32::NAN);
        open.iter().zip(own.outer_iter()).for_each(|(&point, place)| all.row_mut(point).assign(&place));
        all
    };
    let coordinates = found.coordinates.map(|own| if open.len() == points { own } else { spread(own) });
    let finer = if open.len() == points { found.finer } else { Vec::new() };
    Ok(Partition { labels, coordinates, finer, ..found })
}
