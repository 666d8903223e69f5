//! Writes a checkpoint's graphs in both precisions:
//! `cargo run --release -p whyclust-onnx-export --example export CHECKPOINT_FOLDER OUT_FOLDER`.

use std::path::PathBuf;

use whyclust_onnx_export::{Config, Graph, Precision, export, graph};

fn main() -> Result<(), String> {
    let folders: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [checkpoint, out] = &folders[..] else {
        return Err("usage: export CHECKPOINT_FOLDER OUT_FOLDER".into());
    };
    for precision in [Precision::F32, Precision::Int8] {
        let config = Config { precision, ..Config::default() };
        let path = match graph(checkpoint, &config).map_err(|error| error.to_string())? {
            Graph::Shipped(path) => path,
            Graph::Export { file_name } => {
                export(checkpoint, &config, &out.join(&file_name)).map_err(|error| error.to_string())?;
                out.join(file_name)
            }
        };
        println!("{}", path.display());
    }
    Ok(())
}
