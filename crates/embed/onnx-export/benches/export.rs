//! Writing the int8 graph of a generated six-layer BERT of some width.

use std::fs;
use std::path::Path;

use safetensors::{Dtype, tensor::TensorView};
use whyclust_onnx_export::{Config, export};

fn checkpoint(folder: &Path, width: usize) {
    let config = serde_json::json!({
        "model_type": "bert", "hidden_act": "gelu", "hidden_size": width, "intermediate_size": 4 * width,
        "num_attention_heads": width / 32, "num_hidden_layers": 6,
    });
    fs::write(folder.join("config.json"), config.to_string()).unwrap();
    let mut modules = vec![("embeddings.LayerNorm".to_owned(), vec![width])];
    for (table, rows) in [("word", 30_000), ("position", 512), ("token_type", 2)] {
        modules.push((format!("embeddings.{table}_embeddings"), vec![rows, width]));
    }
    for layer in 0..6 {
        let mut add = |name: &str, shape: &[usize]| {
            modules.push((format!("encoder.layer.{layer}.{name}"), shape.to_vec()));
        };
        for name in ["self.query", "self.key", "self.value", "output.dense"] {
            add(&format!("attention.{name}"), &[width, width]);
        }
        add("attention.output.LayerNorm", &[width]);
        add("intermediate.dense", &[4 * width, width]);
        add("output.dense", &[width, 4 * width]);
        add("output.LayerNorm", &[width]);
    }
    let bytes: Vec<u8> = (0..30_000 * width).flat_map(|index| (index as f32).sin().to_le_bytes()).collect();
    let view = |shape: &[usize]| {
        TensorView::new(Dtype::F32, shape.to_vec(), &bytes[..4 * shape.iter().product::<usize>()]).unwrap()
    };
    let tensors = modules.iter().flat_map(|(name, shape)| {
        [(format!("{name}.weight"), view(shape)), (format!("{name}.bias"), view(&shape[..1]))]
    });
    safetensors::serialize_to_file(tensors, None, &folder.join("model.safetensors")).unwrap();
}

#[divan::bench(args = [128, 384], sample_count = 3)]
fn int8(bencher: divan::Bencher, width: usize) {
    let folder = tempfile::tempdir().unwrap();
    checkpoint(folder.path(), width);
    bencher.bench(|| export(folder.path(), &Config::default(), &folder.path().join("graph.onnx")).unwrap());
}

fn main() {
    divan::main();
}
