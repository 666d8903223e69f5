//! Figures as the page shows them. The full report takes them as they are, and the copy makes them safe first.

use whyclust::check::{Line, UNCHECKED, Weakness};
use whyclust::findings::{self, Figure, RatingSummary};
use whyclust::tally::{Column, Count, Counts, Filter, Role, Rows};
use whyclust::{Check, Finding, Insights, Outcome, Quote, Tally, Tone, TopicId, counted};
use whyclust_report::{self as page, Base, Commenters, Rating, ToneCode, Weights};

/// A value to so many decimals.
pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale
}

/// Some words of a row.
pub fn shown_quote(quote: &Quote) -> page::Quote {
    page::Quote {
        row: quote.row,
        start: quote.start,
        text: quote.text.clone(),
        tone: quote.tone.map(ToneCode),
    }
}

/// The parts of an overall finding, if its sentence names any.
fn shown_account(finding: &Finding) -> Option<page::Account> {
    let account = finding.account.as_ref()?;
    let factor =
        if matches!(finding.figure, Some(Figure::Outcome | Figure::Complaints)) { 100.0 } else { 1.0 };
    let named = account.parts.iter().filter(|part| finding.told_parts.topics.contains(&part.topic));
    let parts: Vec<(TopicId, f64)> = named.map(|part| (part.topic, factor * part.points)).collect();
    let has_parts = !parts.is_empty();
    has_parts.then_some(page::Account { change: factor * account.change, parts, rest: factor * account.rest })
}

/// A finding, with the tally's own bins.
pub fn shown_finding(finding: &Finding) -> page::Finding {
    page::Finding {
        kind: format!("{:?}", finding.kind).to_lowercase(),
        text: finding.text.clone(),
        topic: finding.topic,
        statement: finding.statement,
        tone: finding.tone.map(ToneCode),
        among: finding.among.as_ref().map(|among| (among.column, among.bins.start, among.bins.end - 1)),
        days: finding.days.map(|days| days.map(|day| day.0)),
        account: shown_account(finding),
        quote: finding.quote.as_ref().map(shown_quote),
    }
}

/// A summary of ratings.
pub fn shown_rating(summary: &RatingSummary) -> Rating {
    let RatingSummary { rated, mean, low, high, r2, nps, commenters, .. } = *summary;
    let commenters = commenters.map(|split| Commenters {
        rated: split.commented,
        mean: split.commented_mean,
        others_mean: split.others_mean,
    });
    Rating { column: summary.column.clone(), rated, mean, scale: [low, high], r2, nps, commenters }
}

/// How the outcome stands, if there is one.
pub fn shown_outcome(insights: &Insights, tally: &Tally) -> Option<page::Outcome> {
    let costs = insights.outcomes.as_ref()?;
    let everyone: Count = tally.rows().everyone().collect();
    let commenters = tally.total(&Filter::default()).outcome;
    Some(page::Outcome {
        name: tally.rows().outcome.clone()?,
        known: costs.respondents,
        share: costs.mean,
        commented: commenters.weight / everyone.outcome.weight,
        commenters_share: commenters.value(),
        r2: costs.r2,
        by_tone: costs.by_tone,
    })
}

/// How a topic goes with the rating or the outcome.
pub fn shown_effect(effect: &findings::Effect) -> page::Effect {
    page::Effect {
        mean: effect.mean,
        cost: [effect.cost, effect.cost_low, effect.cost_high],
        each: [effect.per_complaint, effect.per_complaint_low, effect.per_complaint_high],
        gain: [effect.gain, effect.gain_low, effect.gain_high],
    }
}

/// What a column holds. True classes count as groups, for want of their scores.
pub fn shown_role(column: &Column, rows: &Rows) -> page::Role {
    match column.role {
        Role::Date => page::Role::Date { unit: column.unit.into() },
        Role::Rating => page::Role::Rating,
        Role::Wave => page::Role::Wave,
        Role::Group | Role::Label => page::Role::Group,
        Role::Outcome => {
            let mut outcomes = vec![None; column.bins.len()];
            for (facts, &bin) in rows.all().iter().zip(&column.of_row) {
                if facts.text.is_some() {
                    outcomes[bin] = facts.outcome;
                }
            }
            page::Role::Outcome { outcomes }
        }
    }
}

/// A line's checked share, if it has one.
pub fn shown_checked(check: Option<&Check>, line: &Line) -> Option<page::Checked> {
    let checked = check?.of(line)?;
    let weak = checked.weak.map(|weakness| match weakness {
        Weakness::Share => "share",
        Weakness::Rule => "rule",
    });
    Some(page::Checked {
        rows: checked.rows,
        share: checked.share,
        low: checked.low,
        high: checked.high,
        weak,
    })
}

/// What a reader must know if a language model has coded some rows.
pub fn sentence_on_model_labels(outcome: &Outcome) -> Option<String> {
    let rows = outcome.model_labelled_rows();
    let texts = counted(rows, "model-labelled text");
    (rows > 0).then(|| {
        format!("The rules have learnt from {texts}. A language model's codes never count as a check.")
    })
}

/// An outcome's check as a whole. `name_of` gives the name of each topic that may be named.
pub fn shown_check<'a>(
    outcome: &Outcome,
    check: Option<&Check>,
    name_of: impl Fn(TopicId) -> Option<&'a str>,
) -> page::Check {
    let of_check = check.map_or_else(|| vec![UNCHECKED.into()], |check| check.sentences(name_of));
    page::Check {
        rows: check.map_or(0, |check| check.rows),
        sentences: sentence_on_model_labels(outcome).into_iter().chain(of_check).collect(),
        not_coded: shown_checked(check, &Line::NotCoded),
    }
}

/// The weighted shares, to so many decimals, if the tally is weighted. `by_bin` has the counts of each column.
pub fn shown_weights(
    tally: &Tally,
    by_bin: impl Iterator<Item = Vec<Counts>>,
    decimals: i32,
) -> Option<Weights> {
    let column = tally.rows().weighted_by.clone()?;
    let base_of = |counts: &Counts| {
        let lines = counts.topics.iter().map(|topic| &topic.mentioned).chain([&counts.no_topic]);
        // Weights have any unit, so their sum keeps one digit more than a share, whatever its size.
        let magnitude = counts.all.weight.max(f64::EPSILON).log10().floor() as i32;
        Base {
            weight: rounded(counts.all.weight, decimals - magnitude),
            effective: counts.all.effective().round(),
            shares: lines.map(|line| rounded(line.share_of(&counts.all), decimals)).collect(),
        }
    };
    let counts = tally.count(&Filter::default());
    let mut tones = Vec::new();
    for topic in &counts.topics {
        tones.push(Tone::ALL.map(|tone| rounded(topic.with_tone(tone).share_of(&topic.mentioned), decimals)));
    }
    let raters = tally.rows().everyone().collect::<Count>().rating;
    Some(Weights {
        column,
        all: base_of(&counts),
        tones,
        breakdowns: by_bin.map(|bins| bins.iter().map(base_of).collect()).collect(),
        commented: rounded(counts.all.rating.weight / raters.weight.max(f64::EPSILON), decimals),
    })
}
