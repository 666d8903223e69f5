//! The command reference agrees with `--help`.

use std::collections::BTreeSet;

use crate::support::{Scratch, repository};

fn flags(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words
        .filter(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic)))
        .collect()
}

#[test]
fn the_command_reference_has_every_flag_and_no_other() {
    let (scratch, page) = (Scratch::new(), std::fs::read_to_string(repository("docs/commands.md")).unwrap());
    let commands = "fit open predict explain edit ask add name report embed completions".split(' ');
    let help = Vec::from_iter(
        [""].into_iter().chain(commands).map(|command| scratch.ok(&format!("{command} --help"))),
    );
    let edits = ["add", "move", "tone", "accept"].map(|edit| scratch.ok(&format!("edit run {edit} --help")));
    assert_eq!(flags(&page), flags(&(help.concat() + &edits.concat())));
    assert!(help[1..].iter().all(|help| help.contains("Examples:")));
}
