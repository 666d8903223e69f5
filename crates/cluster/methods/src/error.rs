//! Why vectors could not be clustered.

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why vectors could not be clustered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("cannot make {k} topics of {distinct} distinct texts")]
    TooManyTopics { k: usize, distinct: usize },
    #[error("the number of topics counts the {0} known topics too")]
    TooFewTopics(usize),
    #[error("the known topics leave texts for {0} topics at most")]
    TooFewLeft(usize),
    #[error(transparent)]
    Space(#[from] whyclust_space::Error),
    #[error(transparent)]
    Density(#[from] whyclust_density::Error),
}

/// Lets `?` turn the errors of the stage crates into [`Error::Space`].
macro_rules! through_space {
    ($($stage:ident),*) => {$(
        impl From<$stage::Error> for Error {
            fn from(error: $stage::Error) -> Self {
                Self::Space(error.into())
            }
        }
    )*};
}

through_space!(whyclust_context, whyclust_kmeans, whyclust_similarity, whyclust_spectral);
