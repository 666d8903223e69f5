//! The native module of the Python package, `whyclust._native`. Its types are in `python/whyclust/_native.pyi`.

mod columns;
mod errors;
mod predictor;
mod runs;
mod watch;

use pyo3::prelude::*;

/// With the student, glibc's allocator would take a third of `predict`'s time. Python's own memory is not affected.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::predictor::Predictor;
    #[pymodule_export]
    use crate::runs::{Run, copy, has_edits, save_page, settings};
    #[pymodule_export]
    use crate::watch::Watch;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const RUNTIME_VERSION: &str = whyclust_hub::RUNTIME_VERSION;

    #[pymodule_export]
    const MANY_COPIES: usize = whyclust::MANY_COPIES;
    #[pymodule_export]
    const UNCHECKED: &str = whyclust::check::UNCHECKED;

    #[pyfunction]
    fn bundle_runtime(folder: PathBuf) {
        whyclust_hub::bundle_runtime(&folder);
    }

    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| whyclust_cli::main(arguments))
    }
}
