//! One text a line.

use crate::record::Opened;
use crate::text::Text;

pub(crate) fn open(mut text: Text) -> Opened {
    let records =
        std::iter::from_fn(move || Some(text.take_line().transpose()?.map(|line| vec![line].into())));
    Opened::fixed(records, &["text"], &["text"])
}
