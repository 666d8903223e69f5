//! From texts and ratings to findings. Give it a file whose lines are a rating, a tab and a text.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file of ratings and texts")?)?;
    let (ratings, texts): (Vec<&str>, Vec<&str>) =
        file.lines().filter_map(|line| line.split_once('\t')).unzip();
    let analysis = whyclust::Whyclust::builder().ratings(ratings).fit(texts)?;
    for finding in analysis.findings() {
        println!("{}", finding.text);
    }
    Ok(())
}
