//! A transformer as an embedder. It is fetched and loaded only when a text has to be embedded.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use ndarray::{ArrayView1, Axis};
use rayon::prelude::*;
use whyclust_context::{Context, Note, NoteKind};
use whyclust_embed_onnx::{self as onnx, Encoded, Encoder};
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
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {} ({})", self.name, self.revision, self.precision.name())
    }
}

/// Fetches a transformer and the runtime and writes its graph, so that later runs need no network.
pub fn fetch(options: &Embedding, context: &Context) -> Result<Identity> {
    let identity =
        Identity::resolve(options.model.as_deref().unwrap_or(whyclust_hub::DEFAULT_MODEL), options, context)?;
    identity.load(context).map(|_| identity)
}

pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
    let copied = to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::copy(from, to));
    copied.map(drop).map_err(Error::io(to))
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
        let possible =
            || if export::can_export(&checkpoint.folder) { Precision::Int8 } else { Precision::F32 };
        Ok(Self {
            precision: options.precision.unwrap_or_else(possible),
            layers: options.layers,
            pooling: options
                .pooling
                .map(|pooling| if pooling == Pooling::Idf { Pooling::Mean } else { pooling }),
            prompt: onnx::default_prompt(&checkpoint.folder)?,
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
        let (mut make, mut made) = (Some(make), None);
        let path = cache.derived(&checkpoint, &format!("vectors-{}.bin", &hash.to_hex()[..16]), |out| {
            fs::write(out, made.insert(make.take().expect("it is made once")()?)).map_err(Error::io(out))
        });
        match (made, path, make) {
            (Some(made), ..) => Ok(made),
            (None, Ok(path), _) => fs::read(&path).map_err(Error::io(path)),
            (None, Err(error), make) => make.ok_or(error)?(),
        }
    }

    /// The folder of the checkpoint's settings, and its graph, which are fetched and written if need be.
    fn files(&self, context: &Context) -> Result<(PathBuf, PathBuf)> {
        if let Some(folder) = context.exported() {
            return Ok((folder.into(), self.exported_file(folder)?));
        }
        let (cache, checkpoint) = self.checkpoint(context)?;
        let config = export::Config {
            precision: if self.precision == Precision::F32 {
                export::Precision::F32
            } else {
                export::Precision::Int8
            },
            layers: if self.layers == Layers::Last { export::Layers::Last } else { export::Layers::LastFour },
        };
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
        Ok(Encoder::load(&onnx::Config { runtime, graph, folder, pooling, prompt: self.prompt.clone() })?)
    }

    pub(crate) fn export(&self, folder: &Path, context: &Context) -> Result<()> {
        let (checkpoint, graph) = self.files(context)?;
        // A graph's weights lie beside it, under its name and an ending.
        let name = graph.file_name().unwrap_or_default().to_string_lossy();
        for name in ["", ".data", "_data"].map(|ending| format!("{name}{ending}")) {
            if graph.with_file_name(&name).is_file() {
                copy(&graph.with_file_name(&name), &folder.join(name))?;
            }
        }
        self.export_settings(&checkpoint, folder, &name)
    }

    /// Copies the checkpoint's settings, and says which file of the folder is the graph or the table.
    pub(crate) fn export_settings(&self, checkpoint: &Path, folder: &Path, name: &str) -> Result<()> {
        for name in whyclust_hub::SETTINGS.into_iter().filter(|name| checkpoint.join(name).is_file()) {
            copy(&checkpoint.join(name), &folder.join(name))?;
        }
        fs::write(folder.join(LABEL), [&self.fingerprint(), name.as_bytes()].concat())
            .map_err(Error::io(folder))
    }

    /// These bytes name the transformer's file in every saved store, so they cannot change.
    fn fingerprint(&self) -> Vec<u8> {
        let (precision, layers, mut payload) = (self.precision.name(), self.layers.name(), Vec::new());
        let settings = (&self.revision, precision, layers, self.pooling.map(Pooling::name), export::VERSION);
        ciborium::into_writer(&settings, &mut payload).expect("plain data can be written to memory");
        payload.extend(self.prompt.iter().flat_map(|prompt| prompt.bytes()));
        [&b"WHYCLUST\x01\0\0\0"[..], blake3::hash(&payload).as_bytes(), &payload].concat()
    }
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
        let join = |Encoded { mut words, mut word_tokens, rest, rest_tokens, unknown_share, residual }| {
            words.push(Axis(0), ArrayView1::from(&rest)).expect("the rest is as wide as a word");
            word_tokens.push(rest_tokens);
            Embedded { parts: Parts::dense(words, word_tokens), unknown_share, residual }
        };
        Ok(encoder.encode(&inputs)?.into_par_iter().map(join).collect())
    }

    fn fingerprint(&self) -> Option<Vec<u8>> {
        Some(self.identity.fingerprint())
    }

    fn rest(&mut self) {
        self.encoder = None;
    }
}
