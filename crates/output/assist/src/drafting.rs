//! From a run's topics to what a frame is drafted from, and from the draft to a table.

use whyclust::{Author, Authors, Context, KnownTopic, Note, NoteKind, TopicId, counted, edit::listed};
use whyclust_export::{FrameLine, Results, as_example};
use whyclust_llm_coder::{DraftedCode, Survey, SurveyedTopic};
use whyclust_run::{Error, Result};

use crate::plan::Filled;

/// So much of each topic is sent, which keeps thirty topics within a small model's context.
const WORDS: usize = 6;
const STATEMENTS: usize = 3;
const CLAUSES: usize = 5;
/// A code's line has so many of its topics' words.
const WORDS_OF_CODE: usize = 8;

/// General topics and codes that go by required words are not the model's to change.
fn is_sent(line: &FrameLine) -> bool {
    !line.topic.general && line.topic.must.is_empty()
}

pub(crate) fn survey(results: &Results, purpose: Option<String>) -> Result<Survey> {
    let statements = results.statements();
    let mut topics = Vec::new();
    for FrameLine { ids, topic } in results.frame_lines().into_iter().filter(is_sent) {
        let id = ids[0];
        let its_statements = statements.iter().filter(|statement| statement.topic == id).take(STATEMENTS);
        let mut clauses: Vec<String> = its_statements.map(|statement| as_example(&statement.text)).collect();
        for quote in topic.examples {
            if clauses.len() < CLAUSES && !clauses.contains(&quote) {
                clauses.push(quote);
            }
        }
        topics.push(SurveyedTopic {
            id: id.0,
            name: topic.name,
            texts: results.analysis.outcome().topic(id).map_or(0, |topic| topic.mentioned),
            words: topic.words.into_iter().take(WORDS).collect(),
            clauses,
        });
    }
    if topics.is_empty() {
        return Err(Error::NoTopicToSend);
    }
    let purpose = purpose.filter(|question| !question.trim().is_empty());
    Ok(Survey { topics, questions: results.record.options.questions.clone(), purpose })
}

pub(crate) fn what_goes(survey: &Survey) -> String {
    let clauses = survey.topics.iter().map(|topic| topic.clauses.len()).sum();
    let topics = counted(survey.topics.len(), "topic");
    format!("the names and top words of {topics}, and {} from the texts,", counted(clauses, "clause"))
}

/// A code's line, which has the first words of each of its topics among the `present` lines.
fn line_of(code: DraftedCode, present: &[FrameLine]) -> FrameLine {
    let ids: Vec<TopicId> = code.topics.into_iter().map(TopicId).collect();
    let mut words = Vec::new();
    for rank in 0..WORDS_OF_CODE {
        let its_lines = present.iter().filter(|line| ids.contains(&line.ids[0]));
        for word in its_lines.filter_map(|line| line.topic.words.get(rank)) {
            if words.len() < WORDS_OF_CODE && !words.contains(word) {
                words.push(word.clone());
            }
        }
    }
    let topic = KnownTopic {
        words,
        examples: code.examples,
        description: code.label.description,
        theme: code.theme,
        authors: Authors { name: Author::Model, description: Author::Model, theme: Author::Model },
        ..KnownTopic::named(&code.label.name)
    };
    FrameLine { ids, topic }
}

/// The draft theme by theme, and then the topics that stay: those that were not sent, and those that the user has named.
pub(crate) fn table<'a>(results: &Results, codes: Vec<DraftedCode>, context: &Context) -> Filled<'a> {
    let present = results.frame_lines();
    let themes: Vec<String> = codes.iter().map(|code| code.theme.clone()).collect();
    let contents = counted(codes.len(), "model-written code");
    let mut lines: Vec<FrameLine> = codes.into_iter().map(|code| line_of(code, &present)).collect();
    lines.sort_by_key(|line| themes.iter().position(|theme| *theme == line.topic.theme));

    let unused = present.into_iter().filter(|line| lines.iter().all(|code| !code.ids.contains(&line.ids[0])));
    let (kept, left_out): (Vec<_>, Vec<_>) =
        unused.partition(|line| !is_sent(line) || line.topic.authors.name == Author::User);
    lines.extend(kept);
    if !left_out.is_empty() {
        let names = listed(left_out.iter().map(|line| &*line.topic.name));
        let text = format!("The draft leaves out {names}. To apply it drops what it leaves out.");
        context.note(Note::new(NoteKind::Choice, text));
    }
    Filled { sheet: results.frame_sheet(lines), contents, journal: None }
}
