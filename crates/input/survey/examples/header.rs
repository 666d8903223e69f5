//! Prints the columns of the tab-separated survey on standard input.

fn main() -> std::io::Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let rows: Vec<Vec<String>> =
        input.lines().map(|line| line.split('\t').map(String::from).collect()).collect();
    match whyclust_survey::header(&rows) {
        Some(header) => {
            for column in &header.columns {
                println!("{column:?}");
            }
        }
        None => println!("The header has one row at most."),
    }
    Ok(())
}
