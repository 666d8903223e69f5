//! The fifth promise: no file of the user's is lost.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::support::{Scratch, case, copy_folder, demo, repository, with_flipped_bits};

#[test]
fn a_changed_result_is_moved_aside_and_named() {
    let scratch = Scratch::fitted();
    for (arguments, kept) in [
        ("edit run rename 0 Mine", "documents.kept-1.csv"),
        ("fit demo.csv --discard-edits --xlsx", "documents.kept-2.csv"),
    ] {
        let changed = scratch.read("run/documents.csv") + "my notes";
        scratch.write("run/documents.csv", &changed);
        scratch.write("run/topics.xlsx", "never written");
        let notes = scratch.notes(arguments);
        assert!(notes.contains(kept), "{notes}");
        assert!(scratch.read(&format!("run/{kept}")) == changed, "{kept}");
    }
    assert_eq!(scratch.read("run/topics.kept-1.xlsx"), "never written");
    assert!(!scratch.notes("edit run split 0").contains("kept"));

    // Commands that only read do without a changed result.
    let explained = scratch.ok("explain run --row 5");
    let predicted = scratch.ok("predict run demo.csv");
    scratch.write("run/documents.jsonl", "mine");
    scratch.write("run/model.whyclust", "mine");
    assert_eq!(scratch.ok("explain run --row 5"), explained);
    assert_eq!(scratch.ok("predict run demo.csv"), predicted);
}

#[test]
fn no_input_is_replaced_or_removed() {
    let scratch = Scratch::fitted();
    scratch.ok("fit demo.csv -k 8 --xlsx --coordinates");
    let bytes = |name: &str| fs::read(scratch.path("run").join(name)).unwrap();
    let first_workbook = bytes("topics.xlsx");
    let coordinates = bytes("coordinates.npy");

    scratch.fails("fit demo.csv --topics run/topics.xlsx --xlsx", "own input");
    scratch.fails("fit demo.csv --vectors ./run/../run/coordinates.npy --coordinates", "own input");
    scratch.fails("fit demo.csv --stop-words run/topics.json", "own input");
    let piped = fs::File::open(scratch.path("run/documents.csv")).unwrap();
    let (_, message) = Scratch::finish(scratch.command("fit - --text message").stdin(piped), 1);
    assert!(message.contains("own input"), "{message}");

    scratch.ok("fit demo.csv --vectors run/coordinates.npy --xlsx");
    let second_workbook = bytes("topics.xlsx");
    assert!(bytes("coordinates.npy") == coordinates);
    assert!(second_workbook != first_workbook);

    scratch.ok("fit demo.csv --topics run/topics.xlsx");
    scratch.ok("edit run rename 0 Mine");
    assert!(bytes("coordinates.npy") == coordinates);
    assert!(bytes("topics.xlsx") == second_workbook);
}

#[test]
fn an_output_replaces_only_a_file_of_its_kind() {
    let scratch = Scratch::fitted();
    for (name, command) in [
        ("notes.csv", "embed demo.csv --model tf"),
        ("notes.npy", "embed demo.csv --model tf"),
        ("notes.html", "report run"),
    ] {
        let arguments = format!("{command} -o {name}");
        scratch.write(name, "my notes");
        scratch.fails(&arguments, "left alone");
        assert_eq!(scratch.read(name), "my notes");

        // The first time makes the file, and the second replaces it.
        fs::remove_file(scratch.path(name)).unwrap();
        for _ in 0..2 {
            let notes = scratch.notes(&arguments);
            assert!(!notes.contains("kept"), "{arguments}: {notes}");
        }
    }

    let changed = scratch.read("notes.html").replace("<body>", "<body>For the board");
    scratch.write("notes.html", &changed);
    assert!(scratch.notes("report run -o notes.html").contains("notes.kept-1.html"));
    assert_eq!(scratch.read("notes.kept-1.html"), changed);
}

#[cfg(unix)]
#[test]
fn replaced_files_keep_their_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::fitted();
    let files = scratch.files("run");
    for file in &files {
        fs::set_permissions(file, fs::Permissions::from_mode(0o600)).unwrap();
    }
    scratch.ok("edit run split 0");
    scratch.ok("fit demo.csv --discard-edits --date date --group channel");
    for file in &files {
        let mode = fs::metadata(file).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{}", file.display());
    }
}

