//! All that the copy holds.
//!
//! Each field is filled by name. So what is added to the full report stays out until someone adds it here.

use serde::Serialize;
use whyclust::check::Line;
use whyclust::findings::{Study, Subject};
use whyclust::tally::{Column, Filter, Role};
use whyclust::{Analysis, Check, TopicId};
use whyclust_corpus::Table;
use whyclust_disclosure::{LEAST, People, Protected, protect};
use whyclust_report::{self as page, Breakdown, Coding, Join, Outcome, Rating, Totals, Weights};

use crate::censor::Censor;
use crate::checks::{safe_check, safe_checked};
use crate::figures::{self, Changes};
use crate::findings::{Finding, safe_findings};
use crate::notes;
use crate::personal::names_people;
use crate::shown::{shown_check, shown_weights};
use crate::topics::{self, Theme, Topic};
use crate::views::{WEIGHTED_DECIMALS, column_views};
use crate::writers::writers;

/// A list that the page's script expects, and that can hold nothing.
pub(crate) type Empty = [(); 0];

/// The one warning that is known to name no row and no value.
const NO_CLEAR_TOPICS: &str = "These texts have no clear topics";

/// What is known of a run besides its analysis and its table.
#[derive(Debug, Clone, Default)]
pub struct Origin<'a> {
    /// The column that the user gave as the rows' ids.
    pub id_column: Option<&'a str>,
    /// The settings, as names and values. They must quote no text and name no path.
    pub facts: Vec<(String, String)>,
    /// The warnings of the full report.
    pub warnings: Vec<String>,
    /// The rows that the embedder cannot read.
    pub unreadable: usize,
}

/// How far an outcome's topics are codes. That tells nothing of any one text.
pub fn coding(outcome: &whyclust::Outcome) -> Coding {
    let frame = &outcome.model.frame;
    let verdicts = &outcome.verdicts;
    Coding {
        codes: frame.ids().filter(|&id| frame.is_code(id)).collect(),
        closed: frame.is_closed(),
        has_noise: verdicts.corpus().ids().any(|text| verdicts.on_text(text).is_noise()),
    }
}

fn are_few_without_topic(tally: &whyclust::Tally, people: &People) -> bool {
    let everyone = Filter::default();
    let without_topic = tally.respondents(&everyone).filter(|respondent| respondent.topics.is_empty());
    people.are_few(without_topic.map(|respondent| respondent.rows[0]))
}

/// All that a copy for sharing shows.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Shareable {
    title: &'static str,
    totals: Totals,
    clauses: bool,
    coding: Coding,
    topics: Vec<Topic>,
    themes: Vec<Theme>,
    tree: Vec<Join>,
    findings: Vec<Finding>,
    caveats: Vec<String>,
    rating: Option<Rating>,
    outcome: Option<Outcome>,
    check: page::Check,
    weights: Option<Weights>,
    changes: Option<Changes>,
    breakdowns: Vec<Breakdown>,
    warnings: Vec<String>,
    /// What was pooled or left out.
    notes: Vec<String>,
    facts: Vec<(String, String)>,
    dots: Empty,
    texts: Empty,
    tallies: Empty,
    slices: Empty,
    commands: Empty,
    redacted: bool,
}

