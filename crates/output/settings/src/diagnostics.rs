//! What a method found, as a run's state and `metrics.json` hold it.

use serde::{Deserialize, Serialize};
use whyclust::Diagnostics;
use whyclust::methods::{Cuts, diffusion};

/// [`Diagnostics`] as JSON.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedDiagnostics {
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

impl From<SavedDiagnostics> for Diagnostics {
    fn from(saved: SavedDiagnostics) -> Self {
        let cuts = || Some(Cuts { rcut: saved.rcut?, ncut: saved.ncut?, nrcut: saved.nrcut? });
        let SavedDiagnostics { silhouette, separation, .. } = saved;
        Self {
            cuts: cuts(),
            diffusion: diffusion::Diagnostics { silhouette, separation, other_k: saved.other_k },
            eigenvalues: saved.eigenvalues,
        }
    }
}
