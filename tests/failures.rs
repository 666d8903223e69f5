//! Bad input, damage and interruptions leave the previous run whole.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::support::{Scratch, demo, repository, with_flipped_bits, without_preferences};

#[test]
fn bad_input_gets_one_message_and_leaves_the_run() {
    let scratch = Scratch::fitted();
    let before = scratch.snapshot();
    scratch.write("empty.csv", "");
    scratch.texts("blank.jsonl", &["", " "]);
    scratch.texts("cases.jsonl", &["Late parcel", "late parcel", "LATE PARCEL", "crash"]);
    for (arguments, cause) in [
        ("fit missing.csv", "missing.csv"),
        ("fit demo.csv --text mesage", "message"),
        ("fit demo.csv --label class", "class"),
        ("fit demo.csv --date channel", "date"),
        ("fit empty.csv", "empty"),
        ("fit blank.jsonl", "text"),
        ("fit demo.csv -k 381", "380 distinct"),
        ("fit cases.jsonl -k 3", "2 distinct"),
        ("fit demo.csv --model glove:missing.txt", "missing.txt"),
        ("fit run/documents.csv", "own input"),
        ("explain run --row 380", "0 to 379"),
        ("explain run --row 1 --versus 8", "and 7 “"),
        ("predict nowhere demo.csv", "no whyclust run"),
    ] {
        scratch.fails(arguments, cause);
    }
    assert!(scratch.snapshot() == before);

    // Wrong usage has an exit status of its own.
    for arguments in ["fit", "fit demo.csv -k 0", "fit demo.csv --method magic", "explain run"] {
        Scratch::finish(&mut scratch.command(arguments), 2);
    }
}

#[test]
fn a_folder_that_is_no_run_is_left_alone() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("mine")).unwrap();
    scratch.write("mine/topics.json", "mine");
    scratch.fails("fit demo.csv -o mine", "not a whyclust run");
    scratch.fails("fit demo.csv -o demo.csv", "not a whyclust run");
    assert_eq!(fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
    assert_eq!(scratch.read("mine/topics.json"), "mine");
}

#[test]
fn a_missing_download_says_how_to_supply_it() {
    let scratch = Scratch::new();
    let mut command = scratch.command("fit demo.csv");
    command.env("WHYCLUST_CACHE", scratch.path("cache")).env("HF_HUB_OFFLINE", "1");
    // This comes before every other way to name Hugging Face's cache, which may hold the model.
    command.env("HF_HUB_CACHE", scratch.path("hub"));
    let (_, message) = Scratch::finish(&mut command, 1);
    assert!(message.contains("all-MiniLM-L6-v2"), "{message}");
    assert!(message.contains("by hand"), "{message}");
}

#[test]
fn a_model_file_holds_none_of_the_texts() {
    let scratch = Scratch::fitted();
    let bytes = fs::read(scratch.path("run/model.whyclust")).unwrap();
    let model = String::from_utf8_lossy(&bytes);
    for text in demo("message").iter().filter(|text| text.len() > 20) {
        assert!(!model.contains(text), "{text}");
    }
}

