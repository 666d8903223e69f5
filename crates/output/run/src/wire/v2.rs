//! A run of format 2, and its migration. It kept each edit as a command line, with a whole frame.

use serde::Deserialize;
use whyclust::{
    Action, Author, Edit, Frame, Named, Options, Reading, Step, TopicAgreement, TopicId, TopicInfo, Wave,
    same_name,
};
use whyclust_export::Record;
use whyclust_files::Snapshot;
use whyclust_settings::{Outputs, SavedDiagnostics, Settings};

use super::{FORMAT, SavedState, parse};
use crate::error::Result;
use crate::frames::{Frames, SavedFrame};
use crate::names::{self, READING, STATE};
use crate::stored::Stored;

/// Formats 1 and 2 have this size of the sample where the user set none.
const UNSET_SAMPLE: usize = 200_000;

/// Each topic with its coded texts and its agreement.
type Agreement = Vec<(TopicId, usize, f64)>;

#[derive(Deserialize)]
struct State {
    stale: bool,
    source: String,
    command: String,
    settings: Settings,
    outputs: Outputs,
    notes: Vec<(String, String)>,
    seconds: Vec<(String, f64)>,
    diagnostics: SavedDiagnostics,
    agreement: Agreement,
    edits: Vec<SavedStep>,
}

#[derive(Deserialize)]
struct SavedStep {
    words: String,
    wave: Option<Wave>,
    agreement: Agreement,
}

pub(super) fn options(settings: &Settings) -> Result<Options> {
    let options = settings.options()?;
    Ok(Options { sample: options.sample.filter(|&sample| sample != UNSET_SAMPLE), ..options })
}

fn agreement(saved: Agreement) -> Vec<TopicAgreement> {
    saved.into_iter().map(|(topic, coded, agreement)| TopicAgreement { topic, coded, agreement }).collect()
}

fn step(saved: SavedStep) -> Step {
    let edit = edit_of(&saved.words).filter(|edit| edit.words() == saved.words);
    let action =
        saved.wave.map(Action::Wave).or(edit.map(Action::Edit)).unwrap_or(Action::Unrecorded(saved.words));
    Step { action, agreement: agreement(saved.agreement) }
}

/// The edit of a command line. The contents of a file or of a language model's reply were not kept.
fn edit_of(line: &str) -> Option<Edit> {
    let words = shlex::split(line)?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let topic = |id: &str| id.parse().ok().map(Named::Id);
    let mention = |flags: &[&str]| flags.last().and_then(|number| number.parse().ok());
    let values = |flags: &[&str], flag: &str| -> Vec<String> {
        flags.iter().filter_map(|word| word.strip_prefix(flag)).map(String::from).collect()
    };
    let items = |flags: &[&str], flag: &str| -> Vec<String> {
        values(flags, flag).iter().flat_map(|list| list.split(',')).map(String::from).collect()
    };
    Some(match words[..] {
        ["rename", id, .., name] => Edit::Rename { topic: topic(id)?, name: name.into() },
        ["merge", ref ids @ ..] => {
            Edit::Merge { topics: ids.iter().copied().map(topic).collect::<Option<_>>()?, name: None }
        }
        ["split", id, "-k", k] => Edit::Split { topic: topic(id)?, k: k.parse().ok()? },
        ["move", row, id, ref flags @ ..] => {
            Edit::Move { row: row.parse().ok()?, mention: mention(flags), topic: topic(id)? }
        }
        ["tone", row, tone, ref flags @ ..] => {
            Edit::Tone { row: row.parse().ok()?, mention: mention(flags), tone: tone.parse().ok()? }
        }
        ["theme", id, .., theme] => Edit::Theme { topics: vec![topic(id)?], theme: theme.into() },
        ["add", ref flags @ .., name] => Edit::Add {
            name: name.into(),
            words: items(flags, "--words="),
            like: values(flags, "--like="),
            rows: items(flags, "--rows=").iter().map(|row| row.parse().ok()).collect::<Option<_>>()?,
            must: Vec::new(),
            statement: None,
        },
        ["drop", id] => Edit::Drop { topics: vec![topic(id)?] },
        ["accept", number, ref flags @ ..] => {
            Edit::Accept { subject: Named::Id(number.parse().ok()?), name: values(flags, "--name=").pop() }
        }
        ["learn", file] => Edit::Learn { rows: Vec::new(), file: Some(file.into()) },
        ["apply", file] => Edit::Apply { entries: Vec::new(), file: file.into(), revision: None },
        ["name", flag, _] => Edit::Describe { labels: Vec::new(), llm: flag.strip_prefix("--llm=")?.into() },
        _ => return None,
    })
}

