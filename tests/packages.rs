//! The crates package on their own, and a stage brings no more with it than it needs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::structure::members;
use crate::support::{Scratch, repository};

const MANIFEST: &str = r#"
[package]
name = "outside"
edition = "2024"

[dependencies]
sprs = { version = "0.11", default-features = false }
ndarray = "0.16"
whyclust-diffusion = "0.3"
whyclust-kmeans = "0.3"
whyclust-spectral = "0.3"

[profile.dev]
debug = false

[patch.crates-io]
"#;

fn target_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside")
}

fn output(folder: &Path, program: &str, arguments: &str) -> String {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder).env("CARGO_TARGET_DIR", target_folder());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Unpacks a crate's package into the scratch folder, checks that it is complete, and returns the name of its folder.
fn unpack(scratch: &Scratch, name: &str) -> String {
    let package = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    fs::copy(target_folder().join(format!("package/{package}.crate")), scratch.path("archive")).unwrap();
    output(&scratch.path(""), "tar", "xzf archive");
    let manifest = scratch.read(&format!("{package}/Cargo.toml"));
    for field in ["description =", "keywords =", "license =", "readme ="] {
        assert!(manifest.contains(field), "{package} lacks {field}");
    }
    assert!(scratch.path(&format!("{package}/LICENSE")).is_file(), "{package} lacks the licence");
    assert!(manifest.contains("[[example]]") || name == "whyclust-cli", "{package} lacks an example");
    package
}

#[test]
#[ignore = "builds a second project"]
fn every_crate_packages_and_the_method_serves_an_outside_project_alone() {
    let scratch = Scratch::new();
    let project = scratch.path("");
    let cargo = env!("CARGO");
    let package_all =
        "package --workspace --exclude xtask --exclude whyclust-python --locked --no-verify --allow-dirty";
    output(Path::new(&repository("")), cargo, package_all);
    let mut manifest = String::from(MANIFEST);
    for member in members().iter().filter(|member| member.name != "whyclust-python") {
        let folder = unpack(&scratch, &member.name);
        manifest += &format!("{} = {{ path = \"{folder}\" }}\n", member.name);
    }

    scratch.write("Cargo.toml", manifest);
    fs::copy(repository("Cargo.lock"), scratch.path("Cargo.lock")).unwrap();
    fs::create_dir(scratch.path("src")).unwrap();
    scratch.write("src/main.rs", include_str!("outside/main.rs"));
    assert_eq!(output(&project, cargo, "run --quiet"), "true true true false false false\n2 topics\n");
    let tree = output(&project, cargo, "tree --prefix none");
    let names: Vec<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"linfa-clustering"));
    assert!(names.contains(&"whyclust-diffusion"));
    for heavy in ["ort", "tokenizers", "ureq", "clap"] {
        assert!(!names.contains(&heavy), "{heavy} comes with the method");
    }
}
