//! The shares in each period or group, a line for each.

use whyclust::tally::{Filter, Role};
use whyclust_export::{Results, topic_cells};
use whyclust_sheets::Sheet;

/// For the columns of one role: a line for each bin and topic, with the share of the bin's respondents who mention it.
/// `None` if no column has the role.
pub fn breakdown_sheet(results: &Results, role: Role) -> Option<Sheet<'_>> {
    let tally = results.analysis.tally();
    let columns: Vec<_> = tally.rows().columns_of(role).collect();
    let mut header = vec![columns.first()?.unit, "topic", "topic_name", "count", "share"];
    if columns.len() > 1 {
        header.push("column");
    }
    let mut lines = Vec::new();
    for column in columns {
        let not_coded = whyclust_uncoded::by_bin(results.analysis.outcome(), column);
        let not_coded_in = |bin: usize| not_coded.as_ref().map(|bins| bins[bin]);
        let bins = tally.count_by(column, &Filter::default());
        let noise_in = |bin: usize| bins[bin].no_topic.respondents - not_coded_in(bin).unwrap_or(0);
        let has_noise = (0..bins.len()).any(|bin| noise_in(bin) > 0);
        for (bin, counts) in bins.iter().enumerate() {
            let mut listed = Vec::new();
            for (&id, topic) in tally.topic_ids().iter().zip(&counts.topics) {
                listed.push((Some(id), false, topic.mentioned.respondents));
            }
            listed.extend(not_coded_in(bin).map(|count| (None, false, count)));
            listed.extend(has_noise.then(|| (None, true, noise_in(bin))));
            for (topic, is_outlier, count) in listed {
                let share = Some(count as f64 / counts.all.respondents as f64);
                let [id, name] = topic_cells(results.analysis.model(), topic, is_outlier);
                let mut line = vec![column.bins[bin].as_str().into(), id, name, count.into(), share.into()];
                line.push(column.name.as_str().into());
                line.truncate(header.len());
                lines.push(line);
            }
        }
    }
    Some(Sheet::new("Topics", header, lines))
}