#[test]
fn a_new_input_replaces_the_run_openly_and_takes_its_vectors_along() {
    let scratch = Scratch::fitted();
    scratch.ok("fit demo.csv --precision f32");
    scratch.write("run/store/mine.bin", "mine");
    let stored_before = scratch.stored_bytes();

    scratch.texts("few.jsonl", &demo("message")[..20]);
    assert!(scratch.notes("fit few.jsonl").contains("replaced the run of demo.csv"));
    assert!(scratch.stored_bytes() * 15 < stored_before);
    assert_eq!(scratch.read("run/store/mine.bin"), "mine");

    let notes = scratch.notes("fit few.jsonl -k 2");
    assert!(notes.contains("Took 20 of 20"), "{notes}");
    assert!(!notes.contains("replaced"), "{notes}");
    assert!(scratch.notes("fit demo.csv").contains("Took 20 of 380"));
}

#[test]
fn an_output_that_cannot_be_replaced_changes_nothing() {
    let scratch = Scratch::fitted();
    fs::remove_file(scratch.path("run/documents.csv")).unwrap();
    fs::create_dir(scratch.path("run/documents.csv")).unwrap();
    let before = scratch.snapshot();
    scratch.fails("edit run merge 0 1", "documents.csv");
    scratch.fails("fit demo.csv", "documents.csv");
    assert!(scratch.snapshot() == before);

    // The same obstacle after a commit: the edit is made in a copy, and laid into the run as its commit.
    copy_folder(&scratch.path("run"), &scratch.path("copy"));
    fs::remove_dir(scratch.path("copy/documents.csv")).unwrap();
    scratch.ok("edit copy rename 0 Mine");
    fs::remove_dir_all(scratch.path("copy/store")).unwrap();
    fs::remove_file(scratch.path("copy/state/whyclust.lock")).unwrap();
    copy_folder(&scratch.path("copy"), &scratch.path("run/state/commit"));
    assert!(scratch.ok("explain run --topic 0").contains("Mine"));
    assert!(!scratch.ok("predict run demo.csv").is_empty());
    scratch.fails("edit run undo", "documents.csv");

    fs::remove_dir(scratch.path("run/documents.csv")).unwrap();
    assert!(scratch.ok("edit run undo").contains("Took back"));
}

#[test]
fn all_of_the_state_is_checksummed() {
    let scratch = Scratch::fitted();
    scratch.ok("embed demo.csv -o demo.npy");
    scratch.ok("fit demo.csv --vectors demo.npy");
    scratch.ok("edit run split 0");
    let files = scratch.files("run/state");
    assert!(files.len() >= 8, "{files:?}");
    for file in &files {
        let whole = fs::read(file).unwrap();
        if whole.is_empty() {
            continue;
        }
        // Changing a letter or digit leaves JSON's punctuation as it is.
        let offset = (whole.len() / 2..).find(|&offset| whole[offset].is_ascii_alphanumeric()).unwrap();
        fs::write(file, with_flipped_bits(&whole, offset, 1)).unwrap();
        let name = file.file_name().unwrap().display();
        scratch.fails("edit run rename 0 Mine", &format!("{name} is damaged"));
        fs::write(file, whole).unwrap();
    }
}

#[test]
fn an_optional_output_never_costs_the_fit() {
    // The input fills every column that a sheet can have.
    const SHEET_COLUMNS: usize = 16_384;
    let scratch = Scratch::new();
    let names: Vec<String> = (1..SHEET_COLUMNS).map(|column| format!("c{column}")).collect();
    let header = names.join(",");
    let cells = ",1".repeat(names.len());
    scratch.write("wide.csv", format!("text,{header}\nmy parcel is late{cells}\nthe app crashes{cells}\n"));
    assert!(scratch.notes("fit wide.csv --xlsx").contains("topics.xlsx could not be written"));
    assert_eq!(scratch.documents().len(), 2);
    assert!(!scratch.path("run/topics.xlsx").exists());

    scratch.ok(&format!("fit {}", case("stray_right.xlsx")));
    assert!(scratch.path("run/topics.xlsx").exists());
}

