//! The settings of a spectral embedding.

use std::{fmt, str::FromStr};

use crate::Error;

/// Settings of [`embed`](crate::embed).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Config {
    /// The number of coordinates, usually the number of clusters.
    pub k: usize,
    /// The matrix whose eigenvectors are taken.
    pub laplacian: Laplacian,
    /// Which of them, and how they are scaled.
    pub eigenvectors: Eigenvectors,
    /// How they are found.
    pub solver: Solver,
    /// Seeds the start of the iterative solvers.
    pub seed: u64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            k: 8,
            laplacian: Laplacian::default(),
            eigenvectors: Eigenvectors::default(),
            solver: Solver::default(),
            seed: 0,
        }
    }
}

/// The Laplacian of affinities `S` with degrees `D`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Laplacian {
    /// `D - S`, which relaxes RCut.
    Combinatorial,
    /// `I - D^-½ S D^-½`, which relaxes NCut. As in scikit-learn, a node without edges has eigenvalue 1, so
    /// it does not take an eigenvector from the real clusters.
    #[default]
    Normalized,
    /// `(D + I)^-½ (D - S) (D + I)^-½`, which relaxes NRCut.
    Rationormalized,
}

/// The eigenvectors that become coordinates, counted from the lowest eigenvalue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Eigenvectors {
    /// 1 to `k`, each row divided by the root of its node's mass (1, the degree, or the degree plus 1).
    #[default]
    Sklearn,
    /// 2 to `k + 1`, unscaled. With `k` equal to the number of nodes, all of them.
    Paper,
}

/// The eigensolver. All give the same eigenvalues, or an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Solver {
    /// `Dense` for small graphs or a `k` near their size, else `Chebyshev`.
    #[default]
    Auto,
    /// Forms the whole Laplacian: `O(n³)` time and `O(n²)` memory.
    Dense,
    /// Subspace iteration with Chebyshev filters, in `O(nk)` memory.
    Chebyshev,
    /// arpack-ng's symmetric Lanczos driver, run again until it has missed no repeated eigenvalue.
    #[cfg(feature = "arpack")]
    Arpack,
}

/// Gives an enum `ALL`, `name`, `Display` and `FromStr`, from the name of each variant.
macro_rules! named {
    ($kind:ident { $($(#[$only:meta])? $variant:ident = $name:literal),* }) => {
        impl $kind {
            /// Every choice.
            pub const ALL: &[Self] = &[$($(#[$only])? Self::$variant),*];

            /// The name that [`FromStr`] reads.
            pub fn name(self) -> &'static str {
                match self {
                    $($(#[$only])? Self::$variant => $name),*
                }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $kind {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name).ok_or_else(|| {
                    let choices: Vec<_> = Self::ALL.iter().map(|choice| choice.name()).collect();
                    Error::UnknownName { name: name.to_owned(), choices: choices.join(", ") }
                })
            }
        }
    };
}

named!(Laplacian { Combinatorial = "combinatorial", Normalized = "normalized", Rationormalized = "rationormalized" });
named!(Eigenvectors { Sklearn = "sklearn", Paper = "paper" });
named!(Solver { Auto = "auto", Dense = "dense", Chebyshev = "chebyshev", #[cfg(feature = "arpack")] Arpack = "arpack" });
