//! Finding or fetching the ONNX Runtime library.

use std::env::{self, consts};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use std::sync::OnceLock;

use crate::checksum::read_sha256;
use crate::{Cache, Error, Progress, variable};

/// The ONNX Runtime release that is fetched. Later ones send telemetry by default.
pub const RUNTIME_VERSION: &str = "1.23.2";

/// The library's usual name on this system.
pub(crate) const LIBRARY: &str = if cfg!(windows) {
    "onnxruntime.dll"
} else if cfg!(target_os = "macos") {
    "libonnxruntime.dylib"
} else {
    "libonnxruntime.so"
};

/// The system, the processor and the SHA-256 of Microsoft's wheel for Python 3.11.
const WHEELS: [(&str, &str, &str); 5] = [
    ("linux", "x86_64", "da44b99206e77734c5819aa2142c69e64f3b46edc3bd314f6a45a932defc0b3e"),
    ("linux", "aarch64", "bbfd2fca76c855317568c1b36a885ddea2272c13cb0e395002c402f2360429a6"),
    ("macos", "aarch64", "6f91d2c9b0965e86827a5ba01531d5b669770b01775b23199565d6c1f136616c"),
    ("macos", "x86_64", "87d8b6eaf0fbeb6835a60a4265fde7a3b60157cf1b2764773ac47237b4d48612"),
    ("windows", "x86_64", "902c756d8b633ce0dedd889b7c08459433fbcf35e9c38d1c03ddc020f0648c6e"),
];

type Cause = Box<dyn std::error::Error>;

static BUNDLED: OnceLock<PathBuf> = OnceLock::new();

/// Names the folder in which a package carries the library, to be tried in place of the program's own folder.
pub fn bundle_runtime(folder: &Path) {
    BUNDLED.get_or_init(|| folder.join(LIBRARY));
}

impl Cache {
    /// The ONNX Runtime library: at `ORT_DYLIB_PATH`, bundled or beside the program, or in the cache.
    /// Otherwise pip downloads Microsoft's wheel, and the library and its licence are taken from that.
    pub fn runtime(&self, progress: Progress) -> Result<PathBuf, Error> {
        let _span = tracing::info_span!("fetch runtime").entered();
        if let Some(path) = variable("ORT_DYLIB_PATH").map(PathBuf::from) {
            return std::path::absolute(&path)
                .ok()
                .filter(|path| path.is_file())
                .ok_or(Error::RuntimePath(path));
        }
        let beside_program = env::current_exe().map(|program| program.with_file_name(LIBRARY));
        if let Some(path) = BUNDLED.get().cloned().or(beside_program.ok()).filter(|path| path.is_file()) {
            return Ok(path);
        }
        let folder =
            self.root.join("runtime").join(format!("{RUNTIME_VERSION}-{}-{}", consts::OS, consts::ARCH));
        self.made_once(&folder, |staging| {
            self.fetch_runtime(staging, progress).map_err(|cause| Error::Runtime { cause: cause.to_string() })
        })?;
        Ok(folder.join(LIBRARY))
    }

    fn fetch_runtime(&self, folder: &Path, progress: Progress) -> Result<(), Cause> {
        self.require_network()?;
        let (.., sha256) = WHEELS
            .iter()
            .find(|(system, processor, _)| (*system, *processor) == (consts::OS, consts::ARCH))
            .ok_or("there is no pinned wheel for this system")?;
        progress("ONNX Runtime", 0, None);
        let wheel = pip_download(folder)?;
        let size = fs::metadata(&wheel)?.len();
        unpack(&wheel, sha256, folder)?;
        progress("ONNX Runtime", size, Some(size));
        Ok(fs::remove_file(wheel)?)
    }
}

/// Downloads the wheel into an empty folder with the user's own pip, so that their mirror settings hold.
fn pip_download(folder: &Path) -> Result<PathBuf, Cause> {
    let run = |pip: &[&str], arguments: &[&str]| {
        // Python imports from its working folder, so that must not be the user's.
        Command::new(pip[0]).args(&pip[1..]).args(arguments).current_dir(folder).stdin(Stdio::null()).output()
    };
    let pips: [&[&str]; 4] = [&["python3", "-m", "pip"], &["python", "-m", "pip"], &["pip3"], &["pip"]];
    let pip = pips
        .into_iter()
        .find(|pip| run(pip, &["--version"]).is_ok_and(|output| output.status.success()))
        .ok_or("pip, which downloads it, is not installed")?;
    let package = format!("onnxruntime=={RUNTIME_VERSION}");
    let output = run(
        pip,
        &["download", "--no-deps", "--only-binary=:all:", "--python-version=3.11", "--dest=.", &package],
    )?;
    if !output.status.success() {
        let log = String::from_utf8_lossy(&output.stderr);
        let last = log.lines().rfind(|line| line.contains("ERROR")).or(log.lines().last());
        return Err(format!("pip failed ({})", last.unwrap_or("it gave no reason")).into());
    }
    Ok(fs::read_dir(folder)?.next().ok_or("pip downloaded nothing")??.path())
}

fn unpack(wheel: &Path, sha256: &str, folder: &Path) -> Result<(), Cause> {
    if read_sha256(wheel)? != sha256 {
        return Err("the wheel that pip downloaded has a wrong checksum".into());
    }
    let library = match consts::OS {
        "windows" => format!("capi/{LIBRARY}"),
        "macos" => format!("capi/libonnxruntime.{RUNTIME_VERSION}.dylib"),
        _ => format!("capi/{LIBRARY}.{RUNTIME_VERSION}"),
    };
    let mut archive = zip::ZipArchive::new(File::open(wheel)?)?;
    let notices = "ThirdPartyNotices.txt";
    for (member, name) in [(library.as_str(), LIBRARY), ("LICENSE", "LICENSE"), (notices, notices)] {
        std::io::copy(
            &mut archive.by_name(&format!("onnxruntime/{member}"))?,
            &mut File::create(folder.join(name))?,
        )?;
    }
    Ok(())
}

#[test]
fn a_wheel_with_a_wrong_checksum_is_not_unpacked() {
    let folder = tempfile::tempdir().unwrap();
    let wheel = folder.path().join("other.whl");
    fs::write(&wheel, "something else").unwrap();
    let error = unpack(&wheel, WHEELS[0].2, folder.path()).unwrap_err();
    assert!(error.to_string().contains("wrong checksum"), "{error}");
    assert!(!folder.path().join(LIBRARY).exists());
}
