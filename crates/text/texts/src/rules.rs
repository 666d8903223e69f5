//! The generations of the rules by which texts are read.

/// Which rules a model reads by. A saved run refers to clauses by their numbers, so a model keeps the rules of its fit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rules {
    /// Those of models that were saved with no word of their rules.
    First,
    /// Those of a new fit.
    #[default]
    Second,
}

impl Rules {
    /// Whether wiki markup and the originals of translations are hidden, and ">2 hours" is no quoted reply.
    pub fn uses_all_patterns(self) -> bool {
        self >= Self::Second
    }

    /// Whether a blank line always ends a clause, even one of a single word, and even beside a hidden part.
    pub fn keeps_paragraphs_apart(self) -> bool {
        self >= Self::Second
    }

    /// Whether a hidden part that ends a statement does so only where it stands, and not at a later word too.
    pub(crate) fn breaks_once(self) -> bool {
        self >= Self::Second
    }

    /// Whether a text that is nothing but markup, and so is read as it stands, gives no word to its topic.
    pub(crate) fn mutes_bare_markup(self) -> bool {
        self >= Self::Second
    }
}
