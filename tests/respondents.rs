//! A respondent counts once, with a text or without.
