//! The rows of a second export that the first one lacks.

use whyclust_corpus::{Error, Table};
use whyclust_waves::{Choices, Earlier};

fn export(rows: &[(&str, &str)]) -> Result<Table, Error> {
    let texts = rows.iter().map(|&(_, text)| text.into()).collect();
    let ids = rows.iter().map(|&(id, _)| id.into()).collect();
    Table::from_columns(vec![("text".into(), texts), ("id".into(), ids)])
}

fn main() -> Result<(), whyclust_waves::Error> {
    let march = export(&[("A1", "Late parcel"), ("A2", "Great service")])?;
    let april = export(&[("A2", "Great service"), ("A3", "Great service")])?;
    let earlier = Earlier { table: &march, outputs: &Default::default(), columns: &Default::default() };
    println!("{:?}", earlier.plan(april, &Choices::default())?.fates);
    Ok(())
}
