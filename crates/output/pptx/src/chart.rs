//! A chart, and the workbook that holds its data.

use rust_xlsxwriter::utility::{cell_range_absolute, row_col_to_cell_absolute};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};
use serde::Serialize;

/// The form of a chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    /// Bars that lie, the first category on top.
    Bars,
    /// The parts of a whole, to stand beside [`Self::Bars`] of the same categories. It does not name those again.
    Parts,
    /// Bars that stand.
    Columns,
    /// A line with a mark at each point.
    Line,
}

/// One of the theme's colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "they are those of the theme that is written")]
pub enum Colour {
    #[serde(rename = "accent1")]
    Blue,
    #[serde(rename = "accent2")]
    Orange,
    #[serde(rename = "accent3")]
    Green,
    #[serde(rename = "accent4")]
    Grey,
}

/// How a chart's values are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberFormat {
    /// Shares from 0 to 1, as whole percentages.
    Percent,
    /// With so many decimals.
    Decimals(usize),
}

impl NumberFormat {
    /// The least difference that it shows.
    fn unit(self) -> f64 {
        match self {
            Self::Percent => 0.01,
            Self::Decimals(decimals) => 0.1f64.powi(decimals as i32),
        }
    }

    fn code(self) -> String {
        match self {
            Self::Percent => "0%".into(),
            Self::Decimals(decimals) => format!("{:.decimals$}", 0.0),
        }
    }
}

/// One value of a series.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    /// The value.
    pub value: f64,
    /// The ends of its interval.
    pub interval: Option<[f64; 2]>,
    /// Its colour, where that is not the series'.
    pub colour: Option<Colour>,
}

/// A value for each category, where there is one.
#[derive(Debug, Clone)]
pub struct Series {
    /// Its name.
    pub name: String,
    /// Its colour.
    pub colour: Colour,
    /// Its values.
    pub points: Vec<Option<Point>>,
}

/// A chart. It has a legend if it has several series.
#[derive(Debug, Clone)]
pub struct Chart {
    /// Its form.
    pub kind: ChartKind,
    /// What its values are.
    pub title: String,
    /// How they are written.
    pub format: NumberFormat,
    /// Its categories.
    pub categories: Vec<String>,
    /// Its series.
    pub series: Vec<Series>,
}

/// The axis of values. Left to themselves, programs cut the intervals off.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
struct Axis {
    least: f64,
    most: f64,
    step: f64,
}

/// An axis has at most so many steps, and a bar's label takes about this share of it.
const MOST_STEPS: f64 = 6.0;
const LABEL_SHARE: f64 = 0.12;

impl Point {
    fn ends(&self) -> [f64; 2] {
        self.interval.unwrap_or([self.value; 2])
    }
}

impl Chart {
    /// An axis in round steps that has zero and every interval.
    fn axis(&self) -> Axis {
        if self.kind == ChartKind::Parts {
            return Axis { least: 0.0, most: 1.0, step: 0.2 };
        }
        let ends = || {
            self.series
                .iter()
                .flat_map(|series| &series.points)
                .flatten()
                .flat_map(Point::ends)
                .filter(|end| end.is_finite())
        };
        // A share's interval can end a rounding error beyond its range.
        let low = ends().fold(0.0, f64::min) + 1e-9;
        let high = ends().fold(0.0, f64::max) - 1e-9;
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let unit = self.format.unit();
        let step =
            unit * steps.find(|step| (high - low) / (step * unit) <= MOST_STEPS).expect("the steps grow");
        Axis { least: (low / step).floor() * step, most: (high / step).ceil().max(1.0) * step, step }
    }
}

/// A column of the workbook, and how the chart refers to it.
#[derive(Debug, Serialize)]
struct Column {
    name: String,
    name_cell: String,
    cells: String,
    values: Vec<Option<f64>>,
}

#[derive(Debug, Serialize)]
struct SeriesColumns {
    colour: Colour,
    point_colours: Vec<Option<Colour>>,
    /// For each point, whether its interval runs through its label.
    is_crossed: Vec<bool>,
    values: Column,
    /// How far the intervals reach below the values, and above them.
    reach: Option<[Column; 2]>,
}