/// Format 2 had one author for a topic, who became the user when any of it changed. The history says who wrote what: words
/// that an earlier frame has keep their author.
fn trace_authors(
    frame: &mut Frame,
    earlier: &[SavedFrame],
    edit: Option<&Edit>,
    subjects: &[whyclust::NewSubject],
) {
    let earlier_topics = || earlier.iter().rev().flat_map(|saved| &saved.frame.topics);
    let earlier_with = |is_same: &dyn Fn(&TopicInfo) -> bool| {
        earlier_topics().find(|topic| is_same(topic)).map(|topic| topic.authors)
    };
    for topic in &mut frame.topics {
        let is_typed = matches!(edit, Some(Edit::Rename { topic: Named::Id(id), .. }) if *id == topic.id);
        if let Some(authors) = earlier_with(&|other| other.name == topic.name).filter(|_| !is_typed) {
            topic.authors.name = authors.name;
        } else if matches!(edit, Some(Edit::Accept { .. }))
            && subjects.iter().any(|subject| subject.name == topic.name)
        {
            topic.authors.name = Author::Program;
        }
        if let Some(authors) = earlier_with(&|other| other.description == topic.description) {
            topic.authors.description = authors.description;
        }
        topic.authors.theme = match (earlier_with(&|other| other.theme == topic.theme), edit) {
            (Some(authors), _) => authors.theme,
            (None, Some(Edit::Theme { theme, .. })) if same_name(theme, &topic.theme) => Author::User,
            (None, Some(Edit::Apply { .. })) => Author::User,
            (None, _) => Author::Program,
        };
    }
}

pub(crate) fn load(files: &Snapshot) -> Result<Stored> {
    let state: State = parse(&files.read(STATE)?, &files.path().join(STATE))?;
    let options = options(&state.settings)?;
    let saved = SavedState {
        format: FORMAT,
        stale: state.stale,
        source: state.source,
        command: state.command,
        settings: state.settings,
        outputs: state.outputs,
        notes: state.notes,
        seconds: state.seconds,
        diagnostics: state.diagnostics,
        agreement: agreement(state.agreement),
        steps: state.edits.into_iter().map(step).collect(),
        mask_key: None,
        former_revisions: Vec::new(),
    };
    let record = Record { options, ..saved.into_record()? };
    let reading = Reading::from_bytes(&files.read(READING)?)?;
    let frame_after = |steps: usize| -> Result<Frame> {
        Ok(Frame::from_bytes(&files.read(&names::frame(steps))?, &reading)?)
    };
    let mut frames = vec![SavedFrame::new(frame_after(0)?)];
    for (earlier_steps, step) in record.steps.iter().enumerate() {
        let mut frame = frame_after(earlier_steps + 1)?;
        let subjects = whyclust::edit::open_subjects(&record.steps[..earlier_steps]);
        trace_authors(&mut frame, &frames, step.edit(), &subjects);
        frames.push(SavedFrame::new(frame));
    }
    Ok(Stored {
        record,
        reading: reading.into(),
        frames: Frames(frames),
        is_current: false,
        is_stale: state.stale,
    })
}
