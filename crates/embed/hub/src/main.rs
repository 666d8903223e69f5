//! Puts the pinned ONNX Runtime and its licence into a folder, for a package to carry.

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let fetched = match arguments.as_slice() {
        [folder] => whyclust_hub::fetch_runtime(Path::new(folder)),
        _ => Err("usage: whyclust-runtime FOLDER".into()),
    };
    match fetched {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("cannot fetch ONNX Runtime {}: {cause}", whyclust_hub::RUNTIME_VERSION);
            ExitCode::FAILURE
        }
    }
}
