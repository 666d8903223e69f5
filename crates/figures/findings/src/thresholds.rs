//! The bars that several kinds of finding share.

/// The chance of reporting any overall difference where there is none.
pub(crate) const OVERALL_LEVEL: f64 = 0.004;
/// A difference of fewer standard deviations than this is no news, however sure it is.
pub(crate) const LEAST_EFFECT: f64 = 0.1;
/// A difference is no echo of another if it holds at this level with the other held fixed.
pub(crate) const ECHO_LEVEL: f64 = 0.01;
