//! A text to its cues: a line of times, and the words that are shown between them.

use crate::markup;

pub(crate) struct Cue {
    /// In seconds.
    pub start: f64,
    pub end: f64,
    pub lines: Vec<Line>,
}

/// A line of a cue, without markup.
pub(crate) struct Line {
    /// Who speaks from here on, if the line says. It is empty for a new speaker who is not named.
    pub speaker: Option<String>,
    pub words: String,
}

/// Whether a text starts like WebVTT or SRT.
pub fn is_captions(head: &str) -> bool {
    let mut filled = lines(head).filter(|line| !line.is_empty());
    let Some(first) = filled.next() else { return false };
    let is_numbered_cue = first.parse::<u64>().is_ok() && filled.next().and_then(times).is_some();
    first.split_whitespace().next() == Some("WEBVTT") || is_numbered_cue || times(first).is_some()
}

/// The trimmed lines of a text with any line ends.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(|line| line.trim_start_matches('\u{feff}').trim())
}

/// The start and the end in a line such as `00:00:01,000 --> 00:00:02,500`, which settings may follow.
fn times(line: &str) -> Option<(f64, f64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((seconds(start.trim())?, seconds(rest.split_whitespace().next()?)?))
}

/// A time has hours or a fraction of a second. Without either, as in `9:30`, it is a time of day in speech.
fn seconds(time: &str) -> Option<f64> {
    let parts: Vec<&str> = time.split(':').collect();
    let is_time = parts.len() == 3 || (parts.len() == 2 && time.contains(['.', ',']));
    if !is_time || !time.chars().all(|c| c.is_ascii_digit() || matches!(c, ':' | '.' | ',')) {
        return None;
    }
    let mut seconds = 0.0;
    for part in parts {
        seconds = 60.0 * seconds + part.replace(',', ".").parse::<f64>().ok()?;
    }
    Some(seconds)
}

pub(crate) fn read(text: &str) -> Vec<Cue> {
    let is_web_vtt = lines(text).find(|line| !line.is_empty()).is_some_and(|line| line.starts_with("WEBVTT"));
    let mut cues: Vec<Cue> = Vec::new();
    // The lines since the last line of times, and the id before that.
    let mut body = Vec::new();
    let mut id = "";
    for line in lines(text) {
        let Some((start, end)) = times(line) else {
            body.push(line);
            continue;
        };
        let next_id = take_id(&mut body, cues.last().map(|_| id));
        if let Some(cue) = cues.last_mut() {
            cue.lines = spoken_lines(&body, id, is_web_vtt);
        }
        cues.push(Cue { start, end, lines: Vec::new() });
        body.clear();
        id = next_id;
    }
    if let Some(cue) = cues.last_mut() {
        cue.lines = spoken_lines(&body, id, is_web_vtt);
    }
    cues
}

/// Takes the next cue's id off the lines before its times. `last_id` is `None` before the first cue.
fn take_id<'a>(body: &mut Vec<&'a str>, last_id: Option<&str>) -> &'a str {
    let Some(position) = body.iter().rposition(|line| !line.is_empty()) else { return "" };
    let line = body[position];
    let Some(last_id) = last_id else { return line };
    let opens_block = position + 1 == body.len() && position > 0 && body[position - 1].is_empty();
    // Some tools write no blank line between cues, and others one after every line.
    let next_number = last_id.parse::<u32>().map(|number| u64::from(number) + 1);
    let counts_on = next_number.is_ok_and(|number| line.parse() == Ok(number));
    if !opens_block && !counts_on {
        return "";
    }
    body.truncate(position);
    line
}

/// The lines after a cue's times, without the blocks of WebVTT that are no cues.
fn spoken_lines(body: &[&str], id: &str, is_web_vtt: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    for (position, block) in body.split(|line| line.is_empty()).enumerate() {
        let first_word = block.first().and_then(|line| line.split_whitespace().next());
        if is_web_vtt && position > 0 && matches!(first_word, Some("NOTE" | "STYLE" | "REGION" | "WEBVTT")) {
            continue;
        }
        lines.extend(markup::lines(&block.join("\n")));
    }
    if let Some(first) = lines.first_mut()
        && first.speaker.is_none()
    {
        first.speaker = speaker_in_id(id).map(String::from);
    }
    lines
}

/// Webex writes ids such as `12 "Mira Holm" (4711)`.
fn speaker_in_id(id: &str) -> Option<&str> {
    let (number, rest) = id.split_once(" \"")?;
    let (name, _) = rest.rsplit_once('"')?;
    number.parse::<u64>().is_ok().then_some(name)
}
