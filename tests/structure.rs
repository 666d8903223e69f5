//! The shape of the workspace: which way its groups depend on each other, how large its crates are, and how they read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::repository;

/// A crate may depend on those of its own group, and of the groups before it.
const GROUPS: [&str; 10] =
    ["support", "input", "text", "embed", "cluster", "figures", "topics", "whyclust", "output", "fronts"];

/// The most lines of Rust under `src` of a crate that other crates of the workspace feed into.
const MOST_LINES: usize = 2500;
/// The crate that wires the others has no more.
const MOST_WIRING_LINES: usize = 1200;

/// A crate under `crates`.
pub struct Member {
    pub name: String,
    pub folder: PathBuf,
    group: String,
    dependencies: Vec<String>,
}

pub fn members() -> Vec<Member> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version", "1"]).current_dir(repository(""));
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let crates = Path::new(metadata["workspace_root"].as_str().unwrap()).join("crates");
    let mut members = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap();
        let Ok(within) = folder.strip_prefix(&crates) else { continue };
        let group = within.iter().next().unwrap().to_str().unwrap();
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let ours = dependencies.filter(|other| other["path"].is_string() && other["kind"] != "dev");
        members.push(Member {
            name: package["name"].as_str().unwrap().into(),
            folder: folder.into(),
            group: if group == "cli" { "fronts" } else { group }.into(),
            dependencies: ours.map(|other| other["name"].as_str().unwrap().into()).collect(),
        });
    }
    members
}

/// Every Rust file under a folder, with its contents.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            files.push((path, source));
        }
    }
    files
}

#[test]
fn groups_depend_on_each_other_one_way_only() {
    let members = members();
    let mut rank_of = BTreeMap::new();
    for member in &members {
        let rank = GROUPS.iter().position(|&group| group == member.group);
        rank_of.insert(&member.name, rank.unwrap_or_else(|| panic!("{} is in no known group", member.name)));
    }
    assert!(rank_of.values().any(|&rank| rank + 1 == GROUPS.len()));
    for member in &members {
        for dependency in &member.dependencies {
            assert!(rank_of[dependency] <= rank_of[&member.name], "{} depends on {dependency}", member.name);
        }
    }
}

#[test]
fn no_crate_between_the_stages_and_the_fronts_is_a_hub() {
    for member in members() {
        let most = match member.group.as_str() {
            "whyclust" => MOST_WIRING_LINES,
            "figures" | "topics" | "output" => MOST_LINES,
            _ => continue,
        };
        let lines: usize =
            sources(&member.folder.join("src")).iter().map(|(_, source)| source.lines().count()).sum();
        assert!(lines < most, "{} has {lines} lines; give a part of its job a crate of its own", member.name);
    }
}

/// Whether a statement that starts with `let (` binds several names to a tuple that is written out.
fn is_packed(statement: &str) -> bool {
    let Some((_, value)) = statement.split_once(" =") else { return false };
    let value = value.trim();
    if !value.starts_with('(') {
        return false;
    }
    let mut depth = 0;
    for (offset, character) in value.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth == 1 => return value[offset..].starts_with(");"),
            ')' => depth -= 1,
            _ => {}
        }
    }
    false
}

#[test]
fn each_line_binds_one_value() {
    let starts = concat!("let", " (");
    assert!(is_packed(&format!("{starts}a, b) =\n (f(1), 2);")));
    assert!(!is_packed(&format!("{starts}a, b) = (0..2).unzip();")));
    let mut packed = Vec::new();
    for folder in ["crates", "tests", "xtask"] {
        for (path, source) in sources(Path::new(&repository(folder))) {
            for (offset, _) in source.match_indices(starts) {
                if is_packed(&source[offset..]) {
                    packed.push(format!("{}:{}", path.display(), source[..offset].lines().count()));
                }
            }
        }
    }
    assert!(packed.is_empty(), "{packed:#?}");
}
