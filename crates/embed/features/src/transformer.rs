//! A transformer as an embedder. It is fetched and loaded only when a text has to be embedded.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use ndarray::{ArrayView1, Axis};
use rayon::prelude::*;
use whyclust_context::{Context, Note, NoteKind};
use whyclust_embed_onnx::{self as onnx, Encoded, Encoder, Kernels};
use whyclust_explain::Parts;
use whyclust_hub::{Cache, Checkpoint};
use whyclust_onnx_export::{self as export, Graph};

use crate::embedder::{Embedded, Embedder, Input};
use crate::error::{Error, Result};
use crate::options::{Embedding, Layers, Pooling, Precision};

/// In an exported folder: the transformer's fingerprint, then the name of its graph.
const LABEL: &str = "embedder.bin";

/// All that decides a transformer's output.
#[derive(Debug, Clone, PartialEq)]
pub struct Identity {
    /// The hub name, or the folder.
    pub name: String,
    /// The commit, or the folder's fingerprint.
    pub revision: String,
    /// The arithmetic.
    pub precision: Precision,
    /// The layers that are taken.
    pub layers: Layers,
    /// `None` is the checkpoint's own.
    pub pooling: Option<Pooling>,
    /// What is put before each text.
    pub prompt: Option<String>,
    /// Models of formats 1 and 2 keep the runtime's, so that their texts keep their vectors.
    pub kernels: Kernels,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {} ({})", self.name, self.revision, self.precision.name())
    }
}

/// Fetches a transformer and the runtime and writes its graph, so that later runs need no network.
pub fn fetch(options: &Embedding, context: &Context) -> Result<Identity> {
    let name = options.model.as_deref().unwrap_or(whyclust_hub::DEFAULT_MODEL);
    let identity = Identity::resolve(name, options, context)?;
    identity.load(context)?;
    Ok(identity)
}

/// Copies a file, and makes the folder for it if need be.
pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder).map_err(Error::io(to))?;
    }
    fs::copy(from, to).map_err(Error::io(to))?;
    Ok(())
}

impl Identity {
    /// Fetches a checkpoint if need be, and fixes its revision and settings.
    pub(crate) fn resolve(name: &str, options: &Embedding, context: &Context) -> Result<Self> {
        let checkpoint = Cache::from_env()?.model(name, None, &context.downloads())?;
        if checkpoint.may_lack_prompt() {
            let text =
                "The hub could not be asked whether this model has a default prompt, so none is added.";
            context.note(Note::new(NoteKind::Choice, text));
        }
        let precision = match options.precision {
            Some(precision) => precision,
            None if export::can_export(&checkpoint.folder) => Precision::Int8,
            None => Precision::F32,
        };
        let pooling = match options.pooling {
            // The words are weighted after the transformer has run.
            Some(Pooling::Idf) => Some(Pooling::Mean),
            other => other,
        };
        Ok(Self {
            precision,
            layers: options.layers,
            pooling,
            prompt: onnx::default_prompt(&checkpoint.folder)?,
            kernels: Kernels::default(),
            name: checkpoint.name,
            revision: checkpoint.revision,
        })
    }

    pub(crate) fn checkpoint(&self, context: &Context) -> Result<(Cache, Checkpoint)> {
        let cache = Cache::from_env()?;
        let checkpoint = cache.model(&self.name, Some(&self.revision), &context.downloads())?;
        if checkpoint.revision == self.revision {
            Ok((cache, checkpoint))
        } else {
            Err(Error::Changed(self.name.clone()))
        }
    }

    /// The graph or the table in a folder that this transformer was exported to.
    pub(crate) fn exported_file(&self, folder: &Path) -> Result<PathBuf> {
        let label = fs::read(folder.join(LABEL)).map_err(Error::io(folder.join(LABEL)))?;
        let name = label
            .strip_prefix(&*self.fingerprint())
            .ok_or_else(|| Error::Changed(folder.display().to_string()))?;
        Ok(folder.join(&*String::from_utf8_lossy(name)))
    }

    /// Bytes that are made once for this transformer and `about`, and kept in the cache if that can be written to.
    pub(crate) fn cached(
        &self,
        about: &[&str],
        context: &Context,
        make: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let (cache, checkpoint) = self.checkpoint(context)?;
        let hash =
            blake3::Hasher::new().update(&self.fingerprint()).update(about.join("\n").as_bytes()).finalize();
        let file_name = format!("vectors-{}.bin", &hash.to_hex()[..16]);
        let mut make = Some(make);
        let mut made = None;
        let path = cache.derived(&checkpoint, &file_name, |out| {
            let make = make.take().expect("it is made once");
            let bytes = made.insert(make()?);
            fs::write(out, bytes).map_err(Error::io(out))
        });
        // Bytes that were just made are good even if they could not be kept.
        if let Some(bytes) = made {
            return Ok(bytes);
        }
        match (path, make) {
            (Ok(path), _) => fs::read(&path).map_err(Error::io(path)),
            // The cache failed before it asked for the bytes.
            (Err(_), Some(make)) => make(),
            // Making them failed.
            (Err(error), None) => Err(error),
        }
    }

