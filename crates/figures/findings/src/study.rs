//! The rows that findings are about.

/// What a row's mentions of a topic come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// Praise.
    Positive,
    /// A complaint.
    Negative,
    /// Neither.
    Neutral,
}

/// A topic that a row mentions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    /// The topic, from 0.
    pub topic: usize,
    /// The row's tone on it, where tones are known.
    pub tone: Option<Tone>,
}

/// A row that has a text.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    /// A hash of its text, which its copies share.
    pub text: u64,
    /// The topics that it mentions.
    pub marks: &'a [Mark],
}

/// A column that sorts the rows into groups or periods.
#[derive(Debug, Clone)]
pub struct Column {
    /// Its name.
    pub name: String,
    /// The names of its bins. Periods are in order.
    pub bins: Vec<String>,
    /// The bin of each row, if it has one.
    pub of_row: Vec<Option<usize>>,
    /// Whether the bins are periods.
    pub is_time: bool,
}

/// Rows, their topics and their columns.
#[derive(Debug, Clone)]
pub struct Study<'a> {
    /// The rows.
    pub rows: Vec<Row<'a>>,
    /// The number of topics.
    pub topics: usize,
    /// The columns.
    pub columns: Vec<Column>,
}

/// Mixes two numbers into one that looks random.
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let step = |z: u64, shift: u32, factor: u64| (z ^ (z >> shift)).wrapping_mul(factor);
    let z = step(
        step(
            a.wrapping_add(b.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            30,
            0xbf58_476d_1ce4_e5b9,
        ),
        27,
        0x94d0_49bb_1331_11eb,
    );
    z ^ (z >> 31)
}