/// A library that is loaded first makes every lock fail, as it does on some network mounts.
#[cfg(target_os = "linux")]
#[test]
fn a_file_system_without_locks_serves() {
    let scratch = Scratch::fitted();
    let shim = "#include <errno.h>\nint flock(int file, int how) { errno = ENOLCK; return -1; }\n";
    scratch.write("shim.c", shim);
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o", "shim.so", "shim.c"]).current_dir(scratch.path(""));
    Scratch::finish(&mut compiler, 0);

    let lock = fs::File::open(scratch.path("run/state/whyclust.lock")).unwrap();
    lock.lock().unwrap();
    for arguments in ["fit demo.csv -k 4", "edit run split 0", "explain run --row 0"] {
        Scratch::finish(scratch.command(arguments).env("LD_PRELOAD", scratch.path("shim.so")), 0);
    }
    assert_eq!(scratch.topics().len(), 5);
}

/// Files in and beside a run that are none of its results.
const OTHER_FILES: &[&str] =
    &["notes.txt", "documents.kept-1.csv", "state/mine", "store/mine", "../out.npy", "../out.html"];

const FIRST_FIT: &str = "fit in.jsonl -k 3 --discard-edits";
const RANDOM_COMMANDS: &[&str] = &[
    FIRST_FIT,
    "fit in.jsonl -k 4 --discard-edits --xlsx --coordinates --group text",
    "fit other.jsonl --discard-edits --no-report",
    "edit run rename 0 Mine",
    "edit run merge 0 1",
    "edit run split 0",
    "edit run undo",
    "report run --no-texts",
    "report run -o out.html",
    "embed in.jsonl --model tf -o out.npy",
    "explain run --row 1",
];

/// A user who writes into any file of a run, runs any command, and kills half of those.
struct CarelessUser {
    scratch: Scratch,
    rng: ChaCha8Rng,
    /// What the user has written into files.
    marks: Vec<String>,
    /// About how long a command takes.
    usual_time: Duration,
}

impl CarelessUser {
    fn with_a_run(seed: u64) -> Self {
        let scratch = Scratch::new();
        let messages = demo("message");
        scratch.texts("in.jsonl", &messages[..40]);
        scratch.texts("other.jsonl", &messages[30..60]);
        let start = Instant::now();
        scratch.ok(FIRST_FIT);
        Self { scratch, rng: ChaCha8Rng::seed_from_u64(seed), marks: Vec::new(), usual_time: start.elapsed() }
    }

    /// Puts a mark at the start of a random file.
    fn plant(&mut self, mark: String) {
        let targets = [whyclust_run::FILES, OTHER_FILES].concat();
        let path = self.scratch.path("run").join(targets.choose(&mut self.rng).unwrap());
        // Format 1 has no copy of its model, so that file is left to it.
        let is_format_1 = !self.scratch.path("run/state/files.json").exists();
        if is_format_1 && path.ends_with("model.whyclust") {
            return;
        }
        let contents = fs::read(&path).unwrap_or_default();
        fs::write(&path, [mark.as_bytes(), &contents].concat()).unwrap();
        self.marks.push(mark);
    }

    fn run_or_kill_a_command(&mut self) {
        let arguments = RANDOM_COMMANDS.choose(&mut self.rng).unwrap();
        let start = Instant::now();
        let mut command = self.scratch.command(arguments);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        if self.rng.gen_bool(0.5) {
            std::thread::sleep(self.usual_time.mul_f64(self.rng.gen_range(0.3..1.1)));
            // It may have ended already.
            _ = child.kill();
            child.wait().unwrap();
        } else {
            let status = child.wait().unwrap();
            assert!(matches!(status.code(), Some(0 | 1)), "{arguments}: {status}");
            self.usual_time = (self.usual_time + start.elapsed()) / 2;
        }
    }
}

#[test]
fn every_planted_byte_survives_random_commands_and_kills() {
    for seed in 0..4 {
        let mut user = CarelessUser::with_a_run(seed);
        if seed % 2 == 1 {
            let run = user.scratch.path("run");
            fs::remove_dir_all(&run).unwrap();
            copy_folder(repository("fixtures/run-v1").as_ref(), &run);
        }
        for step in 0..40 {
            user.plant(format!("<planted {seed} {step}>"));
            user.run_or_kill_a_command();
        }

        // The run still takes an edit, and its results agree with each other.
        user.scratch.ok("edit run rename 0 Last");
        user.scratch.documents();

        let mut contents = String::new();
        for file in user.scratch.files("") {
            contents += &String::from_utf8_lossy(&fs::read(file).unwrap());
        }
        for mark in &user.marks {
            assert!(contents.contains(mark), "{mark} is lost");
        }
    }
}
