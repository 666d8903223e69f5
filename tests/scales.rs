//! Ratings on any scale, in either direction.
