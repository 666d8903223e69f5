//! The sheet "Crosstab": the banner and the bases on top, each line with its letters under it, and the footnotes.

use whyclust_crosstab::{Crosstab, Heading, Kind, TableLine};
use whyclust_sheets::{Layout, PERCENT, Place, Style, Value};

use crate::topics_sheet::caution;

const CHECKED_HEADINGS: [&str; 3] = ["Checked share", "95% low", "95% high"];
const WHOLE: &str = "#,##0";

/// The widths of columns, in characters.
const NAMES_WIDTH: usize = 44;
const FIGURES_WIDTH: usize = 12;

/// The cells beside Total.
type CheckedCells<'a> = [Value<'a>; 3];

/// The lines of a sheet, as they are added.
struct Lines<'a> {
    headings: &'a [Heading],
    has_check: bool,
    lines: Vec<Vec<(Value<'a>, Style)>>,
}

fn only_first(first: Value) -> CheckedCells {
    [first, "".into(), "".into()]
}

fn format_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Net | Kind::Code | Kind::NotCoded | Kind::Outcome => PERCENT,
        Kind::Mean => "0.00",
        Kind::Nps => "+0;-0;0",
        Kind::Base => WHOLE,
    }
}

impl<'a> Lines<'a> {
    /// Adds a line with a value under each heading. All but its name have the same `style`.
    fn push(
        &mut self,
        name: (Value<'a>, Place),
        values: impl Iterator<Item = Value<'a>>,
        checked: CheckedCells<'a>,
        style: Style,
    ) {
        let mut line = vec![(name.0, Style { place: name.1, ..style })];
        for (heading, value) in self.headings.iter().zip(values) {
            line.push((value, Style { is_ruled: heading.starts_group, ..style }));
        }
        if self.has_check {
            line.splice(2..2, checked.map(|value| (value, style)));
        }
        self.lines.push(line);
    }

    fn push_banner(&mut self) {
        let headings = self.headings;
        let style = Style { place: Place::Centred, is_bold: true, is_shaded: true, ..Style::default() };
        let unnamed = || ("".into(), Place::Left);
        let blank = || only_first("".into());
        let group_of = |(place, heading): (usize, &'a Heading)| {
            Value::from(if heading.starts_group && place > 0 { &*heading.group } else { "" })
        };
        let groups = headings.iter().enumerate().map(group_of);
        self.push(("Column %".into(), Place::Left), groups, blank(), Style { place: Place::Left, ..style });
        let values = headings.iter().map(|heading| heading.value.as_str().into());
        self.push(unnamed(), values, CHECKED_HEADINGS.map(Value::from), style);
        self.push(unnamed(), headings.iter().map(|heading| heading.letter.as_str().into()), blank(), style);
    }

    fn push_bases(&mut self, crosstab: &Crosstab) {
        let headings = self.headings;
        let style = Style { place: Place::Centred, is_shaded: true, ..Style::default() };
        let mut push = |name: &'a str, checked: Value<'a>, value_of: fn(&Heading) -> Value<'static>| {
            self.push((name.into(), Place::Left), headings.iter().map(value_of), only_first(checked), style);
        };
        let checked_rows = crosstab.lines.iter().filter_map(|line| Some(line.checked?.rows)).max();
        let checked_rows = checked_rows.map(|rows| rows as f64).into();
        push("Unweighted base", checked_rows, |heading| Value::Formatted(heading.base as f64, WHOLE));
        if crosstab.is_weighted {
            push("Weighted base", "".into(), |heading| Value::Formatted(heading.weighted_base, WHOLE));
            push("Effective base", "".into(), |heading| Value::Formatted(heading.effective_base, WHOLE));
        }
        if headings.iter().any(|heading| !heading.small_base.is_empty()) {
            push("Small base", "".into(), |heading| heading.small_base.into());
        }
    }

    /// Adds a line of figures and, unless they are bases, their letters.
    fn push_figures(&mut self, line: &'a TableLine) {
        let is_net = line.kind == Kind::Net;
        let style = Style { place: Place::Centred, is_bold: is_net, is_shaded: is_net, ..Style::default() };
        let name = if is_net { format!("NET: {}", line.name).into() } else { line.name.as_str().into() };
        let place = if line.is_in_net || line.kind == Kind::Base { Place::Indented } else { Place::Left };
        let cell = |value: Option<f64>| {
            value.map_or("".into(), |value| Value::Formatted(value, format_of(line.kind)))
        };
        let checked = line.checked.map(|checked| [checked.share, checked.low, checked.high]);
        let checked = [0, 1, 2].map(|nth| cell(checked.map(|shares| shares[nth])));
        self.push((name, place), line.figures.iter().map(|figure| cell(figure.value)), checked, style);
        if line.kind == Kind::Base {
            return;
        }
        let can_be_checked = matches!(line.kind, Kind::Net | Kind::Code | Kind::NotCoded);
        let caution = if can_be_checked { caution(line.checked) } else { "" };
        let letters = line.figures.iter().map(|figure| figure.letters.as_str().into());
        let style = Style { is_remark: true, is_bold: false, ..style };
        self.push(("".into(), Place::Left), letters, only_first(caution.into()), style);
    }
}

pub(crate) fn crosstab_sheet(crosstab: &Crosstab) -> Layout<'_> {
    let has_check = crosstab.lines.iter().any(|line| line.checked.is_some());
    let mut sheet = Lines { headings: &crosstab.headings, has_check, lines: Vec::new() };
    sheet.push_banner();
    sheet.push_bases(crosstab);
    let frozen_lines = sheet.lines.len();
    for line in &crosstab.lines {
        sheet.push_figures(line);
    }

    let mut lines = sheet.lines;
    let mut widths = vec![FIGURES_WIDTH; lines[0].len()];
    widths[0] = NAMES_WIDTH;
    lines.push(Vec::new());
    for note in &crosstab.notes {
        lines.push(vec![(note.as_str().into(), Style::default())]);
    }
    // The names and Total stay in view.
    Layout { name: "Crosstab", lines, widths, frozen_lines, frozen_columns: 2 }
}
