//! The whole job in the workbench, and that one action is one edit. The checks are in `browser/job.js`.

use crate::report::reviews;
use crate::support::Scratch;
use crate::workbench::run_check;

fn assert_ends_in_the_runs_slides(check: &str) {
    let scratch = Scratch::new();
    run_check("job.js", &scratch, check);
    scratch.ok("report reviews-topics -o slides.pptx");
    let [downloaded, written] =
        ["downloaded.pptx", "slides.pptx"].map(|name| std::fs::read(scratch.path(name)).unwrap());
    assert!(downloaded == written);
}

#[test]
#[ignore = "needs Chromium"]
fn the_mouse_gets_from_a_dropped_file_to_the_slides() {
    assert_ends_in_the_runs_slides("byMouse");
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_gets_from_a_file_to_the_slides() {
    assert_ends_in_the_runs_slides("byKeyboard");
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_and_keys_in_a_menu_make_one_edit() {
    run_check("job.js", &reviews(), "oneEditEach");
}

#[test]
#[ignore = "needs Chromium"]
fn a_name_is_changed_in_place_and_a_refusal_stays_on_the_screen() {
    run_check("job.js", &reviews(), "namesInPlace");
}

#[test]
#[ignore = "needs Chromium"]
fn a_topic_holds_the_matches_or_the_statement_that_it_was_made_of() {
    run_check("job.js", &reviews(), "fromLists");
}
