//! The shares in each period or group, a line for each.

use whyclust::TopicId;
use whyclust::tally::{Count, Counts, Filter, Role};
use whyclust_export::{Results, topic_cells};
use whyclust_sheets::{Sheet, Value};

/// The three bases of a weighted share.
pub(crate) fn base_cells(base: &Count) -> [Value<'static>; 3] {
    [base.respondents.into(), Some(base.weight).into(), Some(base.effective()).into()]
}

/// The respondents of one bin who have a topic, or none.
struct Listed {
    topic: Option<TopicId>,
    is_outlier: bool,
    count: Count,
}

/// Those who have no topic, and yet do not count as not coded.
fn outliers(counts: &Counts, not_coded: Count) -> Count {
    let respondents = counts.no_topic.respondents - not_coded.respondents;
    Count { respondents, weight: counts.no_topic.weight - not_coded.weight, ..Count::default() }
}

/// For the columns of one role: a line for each bin and topic, with the share of the bin's respondents who mention it.
/// `None` if no column has the role.
pub fn breakdown_sheet(results: &Results, role: Role) -> Option<Sheet<'_>> {
    let tally = results.analysis.tally();
    let columns: Vec<_> = tally.rows().columns_of(role).collect();
    let is_weighted = tally.rows().weighted_by.is_some();
    let mut header = vec![columns.first()?.unit, "topic", "topic_name", "count", "share"];
    if columns.len() > 1 {
        header.push("column");
    }
    if is_weighted {
        header.extend(["base", "weighted_base", "effective_base"]);
    }
    let mut lines = Vec::new();
    for column in &columns {
        let not_coded = whyclust_uncoded::by_bin(results.analysis.outcome(), column);
        let not_coded_in = |bin: usize| not_coded.as_ref().map(|bins| bins[bin]);
        let bins = tally.count_by(column, &Filter::default());
        let outliers_in = |bin: usize| outliers(&bins[bin], not_coded_in(bin).unwrap_or_default());
        let has_outliers = (0..bins.len()).any(|bin| outliers_in(bin).respondents > 0);
        for (bin, counts) in bins.iter().enumerate() {
            let mut listed = Vec::new();
            for (&id, topic) in tally.topic_ids().iter().zip(&counts.topics) {
                listed.push(Listed { topic: Some(id), is_outlier: false, count: topic.mentioned });
            }
            listed.extend(not_coded_in(bin).map(|count| Listed { topic: None, is_outlier: false, count }));
            listed.extend(has_outliers.then(|| Listed {
                topic: None,
                is_outlier: true,
                count: outliers_in(bin),
            }));
            for Listed { topic, is_outlier, count } in listed {
                let share = (counts.all.weight > 0.0).then(|| count.share_of(&counts.all));
                let [id, name] = topic_cells(results.analysis.model(), topic, is_outlier);
                let mut line = vec![column.bins[bin].as_str().into(), id, name];
                line.extend([count.respondents.into(), share.into()]);
                if columns.len() > 1 {
                    line.push(column.name.as_str().into());
                }
                if is_weighted {
                    line.extend(base_cells(&counts.all));
                }
                lines.push(line);
            }
        }
    }
    Some(Sheet::new("Topics", header, lines))
}
