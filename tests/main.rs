//! End-to-end tests: the real binary on the real model.

mod awkward;
mod docs;
mod edits;
mod exports;
mod failures;
mod files;
mod findings;
mod formats;
mod ignoring;
mod languages;
mod large;
mod library;
mod llm;
mod mentions;
mod methods;
mod outputs;
mod packages;
mod promises;
mod quality;
mod report;
mod support;
mod teaching;
mod waves;
mod workbench;
