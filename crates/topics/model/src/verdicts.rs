//! A model's verdict on every clause of a corpus.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use whyclust_codes::{Codebook, Settled, TextPart};
use whyclust_context::Context;
use whyclust_document::{ClauseVerdict, CorpusVerdict, Decision, Pinned, TextVerdict};
use whyclust_features::Features;
use whyclust_glossary::{ClauseId, TextId, TopicId};
use whyclust_texts::{Clauses, Corpus};

use crate::error::Result;
use crate::frame::Label;
use crate::judge::{Case, Judge};
use crate::model::Model;

/// What verdicts are wanted for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// An analysis, which describes its topics from the words of the `sampled` clauses.
    Analysis { sampled: &'a [ClauseId] },
    /// New texts, whose topic comes from `label`. They are explained against `versus`, or else the runner-up.
    Prediction { label: Label, versus: Option<TopicId> },
}

/// The verdict on each distinct clause of a corpus, and what they come to for each text. A copy shares them.
#[derive(Debug, Clone)]
pub struct Verdicts {
    pub(crate) clauses: Arc<Clauses>,
    /// What is said of the clauses.
    pub all: CorpusVerdict,
}

impl Verdicts {
    /// Takes what was said of these clauses before.
    pub fn restored(clauses: Arc<Clauses>, all: CorpusVerdict) -> Self {
        Self { clauses, all }
    }

    /// Judges every clause. Those that are `sampled`, by rising id, get the word weights that describe topics.
    pub fn new(
        model: &Model,
        clauses: Arc<Clauses>,
        sampled: &[ClauseId],
        features: &mut Features,
        context: &Context,
    ) -> Result<Self> {
        context.stage("explaining", || {
            Self::judged(model, clauses, Purpose::Analysis { sampled }, features, context)
        })
    }

    pub(crate) fn judged(
        model: &Model,
        clauses: Arc<Clauses>,
        purpose: Purpose,
        features: &mut Features,
        context: &Context,
    ) -> Result<Self> {
        let clause_ids: Vec<ClauseId> = ClauseId::first(clauses.count()).collect();
        let texts: Vec<TextId> = clauses.corpus().ids().collect();
        let (shared, pinned) = judge(model, &clauses, &clause_ids, &texts, purpose, features, context)?;
        let all = CorpusVerdict { shared: shared.into(), pinned, texts: Arc::default() };
        let mut verdicts = Self { clauses, all };
        verdicts.all.texts =
            Arc::new(texts.into_par_iter().map(|text| verdicts.sum_up(model, text)).collect());
        Ok(verdicts)
    }

    /// The verdicts under another frame, for which these `texts`, by rising id, can differ. If its rule differs too,
    /// `carried` has each clause's new decision, or `None` where the clause must be read again.
    pub fn revised(
        &self,
        model: &Model,
        texts: &[TextId],
        carried: Option<&[Option<Decision>]>,
        sampled: &[ClauseId],
        features: &mut Features,
        context: &Context,
    ) -> Result<Self> {
        let decisions = carried.unwrap_or_default();
        let unread: Vec<ClauseId> =
            ClauseId::first(decisions.len()).filter(|id| decisions[id.0].is_none()).collect();
        let (fresh, pinned) = context.stage("explaining", || {
            judge(model, &self.clauses, &unread, texts, Purpose::Analysis { sampled }, features, context)
        })?;
        let mut revised = self.clone();
        if carried.is_some() {
            let mut fresh = fresh.into_iter();
            let verdict = |(old, decision): (&ClauseVerdict, &Option<Decision>)| {
                let Some(decision) = *decision else { return fresh.next().expect("it was judged") };
                let mut verdict = old.clone();
                verdict.claims[0].decision = decision;
                verdict
            };
            revised.all.shared = Arc::new(self.all.shared.iter().zip(decisions).map(verdict).collect());
        }
        revised.all.pinned.retain(|(text, _), _| texts.binary_search(text).is_err());
        revised.all.pinned.extend(pinned);
        let sums: Vec<TextVerdict> = texts.par_iter().map(|&text| revised.sum_up(model, text)).collect();
        for (text, verdict) in texts.iter().zip(sums) {
            Arc::make_mut(&mut revised.all.texts)[text.0] = verdict;
        }
        Ok(revised)
    }

