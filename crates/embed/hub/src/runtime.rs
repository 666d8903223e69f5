//! Finding or fetching the ONNX Runtime library.

use std::env::{self, consts};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::cache::{Cache, Progress};
use crate::checksum::read_sha256;
use crate::error::Error;
use crate::pip;
use crate::platform::{self, LIBRARY, RUNTIME_VERSION, Wheel};
use crate::variables::Variables;

type Cause = Box<dyn std::error::Error>;

static BUNDLED: OnceLock<PathBuf> = OnceLock::new();

/// Names the folder in which a package carries the library, to be tried in place of the program's own folder.
pub fn bundle_runtime(folder: &Path) {
    BUNDLED.get_or_init(|| folder.join(LIBRARY));
}

/// Downloads the pinned library and its licence into a folder, for a package to carry. It uses no cache.
pub fn fetch_runtime(folder: &Path) -> Result<(), Cause> {
    fetch(folder, &Variables::of_process()).map(drop)
}

impl Cache {
    /// The ONNX Runtime library: at `ORT_DYLIB_PATH`, bundled or beside the program, or in the cache.
    /// Otherwise pip downloads Microsoft's wheel, and the library and its licence are taken from that.
    pub fn runtime(&self, progress: Progress) -> Result<PathBuf, Error> {
        let _span = tracing::info_span!("fetch runtime").entered();
        if let Some(path) = self.variables.get(&["ORT_DYLIB_PATH"]).map(PathBuf::from) {
            return match std::path::absolute(&path) {
                Ok(absolute) if absolute.is_file() => Ok(absolute),
                _ => Err(Error::RuntimePath(path)),
            };
        }
        let beside_program = env::current_exe().map(|program| program.with_file_name(LIBRARY));
        if let Some(path) = BUNDLED.get().cloned().or(beside_program.ok())
            && path.is_file()
        {
            return Ok(path);
        }
        let folder =
            self.root.join("runtime").join(format!("{RUNTIME_VERSION}-{}-{}", consts::OS, consts::ARCH));
        self.made_once(&folder, |staging| {
            self.require_network().map_err(|cause| Error::Runtime { cause })?;
            progress("ONNX Runtime", 0, None);
            let size = fetch(staging, &self.variables)
                .map_err(|cause| Error::Runtime { cause: cause.to_string() })?;
            progress("ONNX Runtime", size, Some(size));
            Ok::<(), Error>(())
        })?;
        Ok(folder.join(LIBRARY))
    }
}

/// Returns the size of the download.
fn fetch(folder: &Path, variables: &Variables) -> Result<u64, Cause> {
    let Wheel { tag, sha256 } = platform::wheel().ok_or("there is no pinned wheel for this system")?;
    fs::create_dir_all(folder)?;
    let downloads = tempfile::tempdir_in(folder)?;
    let wheel = pip::download(&format!("onnxruntime=={RUNTIME_VERSION}"), tag, downloads.path(), variables)?;
    if read_sha256(&wheel)? != sha256 {
        return Err("the wheel that pip downloaded has a wrong checksum".into());
    }
    let mut archive = zip::ZipArchive::new(File::open(&wheel)?)?;
    for (member, name) in [
        (&*platform::library_in_wheel(), LIBRARY),
        ("LICENSE", "onnxruntime-LICENSE"),
        ("ThirdPartyNotices.txt", "onnxruntime-ThirdPartyNotices.txt"),
    ] {
        let mut member = archive.by_name(&format!("onnxruntime/{member}"))?;
        std::io::copy(&mut member, &mut File::create(folder.join(name))?)?;
    }
    let size = fs::metadata(wheel)?.len();
    // Windows removes no folder that has an open file in it.
    drop(archive);
    downloads.close()?;
    Ok(size)
}
