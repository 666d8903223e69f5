//! Learning a model from a corpus.

use whyclust_explain::{Discriminant, Rule, Vectors};

use crate::cluster::{claim, repeated, stability};
use crate::features::Features;
use crate::wording::widen;
use crate::{
    Context, Corpus, Error, Fit, Label, Method, Model, Options, Partition, Result, Space, Text, TopicInfo,
    cluster,
};

/// Finds the topics of a corpus, and explains every row.
pub fn fit(corpus: &Corpus, options: &Options, context: &Context) -> Result<Fit> {
    let sample = &corpus.texts[..corpus.distinct().min(options.sample)];
    check(corpus, sample, options, context)?;
    let (mut features, space) = context.stage("embedding", || {
        let mut features = Features::learn(&options.embedding, sample, context)?;
        features.keep(true)?;
        let first_pass = !features.embedder.reweighting.uses_terms() && !options.embedding.standardize;
        let space = Space::new(features.vectors(sample, "embedding")?);
        if first_pass && features.reused() > 0 {
            context.note(format!(
                "Took {} of {} distinct texts from the vector store.",
                features.reused(),
                sample.len()
            ));
        }
        Ok::<_, Error>((features, space))
    })?;
    if let Some(k) = options.k.filter(|&k| k > space.points() + options.known.len()) {
        return Err(Error::TooManyTopics { k, distinct: space.points() });
    }
    let mut guides = Guides::embed(options, &mut features)?;
    features.rest();
    let diffuses =
        options.method == Method::Diffusion || (options.k.is_none() && options.method != Method::Density);
    let space = if diffuses { space.with_words(sample, &features.stop) } else { space };

    // Known topics and heavily repeated texts are settled first; the method gets the other points.
    let mut settled = match &guides {
        Some(guides) => {
            let k = options.k.map(|k| k.min(space.points()));
            claim(&space, &cluster(&space, k, options, context)?, &guides.vectors, &guides.owners)
        }
        None => vec![None; space.points()],
    };
    let mut count = options.known.len();
    if options.method == Method::Diffusion && guides.is_none() {
        let mut copies = vec![0; space.points()];
        space.point_of.iter().zip(&corpus.copies).for_each(|(&point, count)| copies[point] += count);
        for point in repeated(&copies, options.k) {
            settled[point] = Some(count);
            count += 1;
        }
    }
    let open: Vec<usize> = (0..space.points()).filter(|&point| settled[point].is_none()).collect();
    let found = match options.k.map(|k| k - count) {
        None | Some(0) if open.is_empty() => Partition::default(),
        Some(0) if count > 0 => Partition::default(),
        k if open.len() == space.points() => cluster(&space, k, options, context)?,
        Some(k) if k > open.len() => {
            let most = count + open.len();
            return Err(Error::Invalid(format!(
                "the known topics leave too few texts; give -k {most} or less"
            )));
        }
        k => cluster(&space.select(&open), k, options, context)?,
    };
    let mut place = vec![None; space.points()];
    for (row, (&point, label)) in open.iter().zip(&found.labels).enumerate() {
        (settled[point], place[point]) = (label.map(|label| count + label), Some(row));
    }
    count += found.clusters();
    if found.diagnostics.is_weak() {
        context.note(match options.k {
            None => "These texts have no clear topics: they shade into each other, so other groupings would fit as well.",
            Some(_) => "These texts have no clear topics at this k: other groupings would fit as well.",
        });
    }

    let noise = if options.method == Method::Density && !options.density.assign_outliers {
        Label::Noise
    } else {
        Label::Rule
    };
    let label = |&point: &usize| settled[point].map_or(noise, Label::Topic);
    let labels =
        if options.method.keeps_labels() { space.point_of.iter().map(label).collect() } else { Vec::new() };
    let mut topics: Vec<TopicInfo> = (0..count).map(|id| TopicInfo { id, ..TopicInfo::default() }).collect();
    for (topic, known) in topics.iter_mut().zip(&options.known) {
        (topic.name, topic.named_by_user) = (known.name.clone(), true);
    }
    // Own vectors have no words to explain by, and term counts are word evidence already.
    let is_embedded = sample[0].vector.is_none() && features.embedder.sparse_width() == 0;
    let lexicon = found.lexicon.filter(|_| is_embedded);
    let space = space.with_lexicon(lexicon.as_ref(), sample);
    if let Some((guides, lexicon)) = guides.as_mut().zip(lexicon.as_ref()) {
        guides.vectors = widen(&guides.vectors, lexicon, |row| &guides.texts[row]);
    }
    let rule = context.stage("fitting the rule", || learn_rule(&space, &settled, guides, options.method))?;
    let model = Model {
        method: options.method,
        text_columns: Vec::new(),
        embedder: features.embedder.clone(),
        lexicon,
        naming: options.naming.clone(),
        rule,
        topics,
        tree: Vec::new(),
        outlier_below: 0.0,
        moves: Vec::new(),
        next_id: count,
        sample: sample.len(),
    };
    let mut fit = Fit::unsettled(model, labels, space);
    let point_topics = fit.point_topics();
    fit.model.outlier_below = fit.place_centroids(&point_topics, |_| true);
    if options.method == Method::Diffusion && options.without.is_none() {
        let scores =
            context.stage("checking stability", || stability(&fit.space, &point_topics, count, options))?;
        fit.model.topics.iter_mut().zip(scores).for_each(|(topic, score)| topic.stability = score);
    }
    fit.assign(corpus, &mut features, context)?;
    fit.number_by_size();
    fit.describe(corpus, &features.stop, context)?;
    Ok(Fit {
        diagnostics: found.diagnostics,
        coordinates: found.coordinates.map(|rows| (rows, place)),
        ..fit
    })
}

