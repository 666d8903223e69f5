//! Which files a name or a folder means, and what the cache does after damage.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use whyclust_hub::{Checkpoint, DEFAULT_MODEL, Error, SETTINGS};

use crate::mock::{COMMIT, ModelFile, NAME, file, page};
use crate::setup::*;

#[test]
fn only_the_first_use_needs_the_network() {
    let Setup { hub, cache, root: _root, .. } = start();
    let last = Mutex::new((0, None));
    let first = cache.model(NAME, None, &|_, done, total| *last.lock().unwrap() = (done, total)).unwrap();
    let total = (WEIGHTS.len() + CONFIG.bytes.len() + TOKENIZER.bytes.len()) as u64;
    assert_eq!(*last.lock().unwrap(), (total, Some(total)));
    assert_eq!(first.name, NAME);
    assert_eq!(first.revision, COMMIT);
    assert!(fs::read(first.folder.join("model.safetensors")).unwrap() == *WEIGHTS);
    assert!(!hub.take_requests().iter().any(|path| path.contains("onnx") || path.contains("escape")));

    assert_eq!(fetch(&cache, NAME).unwrap(), first);
    assert_eq!(cache.model(NAME, Some(COMMIT), &|_, _, _| {}).unwrap(), first);
    assert!(hub.take_requests().is_empty());
}

#[test]
fn a_damaged_file_is_fetched_again_or_named() {
    let Setup { hub, cache, root: _root, .. } = start();
    let path = fetch(&cache, NAME).unwrap().folder.join("model.safetensors");
    for damaged in [&WEIGHTS[..100], &vec![8; WEIGHTS.len()]] {
        fetch(&cache, NAME).unwrap();
        hub.take_requests();
        overwrite(&path, damaged);
        let message = fetch(&cache.clone().offline(true), NAME).unwrap_err();
        assert!(
            message.contains("HF_HUB_OFFLINE") && message.contains("save model.safetensors from"),
            "{message}"
        );
        fetch(&cache, NAME).unwrap();
        assert_eq!(hub.take_requests(), [page("model.safetensors")]);
        assert!(fs::read(&path).unwrap() == *WEIGHTS);
    }
}

#[test]
fn a_bad_download_is_never_kept_and_can_be_supplied_by_hand() {
    for ModelFile { path, bytes: good } in [TOKENIZER, weights()] {
        for bad in [good[1..].to_vec(), vec![0; good.len()], [good, b"more"].concat()] {
            let Setup { hub, cache, root: _root, .. } = start();
            hub.pages.lock().unwrap().insert(page(path), bad);
            let message = fetch(&cache, NAME).unwrap_err();
            let folder = model_folder(&cache);
            assert!(
                message.contains("wrong checksum") && message.ends_with(folder.to_str().unwrap()),
                "{message}"
            );
            assert!(!folder.join(path).exists());
            fs::write(folder.join(path), good).unwrap();
            fetch(&cache, NAME).unwrap();
        }
    }
}

#[test]
fn the_default_model_is_pinned() {
    let Setup { hub, cache, root: _root, .. } = start();
    let config = format!("/{DEFAULT_MODEL}/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41/config.json");
    hub.pages.lock().unwrap().insert(config.clone(), vec![b' '; 612]);
    assert!(
        fetch(&cache, "all-MiniLM-L6-v2").unwrap_err().contains("config.json arrived with a wrong checksum")
    );
    assert_eq!(hub.take_requests(), [config]);
}

#[test]
fn only_checked_models_have_short_names() {
    let Setup { cache, root: _root, .. } = start();
    assert!(fetch(&cache, "roberta-base").unwrap_err().contains("FacebookAI/roberta-base"));
    let message = fetch(&cache, "bertweet-base").unwrap_err();
    assert!(!message.contains("vinai") && message.contains("in full, as owner/model"), "{message}");
}

#[test]
fn simultaneous_first_uses_download_and_derive_once() {
    let Setup { hub, cache, root: _root, .. } = start();
    let makes = AtomicUsize::new(0);
    let make = |path: &Path| {
        makes.fetch_add(1, Ordering::Relaxed);
        fs::write(path, "graph").unwrap();
        Ok::<(), Error>(())
    };
    let first_use = || {
        let path = cache.derived(&fetch(&cache, NAME).unwrap(), "a.onnx", make).unwrap();
        assert_eq!(fs::read(path).unwrap(), b"graph");
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(first_use);
        }
    });
    assert_eq!(hub.take_requests().iter().filter(|path| path.ends_with("safetensors")).count(), 1);
    assert_eq!(makes.into_inner(), 1);
}

