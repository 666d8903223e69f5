//! Points to labels.
