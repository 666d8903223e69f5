//! `state/run.json`, format 2.

use serde::{Deserialize, Serialize};
use whyclust::{Diagnostics, NewSubject, NoteKind, TopicAgreement, methods::Cuts};
use whyclust_bins::Period;

use super::settings::Settings;
use crate::error::{Error, Result};
use crate::state::{Outputs, State, Step, Wave};

pub(crate) const FORMAT: u32 = 2;

/// Each topic with its coded texts and its agreement.
type Agreement = Vec<(usize, usize, f64)>;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedState {
    pub format: u32,
    pub stale: bool,
    pub source: String,
    pub command: String,
    pub settings: Settings,
    pub outputs: Roles,
    /// Each note's kind, and its text.
    pub notes: Vec<(String, String)>,
    pub seconds: Vec<(String, f64)>,
    pub diagnostics: SavedDiagnostics,
    pub agreement: Agreement,
    pub edits: Vec<SavedStep>,
}

/// [`Outputs`] as JSON.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Roles {
    label: Option<String>,
    date: Option<String>,
    date_format: Option<String>,
    period: Option<String>,
    pub(crate) groups: Vec<String>,
    rating: Option<String>,
    ignore: Vec<String>,
    coded: Option<String>,
    xlsx: bool,
    coordinates: bool,
    no_report: bool,
    pub(crate) no_texts: bool,
}

/// `metrics.json` has these fields too.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedDiagnostics {
    #[serde(skip_serializing_if = "Option::is_none")]
    silhouette: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    separation: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_k: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    eigenvalues: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rcut: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ncut: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nrcut: Option<f64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedStep {
    pub words: String,
    pub wave: Option<SavedWave>,
    pub accepted: Option<usize>,
    pub agreement: Agreement,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedWave {
    source: String,
    first_row: usize,
    columns: usize,
    /// As `changes.json` has them.
    subjects: Vec<NewSubject>,
}

fn saved(agreement: &[TopicAgreement]) -> Agreement {
    agreement.iter().map(|own| (own.topic, own.coded, own.agreement)).collect()
}

fn read(agreement: Agreement) -> Vec<TopicAgreement> {
    agreement
        .into_iter()
        .map(|(topic, coded, agreement)| TopicAgreement { topic, coded, agreement })
        .collect()
}

impl From<&Diagnostics> for SavedDiagnostics {
    fn from(Diagnostics { diffusion, eigenvalues, cuts }: &Diagnostics) -> Self {
        Self {
            silhouette: diffusion.silhouette,
            separation: diffusion.separation,
            other_k: diffusion.other_k.clone(),
            eigenvalues: eigenvalues.clone(),
            rcut: cuts.map(|cuts| cuts.rcut),
            ncut: cuts.map(|cuts| cuts.ncut),
            nrcut: cuts.map(|cuts| cuts.nrcut),
        }
    }
}

impl From<Outputs> for Roles {
    fn from(own: Outputs) -> Self {
        let Outputs {
            label,
            date,
            date_format,
            period,
            groups,
            rating,
            ignore,
            coded,
            xlsx,
            coordinates,
            no_report,
            no_texts,
        } = own;
        let period = period.map(|period| period.name().into());
        Self {
            label,
            date,
            date_format,
            period,
            groups,
            rating,
            ignore,
            coded,
            xlsx,
            coordinates,
            no_report,
            no_texts,
        }
    }
}

impl TryFrom<Roles> for Outputs {
    type Error = Error;

    fn try_from(saved: Roles) -> Result<Self> {
        let Roles {
            label,
            date,
            date_format,
            period,
            groups,
            rating,
            ignore,
            coded,
            xlsx,
            coordinates,
            no_report,
            no_texts,
        } = saved;
        let period = period
            .map(|name| super::settings::choice("period", &name, &Period::ALL, Period::name))
            .transpose()?;
        Ok(Self {
            label,
            date,
            date_format,
            period,
            groups,
            rating,
            ignore,
            coded,
            xlsx,
            coordinates,
            no_report,
            no_texts,
        })
    }
}

impl From<&State> for SavedState {
    fn from(state: &State) -> Self {
        let wave = |Wave { source, first_row, columns, subjects }| SavedWave {
            source,
            first_row,
            columns,
            subjects,
        };
        let step = |Step { words, wave: own, accepted, agreement }| SavedStep {
            words,
            wave: own.map(wave),
            accepted,
            agreement: saved(&agreement),
        };
        Self {
            format: FORMAT,
            stale: state.is_stale,
            source: state.source.clone(),
            command: state.command.clone(),
            settings: (&state.options).into(),
            outputs: state.outputs.clone().into(),
            notes: state.notes.iter().map(|(kind, text)| (kind.name().into(), text.clone())).collect(),
            seconds: state.seconds.clone(),
            diagnostics: (&state.diagnostics).into(),
            agreement: saved(&state.agreement),
            edits: state.steps.iter().cloned().map(step).collect(),
        }
    }
}

impl TryFrom<SavedState> for State {
    type Error = Error;

    fn try_from(saved: SavedState) -> Result<Self> {
        let SavedDiagnostics { silhouette, separation, other_k, eigenvalues, rcut, ncut, nrcut } =
            saved.diagnostics;
        let cuts = rcut.zip(ncut).zip(nrcut).map(|((rcut, ncut), nrcut)| Cuts { rcut, ncut, nrcut });
        let diffusion = whyclust::methods::diffusion::Diagnostics { silhouette, separation, other_k };
        let wave = |SavedWave { source, first_row, columns, subjects }| Wave {
            source,
            first_row,
            columns,
            subjects,
        };
        let step = |SavedStep { words, wave: own, accepted, agreement }| Step {
            words,
            wave: own.map(wave),
            accepted,
            agreement: read(agreement),
        };
        Ok(Self {
            source: saved.source,
            command: saved.command,
            options: saved.settings.try_into()?,
            outputs: saved.outputs.try_into()?,
            notes: saved
                .notes
                .into_iter()
                .map(|(kind, text)| (NoteKind::named(&kind).unwrap_or_default(), text))
                .collect(),
            seconds: saved.seconds,
            diagnostics: Diagnostics { diffusion, eigenvalues, cuts },
            agreement: read(saved.agreement),
            steps: saved.edits.into_iter().map(step).collect(),
            is_stale: saved.stale,
        })
    }
}