#[test]
fn a_derived_file_is_made_again_after_failure_or_damage() {
    let Setup { cache, root: _root, .. } = start();
    let checkpoint = fetch(&cache, NAME).unwrap();
    let derive = |contents: &str, result: Result<(), Error>| {
        cache.derived(&checkpoint, "a.onnx", |path| {
            fs::write(path, contents).unwrap();
            fs::write(path.with_extension("data"), contents).unwrap();
            result
        })
    };
    assert!(derive("half", Err(Error::NoCacheFolder)).is_err());
    let path = derive("first", Ok(())).unwrap();
    assert_eq!(fs::read(derive("second", Ok(())).unwrap()).unwrap(), b"first");
    overwrite(&path.with_extension("data"), b"f1rst");
    assert_eq!(fs::read(derive("third", Ok(())).unwrap()).unwrap(), b"third");
}

#[test]
fn an_export_is_taken_where_safetensors_would_not_serve() {
    let other = file("config.json", br#"{"model_type": "other"}"#);
    for files in [&[CONFIG, TOKENIZER, ONNX][..], &[other, TOKENIZER, ONNX, file("model.safetensors", b"w")]]
    {
        let Setup { cache, root: _root, .. } = start_with(files);
        let folder = fetch(&cache, NAME).unwrap().folder;
        assert!(folder.join(ONNX.path).is_file() && !folder.join("model.safetensors").exists());
    }
}

#[test]
fn an_unusable_model_is_refused_before_any_download() {
    let old_weights = [CONFIG, TOKENIZER, file("pytorch_model.bin", b"w")];
    for (files, missing) in
        [(&[CONFIG, ONNX][..], "no tokenizer.json"), (&old_weights, "no model.safetensors")]
    {
        let Setup { hub, cache, root: _root, .. } = start_with(files);
        assert!(fetch(&cache, NAME).unwrap_err().contains(missing));
        assert!(hub.take_requests().iter().all(|path| path.starts_with("/api/")));
        assert!(fetch(&cache, "owner/typo").unwrap_err().contains("does not exist or is not public"));
    }
}

#[test]
fn names_cannot_leave_the_cache() {
    let Setup { hub, cache, root, .. } = start();
    for bad in ["../gone", "a/../../b", "/no/such/folder", "a\\b", "a/b?c", "", "a/..", "C:x"] {
        assert!(matches!(cache.model(bad, None, &|_, _, _| {}), Err(Error::BadName(_))), "{bad}");
        assert!(matches!(cache.model(NAME, Some(bad), &|_, _, _| {}), Err(Error::BadRevision(_))), "{bad}");
        for (revision, file_name) in [(bad, "a.onnx"), (COMMIT, bad)] {
            let checkpoint =
                Checkpoint { name: NAME.into(), revision: revision.into(), folder: root.path().into() };
            assert!(cache.derived(&checkpoint, file_name, |_| Ok::<(), Error>(())).is_err());
        }
    }
    assert!(hub.take_requests().is_empty());
    assert!(fs::read_dir(root.path()).unwrap().next().is_none());
}

#[test]
fn a_folders_fingerprint_follows_its_contents() {
    let Setup { cache, root: _root, .. } = start();
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().to_str().unwrap();
    assert!(fetch(&cache, name).unwrap_err().contains("no config.json"));
    let files = [CONFIG, TOKENIZER, weights()];
    for ModelFile { path, bytes } in files {
        fs::write(folder.path().join(path), bytes).unwrap();
    }
    for ModelFile { path, bytes } in files {
        let before = fetch(&cache, name).unwrap();
        assert_eq!(cache.model(&before.name, Some(&before.revision), &|_, _, _| {}).unwrap(), before);
        overwrite(&folder.path().join(path), &vec![b' '; bytes.len()]);
        assert!(matches!(cache.model(name, Some(&before.revision), &|_, _, _| {}), Err(Error::Changed(_))));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_folders_fingerprint_is_that_of_version_0_1_whatever_its_prompt() {
    let Setup { cache, root: _root, .. } = start();
    let folder = tempfile::tempdir().unwrap();
    let weights =
        ["model.safetensors", "onnx/model.onnx", "onnx/model.onnx_data", "model.onnx", "model.onnx_data"];
    for name in SETTINGS.iter().chain(&weights).chain([&PROMPTS.path]) {
        put(&folder.path().join(name), name.as_bytes());
    }
    assert_eq!(
        fetch(&cache, folder.path().to_str().unwrap()).unwrap().revision,
        "a03c939aca6d89c3c7ca85fa8f897b859dcbab256fc2c945e3432ec52e747ff3"
    );
}
