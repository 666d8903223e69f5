//! What a job has to tell the user, in words that each front can complete.

crate::choices! {
    /// What a note is about.
    NoteKind {
        /// Something was decided for the user.
        Choice = "choice",
        /// It casts doubt on the whole result.
        Doubt = "doubt",
        /// It is about one job's speed, and not about the result.
        Speed = "speed",
        /// A file was moved, replaced or left out.
        Files = "files",
    }
}

crate::choices! {
    /// Something that a user can set.
    Setting {
        /// the number of topics
        K = "k",
        /// the method
        Method = "method",
        /// the size of the sample
        Sample = "sample",
        /// the known topics
        Known = "topics",
        /// the least size of a topic
        MinClusterSize = "min_cluster_size",
        /// the model
        Model = "model",
        /// your own vectors
        Vectors = "vectors",
        /// the pooling
        Pooling = "pooling",
        /// the layers
        Layers = "layers",
        /// the kind of word vectors
        WordVectors = "word_vectors",
        /// standardising
        Standardize = "standardize",
        /// the removal of stop words
        RemoveStopWords = "remove_stop_words",
        /// the unit
        Unit = "unit",
        /// reading all of each text
        ReadAll = "read_all",
        /// the words to ignore
        IgnoreWords = "ignore_words",
        /// the questions
        Question = "question",
        /// masking personal data
        Mask = "mask",
        /// ignoring a column
        Ignore = "ignore",
        /// tone
        Tone = "tone",
        /// the fast mode
        Fast = "fast",
        /// using the transformer on every text
        NoFast = "no_fast",
        /// the column of codes
        Coded = "coded",
        /// the rating column
        Rating = "rating",
        /// the worst and the best rating
        Scale = "scale",
        /// the column of weights
        Weight = "weight",
        /// counting every respondent once
        NoWeight = "no_weight",
        /// the outcome
        Outcome = "outcome",
        /// the column of ids
        Id = "id",
        /// the columns that a wave lacks
        Blank = "blank",
        /// the period
        Period = "period",
        /// the text column
        Text = "text",
        /// stacking the answers
        Stack = "stack",
        /// the sheet
        Sheet = "sheet",
        /// the encoding
        Encoding = "encoding",
        /// the header row
        HeaderRow = "header_row",
        /// the label column
        Label = "label",
        /// the date column
        Date = "date",
        /// the date format
        DateFormat = "date_format",
        /// the group column
        Group = "group",
        /// the place to save to
        Output = "output",
        /// discarding the edits
        DiscardEdits = "discard_edits",
        /// the topic to compare with
        Versus = "versus",
        /// the name of a merged topic
        Name = "name",
        /// how long a language model is waited for
        Timeout = "timeout",
    }
}

/// How a front names each setting; `None` for one that it lacks.
pub type Terms = fn(Setting) -> Option<String>;

/// A sentence on what the user can do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remedy {
    /// The setting that helps.
    pub setting: Setting,
    /// The sentence, with `{}` in place of the setting's name.
    pub sentence: String,
}

impl Remedy {
    /// A remedy.
    pub fn new(setting: Setting, sentence: impl Into<String>) -> Self {
        Self { setting, sentence: sentence.into() }
    }

    /// `cause`, followed by those of the remedies that a front has the settings for.
    pub fn after<'a>(cause: &str, remedies: impl IntoIterator<Item = &'a Self>, terms: Terms) -> String {
        let worded = |remedy: &Self| Some(remedy.sentence.replace("{}", &terms(remedy.setting)?));
        let sentences: Vec<String> = remedies.into_iter().filter_map(worded).collect();
        let advice = sentences.join(" ");
        if advice.is_empty() {
            return cause.into();
        }
        let separator = if cause.contains('\n') {
            "\n"
        } else if cause.ends_with('.') {
            " "
        } else {
            ". "
        };
        format!("{cause}{separator}{advice}")
    }
}

/// One line for the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// What happened.
    pub text: String,
    /// How to have it otherwise.
    pub remedy: Option<Remedy>,
}

impl Note {
    /// A note with no remedy.
    pub fn new(kind: NoteKind, text: impl ToString) -> Self {
        Self { kind, text: text.to_string(), remedy: None }
    }

    /// Adds a remedy.
    pub fn remedy(self, setting: Setting, sentence: impl Into<String>) -> Self {
        Self { remedy: Some(Remedy::new(setting, sentence)), ..self }
    }

    /// The line in a front's terms.
    pub fn worded(&self, terms: Terms) -> String {
        Remedy::after(&self.text, &self.remedy, terms)
    }
}
