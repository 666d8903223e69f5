//! The command reference agrees with `--help`.

use std::collections::BTreeSet;
use std::fs;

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
