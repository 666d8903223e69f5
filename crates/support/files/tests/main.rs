//! What survives a publication, also one that is cut short.

use std::fs;
use std::path::Path;

use whyclust_files::{Destination, Error, Folder, Found, Inputs, Kept, Snapshot};

fn publish(folder: &mut Folder, files: &[(&str, Option<&str>)]) -> Result<Vec<Kept>, Error> {
    let staging = folder.stage()?;
    for (name, text) in files {
        match text {
            Some(text) => staging.write(name, |file| file.write_all(text.as_bytes()))?,
            None => staging.remove(name)?,
        }
    }
    staging.publish()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn started() -> (tempfile::TempDir, Folder) {
    let scratch = tempfile::tempdir().unwrap();
    let mut folder = Folder::create(scratch.path(), Inputs::default()).unwrap();
    let old = ["a.csv", "b", "stale", "state/c"].map(|name| (name, Some("old")));
    assert!(publish(&mut folder, &old).unwrap().is_empty());
    (scratch, folder)
}

const NEW: [(&str, Option<&str>); 5] = [
    ("a.csv", Some("new")),
    ("b", Some("new")),
    ("d", Some("new")),
    ("stale", None),
    ("state/c", Some("new")),
];

#[test]
fn only_what_the_folder_wrote_is_replaced_or_removed() {
    let (scratch, mut folder) = started();
    let path = |name: &str| scratch.path().join(name);
    for name in ["a.csv", "a.kept-1.csv", "d", "stale", "other"] {
        fs::write(path(name), name).unwrap();
    }
    let kept = publish(&mut folder, &[&NEW[..], &[("other", None)]].concat()).unwrap();
    let moved: Vec<_> = kept.iter().map(|kept| (kept.to.clone(), read(&kept.to))).collect();
    let expected = [("a.kept-2.csv", "a.csv"), ("d.kept-1", "d"), ("stale.kept-1", "stale")];
    assert_eq!(moved, expected.map(|(name, text)| (path(name), text.to_owned())));
    assert_eq!(read(path("other")), "other");
    assert_eq!(read(path("b")), "new");
    assert!(publish(&mut folder, &NEW).unwrap().is_empty());
}

#[test]
fn a_commit_that_is_cut_short_anywhere_reads_whole_and_is_finished() {
    for placed in 0..5 {
        // The commit is made by publishing in one folder, and then laid into its twin by hand.
        let (done, mut folder) = started();
        let (cut, other) = started();
        publish(&mut folder, &NEW).unwrap();
        drop(other);
        let commit = cut.path().join("state/commit");
        fs::create_dir_all(commit.join("state")).unwrap();
        fs::write(commit.join("stale.removed"), "").unwrap();
        for (position, name) in ["a.csv", "b", "d", "state/c", "state/files.json"].into_iter().enumerate() {
            let target = if position < placed { cut.path() } else { &commit };
            fs::copy(done.path().join(name), target.join(name)).unwrap();
        }
        let snapshot = Snapshot::new(cut.path()).unwrap();
        assert!(["a.csv", "b", "d", "state/c"].iter().all(|name| snapshot.read(name).unwrap() == b"new"));
        assert!(!snapshot.contains("stale"));

        fs::write(cut.path().join("stale"), "mine").unwrap();
        let kept = Folder::settle(cut.path());
        assert_eq!(kept.len(), 1);
        assert_eq!(read(&kept[0].to), "mine");
        assert!(!commit.exists());
        assert_eq!(Snapshot::new(cut.path()).unwrap(), snapshot);
    }
}

#[test]
fn a_blocked_file_and_an_input_are_found_before_the_commit() {
    let (scratch, mut folder) = started();
    let path = |name: &str| scratch.path().join(name);
    let staging = folder.stage().unwrap();
    for name in ["a.csv", "d"] {
        staging.write(name, |file| file.write_all(b"new")).unwrap();
    }
    fs::create_dir(path("d")).unwrap();
    assert!(matches!(staging.publish(), Err(Error::Blocked(blocked, _)) if blocked == path("d")));
    drop(folder);

    let mut folder = Folder::create(scratch.path(), Inputs::new([path("state/../stale")])).unwrap();
    assert!(matches!(publish(&mut folder, &[("stale", Some("new"))]), Err(Error::OwnInput(_))));
    publish(&mut folder, &[("stale", None)]).unwrap();
    assert_eq!(read(path("a.csv")), "old");
    assert_eq!(read(path("stale")), "old");
    assert!(matches!(Folder::open(scratch.path()), Err(Error::Busy(_))));
}

#[test]
fn a_change_to_any_byte_of_the_state_is_noticed() {
    let (scratch, _folder) = started();
    for name in ["state/c", "state/files.json"] {
        let whole = fs::read(scratch.path().join(name)).unwrap();
        for position in (0..whole.len()).filter(|&position| !whole[position].is_ascii_whitespace()) {
            let mut damaged = whole.clone();
            damaged[position] ^= 1;
            fs::write(scratch.path().join(name), damaged).unwrap();
            assert!(matches!(
                Snapshot::lend(scratch.path(), |files| files.read("state/c")),
                Err(Error::Changed(_))
            ));
        }
        fs::write(scratch.path().join(name), whole).unwrap();
    }
}

fn destination(path: &Path) -> Result<Destination, Error> {
    Destination::new(path, &Inputs::default(), "a table", |path| Found::by_magic(path, b"id,"))
}

#[test]
fn a_destination_replaces_only_its_own_kind() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("out");
    for (old, is_replaced) in [("", true), ("id,old", true), ("id", false), ("my notes", false)] {
        fs::write(&path, old).unwrap();
        let written = destination(&path).and_then(|file| file.write(|file| file.write_all(b"id,new")));
        assert_eq!(written.is_ok(), is_replaced);
        assert_eq!(read(&path), if is_replaced { "id,new" } else { old });
    }
    assert!(matches!(destination(scratch.path()), Err(Error::Blocked(..))));
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_on_the_way_too() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let (scratch, mut folder) = started();
    let path = scratch.path().join("b");
    for wanted in [0o600, 0o440, 0o666] {
        fs::set_permissions(&path, fs::Permissions::from_mode(wanted)).unwrap();
        let staging = folder.stage().unwrap();
        let draft = format!("state/staging-{}/b", std::process::id());
        let write = |file: &mut dyn std::io::Write| {
            assert_eq!(mode(&scratch.path().join(draft)), wanted);
            file.write_all(b"id,")
        };
        staging.write("b", write).unwrap();
        staging.publish().unwrap();
        assert_eq!(mode(&path), wanted);
        destination(&path).unwrap().write(|file| file.write_all(b"id,")).unwrap();
        assert_eq!(mode(&path), wanted);
    }
}
