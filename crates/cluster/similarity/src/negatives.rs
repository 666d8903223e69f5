//! The published ways to turn a cosine into an edge weight that is not negative (arXiv 2504.12360).

use std::f64::consts::FRAC_PI_2;
use std::{fmt, str::FromStr};

use crate::Error;

/// How a cosine `s` becomes an edge weight, given a constant `c`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Negatives {
    /// `s + c`
    #[default]
    Shift,
    /// `max(s, 0)`
    Clip,
    /// `(s + c) / (1 + c)`
    ScaledShift,
    /// `cos(π/2 · arccos(s) / the largest arccos(s))`
    MaxAngle,
    /// `cos(arccos(s) / (1 + c))`
    ScaledAngle,
    /// `exp(-(1 - (s + c)) / 2)`
    Exponential,
}

impl Negatives {
    /// Every transformation, the default first.
    pub const ALL: [Self; 6] =
        [Self::Shift, Self::Clip, Self::ScaledShift, Self::MaxAngle, Self::ScaledAngle, Self::Exponential];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shift => "shift",
            Self::Clip => "clip",
            Self::ScaledShift => "scaled-shift",
            Self::MaxAngle => "max-angle",
            Self::ScaledAngle => "scaled-angle",
            Self::Exponential => "exponential",
        }
    }

    /// `c`, raised just enough that the `least` cosine gets no negative weight.
    pub(crate) fn safe_constant(self, c: f64, least: f64) -> f64 {
        match self {
            Self::Shift | Self::ScaledShift => c.max(-least).max(0.0),
            Self::ScaledAngle => c.max(least.acos() / FRAC_PI_2 - 1.0).max(0.0),
            Self::Clip | Self::MaxAngle | Self::Exponential => c,
        }
    }

    /// The weight of cosine `s` in a graph whose widest angle between two rows is `widest`.
    pub(crate) fn weight(self, s: f64, c: f64, widest: f64) -> f64 {
        let angle = || s.clamp(-1.0, 1.0).acos();
        let weight = match self {
            Self::Shift => s + c,
            Self::Clip => s,
            Self::ScaledShift => (s + c) / (1.0 + c),
            Self::MaxAngle => (FRAC_PI_2 * angle() / widest.max(f64::MIN_POSITIVE)).cos(),
            Self::ScaledAngle => (angle() / (1.0 + c)).cos(),
            Self::Exponential => ((s + c - 1.0) / 2.0).exp(),
        };
        weight.max(0.0)
    }
}

impl fmt::Display for Negatives {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Negatives {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::ALL.into_iter().find(|kind| kind.name() == name);
        known.ok_or_else(|| Error::UnknownNegatives { name: name.to_owned() })
    }
}
