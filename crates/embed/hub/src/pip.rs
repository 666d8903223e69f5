//! Downloading a wheel with the user's pip, so that their way to a package index holds and nothing else does.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::variables::Variables;

/// The settings that say where packages are and how to reach them.
const KEPT: [&str; 14] = [
    "index-url",
    "pypi-url",
    "extra-index-url",
    "no-index",
    "find-links",
    "timeout",
    "default-timeout",
    "retries",
    "keyring-provider",
    "trusted-host",
    "cert",
    "client-cert",
    "proxy",
    "no-proxy-env",
];
/// The values of `use-feature` and `use-deprecated` that choose which certificates are trusted.
const CERTIFICATE_STORES: [&str; 2] = ["truststore", "legacy-certs"];
/// Ways to start pip. Windows' installer puts only `py` on the path.
const COMMANDS: [&[&str]; 5] =
    [&["python3", "-m", "pip"], &["python", "-m", "pip"], &["py", "-m", "pip"], &["pip3"], &["pip"]];

struct Pip<'a> {
    words: &'a [&'a str],
    variables: &'a Variables,
    folder: &'a Path,
}

/// Downloads a package's wheel for CPython 3.11 on `platform` into an empty folder, whatever Python runs pip.
pub(crate) fn download(
    package: &str,
    platform: &str,
    folder: &Path,
    variables: &Variables,
) -> Result<PathBuf, Box<dyn Error>> {
    let mut pips = COMMANDS.into_iter().map(|words| Pip { words, variables, folder });
    let pip = pips.find(|pip| run(pip.command().arg("--version")).is_ok());
    let pip = pip.ok_or("pip, which downloads it, is not installed")?;
    let mut command = pip.command();
    command.args([
        "download",
        "--no-deps",
        "--only-binary=:all:",
        "--no-cache-dir",
        "--disable-pip-version-check",
    ]);
    command.args(["--implementation=cp", "--python-version=3.11", "--abi=cp311", "--platform", platform]);
    for (key, value) in pip.settings()? {
        let name = format!("PIP_{}", key.to_uppercase().replace('-', "_"));
        match &*key {
            "find-links" => {
                command.args(value.split_whitespace().flat_map(|link| ["-f".into(), anchored(link)]))
            }
            "cert" | "client-cert" => command.env(name, anchored(&value)),
            "use-feature" | "use-deprecated" => command.envs(
                CERTIFICATE_STORES.iter().find(|&store| value.contains(store)).map(|store| (name, store)),
            ),
            key if KEPT.contains(&key) => command.env(name, value),
            _ => continue,
        };
    }
    run(command.args(["--dest=.", package]))?;
    let mut paths = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    Ok(paths
        .find(|path| path.extension().is_some_and(|ending| ending == "whl"))
        .ok_or("pip downloaded nothing")?)
}

impl Pip<'_> {
    /// pip with none of the user's settings.
    fn command(&self) -> Command {
        let mut command = Command::new(self.words[0]);
        let others = self.variables.0.iter().filter(|(key, _)| setting(key).is_none()).cloned();
        // Python imports from its working folder, so that must not be the user's.
        command.args(&self.words[1..]).current_dir(self.folder).stdin(Stdio::null()).env_clear().envs(others);
        // pip reads no file at all if this is Python's name for the null device.
        command
            .env("PIP_CONFIG_FILE", if cfg!(windows) { "nul" } else { "/dev/null" })
            .env("PYTHONIOENCODING", "utf-8");
        command
    }

    /// The user's settings for `pip download`. Only pip knows where all its files are, so it lists those.
    fn settings(&self) -> Result<BTreeMap<String, String>, Box<dyn Error>> {
        let mut list = self.command();
        match self.variables.text(&["PIP_CONFIG_FILE"]) {
            Some(file) => list.env("PIP_CONFIG_FILE", anchored(file)),
            None => list.env_remove("PIP_CONFIG_FILE"),
        };
        // In a file, these would silence the list or limit it to some of the files.
        list.envs(["PIP_QUIET", "PIP_VERBOSE", "PIP_USER", "PIP_SITE", "PIP_GLOBAL"].map(|name| (name, "0")));
        // `config list` would not do: newer pips order it by file name, so it hides which file wins.
        let listed = in_files(&run(list.env("PIP_NO_COLOR", "1").args(["config", "debug"]))?);
        let in_files = ["global.", "download."].into_iter().flat_map(|section| {
            listed
                .iter()
                .filter_map(move |(key, value)| Some((key.strip_prefix(section)?.into(), value.clone())))
        });
        let in_variables = (self.variables.0.iter())
            .filter_map(|(key, value)| Some((setting(key)?, value.to_str()?.into())));
        Ok(in_files.chain(in_variables).filter(|(_, value)| !value.is_empty()).collect())
    }
}

