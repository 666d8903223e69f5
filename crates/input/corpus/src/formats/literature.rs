//! The tagged formats of literature databases, a record at a time.

use std::collections::VecDeque;

use whyclust_records::{COLUMNS, Format, Parser};

use crate::error::Result;
use crate::note::NoteKind;
use crate::record::{Context, Opened, Record};
use crate::text::TextStream;

pub(crate) fn open(text: TextStream, format: Format, context: &Context) -> Opened {
    if context.options.text.is_empty() {
        let name = format.name();
        let note = format!("The input was read as {name} records; the text is the title and the abstract.");
        context.notes.add(NoteKind::Format, note);
    }
    let mut publications =
        Publications { text, parser: Parser::new(format), is_finished: false, ready: VecDeque::new() };
    let records = std::iter::from_fn(move || publications.next().transpose());
    Opened::fixed(records, &COLUMNS, &["title", "abstract"])
}

struct Publications {
    text: TextStream,
    parser: Parser,
    is_finished: bool,
    /// Those that the parser has given and the caller has not yet taken.
    ready: VecDeque<whyclust_records::Record>,
}

impl Publications {
    fn next(&mut self) -> Result<Option<Record>> {
        while self.ready.is_empty() && !self.is_finished {
            if let Some(line) = self.text.take_line()? {
                self.ready = self.parser.line(&line)?.into();
            } else {
                self.is_finished = true;
                self.ready = self.parser.finish()?.into();
            }
        }
        Ok(self.ready.pop_front().map(|publication| publication.into_cells().into()))
    }
}
