//! The sheets "By ...": topics down, and the bins of one column across.

use whyclust::findings::{Difference, Measure};
use whyclust::tally::{Column, Count, Filter};
use whyclust::{NOT_CODED, TopicPosition};
use whyclust_export::Results;
use whyclust_sheets::{Mark, Sheet, Value};

use crate::breakdown::base_cells;

/// A share that chance does not explain is coloured, and named in the last column.
pub(crate) fn shares_sheet<'a>(
    results: &'a Results,
    column: &'a Column,
    differences: &[&Difference],
    order: &[TopicPosition],
) -> Sheet<'a> {
    let tally = results.analysis.tally();
    let counts = tally.count_by(column, &Filter::default());
    let share_in = |bin: usize, count: &Count, mark| {
        let base = &counts[bin].all;
        if base.weight > 0.0 { Value::Share(count.share_of(base), mark) } else { "".into() }
    };
    let mut lines = Vec::new();
    for &position in order {
        let topic = &results.analysis.topics()[position.0];
        let mut of_topic = differences.to_vec();
        of_topic.retain(|difference| difference.topic == position && difference.measure == Measure::Mentions);
        if column.is_time() {
            // The tests over time overlap, so only the surest is shown.
            of_topic.truncate(1);
        }
        let mut line = vec![topic.id.0.into(), topic.name.as_str().into()];
        for (bin, counts) in counts.iter().enumerate() {
            // A trend is of several periods together, so only those that bear it out are coloured.
            let share = counts[position].mentioned.share_of(&counts.all);
            let is_borne_out = |difference: &&&Difference| {
                difference.bins.contains(&bin)
                    && (share > difference.outside.share()) == difference.is_higher()
            };
            let difference = of_topic.iter().find(is_borne_out);
            let mark =
                difference.map(|difference| if difference.is_higher() { Mark::Higher } else { Mark::Lower });
            line.push(share_in(bin, &counts[position].mentioned, mark));
        }
        let in_words: Vec<String> = of_topic.iter().map(|difference| in_words(column, difference)).collect();
        line.push(in_words.join("; ").into());
        lines.push(line);
    }
    if let Some(bins) = whyclust_uncoded::by_bin(results.analysis.outcome(), column) {
        let shares = bins.iter().enumerate().map(|(bin, count)| share_in(bin, count, None));
        lines.push(["".into(), NOT_CODED.into()].into_iter().chain(shares).collect());
    }
    let mut base_names = vec![if tally.rows().is_stacked() { "Respondents" } else { "Texts" }];
    if tally.rows().weighted_by.is_some() {
        base_names.extend(["Weighted base", "Effective base"]);
    }
    for (nth, name) in base_names.into_iter().enumerate() {
        let bases = counts.iter().map(|counts| base_cells(&counts.all)[nth].clone());
        lines.push(["".into(), name.into()].into_iter().chain(bases).collect());
    }
    let mut header = vec!["topic", "name"];
    header.extend(column.bins.iter().map(String::as_str));
    header.push("significant differences");
    Sheet::new(&format!("By {}", column.name), header, lines)
}

fn in_words(column: &Column, difference: &Difference) -> String {
    let side = if difference.is_higher() { "higher" } else { "lower" };
    let bin = &column.bins[difference.bins.start];
    if difference.bins.len() == 1 { format!("{side} in {bin}") } else { format!("{side} from {bin} on") }
}
