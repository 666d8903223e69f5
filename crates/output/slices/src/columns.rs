//! The tally's columns as the page has them, and filters on those.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::cmp::Reverse;
use std::ops::Range;

use whyclust::Tally;
use whyclust::tally::{Column, Filter, Role};
use whyclust_differences::Panel;
use whyclust_report::Among;

/// Groups or labels beyond the largest so many share one bin.
const MOST_BINS: usize = 200;
const POOLED: &str = "(all others)";

/// A column with no more bins than the page shows.
pub struct PageColumn<'a> {
    /// The column, with the page's bins.
    pub column: Cow<'a, Column>,
    /// The bins of the tally's column that keep a place of their own, rising.
    kept: Vec<usize>,
}

impl<'a> PageColumn<'a> {
    fn new(column: &'a Column) -> Self {
        let mut kept: Vec<usize> = (0..column.bins.len()).collect();
        if column.role == Role::Date || kept.len() <= MOST_BINS {
            return Self { column: Cow::Borrowed(column), kept };
        }
        let mut sizes = vec![0; kept.len()];
        for &bin in &column.of_row {
            sizes[bin] += 1;
        }
        kept.sort_by_key(|&bin| Reverse(sizes[bin]));
        kept.truncate(MOST_BINS);
        kept.sort_unstable();
        let pooled = Column {
            name: column.name.clone(),
            role: column.role,
            unit: column.unit,
            bins: kept.iter().map(|&bin| column.bins[bin].clone()).chain([POOLED.into()]).collect(),
            regular: kept.partition_point(|&bin| bin < column.regular),
            of_row: column.of_row.iter().map(|bin| kept.binary_search(bin).unwrap_or(kept.len())).collect(),
        };
        Self { column: Cow::Owned(pooled), kept }
    }

    /// The first and last of some of the tally's bins on the page, unless they are pooled with others.
    pub fn span(&self, bins: &Range<usize>) -> Option<(usize, usize)> {
        Some((self.kept.binary_search(&bins.start).ok()?, self.kept.binary_search(&(bins.end - 1)).ok()?))
    }
}

/// Each of a tally's columns.
pub fn page_columns(tally: &Tally) -> Vec<PageColumn<'_>> {
    tally.rows().columns.iter().map(PageColumn::new).collect()
}

/// The filter that keeps some bins. `None` if there is no such column.
pub fn filter_of<'a>(bins: &[Among], columns: &'a [PageColumn]) -> Option<Filter<'a>> {
    let mut filter = Filter::default();
    for &(column, first, last) in bins {
        filter.among.push((&columns.get(column)?.column, first..last.saturating_add(1)));
    }
    Some(filter)
}

/// For each column, whether it sorts people by their rating or outcome. A pool of ratings does too.
pub fn sorts_by_result(tally: &Tally) -> Vec<bool> {
    let panel = LazyCell::new(|| Panel::new(tally));
    let results = [Role::Rating, Role::Outcome];
    let sorts = |column: &Column| match column.role {
        Role::Group => column.regular > 1 && results.iter().any(|&role| panel.follows_from(column, role)),
        role => results.contains(&role),
    };
    tally.rows().columns.iter().map(sorts).collect()
}
