//! The codes in some cells, as people write them.

fn main() {
    let cells = ["Seats; Fees", "Fees, Seats", "Food, drink and snacks", r#"["Crew", "Fees"]"#];
    for (cell, codes) in cells.iter().zip(whyclust_readback::split_codes(&cells, |_| false)) {
        println!("{cell} holds {codes:?}");
    }
}
