//! Captions that roll: each cue shows the last lines again, above the new one.

use crate::cues::Cue;

/// Captions roll through at most this many lines.
const MOST_LINES: usize = 4;

/// Keeps each line only where it first shows. In captions that do not roll, a repeated line was said twice.
pub(crate) fn remove_repeats(cues: &mut Vec<Cue>) {
    cues.retain(|cue| !cue.lines.is_empty());
    let repeats: Vec<usize> = cues.windows(2).map(|pair| repeated_lines(&pair[0], &pair[1])).collect();
    let repeating_cues = repeats.iter().filter(|&&count| count > 0).count();
    let some_cue_goes_on =
        cues.iter().skip(1).zip(&repeats).any(|(cue, count)| (1..cue.lines.len()).contains(count));
    if 2 * repeating_cues < cues.len() || !some_cue_goes_on {
        return;
    }
    for (cue, count) in cues.iter_mut().skip(1).zip(repeats) {
        cue.lines.drain(..count);
    }
    cues.retain(|cue| !cue.lines.is_empty());
}

/// How many of a cue's first lines are the last lines of the cue before it.
fn repeated_lines(before: &Cue, cue: &Cue) -> usize {
    let most = MOST_LINES.min(before.lines.len()).min(cue.lines.len());
    let is_repeated = |&count: &usize| {
        let last_lines = &before.lines[before.lines.len() - count..];
        last_lines.iter().zip(&cue.lines).all(|(old, new)| old.words == new.words)
    };
    (1..=most).rev().find(is_repeated).unwrap_or(0)
}
