//! Downloads from a mock hub, and what the cache does after damage, failure and races.

mod access;
mod earlier;
mod mock;
mod models;
mod network;
mod runtime;
mod setup;
mod unlocked;
