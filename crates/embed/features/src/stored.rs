//! An embedder behind the vector store: it runs only on texts that are not stored.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use whyclust_context::{Context, Note, NoteKind};
use whyclust_explain::Parts;
use whyclust_texts::{Key, key_of};
use whyclust_word_store::{Packed, Record, Store};

use crate::embedder::{Embedded, Embedder, Input};
use crate::error::{Error, Result};

pub(crate) struct Stored {
    pub inner: Box<dyn Embedder>,
    /// The name of its file in a store; `None` for an embedder that is quicker than a store.
    name: Option<String>,
    store: Option<Store>,
    temporary: Option<tempfile::TempDir>,
    /// The texts that have been asked for, while there is a store.
    asked: HashSet<Key>,
    /// Those of them that were embedded here.
    fresh: HashSet<Key>,
    pub reused: usize,
}

impl Stored {
    pub fn new(inner: Box<dyn Embedder>, context: &Context) -> Result<Self> {
        let name =
            inner.fingerprint().map(|bytes| format!("words-{}.bin", &blake3::hash(&bytes).to_hex()[..16]));
        let store = match (&name, context.store()) {
            (Some(name), Some((folder, true))) => Some(open(folder, name, context)?),
            (Some(name), Some((folder, false))) => Store::read(&folder.join(name)).ok(),
            _ => None,
        };
        Ok(Self {
            inner,
            name,
            store,
            temporary: None,
            asked: HashSet::new(),
            fresh: HashSet::new(),
            reused: 0,
        })
    }

    pub fn keep(&mut self, context: &Context) -> Result<()> {
        if let (Some(name), None) = (&self.name, &self.store) {
            let folder = tempfile::tempdir().map_err(Error::io(std::env::temp_dir()))?;
            self.store = Some(open(self.temporary.insert(folder).path(), name, context)?);
        }
        Ok(())
    }

    /// Every text comes back as the store rounds it, so that a stored text and a new one get the same answer.
    pub fn embed(&mut self, texts: &[Input], context: &Context) -> Result<Vec<Embedded>> {
        let keys = || texts.par_iter().map(key).collect::<Vec<Key>>();
        if self.name.is_none() {
            self.asked.extend(context.store().iter().flat_map(|_| keys()));
            return checked(self.inner.embed(texts, context)?, texts);
        }
        let (keys, stored) = (keys(), |key| self.store.as_ref().map_or(Ok(None), |store| store.get(key)));
        let mut packed = keys.par_iter().map(stored).collect::<Result<Vec<Option<Packed>>, _>>()?;
        for (key, packed) in keys.iter().zip(&packed).filter(|_| self.store.is_some()) {
            self.asked.insert(*key);
            self.fresh.extend(packed.is_none().then_some(*key));
            self.reused += usize::from(!self.fresh.contains(key));
        }
        let missing: Vec<usize> = (0..texts.len()).filter(|&at| packed[at].is_none()).collect();
        if !missing.is_empty() {
            let inputs: Vec<Input> = missing.iter().map(|&at| texts[at].clone()).collect();
            let embedded = missing.par_iter().zip(checked(self.inner.embed(&inputs, context)?, &inputs)?);
            let new: Vec<(Key, Packed)> =
                embedded.map(|(&at, embedded)| (keys[at], pack(embedded))).collect();
            if let Some(store) = self.store.as_mut().filter(|store| store.is_writable()) {
                store.append(&new)?;
            }
            missing.into_iter().zip(new).for_each(|(at, (_, new))| packed[at] = Some(new));
        }
        Ok(packed.into_par_iter().flatten_iter().map(unpack).collect())
    }

    pub fn prune(&mut self, context: &Context) -> Result<()> {
        let Some((folder, true)) = context.store() else { return Ok(()) };
        let is_asked = |key: &Key| self.asked.contains(key);
        self.store.as_mut().map(|store| store.retain(is_asked)).transpose()?;
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if is_store_file(&name)
                && Some(&*name) != self.name.as_deref()
                && Store::open(&path)?.retain(is_asked)? == 0
            {
                fs::remove_file(&path)
                    .and_then(|()| fs::remove_file(path.with_extension("lock")))
                    .map_err(Error::io(path))?;
            }
        }
        Ok(())
    }
}

/// Whether a file of this name in a store holds an embedder's vectors.
pub fn is_store_file(name: &str) -> bool {
    let hash = name.strip_prefix("words-").and_then(|name| name.strip_suffix(".bin"));
    hash.is_some_and(|hash| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok())
}

fn open(folder: &Path, name: &str, context: &Context) -> Result<Store> {
    fs::create_dir_all(folder).map_err(Error::io(folder))?;
    let store = Store::open(&folder.join(name))?;
    if store.dropped_bytes() > 0 {
        let text = "The end of the vector store was unfinished or damaged; those texts are embedded again.";
        context.note(Note::new(NoteKind::Speed, text));
    }
    Ok(store)
}

fn checked(embedded: Vec<Embedded>, texts: &[Input]) -> Result<Vec<Embedded>> {
    let fits = |(Embedded { parts, .. }, text): (&Embedded, &Input)| {
        [parts.dense.nrows(), parts.tokens.len()] == [text.words.len() + 1; 2]
    };
    if embedded.len() == texts.len() && embedded.iter().zip(texts).all(fits) {
        Ok(embedded)
    } else {
        Err(Error::Shape)
    }
}

/// The word spans are part of the key, so a change in segmentation can never pair a word with another's vector.
fn key(text: &Input) -> Key {
    let edges = text.words.iter().flat_map(|span| [span.start, span.end]);
    let edges: Vec<u8> =
        [text.words.len()].into_iter().chain(edges).flat_map(|n| (n as u32).to_le_bytes()).collect();
    key_of(
        blake3::Hasher::new()
            .update(&edges)
            .update(text.text.as_bytes())
            .update(&[0xff][..text.names_emoji.into()]),
    )
}

fn pack(Embedded { parts, unknown_share, residual }: Embedded) -> Packed {
    Packed::new(&Record { parts: parts.dense, tokens: parts.tokens, unknown_share, residual })
}

fn unpack(packed: Packed) -> Embedded {
    let Record { parts, tokens, unknown_share, residual } = packed.unpack();
    Embedded { parts: Parts::dense(parts, tokens), unknown_share, residual }
}
