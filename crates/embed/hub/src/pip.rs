//! Downloading a wheel with the user's pip, so that their way to a package index holds and nothing else does.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::variables::Variables;

/// The settings that say where packages are and how to reach them.
const KEPT_SETTINGS: [&str; 14] = [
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
    /// One of [`COMMANDS`].
    words: &'a [&'a str],
    variables: &'a Variables,
    /// Its working folder.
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
        pass_on(&mut command, &key, &value);
    }
    run(command.args(["--dest=.", package]))?;
    let mut paths = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let wheel = paths.find(|path| path.extension() == Some(OsStr::new("whl")));
    Ok(wheel.ok_or("pip downloaded nothing")?)
}

/// Gives pip one of the user's settings, if it is about reaching packages.
fn pass_on(command: &mut Command, key: &str, value: &str) {
    let variable = format!("PIP_{}", key.to_uppercase().replace('-', "_"));
    match key {
        "find-links" => {
            for link in value.split_whitespace() {
                command.arg("-f").arg(anchored(link));
            }
        }
        "cert" | "client-cert" => {
            command.env(variable, anchored(value));
        }
        "use-feature" | "use-deprecated" => {
            if let Some(store) = CERTIFICATE_STORES.iter().find(|&store| value.contains(store)) {
                command.env(variable, store);
            }
        }
        _ if KEPT_SETTINGS.contains(&key) => {
            command.env(variable, value);
        }
        _ => {}
    }
}

impl Pip<'_> {
    /// pip with none of the user's settings.
    fn command(&self) -> Command {
        let mut command = Command::new(self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::null());
        // Python imports from its working folder, so that must not be the user's.
        command.current_dir(self.folder);
        let other_variables = self.variables.iter().filter(|(name, _)| setting(name).is_none());
        command.env_clear().envs(other_variables);
        // pip reads no file at all if this is Python's name for the null device.
        command.env("PIP_CONFIG_FILE", if cfg!(windows) { "nul" } else { "/dev/null" });
        command.env("PYTHONIOENCODING", "utf-8");
        command
    }

    /// The user's settings for `pip download`. Variables win over files, and a file's `download` section over `global`.
    fn settings(&self) -> Result<BTreeMap<String, String>, Box<dyn Error>> {
        let in_files = in_files(&self.list_files()?);
        let mut settings = BTreeMap::new();
        for section in ["global.", "download."] {
            for (key, value) in &in_files {
                if let Some(key) = key.strip_prefix(section)
                    && !value.is_empty()
                {
                    settings.insert(key.to_owned(), value.clone());
                }
            }
        }
        for (name, value) in self.variables.iter() {
            if let (Some(key), Some(value)) = (setting(name), value.to_str())
                && !value.is_empty()
            {
                settings.insert(key, value.to_owned());
            }
        }
        Ok(settings)
    }

    /// pip's own list of its files and their settings. Only pip knows where they all are.
    fn list_files(&self) -> Result<String, Box<dyn Error>> {
        let mut command = self.command();
        match self.variables.text(&["PIP_CONFIG_FILE"]) {
            Some(file) => command.env("PIP_CONFIG_FILE", anchored(file)),
            None => command.env_remove("PIP_CONFIG_FILE"),
        };
        // In a file, these would silence the list or limit it to some of the files.
        for name in ["PIP_QUIET", "PIP_VERBOSE", "PIP_USER", "PIP_SITE", "PIP_GLOBAL"] {
            command.env(name, "0");
        }
        // `config list` would not do: newer pips order it by file name, so it hides which file wins.
        run(command.env("PIP_NO_COLOR", "1").args(["config", "debug"]))
    }
}

/// A setting as one of pip's files has it.
struct FileSetting<'a> {
    /// Of two files' settings, the one with the higher precedence wins.
    precedence: usize,
    key: &'a str,
    value: String,
}

/// Each `section.key` that `pip config debug` shows, with its value in the file that wins.
fn in_files(listing: &str) -> BTreeMap<String, String> {
    /// The headings of the kinds of file, from the lowest precedence to the highest.
    const HEADINGS: [&str; 4] = ["global:", "user:", "site:", "env:"];
    let mut settings = Vec::<FileSetting>::new();
    let mut precedence = None;
    for line in listing.lines() {
        let is_heading = !line.starts_with(' ') && !line.is_empty();
        if is_heading {
            precedence = HEADINGS.iter().position(|&heading| heading == line);
            continue;
        }
        let (Some(precedence), Some(line)) = (precedence, line.strip_prefix("    ")) else { continue };
        let (first_word, rest) = line.split_once(' ').unwrap_or((line, ""));
        if let Some(key) = first_word.strip_suffix(':') {
            settings.push(FileSetting { precedence, key, value: rest.into() });
        } else if let Some(continued) = settings.last_mut() {
            continued.value.push(' ');
            continued.value.push_str(line);
        }
    }
    settings.sort_by_key(|setting| setting.precedence);
    settings.into_iter().map(|setting| (setting.key.into(), setting.value.trim().into())).collect()
}

/// The setting that a variable holds: `index-url` for `PIP_INDEX_URL`.
fn setting(variable: &OsStr) -> Option<String> {
    Some(variable.to_str()?.to_lowercase().strip_prefix("pip_")?.replace('_', "-"))
}

/// pip runs in another folder, so it gets the whole path of a file that is named from this one.
fn anchored(value: &str) -> OsString {
    let is_file = Path::new(value).exists() && value != "nul";
    match std::path::absolute(value) {
        Ok(path) if is_file => path.into(),
        _ => value.into(),
    }
}

fn run(command: &mut Command) -> Result<String, Box<dyn Error>> {
    let output = command.output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    if output.status.success() {
        return Ok(printed.into_owned());
    }
    let log = String::from_utf8_lossy(&output.stderr);
    let reason =
        log.lines().rfind(|line| line.contains("ERROR")).or(log.lines().last()).or(printed.lines().next());
    Err(format!("pip failed ({})", reason.unwrap_or("it gave no reason")).into())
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