impl Shareable {
    /// The copy of an analysis. `table` is its input, which tells who wrote each row.
    pub fn new(analysis: &Analysis, table: &Table, origin: Origin) -> Self {
        let whole = analysis.tally();
        let writers = writers(table, whole.rows(), origin.id_column);
        let mut notes: Vec<String> = writers.column.map(notes::on_writers).into_iter().collect();
        let is_personal = |column: &Column| {
            column.role == Role::Group
                && (origin.id_column == Some(&column.name) || names_people(&column.name, &column.bins))
        };
        // True classes serve to check a method, and their scores are of single rows.
        let may_show = |column: &Column| column.role != Role::Label && !is_personal(column);
        let mut copy = match protect(whole, &writers.people, may_show) {
            None => Self { warnings: vec![notes::TOO_FEW.into()], ..Self::default() },
            Some(Protected { tally, measures }) => {
                let personal = whole.rows().columns.iter().filter(|column| is_personal(column));
                notes.extend(personal.map(|column| notes::on_personal(&column.name)));
                notes.extend(measures.iter().map(notes::on_measure));
                let check = safe_check(analysis, &tally);
                let mut copy = Self::of_protected(analysis, &tally, check.as_ref(), &writers.people);
                if check.is_none() && analysis.outcome().check.as_ref().is_some_and(Check::has_shares) {
                    copy.check.sentences = vec![notes::CHECK_LEFT_OUT.into()];
                }
                if copy.topics.iter().any(Topic::is_nameless) {
                    notes.push(notes::NAMELESS.into());
                }
                // Those who mention only a topic that is left out have no topic here, but they do have a code.
                copy.coding.has_noise |= tally.topic_ids().len() < whole.topic_ids().len();
                if !copy.coding.has_noise && are_few_without_topic(&tally, &writers.people) {
                    copy.leave_out_not_coded();
                    notes.push(notes::FEW_NOT_CODED.into());
                }
                if copy.coding.has_noise {
                    copy.check.not_coded = None;
                }
                copy.warnings = origin.warnings;
                copy.warnings.retain(|warning| warning.starts_with(NO_CLEAR_TOPICS));
                copy.totals.unreadable = if origin.unreadable < LEAST { 0 } else { origin.unreadable };
                copy
            }
        };
        copy.title = "Topics";
        copy.notes = notes;
        copy.facts = origin.facts;
        copy.redacted = true;
        copy
    }

    /// Of the analysis only words, the frame and the check are used. Every count is the protected tally's.
    fn of_protected(
        analysis: &Analysis,
        tally: &whyclust::Tally,
        check: Option<&Check>,
        people: &People,
    ) -> Self {
        let censor = Censor::new(analysis, tally, people);
        let mut topics = topics::topics(analysis, tally, people, &censor);
        let is_subject = |id| analysis.outcome().topic(id).is_some_and(whyclust::Topic::is_subject);
        let subjects: Vec<Subject> = (topics.iter().zip(tally.topic_ids()))
            .map(|(topic, &id)| Subject { name: &topic.name, is_general: !is_subject(id) })
            .collect();
        let insights = Study { tally, subjects: &subjects, check }.insights();
        let views = column_views(tally, &subjects, check, &insights, people);
        topics::add_effects(&mut topics, &insights, tally, people);
        for topic in &mut topics {
            topic.checked = safe_checked(check, &Line::Topic(topic.id), tally);
        }
        let name_of =
            |id: TopicId| topics.iter().find(|topic| topic.id == id).map(|topic| topic.name.as_str());
        let counts = tally.count(&Filter::default());
        Self {
            totals: Totals {
                texts: tally.rows().texts(),
                distinct: tally.rows().texts(),
                respondents: counts.all.respondents,
                without_topic: counts.no_topic.respondents,
                ..Totals::default()
            },
            clauses: analysis.model().reading.cutter.by_clause,
            coding: coding(analysis.outcome()),
            themes: topics::themes(analysis, &topics, &censor, check, tally),
            check: page::Check {
                not_coded: safe_checked(check, &Line::NotCoded, tally),
                ..shown_check(analysis.outcome(), check, name_of)
            },
            weights: shown_weights(tally, views.iter().map(|view| view.counts.clone()), WEIGHTED_DECIMALS),
            tree: topics::tree(&analysis.model().frame.tree, tally.topic_ids()),
            findings: safe_findings(&insights, &views, tally, people),
            topics,
            rating: figures::rating(&insights, tally),
            outcome: figures::outcome(&insights, tally),
            changes: figures::changes(&views, analysis.new_subjects(), tally, people, &censor),
            breakdowns: figures::breakdowns(&views, tally),
            caveats: insights.notes.clone(),
            ..Self::default()
        }
    }

    /// The page lists what is not coded only for a closed frame, or if anyone is.
    fn leave_out_not_coded(&mut self) {
        self.coding.closed = false;
        self.totals.without_topic = 0;
        for bin in self.breakdowns.iter_mut().flat_map(|breakdown| &mut breakdown.counts) {
            bin[self.topics.len()] = 0;
        }
        self.check.not_coded = None;
        if let Some(weights) = &mut self.weights {
            for base in weights.breakdowns.iter_mut().flatten().chain([&mut weights.all]) {
                base.shares[self.topics.len()] = 0.0;
            }
        }
    }

    /// The HTML page.
    pub fn render(&self) -> String {
        whyclust_report::render_data(self)
    }
}