/// Each `section.key` that `pip config debug` shows, with its value in the file that wins.
fn in_files(listing: &str) -> BTreeMap<String, String> {
    let (mut rank, mut found) = (None, Vec::<(usize, &str, String)>::new());
    for line in listing.lines() {
        if !line.starts_with(' ') && !line.is_empty() {
            rank = ["global:", "user:", "site:", "env:"].iter().position(|&kind| kind == line);
        } else if let (Some(rank), Some(line)) = (rank, line.strip_prefix("    ")) {
            let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
            match (first.strip_suffix(':'), found.last_mut()) {
                (Some(key), _) => found.push((rank, key, rest.into())),
                (None, Some((.., value))) => *value += &format!(" {line}"),
                (None, None) => {}
            }
        }
    }
    found.sort_by_key(|&(rank, ..)| rank);
    found.into_iter().map(|(_, key, value)| (key.into(), value.trim().into())).collect()
}

/// The setting that a variable holds: `index-url` for `PIP_INDEX_URL`.
fn setting(variable: &OsString) -> Option<String> {
    Some(variable.to_str()?.to_lowercase().strip_prefix("pip_")?.replace('_', "-"))
}

/// pip runs in another folder, so it gets the whole path of a file that is named from this one.
fn anchored(value: &str) -> OsString {
    let is_file = Path::new(value).exists() && value != "nul";
    std::path::absolute(value).ok().filter(|_| is_file).map_or_else(|| value.into(), Into::into)
}

fn run(command: &mut Command) -> Result<String, Box<dyn Error>> {
    let output = command.output()?;
    let [printed, log] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        return Ok(printed.into_owned());
    }
    let last =
        log.lines().rfind(|line| line.contains("ERROR")).or(log.lines().last()).or(printed.lines().next());
    Err(format!("pip failed ({})", last.unwrap_or("it gave no reason")).into())
}

#[test]
fn the_file_that_pip_prefers_wins() {
    let listing = [
        "env_var:\n  PIP_QUIET='0'",
        "env:\n  e.conf, exists: True\n    global.cert: C:\\My files\\env.pem",
        "global:\n  /etc/pip.conf, exists: True\n    global.cert: all\n    global.proxy: all\n    global.timeout: 9",
        "site:\n  /a/pip.conf, exists: True\n    global.cert: site\n    global.proxy: ",
        "user:\n  /u/.pip/pip.conf, exists: True\n    global.proxy: user\n    download.find-links: old",
        "  /u/.config/pip/pip.conf, exists: True\n    download.find-links: \n    a\n    http://b:80/",
    ];
    let expected = [
        ("download.find-links", "a http://b:80/"),
        ("global.cert", "C:\\My files\\env.pem"),
        ("global.proxy", ""),
        ("global.timeout", "9"),
    ];
    assert_eq!(
        in_files(&listing.join("\r\n")),
        expected.map(|(key, value)| (key.into(), value.into())).into()
    );
}
