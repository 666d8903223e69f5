//! The command reference agrees with `--help`, and the links of the docs lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crate::structure::members;
use crate::support::{Scratch, repository};

const COMMANDS: [&str; 12] = [
    "fit",
    "open",
    "predict",
    "explain",
    "edit",
    "ask",
    "add",
    "draft",
    "name",
    "report",
    "embed",
    "completions",
];
const EDITS_WITH_FLAGS: [&str; 5] = ["add", "move", "tone", "accept", "forget"];

fn is_long_flag(word: &str) -> bool {
    word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
}

fn long_flags(text: &str) -> BTreeSet<&str> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric() && character != '-');
    words.filter(|word| is_long_flag(word)).collect()
}

#[test]
fn the_command_reference_has_every_flag_and_no_other() {
    let scratch = Scratch::new();
    let mut whole_help = scratch.ok("--help");
    for command in COMMANDS {
        let help = scratch.ok(&format!("{command} --help"));
        assert!(help.contains("Examples:"), "{command}: {help}");
        whole_help += &help;
    }
    for edit in EDITS_WITH_FLAGS {
        whole_help += &scratch.ok(&format!("edit run {edit} --help"));
    }
    let reference = fs::read_to_string(repository("docs/commands.md")).unwrap();
    assert_eq!(long_flags(&reference), long_flags(&whole_help));
}

/// What a link calls a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&character| character.is_alphanumeric() || "-_".contains(character)).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages: Vec<PathBuf> =
        ["README.md", "CHANGELOG.md", "crates/README.md"].map(repository).map(Into::into).into();
    pages.extend(fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path()));
    pages.extend(members().into_iter().map(|member| member.folder.join("README.md")));
    pages.retain(|page| page.is_file() && page.extension().is_some_and(|ending| ending == "md"));
    let mut broken = Vec::new();
    for page in &pages {
        let text = fs::read_to_string(page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists() || !(heading.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(pages.len() > 20);
    assert_eq!(broken, [""; 0]);
}
