//! The machine's real pip, against a mock index. Its wheel is not Microsoft's, so a download that succeeds
//! ends in a complaint about the checksum.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::mock::Answer::With;
use crate::setup::*;

const WHEEL: &str = "onnxruntime-1.23.2-py3-none-any.whl";
const INDEX: &str = "/simple/onnxruntime/";
/// Each of these would stop the download, or hide a setting that it needs.
const HOSTILE: [(&str, &str); 11] = [
    ("require-virtualenv", "1"),
    ("require-hashes", "1"),
    ("constraint", "missing.txt"),
    ("requirement", "missing.txt"),
    ("no-binary", ":all:"),
    ("platform", "other"),
    ("use-feature", "unknown"),
    ("dest", "elsewhere"),
    ("log", "a.log"),
    ("quiet", "3"),
    ("site", "1"),
];

fn wheel() -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("METADATA", "Metadata-Version: 2.1\nName: onnxruntime\nVersion: 1.23.2\n"),
        ("WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"),
    ] {
        archive
            .start_file(format!("onnxruntime-1.23.2.dist-info/{name}"), SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn start_index() -> Setup {
    let setup = start_with(&[]);
    let link = format!("<!DOCTYPE html><a href=\"/{WHEEL}\">{WHEEL}</a>");
    setup.hub.pages.lock().unwrap().extend([(INDEX.into(), link.into()), (format!("/{WHEEL}"), wheel())]);
    setup.hub.plan(INDEX, vec![With("Content-Type: text/html\r\n".into()); 2]);
    setup
}

/// Checks that pip gets the mock's wheel with this `pip.conf` and these variables, and that it is refused.
#[track_caller]
fn assert_downloads(setup: &Setup, config: &str, variables: &[(String, String)]) {
    let path = setup.root.path().join("pip.conf");
    // The machine's own files are read too, so whatever could lead elsewhere is emptied.
    let emptied = "[global]\nextra-index-url =\n";
    put(&path, config.replace("[global]\n", emptied).as_bytes());
    let is_ours = |key: &str| {
        ["PIP_", "HF_", "ORT_", "WHYCLUST_", "_PROXY"].iter().any(|part| key.to_uppercase().contains(part))
    };
    let inherited: Vec<_> = std::env::vars().filter(|(key, _)| !is_ours(key)).collect();
    let mut environment: Vec<_> =
        inherited.iter().chain(variables).map(|(key, value)| (key.as_str(), value.as_str())).collect();
    environment.push(("PIP_CONFIG_FILE", path.to_str().unwrap()));
    let message = setup.with(&environment).runtime(&|_, _, _| {}).unwrap_err().to_string();
    assert!(message.contains("the wheel that pip downloaded has a wrong checksum"), "{message}");
    assert!(contents(&setup.root.path().join("runtime")).iter().all(|(_, bytes)| bytes.is_empty()));
}

fn variable(key: &str, value: &str) -> (String, String) {
    (format!("PIP_{}", key.to_uppercase().replace('-', "_")), value.into())
}

#[test]
fn of_pips_variables_only_the_way_to_the_index_counts() {
    let setup = start_index();
    let index = format!("{}/simple", setup.hub.url);
    let mut variables: Vec<_> = HOSTILE.iter().map(|(key, value)| variable(key, value)).collect();
    variables.push(variable("index-url", &index));
    let config = format!(
        "[global]\nproxy =\nfind-links =\nno-index =\n[download]\nindex-url = {}/other",
        setup.hub.url
    );
    assert_downloads(&setup, &config, &variables);
    assert_eq!(setup.hub.take_requests(), [INDEX, &format!("/{WHEEL}")]);
}

#[test]
fn of_pips_files_only_the_way_to_the_index_counts() {
    let setup = start_with(&[]);
    let proxy = start_index();
    let url = &setup.hub.url;
    let hostile: String = HOSTILE
        .iter()
        .filter(|(key, _)| *key != "use-feature")
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect();
    let config = format!(
        "[global]\n{hostile}user = true\nfind-links =\nno-index =\nindex-url = {url}/other\nproxy = {}\n\
         [download]\nindex-url = {url}/empty\nextra-index-url =\n  {url}/{}\n  {url}/simple\n",
        proxy.hub.url,
        "long".repeat(40),
    );
    assert_downloads(&setup, &config, &[]);
    let requests = proxy.hub.take_requests();
    assert!(requests.len() == 4 && requests[0] == format!("{url}/empty/onnxruntime/"), "{requests:?}");
    assert!(setup.hub.take().is_empty());
}

#[test]
fn a_folder_of_wheels_can_be_named_from_the_working_folder() {
    let setup = start_with(&[]);
    let folder = tempfile::tempdir_in(".").unwrap();
    put(&folder.path().join(WHEEL), &wheel());
    let relative = Path::new(folder.path().file_name().unwrap()).display();
    assert_downloads(&setup, &format!("[global]\nno-index = true\nfind-links = {relative}\n"), &[]);
}

#[test]
fn offline_without_the_runtime_says_how_to_supply_it() {
    let setup = start();
    let message = setup.with(&[("HF_HUB_OFFLINE", "1")]).runtime(&|_, _, _| {}).unwrap_err().to_string();
    assert!(message.contains("HF_HUB_OFFLINE") && message.contains("set ORT_DYLIB_PATH"), "{message}");
    let library = setup.root.path().join("supplied");
    put(&library, b"library");
    let cache = setup.with(&[("HF_HUB_OFFLINE", "1"), ("ORT_DYLIB_PATH", library.to_str().unwrap())]);
    assert_eq!(cache.runtime(&|_, _, _| {}).unwrap(), library);
}