fn check(corpus: &Corpus, sample: &[Text], options: &Options, context: &Context) -> Result<()> {
    let known = options.known.len();
    match options.k {
        _ if sample.is_empty() => return Err(Error::NoTexts),
        Some(k) if k > sample.len() + known => {
            return Err(Error::TooManyTopics { k, distinct: sample.len() });
        }
        Some(k) if k < known => {
            return Err(Error::Invalid(format!(
                "-k counts the {known} known topics too; give -k {known} or more"
            )));
        }
        _ => {}
    }
    if sample[0].vector.is_some() {
        context.note(
            "With your own vectors there are no word attributions; topics are described by their keywords.",
        );
    }
    if sample.len() < corpus.distinct() {
        let (part, all) = (sample.len(), corpus.distinct());
        context.note(format!(
            "Learning from {part} of {all} distinct texts (see --sample); the rule assigns the others."
        ));
    }
    Ok(())
}

/// The vectors of the texts that stand for known topics, and the topic of each.
struct Guides {
    texts: Vec<String>,
    vectors: Vectors,
    owners: Vec<usize>,
}

impl Guides {
    fn embed(options: &Options, features: &mut Features) -> Result<Option<Self>> {
        let guides = options
            .known
            .iter()
            .enumerate()
            .flat_map(|(at, topic)| topic.guides().map(move |text| (at, text)));
        let (owners, texts): (Vec<usize>, Vec<String>) = guides.unzip();
        if owners.is_empty() {
            return Ok(None);
        }
        let vectors =
            features.vectors(&texts.iter().map(|text| Text::new(text)).collect::<Vec<_>>(), "embedding")?;
        Ok(Some(Self { texts, vectors, owners }))
    }
}

fn learn_rule(
    space: &Space,
    labels: &[Option<usize>],
    guides: Option<Guides>,
    method: Method,
) -> Result<Option<Rule>> {
    let (points, mut classes): (Vec<usize>, Vec<usize>) =
        labels.iter().enumerate().filter_map(|(point, label)| Some((point, (*label)?))).unzip();
    let mut own = (points.len() < labels.len()).then(|| space.features().select(&points));
    let mut discriminant = Discriminant { nearest_mean: method == Method::Kmeans, guides: 0 };
    if let Some(guides) = guides {
        own = Some(own.as_ref().unwrap_or(space.features()).chain(&guides.vectors));
        discriminant.guides = guides.owners.len();
        classes.extend(guides.owners);
    }
    let vectors = own.as_ref().unwrap_or(space.features());
    Ok((!classes.is_empty()).then(|| Rule::fit(vectors, &classes, &discriminant)).transpose()?)
}