    /// The texts' clauses.
    pub fn clauses(&self) -> &Arc<Clauses> {
        &self.clauses
    }

    /// The rows and their texts.
    pub fn corpus(&self) -> &Corpus {
        self.clauses.corpus()
    }

    /// The verdict on each distinct clause, whatever the user has said of single texts.
    pub fn on_clauses(&self) -> &[ClauseVerdict] {
        &self.all.shared
    }

    /// The verdict on one of a text's clauses.
    pub fn on_clause(&self, text: TextId, clause: usize) -> &ClauseVerdict {
        self.all
            .pinned
            .get(&(text, clause))
            .unwrap_or_else(|| &self.all.shared[self.clauses.of(text)[clause].id().0])
    }

    /// The verdict on a text.
    pub fn on_text(&self, text: TextId) -> &TextVerdict {
        &self.all.texts[text.0]
    }
}

/// The clauses of some texts on which the user's word bears.
fn settled_clauses(model: &Model, clauses: &Clauses, texts: &[TextId]) -> BTreeMap<(TextId, usize), Settled> {
    let frame = &model.frame;
    let mut settled = BTreeMap::<(TextId, usize), Settled>::new();
    for &text in texts {
        let key = clauses.corpus().text(text).key;
        let count = clauses.of(text).len();
        let mut pins = frame.pins(&key);
        if let Some(codes) = frame.codes_of(&key).filter(|_| !frame.codes.is_empty()) {
            let allowed = frame.corrections[&key].allowed_topics();
            let is_decided = count == 1 && allowed.as_deref() == Some(codes);
            if is_decided && pins.iter().all(|(part, _)| part.half.is_none()) {
                pins = vec![(TextPart::whole(0), codes.into())];
            }
            for clause in 0..count {
                settled.entry((text, clause)).or_default().codes.clone_from(&allowed);
            }
        }
        for pin in pins.into_iter().filter(|(part, _)| part.clause < count) {
            settled.entry((text, pin.0.clause)).or_default().pins.push(pin);
        }
    }
    settled
}

/// The verdicts on some distinct clauses, and on the pinned clauses of some texts.
fn judge(
    model: &Model,
    clauses: &Clauses,
    clause_ids: &[ClauseId],
    texts: &[TextId],
    purpose: Purpose,
    features: &mut Features,
    context: &Context,
) -> Result<(Vec<ClauseVerdict>, Pinned)> {
    let settled = settled_clauses(model, clauses, texts);
    let nothing = Settled::default();
    let mut jobs: Vec<(ClauseId, &Settled)> = clause_ids.iter().map(|&id| (id, &nothing)).collect();
    jobs.extend(settled.iter().map(|(&(text, clause), settled)| (clauses.of(text)[clause].id(), settled)));
    if jobs.is_empty() {
        return Ok(Default::default());
    }
    let stop =
        if model.reading.cutter.by_clause { clauses.vocabulary().stops(&features.stop) } else { Vec::new() };
    let codebook = Codebook::new(&model.frame.codes);
    let tone = model.reading.tone.clone().map(|rule| rule.taught(model.frame.tone_lesson.as_ref()));
    let (judge, stage) = match purpose {
        Purpose::Analysis { .. } => {
            (Judge { model, codebook, tone, stop, versus: None, lenses: model.lenses() }, "explaining")
        }
        Purpose::Prediction { versus, .. } => {
            (Judge { model, codebook, tone, stop, versus, lenses: Vec::new() }, "predicting")
        }
    };
    let to_read: Vec<_> = jobs.iter().map(|&(id, _)| clauses.get(id)).collect();
    let mut verdicts = features.map(&to_read, stage, context, |job, embedded| {
        let (id, settled) = jobs[job];
        let (label, is_weighed) = match purpose {
            Purpose::Analysis { sampled } => (model.frame.label(id), sampled.binary_search(&id).is_ok()),
            Purpose::Prediction { label, .. } => (label, false),
        };
        judge.judge(&Case { clause: &to_read[job], label, settled, is_weighed }, embedded)
    })?;
    let pinned = settled.keys().copied().zip(verdicts.split_off(clause_ids.len())).collect();
    Ok((verdicts, pinned))
}
