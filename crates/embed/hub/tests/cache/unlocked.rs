//! A cache in which no lock can be had. A folder in the lock file's place has that effect on every system.

use std::fs;
use std::path::Path;
use std::sync::Once;

use whyclust_hub::Error;

use crate::mock::Answer::Cut;
use crate::mock::{COMMIT, NAME, page, status};
use crate::setup::*;

fn start_unlocked() -> Setup {
    let setup = start();
    let graph = setup.root.path().join("derived").join(COMMIT).join("a.onnx");
    for target in [model_folder(&setup.cache), graph] {
        fs::create_dir_all(target.with_added_extension("lock")).unwrap();
    }
    setup
}

fn write(contents: &str) -> impl Fn(&Path) -> Result<(), Error> {
    move |path| fs::write(path, contents).map_err(|cause| Error::Io { path: path.into(), cause })
}

#[test]
fn simultaneous_first_uses_all_get_whole_files() {
    for _ in 0..10 {
        let setup = start_unlocked();
        setup.hub.plan(&page(SAFETENSORS), [Cut(1000), Cut(300_000), Cut(7)]);
        let first_use = || {
            let path = setup.cache.derived(&fetch_whole(&setup.cache), "a.onnx", write("graph")).unwrap();
            assert_eq!(fs::read(path).unwrap(), b"graph");
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(first_use);
            }
        });
    }
}

#[test]
fn a_download_that_another_finishes_meanwhile_is_no_failure() {
    for second_try in [Cut(1000), status(400)] {
        let setup = start_unlocked();
        let once = Once::new();
        setup.hub.plan(&page(SAFETENSORS), [Cut(5000)]);
        let overtake = |_: &str, _, total: Option<u64>| {
            let is_pause = total.is_none();
            if is_pause {
                once.call_once(|| {
                    fetch_whole(&setup.with(&[]));
                    assert_eq!(setup.hub.take_starts(&page(SAFETENSORS)), [0, 5000]);
                    setup.hub.plan(&page(SAFETENSORS), [second_try.clone()]);
                });
            }
        };
        let checkpoint = setup.cache.model(NAME, None, &overtake).unwrap();
        assert!(once.is_completed());
        assert!(fs::read(checkpoint.folder.join(SAFETENSORS)).unwrap() == *WEIGHTS);
        assert!(!has_leftovers(&setup.cache));
    }
}

#[test]
fn the_first_maker_to_finish_wins_and_clears_what_others_left() {
    let setup = start_unlocked();
    let checkpoint = fetch_whole(&setup.cache);
    put(&setup.root.path().join("derived").join(COMMIT).join("a.onnx.partial-killed/a.onnx"), b"gra");
    let path = setup.cache.derived(&checkpoint, "a.onnx", |path| {
        setup.cache.derived(&checkpoint, "a.onnx", write("first"))?;
        write("second")(path)
    });
    assert_eq!(fs::read(path.unwrap()).unwrap(), b"first");
    assert!(!has_leftovers(&setup.cache));
}