#[test]
fn a_damaged_or_newer_model_gets_a_plain_message() {
    const IN_FORMAT_NUMBER: usize = 9;
    const IN_PAYLOAD: usize = 900;
    let scratch = Scratch::fitted();
    let model = fs::read(scratch.path("run/model.whyclust")).unwrap();
    for (bytes, cause) in [
        (model[..model.len() / 2].to_vec(), "cut short"),
        (with_flipped_bits(&model, IN_PAYLOAD, 2), "damaged"),
        (with_flipped_bits(&model, IN_FORMAT_NUMBER, 2), "newer"),
        (Vec::new(), "not a whyclust"),
    ] {
        scratch.write("bad.whyclust", bytes);
        scratch.fails("predict bad.whyclust demo.csv", cause);
    }
    scratch.write("run/state/run.json", r#"{"format": 99}"#);
    scratch.fails("edit run split 0", "newer");
}

#[test]
fn a_damaged_store_is_mended() {
    let scratch = Scratch::fitted();
    let before = scratch.documents();
    for path in scratch.files("run/store") {
        let bytes = fs::read(&path).unwrap();
        fs::write(path, &bytes[..bytes.len() * 9 / 10]).unwrap();
    }
    assert!(scratch.notes("fit demo.csv -k 8").contains("embedded again"));
    assert_eq!(scratch.documents(), before);
}

#[test]
fn a_killed_fit_leaves_the_run_and_the_next_carries_on() {
    let scratch = Scratch::fitted();
    let before = scratch.snapshot();
    let mut texts = Vec::new();
    for message in demo("message") {
        texts.extend((0..8).map(|number| format!("{message} {number}")));
    }
    scratch.texts("more.jsonl", &texts);

    let stored_before = scratch.stored_bytes();
    let mut fit = scratch.command("fit more.jsonl -k 8 --threads 1").stderr(Stdio::null()).spawn().unwrap();
    while scratch.stored_bytes() < stored_before + 2_000_000 {
        assert_eq!(fit.try_wait().unwrap(), None, "the fit ended before it could be killed");
        std::thread::sleep(Duration::from_millis(2));
    }
    fit.kill().unwrap();
    fit.wait().unwrap();
    assert!(scratch.snapshot() == before);

    assert!(scratch.notes("fit more.jsonl -k 8 --no-report").contains("from the vector store"));
    assert_eq!(scratch.documents().len(), texts.len());
}

#[test]
fn a_second_writer_is_turned_away_and_readers_are_not() {
    let scratch = Scratch::fitted();
    let lock = fs::File::open(scratch.path("run/state/whyclust.lock")).unwrap();
    lock.lock().unwrap();
    scratch.fails("fit demo.csv", "another whyclust");
    scratch.fails("edit run split 0", "another whyclust");
    scratch.ok("explain run --row 0");
}

/// A limit on file size makes writes fail as they do on a full disk.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_run() {
    let scratch = Scratch::fitted();
    let before = scratch.snapshot();
    scratch.texts("new.jsonl", &["a text that is not in the store"]);
    for input in ["demo.csv", "new.jsonl"] {
        let script = format!("trap '' XFSZ; ulimit -f 200; exec \"$0\" fit {input}");
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_whyclust")]).current_dir(scratch.path(""));
        let (_, message) = Scratch::finish(without_preferences(&mut limited), 1);
        assert!(message.contains("error: cannot"), "{input}: {message}");
        assert!(scratch.snapshot() == before, "{input}");
        for file in scratch.files("run/state") {
            assert!(!file.to_string_lossy().contains("staging"), "{input}: {} is left", file.display());
        }
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let scratch = Scratch::fitted();
    let mut command = scratch.command("predict run demo.csv");
    let mut predict = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(predict.stdout.take());
    let output = predict.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(output.stderr.is_empty(), "{output:?}");

    for arguments in [
        "fit demo.csv -k 5 -v",
        "edit run split 0 -v",
        "explain run --row 0",
        "fit --help",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = scratch.command(arguments);
        command.env("RUST_LOG", "info").stdout(writer.try_clone().unwrap()).stderr(writer);
        assert!(command.status().unwrap().success(), "{arguments}");
    }
    // The fit and the split were both carried out.
    assert_eq!(scratch.topics().len(), 6);
}

#[test]
fn verbose_prints_one_line_a_stage() {
    let scratch = Scratch::fitted();
    let notes = scratch.notes("fit demo.csv -v");
    let metrics = scratch.json("run/metrics.json");
    let stages = metrics["seconds"].as_object().unwrap();
    assert!(stages.len() > 5, "{stages:?}");
    for stage in stages.keys() {
        assert_eq!(notes.matches(&format!(" s  {stage}\n")).count(), 1, "{stage}: {notes}");
    }
    assert!(notes.lines().count() < stages.len() + 5, "{notes}");

    let (_, traced) = Scratch::finish(scratch.command("fit demo.csv").env("RUST_LOG", "info"), 0);
    assert!(traced.contains("k-means"), "{traced}");
}

#[test]
fn a_damaged_parquet_file_never_prints_a_panic() {
    let scratch = Scratch::new();
    let whole = fs::read(repository("fixtures/inputs/tickets.parquet")).unwrap();
    for offset in (0..whole.len()).step_by(7) {
        scratch.write("bad.parquet", with_flipped_bits(&whole, offset, 0x55));
        let output = scratch.command("embed bad.parquet --model tf -o out.npy").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "byte {offset}: {message}");
        assert!(!message.contains("panicked"), "byte {offset}: {message}");
    }
}
