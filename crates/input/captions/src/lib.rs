//! WebVTT and SRT transcripts, as one [`Turn`] each time that the speaker changes.
//!
//! [`is_captions`] tells them from the head of a text. [`parse`] takes the whole text, because only all its cues show
//! whether they roll, and whether the words before a colon are a name. Time is linear in the input.
//!
//! ```
//! let text = "WEBVTT\n\n00:01.000 --> 00:03.000\n<v Mira>The lift is stuck\n\n00:03.000 --> 00:04.000\n<v Mira>again.\n";
//! assert!(whyclust_captions::is_captions(text));
//! let turns = whyclust_captions::parse(text);
//! assert_eq!((&*turns[0].speaker, turns[0].start, &*turns[0].text), ("Mira", 1.0, "The lift is stuck again."));
//! ```

mod cues;
mod markup;
mod rolling;
mod speakers;
mod turns;

pub use cues::is_captions;
pub use turns::Turn;

/// The turns of a transcript, in the order of the file.
pub fn parse(text: &str) -> Vec<Turn> {
    let mut cues = cues::read(text);
    rolling::remove_repeats(&mut cues);
    speakers::find(&mut cues);
    turns::join(cues)
}
