//! Code frames in the workbench. The checks are in `browser/frames.js` and, for the Code screen, in `browser/coding.js`.
//! Those of checked shares, weights, outcomes and pools are in `browser/checking.js`.

use crate::report::{closed_reviews, reviews, weighted_reviews};
use crate::support::{Scratch, demo};
use crate::workbench::{run_check, write_wave};

#[test]
#[ignore = "needs Chromium"]
fn a_typed_frame_is_fitted_closed_and_its_command_repeats_that() {
    let scratch = Scratch::new();
    run_check("frames.js", &scratch, "typedFrame");
    let documents = scratch.read("reviews-topics/documents.jsonl");
    let metrics = scratch.json("reviews-topics/metrics.json");
    scratch.ok(metrics["command"].as_str().unwrap().strip_prefix("whyclust ").unwrap());
    assert!(scratch.read("reviews-topics/documents.jsonl") == documents);
}

#[test]
#[ignore = "needs Chromium"]
fn a_frame_is_closed_after_a_preview() {
    run_check("frames.js", &reviews(), "closing");
}

#[test]
#[ignore = "needs Chromium"]
fn a_subject_of_what_is_not_coded_becomes_a_code() {
    run_check("frames.js", &closed_reviews(), "uncoded");
}

#[test]
#[ignore = "needs Chromium"]
fn a_code_can_require_a_word() {
    run_check("frames.js", &closed_reviews(), "mustWords");
}

#[test]
#[ignore = "needs Chromium"]
fn mentions_move_to_and_from_not_coded_and_are_learnt_from() {
    run_check("frames.js", &closed_reviews(), "moving");
}

#[test]
#[ignore = "needs Chromium"]
fn texts_are_coded_by_keyboard_and_undone_one_at_a_time() {
    run_check("coding.js", &reviews(), "keyboard");
}

#[test]
#[ignore = "needs Chromium"]
fn no_code_is_saved_in_a_closed_frame_an_open_one_and_for_whole_texts() {
    for scratch in [closed_reviews(), reviews(), Scratch::fitted()] {
        run_check("coding.js", &scratch, "noCode");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn no_code_or_letter_is_lost_by_arrows_screens_a_reload_or_a_wave() {
    let scratch = closed_reviews();
    write_wave(&scratch);
    run_check("coding.js", &scratch, "nothingLost");
}

#[test]
#[ignore = "needs Chromium"]
fn the_next_text_does_not_wait_for_a_lesson() {
    run_check("coding.js", &closed_reviews(), "slowLessons");
}

#[test]
#[ignore = "needs Chromium"]
fn a_reload_loses_no_text_that_was_being_saved() {
    run_check("coding.js", &closed_reviews(), "reloadWhileSaving");
}

#[test]
#[ignore = "needs Chromium"]
fn a_card_keeps_corrections_and_takes_the_old_codes_if_they_are_typed() {
    run_check("coding.js", &closed_reviews(), "corrections");
}

#[test]
#[ignore = "needs Chromium"]
fn a_dropped_or_merged_topic_blocks_no_round() {
    run_check("coding.js", &closed_reviews(), "goneTopics");
}

#[test]
#[ignore = "needs Chromium"]
fn skipping_a_round_offers_other_texts() {
    let scratch = Scratch::new();
    scratch.texts("few.jsonl", &demo("message")[..25]);
    scratch.ok("fit few.jsonl -k 3");
    run_check("coding.js", &scratch, "skipping");
}

#[test]
#[ignore = "needs Chromium"]
fn typing_a_code_that_the_text_has_keeps_it() {
    run_check("coding.js", &closed_reviews(), "retyping");
}

#[test]
#[ignore = "needs Chromium"]
fn codes_for_an_older_state_are_refused_and_kept() {
    run_check("coding.js", &closed_reviews(), "staleCodes");
}

#[test]
#[ignore = "needs Chromium"]
fn a_code_that_no_clause_fits_counts_and_sets_no_tone() {
    run_check("coding.js", &closed_reviews(), "unplacedCode");
}

#[test]
#[ignore = "needs Chromium"]
fn a_check_is_coded_blind_and_its_shares_become_the_headlines() {
    let scratch = closed_reviews();
    write_wave(&scratch);
    run_check("checking.js", &scratch, "blindCheck");
}

#[test]
#[ignore = "needs Chromium"]
fn a_check_waits_for_no_lesson_and_loses_no_answer_on_a_reload_or_on_leaving() {
    run_check("checking.js", &closed_reviews(), "noAnswerLost");
}

#[test]
#[ignore = "needs Chromium"]
fn a_dialog_that_was_opened_during_a_lesson_is_not_refused() {
    run_check("checking.js", &closed_reviews(), "dialogWhileSaving");
}

#[test]
#[ignore = "needs Chromium"]
fn a_fit_takes_a_weight_and_an_outcome_and_its_groups_can_be_pooled() {
    run_check("checking.js", &weighted_reviews(), "weightedFit");
}
