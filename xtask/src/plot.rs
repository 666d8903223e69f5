//! Plots as SVG, in panels side by side.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(228, 228, 228);
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 4] =
    [RGBColor(213, 94, 0), RGBColor(0, 114, 178), RGBColor(0, 158, 115), RGBColor(90, 90, 90)];

/// A named mean and deviation, from 0 to 100, for each row of a panel that has one.
pub type Series = (String, Vec<Option<(f64, f64)>>);

fn panels<T>(
    panels: &[(String, T)],
    size: (u32, u32),
    draw: impl Fn(&DrawingArea<SVGBackend, Shift>, &T) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    {
        let page =
            SVGBackend::with_string(&mut svg, (size.0 * panels.len() as u32, size.1)).into_drawing_area();
        page.fill(&WHITE)?;
        for (area, (title, panel)) in page.split_evenly((1, panels.len())).iter().zip(panels) {
            draw(&area.margin(8, 4, 4, 16).titled(title, (FONT, 19))?, panel)?;
        }
        page.present()?;
    }
    Ok(svg)
}

/// Dots with error bars: a line for each of `rows`, and a colour for each series.
pub fn dots(rows: &[String], axis: &str, titled: &[(String, Vec<Series>)]) -> Result<String> {
    let count = rows.len() as f64;
    panels(titled, (520, 120 + 28 * rows.len() as u32), |area, series| {
        let (legend, area) = area.split_vertically(26);
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(42)
            .y_label_area_size(205)
            .build_cartesian_2d(0.0..100.0, 0.4 - count..0.6)?;
        let name = |y: &f64| rows.get(-y as usize).filter(|_| y.fract() == 0.0).cloned().unwrap_or_default();
        (chart.configure_mesh().max_light_lines(0).bold_line_style(GRID).label_style((FONT, 15)))
            .x_desc(axis)
            .x_labels(6)
            .x_label_formatter(&|x| format!("{x:.0}"))
            .y_labels(rows.len() + 1)
            .y_label_formatter(&name)
            .draw()?;
        for (at, ((name, values), colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate() {
            let left = 20 + 120 * at as i32;
            legend.draw(&Circle::new((left, 12), 4, colour.filled()))?;
            legend.draw(&Text::new(name.as_str(), (left + 8, 6), (FONT, 15)))?;
            let offset = 0.18 * (at as f64 - (series.len() - 1) as f64 / 2.0);
            chart.draw_series(values.iter().enumerate().filter_map(|(row, value)| {
                let ((mean, spread), y) = ((*value)?, -(row as f64) - offset);
                Some(ErrorBar::new_horizontal(y, mean - spread, mean, mean + spread, colour.filled(), 6))
            }))?;
        }
        Ok(())
    })
}

/// One line a panel, through points whose x rises, with y from 0.
pub fn lines(axis: &str, titled: &[(String, Vec<(f64, f64)>)]) -> Result<String> {
    panels(titled, (420, 300), |area, points| {
        let (right, top) = points.iter().fold((1.0, 1.0), |most, &(x, y)| (x.max(most.0), y.max(most.1)));
        let mut chart = ChartBuilder::on(area)
            .x_label_area_size(42)
            .y_label_area_size(42)
            .build_cartesian_2d(0.0..right, 0.0..1.05 * top)?;
        let whole = |value: &f64| format!("{value:.0}");
        (chart.configure_mesh().max_light_lines(0).bold_line_style(GRID).label_style((FONT, 15)))
            .x_desc(axis)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .draw()?;
        chart.draw_series(LineSeries::new(points.iter().copied(), COLOURS[1].stroke_width(2)))?;
        Ok(())
    })
}
