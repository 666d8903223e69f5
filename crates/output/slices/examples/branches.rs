//! Prints the findings within each branch: `cargo run --example branches`.

use whyclust::{Columns, Whyclust};

fn main() -> Result<(), whyclust::Error> {
    let texts = [["The bed was hard"; 30], ["Parking costs too much"; 30]].concat();
    let branches = (0..texts.len()).map(|row| if row < 25 { "City" } else { "Airport" });
    let analysis =
        Whyclust::builder().topics(2).columns(Columns::default().group("branch", branches)).fit(&texts)?;
    for slice in whyclust_slices::of_groups(analysis.outcome()) {
        for finding in slice.findings {
            println!("{:?}: {}", slice.bins, finding.text);
        }
    }
    Ok(())
}
