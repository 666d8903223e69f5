//! Slides that each have a chart of twelve bars.

use whyclust_pptx::{Body, Chart, ChartKind, Colour, Content, NumberFormat, Point, Series, Slide};

#[divan::bench(args = [10, 100])]
fn write(bencher: divan::Bencher, slides: usize) {
    let points = vec![Some(Point { value: 0.2, interval: Some([0.1, 0.3]), colour: None }); 12];
    let chart = Chart {
        kind: ChartKind::Bars,
        title: "Share".into(),
        format: NumberFormat::Percent,
        categories: (0..12).map(|topic| format!("Topic {topic}")).collect(),
        series: vec![Series { name: "Share".into(), colour: Colour::Blue, points }],
    };
    let slide =
        Slide { title: "Title".into(), body: Body::One(Content::Chart(chart)), footnote: String::new() };
    let slides = vec![slide; slides];
    bencher.bench(|| whyclust_pptx::write(&slides));
}

fn main() {
    divan::main();
}
