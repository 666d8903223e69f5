//! One text a line.

use crate::record::Opened;
use crate::text::TextStream;

pub(crate) fn open(mut text: TextStream) -> Opened {
    let lines = std::iter::from_fn(move || text.take_line().transpose());
    let records = lines.map(|line| Ok(vec![line?].into()));
    Opened::fixed(records, &["text"], &["text"])
}
