//! The kinds of topic that name no subject.

/// The kind of a topic that names no subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum General {
    /// Bare praise, and thanks.
    Praise,
    /// Bare blame.
    Blame,
    /// Non-answers, and remarks on no one thing.
    Other,
    /// Where somebody went.
    Places,
    /// Remarks on the thing under review as a whole.
    Whole,
}

impl General {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Praise, Self::Blame, Self::Other, Self::Places, Self::Whole];

    /// The name of such a topic.
    pub fn name(self) -> &'static str {
        match self {
            Self::Praise => "General praise",
            Self::Blame => "General complaints",
            Self::Other => "Other remarks",
            Self::Places => "Places and routes",
            Self::Whole => "Overall verdicts",
        }
    }
}

/// What a cluster of clauses is about, in the order in which topics are listed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum About {
    /// Something that an analyst would code.
    #[default]
    Subject,
    /// When, with whom, or with which product it happened.
    Story,
    /// Nothing in particular.
    General(General),
}
