//! The copy for sharing: what an analysis may show to people who must not learn who said what.
//!
//! A [`Shareable`] holds aggregates only. Its figures and findings are worked out afresh, on a tally that
//! `whyclust-disclosure` has made safe, and never taken from the full report. Any export for sharing is made from it.
//!
//! ```
//! use whyclust_corpus::Table;
//! use whyclust_share::{Origin, Shareable};
//!
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let analysis = whyclust::Whyclust::builder().topics(2).fit(texts)?;
//! let table = Table::from_columns(vec![("text".into(), texts.map(String::from).into())])?;
//! let page = Shareable::new(&analysis, &table, Origin::default()).render();
//! assert!(page.contains("Fewer than five people") && !page.contains("refund"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod censor;
mod checks;
mod figures;
mod findings;
mod notes;
mod personal;
mod shareable;
mod shown;
mod topics;
mod views;
mod writers;

pub use shareable::{Origin, Shareable, coding};
pub use shown::{
    sentence_on_model_labels, shown_check, shown_checked, shown_effect, shown_finding, shown_outcome,
    shown_quote, shown_rating, shown_role, shown_weights,
};
