//! The tagged formats of literature databases, a record at a time.

use whyclust_records::{COLUMNS, Format, Parser};

use crate::error::Result;
use crate::note::NoteKind;
use crate::record::{Context, Opened};
use crate::text::Text;

pub(crate) fn open(mut text: Text, format: Format, context: &Context) -> Opened {
    let note =
        format!("The input was read as {} records; the text is the title and the abstract.", format.name());
    if context.options.text.is_empty() {
        context.notes.add(NoteKind::Format, note);
    }
    let (mut parser, mut ready) = (Some(Parser::new(format)), Vec::new().into_iter());
    let mut next = move || -> Result<Option<whyclust_records::Record>> {
        while ready.len() == 0
            && let Some(open) = &mut parser
        {
            ready = match text.take_line()? {
                Some(line) => open.line(&line)?,
                None => parser.take().map_or(Ok(Vec::new()), |mut last| last.finish())?,
            }
            .into_iter();
        }
        Ok(ready.next())
    };
    let records =
        std::iter::from_fn(move || Some(next().transpose()?.map(|record| record.into_cells().into())));
    Opened::fixed(records, &COLUMNS, &["title", "abstract"])
}
