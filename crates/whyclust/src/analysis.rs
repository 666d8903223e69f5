//! A model together with the rows that it was fitted to.

use std::collections::BTreeSet;

use whyclust_context::Context;
use whyclust_describe::{Describer, Theme, Topic, WordQuality};
use whyclust_methods::Clustering;
use whyclust_model::{
    Changes, Code, Document, Edit, Error, Explanation, Frame, Marks, Material, Model, NewSubject, Points,
    Predictor, Result, Sources, Verdicts,
};
use whyclust_texts::{Corpus, Passages};

use crate::options::Options;

/// For a new fit: its coded rows, and the number of themes that suits its texts if some does.
type Fresh<'a> = (&'a [(usize, Vec<Code>)], Option<usize>);

/// Rows, their vectors, a model, and all that it says about them. An edit redoes only what it changes.
pub struct Analysis {
    options: Options,
    clustering: Clustering,
    points: Points,
    predictor: Predictor,
    verdicts: Verdicts,
    describer: Describer,
    topics: Vec<Topic>,
}

impl Analysis {
    pub(crate) fn new(
        passages: Passages,
        options: Options,
        points: Points,
        mut predictor: Predictor,
        fresh: Option<Fresh>,
        context: &Context,
    ) -> Result<Self> {
        let Predictor { model, features } = &mut predictor;
        let clustering = options.clustering_of(model.reading.cutter.clauses);
        let mut verdicts = Verdicts::new(model, passages.into(), &points, features, context)?;
        if let Some((codes @ [_, ..], _)) = fresh {
            let frame = Material {
                model,
                verdicts: &verdicts,
                points: &points,
                features,
                clustering: &clustering,
                context,
            }
            .coded(codes, options.k)?;
            let old =
                Model { reading: model.reading.clone(), frame: std::mem::replace(&mut model.frame, frame) };
            verdicts.refresh((&old, model), &points, features, context)?;
        }
        if fresh.is_some() {
            verdicts.number_by_size(model)?;
        }
        let (describer, topics) = context.stage("describing", || {
            let units = (0..points.space.points()).map(|point| points.unit(point)).collect();
            let describer = Describer::new(
                verdicts.passages().units(),
                units,
                &features.stop,
                &features.recipe.languages,
                &options.naming,
            )
            .of_passages(verdicts.passages());
            let sources = Sources { verdicts: &verdicts, points: &points, describer: &describer };
            let topics = sources.describe(
                model,
                (&[], &BTreeSet::new()),
                fresh.and_then(|fresh| fresh.1),
                features,
                context,
            )?;
            Ok::<_, Error>((describer, topics))
        })?;
        features.rest();
        Ok(Self { options, clustering, points, predictor, verdicts, describer, topics })
    }

    /// What edits are made from, and what answers questions such as which texts to code.
    pub fn material<'a>(&'a mut self, context: &'a Context) -> Material<'a> {
        let Self { verdicts, points, clustering, predictor: Predictor { model, features }, .. } = self;
        Material { model, verdicts, points, features, clustering, context }
    }

    /// Applies an edit. A failure changes nothing.
    pub fn edit(&mut self, edit: &Edit, context: &Context) -> Result<Changes> {
        let frame = self.material(context).edited(edit)?;
        self.set_frame(frame, context)
    }

    /// Goes to a frame that this analysis has had, which undoes or redoes edits. A failure changes nothing.
    pub fn set_frame(&mut self, frame: Frame, context: &Context) -> Result<Changes> {
        let Self { points, predictor: Predictor { model, features }, verdicts, describer, topics, .. } = self;
        let mut new = Model { reading: model.reading.clone(), frame };
        let changes = verdicts.refresh((model, &mut new), points, features, context)?;
        match (Sources { verdicts, points, describer }).describe(
            &mut new,
            (topics, &changes.topics),
            None,
            features,
            context,
        ) {
            Ok(described) => (*topics, *model) = (described, new),
            Err(error) => {
                return verdicts
                    .refresh((&new, model), points, features, &Context::default())
                    .and(Err(error));
            }
        }
        Ok(changes)
    }

    /// The new subjects of the last wave, which starts at this row.
    pub fn new_subjects(&mut self, first_row: usize, context: &Context) -> Result<Vec<NewSubject>> {
        let Self {
            verdicts, points, clustering, predictor: Predictor { model, features }, describer, ..
        } = self;
        context.stage("looking for new subjects", || {
            Material { model, verdicts, points, features, clustering, context }
                .new_subjects(first_row, describer)
        })
    }

    /// The topics, by rising id.
    pub fn topics(&self) -> &[Topic] {
        &self.topics
    }

    /// Broad groups of topics, largest first. Empty when there are few topics.
    pub fn themes(&self) -> Vec<Theme> {
        self.verdicts.themes(&self.model().frame)
    }

    /// A row's topics and their tones, if it has a text.
    pub fn marks(&self, row: usize) -> Option<&Marks> {
        Some(self.verdicts.marks(self.corpus().text_of(row)?))
    }

    /// A row's main topic alone.
    pub fn topic_of(&self, row: usize) -> Option<usize> {
        self.marks(row)?.main()
    }

    /// A row's topics, and each word's score.
    pub fn document(&self, row: usize) -> Document {
        self.verdicts.document(self.model(), row)
    }

    /// Why a row has its topics, for reading.
    pub fn explain(&self, row: usize) -> Explanation {
        Explanation::new(self.model(), self.document(row), true, None)
    }

    /// How good the topics' words are.
    pub fn word_quality(&self) -> WordQuality {
        self.describer.word_quality(self.verdicts.passages().units(), &self.topics)
    }

    /// A place in the plane for each of some distinct passages that were learnt from.
    pub fn map(&self, units: &[usize], context: &Context) -> Result<Vec<[f32; 2]>> {
        let own = || units.iter().filter_map(|&unit| self.points.point(unit));
        let points = Vec::from_iter(BTreeSet::from_iter(own()));
        let places = whyclust_methods::map(&self.points.space, &points, context)?;
        Ok(own()
            .map(|point| points.partition_point(|&other| other < point))
            .map(|at| [places[[at, 0]], places[[at, 1]]])
            .collect())
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.predictor.model
    }

    /// The model with its embedder, for new texts.
    pub fn predictor(&mut self) -> &mut Predictor {
        &mut self.predictor
    }

    /// The rows and their distinct texts.
    pub fn corpus(&self) -> &Corpus {
        self.verdicts.passages().corpus()
    }

    /// What the model says of each distinct text and passage.
    pub fn verdicts(&self) -> &Verdicts {
        &self.verdicts
    }

    /// The vectors of the passages that were learnt from.
    pub fn points(&self) -> &Points {
        &self.points
    }

    /// The settings of the fit.
    pub fn options(&self) -> &Options {
        &self.options
    }
}
