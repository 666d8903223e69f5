//! Plots as SVG, in panels side by side.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(228, 228, 228);
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 4] =
    [RGBColor(213, 94, 0), RGBColor(0, 114, 178), RGBColor(0, 158, 115), RGBColor(90, 90, 90)];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub struct Panel<T> {
    pub title: String,
    pub content: T,
}

/// A mean and its standard deviation, from 0 to 100.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub mean: f64,
    pub deviation: f64,
}

/// The dots of one colour.
pub struct Series {
    pub name: String,
    /// For each row of the panel, if it has one.
    pub estimates: Vec<Option<Estimate>>,
}

/// The points of a line as x and y, by rising x.
pub type Line = Vec<(f64, f64)>;

/// Dots with error bars: a line for each of `rows`, and a colour for each series.
pub fn dots(rows: &[String], axis: &str, panels: &[Panel<Vec<Series>>]) -> Result<String> {
    let height = 120 + 28 * rows.len() as u32;
    side_by_side(panels, 520, height, |area, series| draw_dots(area, rows, axis, series))
}

/// One line a panel, with y from 0.
pub fn lines(axis: &str, panels: &[Panel<Line>]) -> Result<String> {
    side_by_side(panels, 420, 300, |area, line| draw_line(area, axis, line))
}

fn side_by_side<T>(
    panels: &[Panel<T>],
    panel_width: u32,
    height: u32,
    draw: impl Fn(&Area, &T) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    {
        let width = panel_width * panels.len() as u32;
        let page = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        page.fill(&WHITE)?;
        for (area, panel) in page.split_evenly((1, panels.len())).iter().zip(panels) {
            let below_title = area.margin(8, 4, 4, 16).titled(&panel.title, (FONT, 19))?;
            draw(&below_title, &panel.content)?;
        }
        page.present()?;
    }
    Ok(svg)
}

/// Row `i` lies at y = -i, so that the first is at the top.
fn draw_dots(area: &Area, rows: &[String], axis: &str, all_series: &[Series]) -> Result<()> {
    let (legend, area) = area.split_vertically(26);
    let mut chart = ChartBuilder::on(&area)
        .x_label_area_size(42)
        .y_label_area_size(205)
        .build_cartesian_2d(0.0..100.0, 0.4 - rows.len() as f64..0.6)?;
    let row_name = |y: &f64| match rows.get(-y as usize) {
        Some(name) if y.fract() == 0.0 => name.clone(),
        _ => String::new(),
    };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style((FONT, 15))
        .x_desc(axis)
        .x_labels(6)
        .x_label_formatter(&whole_number)
        .y_labels(rows.len() + 1)
        .y_label_formatter(&row_name)
        .draw()?;
    for (index, series) in all_series.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()].filled();
        let left = 20 + 120 * index as i32;
        legend.draw(&Circle::new((left, 12), 4, colour))?;
        legend.draw(&Text::new(series.name.as_str(), (left + 8, 6), (FONT, 15)))?;

        // The series of a row are fanned out around its line.
        let offset = 0.18 * (index as f64 - (all_series.len() - 1) as f64 / 2.0);
        let mut bars = Vec::new();
        for (row, &estimate) in series.estimates.iter().enumerate() {
            let Some(Estimate { mean, deviation }) = estimate else { continue };
            let y = -(row as f64) - offset;
            bars.push(ErrorBar::new_horizontal(y, mean - deviation, mean, mean + deviation, colour, 6));
        }
        chart.draw_series(bars)?;
    }
    Ok(())
}

fn draw_line(area: &Area, axis: &str, line: &Line) -> Result<()> {
    let right = line.iter().map(|&(x, _)| x).fold(1.0, f64::max);
    let top = line.iter().map(|&(_, y)| y).fold(1.0, f64::max);
    let mut chart = ChartBuilder::on(area)
        .x_label_area_size(42)
        .y_label_area_size(42)
        .build_cartesian_2d(0.0..right, 0.0..1.05 * top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style((FONT, 15))
        .x_desc(axis)
        .x_label_formatter(&whole_number)
        .y_label_formatter(&whole_number)
        .draw()?;
    chart.draw_series(LineSeries::new(line.iter().copied(), COLOURS[1].stroke_width(2)))?;
    Ok(())
}

fn whole_number(value: &f64) -> String {
    format!("{value:.0}")
}
