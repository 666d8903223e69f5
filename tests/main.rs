//! End-to-end tests: the real binary on the real model.

mod awkward;
mod edits;
mod failures;
mod formats;
mod methods;
mod outputs;
mod promises;
mod quality;
mod report;
mod support;
