//! Which words of a text are the customer's.
