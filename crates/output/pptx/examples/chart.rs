//! One slide with a chart of shares and their intervals.

use whyclust_pptx::{Body, Chart, ChartKind, Colour, Content, NumberFormat, Point, Series, Slide};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the name of the file to write")?;
    let point =
        |value: f64| Some(Point { value, interval: Some([value - 0.04, value + 0.04]), colour: None });
    let chart = Chart {
        kind: ChartKind::Bars,
        title: "Share of the texts".into(),
        format: NumberFormat::Percent,
        categories: ["Staff", "Breakfast", "Wifi"].map(String::from).into(),
        series: vec![Series {
            name: "Share".into(),
            colour: Colour::Blue,
            points: [0.3, 0.2, 0.1].map(point).into(),
        }],
    };
    let body = Body::One(Content::Chart(chart));
    let slide = Slide { title: "Staff comes up most".into(), body, footnote: "Made-up figures".into() };
    Ok(std::fs::write(path, whyclust_pptx::write(&[slide])?)?)
}