    /// The folder of the checkpoint's settings, and its graph, which are fetched and written if need be.
    fn files(&self, context: &Context) -> Result<(PathBuf, PathBuf)> {
        if let Some(folder) = context.exported() {
            return Ok((folder.into(), self.exported_file(folder)?));
        }
        let (cache, checkpoint) = self.checkpoint(context)?;
        let precision = match self.precision {
            Precision::Int8 => export::Precision::Int8,
            Precision::F32 => export::Precision::F32,
        };
        let layers = match self.layers {
            Layers::Last => export::Layers::Last,
            Layers::LastFour => export::Layers::LastFour,
        };
        let config = export::Config { precision, layers };
        let graph = match export::graph(&checkpoint.folder, &config)? {
            Graph::Shipped(path) => path,
            Graph::Export { file_name } => cache.derived(&checkpoint, &file_name, |out| {
                export::export(&checkpoint.folder, &config, out).map_err(Error::from)
            })?,
        };
        Ok((checkpoint.folder, graph))
    }

    pub(crate) fn load(&self, context: &Context) -> Result<Encoder> {
        let (folder, graph) = self.files(context)?;
        let runtime = Cache::from_env()?.runtime(&context.downloads())?;
        let pooling = self.pooling.map(|pooling| match pooling {
            Pooling::Mean | Pooling::Idf => onnx::Pooling::Mean,
            Pooling::TAvg => onnx::Pooling::TAvg,
            Pooling::Cls => onnx::Pooling::Cls,
        });
        let config = onnx::Config { runtime, graph, folder, pooling, prompt: self.prompt.clone() };
        Ok(Encoder::load_with(&config, self.kernels)?)
    }

    pub(crate) fn export(&self, folder: &Path, context: &Context) -> Result<()> {
        let (checkpoint, graph) = self.files(context)?;
        // A graph's weights lie beside it, under its name and an ending.
        let name = graph.file_name().unwrap_or_default().to_string_lossy();
        for ending in ["", ".data", "_data"] {
            let file_name = format!("{name}{ending}");
            let file = graph.with_file_name(&file_name);
            if file.is_file() {
                copy(&file, &folder.join(file_name))?;
            }
        }
        self.export_settings(&checkpoint, folder, &name)
    }

    /// Copies the checkpoint's settings, and says which file of the folder is the graph or the table.
    pub(crate) fn export_settings(&self, checkpoint: &Path, folder: &Path, name: &str) -> Result<()> {
        for file_name in whyclust_hub::SETTINGS {
            let file = checkpoint.join(file_name);
            if file.is_file() {
                copy(&file, &folder.join(file_name))?;
            }
        }
        let label = [&self.fingerprint(), name.as_bytes()].concat();
        fs::write(folder.join(LABEL), label).map_err(Error::io(folder))
    }

    /// These bytes name the transformer's file in every saved store, so they cannot change.
    fn fingerprint(&self) -> Vec<u8> {
        let pooling = self.pooling.map(Pooling::name);
        // A graph or kernel with other outputs needs a number of its own here, and saved models must keep theirs.
        let arithmetic = match self.kernels {
            Kernels::Runtime => 2,
            Kernels::Fused => 3,
        };
        let settings = (&self.revision, self.precision.name(), self.layers.name(), pooling, arithmetic);
        let mut payload = Vec::new();
        ciborium::into_writer(&settings, &mut payload).expect("plain data can be written to memory");
        if let Some(prompt) = &self.prompt {
            payload.extend(prompt.bytes());
        }
        [&b"WHYCLUST\x01\0\0\0"[..], blake3::hash(&payload).as_bytes(), &payload].concat()
    }
}

/// Puts the rest of a text after its words, as the last part.
fn join_rest(encoded: Encoded) -> Embedded {
    let Encoded { mut words, mut word_tokens, rest, rest_tokens, unknown_share, residual } = encoded;
    words.push(Axis(0), ArrayView1::from(&rest)).expect("the rest is as wide as a word");
    word_tokens.push(rest_tokens);
    Embedded { parts: Parts::dense(words, word_tokens), unknown_share, residual }
}

pub(crate) struct Transformer {
    identity: Identity,
    encoder: Option<Encoder>,
}

impl Transformer {
    pub fn new(identity: Identity) -> Self {
        Self { identity, encoder: None }
    }
}

impl Embedder for Transformer {
    fn name(&self) -> String {
        self.identity.to_string()
    }

    fn embed(&mut self, texts: &[Input], context: &Context) -> Result<Vec<Embedded>> {
        let encoder = match &self.encoder {
            Some(encoder) => encoder,
            None => self.encoder.insert(self.identity.load(context)?),
        };
        let texts: Vec<Input> =
            texts.par_iter().map(|text| crate::emoji::named(text, |word| encoder.knows(word))).collect();
        let inputs: Vec<_> =
            texts.iter().map(|text| onnx::Input { text: &text.text, words: &text.words }).collect();
        Ok(encoder.encode(&inputs)?.into_par_iter().map(join_rest).collect())
    }

    fn fingerprint(&self) -> Option<Vec<u8>> {
        Some(self.identity.fingerprint())
    }

    fn rest(&mut self) {
        self.encoder = None;
    }
}
