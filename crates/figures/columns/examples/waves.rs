//! The bins of two waves of rows, of which the second has no sites.

use whyclust_columns::{Columns, Error};

fn main() -> Result<(), Error> {
    let first =
        Columns::default().ratings(["Good", "Poor", "Excellent"]).group("site", ["North", "South", "north"]);
    let second = Columns::default().ratings(["Fair", "Good"]);
    let (rows, _notes) = first.followed_by(3, &second, 2)?.read(&[None; 5])?;
    for column in &rows.columns {
        println!("{}: {:?}, and by row {:?}", column.name, column.bins, column.of_row);
    }
    Ok(())
}
