//! Which cells of an export are the customer's answers.
