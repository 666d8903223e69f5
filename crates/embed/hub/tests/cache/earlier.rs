//! Checkpoints that are on the machine already: in huggingface_hub's cache, or as version 0.1 kept them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use whyclust_hub::Cache;

use crate::mock::{COMMIT, ModelFile, NAME, file, git_blob, page, sha256, status, tree};
use crate::setup::*;

const REPOSITORY: &str = "hub/models--owner--model";

/// A sentence-transformers model. Its last file is the one that version 0.1 did not fetch.
fn files() -> [ModelFile<'static>; 6] {
    [
        CONFIG,
        TOKENIZER,
        weights(),
        file("modules.json", b"[]"),
        file("1_Pooling/config.json", b"{ }"),
        PROMPTS,
    ]
}

/// An `HF_HOME` with these files. As there, they are links to blobs where the system has links.
fn hf_home(commit: &str, files: &[ModelFile]) -> (TempDir, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let repository = home.path().join(REPOSITORY);
    let snapshot = repository.join("snapshots").join(commit);
    put(&repository.join("refs/main"), commit.as_bytes());
    for ModelFile { path, bytes } in files {
        let blob =
            repository.join("blobs").join(if bytes.len() > 1000 { sha256(bytes) } else { git_blob(bytes) });
        put(&blob, bytes);
        fs::create_dir_all(snapshot.join(path).parent().unwrap()).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(blob, snapshot.join(path)).unwrap();
        #[cfg(not(unix))]
        fs::rename(blob, snapshot.join(path)).unwrap();
    }
    (home, snapshot)
}

fn beside(setup: &Setup, home: &TempDir) -> Cache {
    setup.with(&[("HF_HOME", home.path().to_str().unwrap())])
}

fn downloads(setup: &Setup) -> Vec<String> {
    setup.hub.take_requests().into_iter().filter(|path| !path.starts_with("/api/")).collect()
}

#[test]
fn only_what_the_other_cache_lacks_or_has_wrong_is_downloaded() {
    for commit in [COMMIT, &"f".repeat(40)] {
        let setup = start_with(&files());
        let (home, snapshot) = hf_home(commit, &files()[..5]);
        overwrite(&snapshot.join(TOKENIZER.path), b"[]");
        let before = contents(home.path());
        let checkpoint =
            fetch_whole(&setup.with(&[("HF_HUB_CACHE", home.path().join("hub").to_str().unwrap())]));
        assert_eq!(downloads(&setup), [page(TOKENIZER.path), page(PROMPTS.path)]);
        assert_eq!(checkpoint.revision, COMMIT);
        overwrite(&checkpoint.folder.join(SAFETENSORS), b"damaged");
        assert!(contents(home.path()) == before);
    }
}

#[test]
fn without_the_hub_the_other_cache_gives_the_same_checkpoint() {
    for (revision, offline) in [(None, true), (Some(COMMIT), true), (None, false)] {
        let setup = start_with(&files());
        let (home, _) = hf_home(COMMIT, &files());
        setup.hub.pages.lock().unwrap().clear();
        let checkpoint = beside(&setup, &home).offline(offline).model(NAME, revision, &|_, _, _| {}).unwrap();
        assert_eq!(checkpoint.name, NAME);
        assert_eq!(checkpoint.revision, COMMIT);
        for ModelFile { path, bytes } in files() {
            assert!(fs::read(checkpoint.folder.join(path)).unwrap() == bytes);
        }
        assert_eq!(setup.hub.take().is_empty(), offline);
        drop(home);
        assert_eq!(setup.cache.model(NAME, revision, &|_, _, _| {}).unwrap(), checkpoint);
    }
}

#[test]
fn a_copy_that_may_lack_settings_does_not_pass_for_its_commit() {
    let setup = start_with(&files());
    let (home, snapshot) = hf_home(COMMIT, &files()[..3]);
    let cache = beside(&setup, &home).offline(true);
    assert_eq!(fetch_whole(&cache), fetch(&cache, snapshot.to_str().unwrap()).unwrap());
    assert!(cache.model(NAME, Some(COMMIT), &|_, _, _| {}).is_err());
    put(&home.path().join(REPOSITORY).join(".no_exist").join(COMMIT).join("modules.json"), b"");
    assert_eq!(fetch_whole(&cache).revision, COMMIT);
}

#[cfg(unix)]
#[test]
fn a_damaged_blob_is_not_trusted_without_the_hub_either() {
    let setup = start_with(&files());
    let (home, snapshot) = hf_home(COMMIT, &files());
    overwrite(&snapshot.join(SAFETENSORS), &vec![0; WEIGHTS.len()]);
    assert!(fetch(&beside(&setup, &home).offline(true), NAME).unwrap_err().contains(SAFETENSORS));
}

/// Fills a model's folder as version 0.1 did.
fn fill_as_before(folder: &Path, files: &[ModelFile]) {
    let mut manifest = Vec::new();
    for ModelFile { path, bytes } in files {
        put(&folder.join(path), bytes);
        manifest.push(json!({"path": path, "size": bytes.len(), "checksum": {"GitBlob": git_blob(bytes)}}));
    }
    put(&folder.join("whyclust-files.json"), Value::Array(manifest).to_string().as_bytes());
    put(&folder.with_file_name("refs").join("main"), json!(COMMIT).to_string().as_bytes());
}

#[test]
fn an_older_cache_serves_without_the_hub_and_gains_the_prompts_with_it() {
    let setup = start_with(&files());
    fill_as_before(&model_folder(&setup.cache), &files()[..5]);
    assert!(fetch_whole(&setup.cache.clone().offline(true)).may_lack_prompt());
    setup.cache.model(NAME, Some(COMMIT), &|_, _, _| {}).unwrap();
    assert!(setup.hub.take().is_empty());
    for path in [tree(), page(PROMPTS.path)] {
        setup.hub.plan(&path, [status(400)]);
        assert!(fetch_whole(&setup.cache).may_lack_prompt());
    }
    setup.hub.take();

    let checkpoint = fetch_whole(&setup.cache);
    assert_eq!(setup.hub.take_requests(), [tree(), page(PROMPTS.path)]);
    assert!(!checkpoint.may_lack_prompt());
    assert!(fs::read(checkpoint.folder.join(PROMPTS.path)).unwrap() == PROMPTS.bytes);
    fetch_whole(&setup.cache);
    assert!(setup.hub.take().is_empty());
}

#[test]
fn an_older_cache_takes_the_prompts_from_the_other_cache_too() {
    let setup = start_with(&files());
    let (home, _) = hf_home(COMMIT, &files());
    fill_as_before(&model_folder(&setup.cache), &files()[..5]);
    assert!(fetch_whole(&beside(&setup, &home).offline(true)).folder.join(PROMPTS.path).is_file());
}

#[test]
fn a_model_without_prompts_is_asked_about_them_at_most_once() {
    for (kept, requests) in [(3, 0), (5, 1)] {
        let setup = start_with(&files()[..kept]);
        fill_as_before(&model_folder(&setup.cache), &files()[..kept]);
        assert!(!fetch_whole(&setup.cache).may_lack_prompt());
        assert!(!fetch_whole(&setup.cache).may_lack_prompt());
        assert_eq!(setup.hub.take().len(), requests);
    }
}
