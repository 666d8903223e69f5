//! An embedder behind the vector store: it runs only on texts that are not stored.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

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
    file_name: Option<String>,
    /// The store's file and whether it may be written to, until a text is asked for. Opening it reads all of it.
    unopened: Option<(PathBuf, bool)>,
    store: Option<Store>,
    /// The store's folder, if it lasts only as long as this does.
    temporary: Option<tempfile::TempDir>,
    /// The texts that have been asked for, while there is a store.
    asked: HashSet<Key>,
    /// Those of them that were embedded here.
    fresh: HashSet<Key>,
    /// How often a text was asked for that an earlier job had stored.
    pub reused: usize,
}

impl Stored {
    pub fn new(inner: Box<dyn Embedder>, context: &Context) -> Self {
        let file_name =
            inner.fingerprint().map(|bytes| format!("words-{}.bin", &blake3::hash(&bytes).to_hex()[..16]));
        let in_store = file_name.as_ref().zip(context.store());
        let unopened = in_store.map(|(name, (folder, is_writable))| (folder.join(name), is_writable));
        Self {
            inner,
            file_name,
            unopened,
            store: None,
            temporary: None,
            asked: HashSet::new(),
            fresh: HashSet::new(),
            reused: 0,
        }
    }

    fn open_store(&mut self, context: &Context) -> Result<()> {
        if let Some((path, is_writable)) = &self.unopened {
            self.store = if *is_writable { Some(open(path, context)?) } else { Store::read(path).ok() };
            self.unopened = None;
        }
        Ok(())
    }

    /// Opens a temporary store, unless there is a store or the embedder needs none.
    pub fn keep(&mut self, context: &Context) -> Result<()> {
        self.open_store(context)?;
        if let (Some(name), None) = (&self.file_name, &self.store) {
            let folder = tempfile::tempdir().map_err(Error::io(std::env::temp_dir()))?;
            let folder = self.temporary.insert(folder);
            self.store = Some(open(&folder.path().join(name), context)?);
        }
        Ok(())
    }

    /// Every text comes back as the store rounds it, so that a stored text and a new one get the same answer.
    pub fn embed(&mut self, texts: &[Input], context: &Context) -> Result<Vec<Embedded>> {
        if self.file_name.is_none() {
            // Pruning keeps what other embedders have stored for these texts.
            if context.store().is_some() {
                self.asked.extend(keys(texts));
            }
            return checked(self.inner.embed(texts, context)?, texts);
        }
        self.open_store(context)?;
        let keys = keys(texts);
        let stored = self.look_up(&keys)?;
        let missing: Vec<usize> = (0..texts.len()).filter(|&index| stored[index].is_none()).collect();
        let mut records: Vec<(Key, Packed)> = Vec::new();
        if !missing.is_empty() {
            let inputs: Vec<Input> = missing.iter().map(|&index| texts[index].clone()).collect();
            let embedded = checked(self.inner.embed(&inputs, context)?, &inputs)?;
            records = missing
                .par_iter()
                .zip(embedded)
                .map(|(&index, embedded)| (keys[index], pack(embedded)))
                .collect();
        }
        let mut fresh = records.iter().map(|(_, record)| record);
        let all: Vec<&Packed> =
            stored.iter().filter_map(|record| record.as_ref().or_else(|| fresh.next())).collect();
        let store = self.store.as_mut().filter(|store| store.is_writable() && !records.is_empty());
        let (appended, embedded) = rayon::join(
            || store.map_or(Ok(()), |store| store.append(&records)),
            || all.into_par_iter().map(unpack).collect(),
        );
        appended?;
        Ok(embedded)
    }

    /// What the store has for each key. The keys count as asked for.
    fn look_up(&mut self, keys: &[Key]) -> Result<Vec<Option<Packed>>> {
        let Some(store) = &self.store else {
            return Ok(keys.iter().map(|_| None).collect());
        };
        let packed: Vec<Option<Packed>> =
            keys.par_iter().map(|key| store.get(key)).collect::<Result<_, _>>()?;
        for (key, packed) in keys.iter().zip(&packed) {
            self.asked.insert(*key);
            if packed.is_none() {
                self.fresh.insert(*key);
            } else if !self.fresh.contains(key) {
                self.reused += 1;
            }
        }
        Ok(packed)
    }

    /// Drops the texts that have not been asked for from every file of a writable store, and removes other embedders'
    /// files that this leaves empty.
    pub fn prune(&mut self, context: &Context) -> Result<()> {
        let Some((folder, true)) = context.store() else { return Ok(()) };
        self.open_store(context)?;
        let is_asked = |key: &Key| self.asked.contains(key);
        if let Some(store) = &mut self.store {
            store.retain(is_asked)?;
        }
        let Ok(entries) = fs::read_dir(folder) else { return Ok(()) };
        for entry in entries.flatten() {
            let path = entry.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !is_store_file(&name) || self.file_name.as_deref() == Some(&*name) {
                continue;
            }
            let kept = Store::open(&path)?.retain(is_asked)?;
            if kept == 0 {
                fs::remove_file(&path).map_err(Error::io(&path))?;
                fs::remove_file(path.with_extension("lock")).map_err(Error::io(&path))?;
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

fn open(path: &Path, context: &Context) -> Result<Store> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
    }
    let store = Store::open(path)?;
    if store.dropped_bytes() > 0 {
        let text = "The end of the vector store was unfinished or damaged; those texts are embedded again.";
        context.note(Note::new(NoteKind::Speed, text));
    }
    Ok(store)
}

/// Makes sure that an embedder gave every text a part for each word and one for the rest.
fn checked(embedded: Vec<Embedded>, texts: &[Input]) -> Result<Vec<Embedded>> {
    let fits = |(embedded, text): (&Embedded, &Input)| {
        let part_count = text.words.len() + 1;
        embedded.parts.dense.nrows() == part_count && embedded.parts.tokens.len() == part_count
    };
    if embedded.len() == texts.len() && embedded.iter().zip(texts).all(fits) {
        Ok(embedded)
    } else {
        Err(Error::Shape)
    }
}

fn keys(texts: &[Input]) -> Vec<Key> {
    texts.par_iter().map(key).collect()
}

/// The word spans are part of the key, so a change in segmentation can never pair a word with another's vector.
fn key(text: &Input) -> Key {
    let edges = text.words.iter().flat_map(|span| [span.start, span.end]);
    let numbers = std::iter::once(text.words.len()).chain(edges);
    let spans: Vec<u8> = numbers.flat_map(|number| (number as u32).to_le_bytes()).collect();

    let mut hasher = blake3::Hasher::new();
    hasher.update(&spans);
    hasher.update(text.text.as_bytes());
    if text.names_emoji {
        // No UTF-8 text has this byte.
        hasher.update(&[0xff]);
    }
    key_of(&hasher)
}

fn pack(Embedded { parts, unknown_share, residual }: Embedded) -> Packed {
    Packed::new(&Record { parts: parts.dense, tokens: parts.tokens, unknown_share, residual })
}

fn unpack(packed: &Packed) -> Embedded {
    let Record { parts, tokens, unknown_share, residual } = packed.unpack();
    Embedded { parts: Parts::dense(parts, tokens), unknown_share, residual }
}