/// A chart with the place of each of its values in its workbook.
#[derive(Debug, Serialize)]
pub(crate) struct ChartData<'a> {
    kind: ChartKind,
    title: &'a str,
    format: String,
    categories: &'a [String],
    category_cells: String,
    series: Vec<SeriesColumns>,
    axis: Axis,
}

impl<'a> ChartData<'a> {
    /// The categories come first, then each series' values, and the intervals last.
    pub fn new(chart: &'a Chart) -> Self {
        let cells = |column: usize| {
            let range = cell_range_absolute(1, column as u16, chart.categories.len() as u32, column as u16);
            format!("Sheet1!{range}")
        };
        let axis = chart.axis();
        let is_crossed = |point: &Option<Point>| {
            let interval = point.and_then(|point| point.interval);
            interval.is_some_and(|[low, _]| low < LABEL_SHARE * (axis.most - axis.least))
        };
        let mut series = Vec::new();
        for (number, Series { name, colour, points }) in chart.series.iter().enumerate() {
            let column = |column: usize, name: String, value: fn(&Point) -> Option<f64>| Column {
                name,
                name_cell: format!("Sheet1!{}", row_col_to_cell_absolute(0, column as u16)),
                cells: cells(column),
                values: points
                    .iter()
                    .map(|point| value(point.as_ref()?).filter(|value| value.is_finite()))
                    .collect(),
            };
            let first_of_reach = 1 + chart.series.len() + 2 * number;
            let reach = [
                column(first_of_reach, format!("{name}: interval below"), |point| {
                    Some(point.value - point.interval?[0])
                }),
                column(first_of_reach + 1, format!("{name}: interval above"), |point| {
                    Some(point.interval?[1] - point.value)
                }),
            ];
            series.push(SeriesColumns {
                colour: *colour,
                point_colours: points.iter().map(|point| point.as_ref()?.colour).collect(),
                is_crossed: points.iter().map(is_crossed).collect(),
                values: column(1 + number, name.clone(), |point| Some(point.value)),
                reach: points.iter().flatten().any(|point| point.interval.is_some()).then_some(reach),
            });
        }
        Self {
            kind: chart.kind,
            title: &chart.title,
            format: chart.format.code(),
            categories: &chart.categories,
            category_cells: cells(0),
            series,
            axis,
        }
    }

    /// The workbook that "Edit data" opens.
    pub fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        workbook.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(1980, 1, 1)?),
        );
        let sheet = workbook.add_worksheet();
        for (row, category) in (1..).zip(self.categories) {
            sheet.write_string(row, 0, category)?;
        }
        let format = Format::new().set_num_format(&self.format);
        let values = self.series.iter().map(|series| Some(&series.values));
        let reaches =
            self.series.iter().flat_map(|series| [0, 1].map(|end| Some(&series.reach.as_ref()?[end])));
        for (place, column) in (1..).zip(values.chain(reaches)) {
            let Some(column) = column else { continue };
            sheet.write_string(0, place, &column.name)?;
            for (row, &value) in (1..).zip(&column.values) {
                sheet.write_with_format(row, place, value, &format)?;
            }
        }
        sheet.autofit();
        workbook.save_to_buffer()
    }
}

#[test]
fn the_axis_has_every_interval_in_round_steps() {
    let axis = |format: NumberFormat, [low, value, high]: [f64; 3]| {
        let points = vec![Some(Point { value, interval: Some([low, high]), colour: None })];
        let series = vec![Series { name: String::new(), colour: Colour::Blue, points }];
        let chart = Chart { kind: ChartKind::Bars, title: String::new(), format, categories: vec![], series };
        let Axis { least, most, step } = chart.axis();
        [least, most, step].map(|end| (100.0 * end).round())
    };
    assert_eq!(axis(NumberFormat::Percent, [0.42, 0.46, 0.51]), [0.0, 60.0, 10.0]);
    assert_eq!(axis(NumberFormat::Percent, [0.6, 1.0, 1.0]), [0.0, 100.0, 20.0]);
    assert_eq!(axis(NumberFormat::Percent, [0.0, 0.0, 0.0]), [0.0, 1.0, 1.0]);
    assert_eq!(axis(NumberFormat::Decimals(2), [-0.04, 0.17, 0.27]), [-10.0, 30.0, 10.0]);
}
