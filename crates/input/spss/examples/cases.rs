//! Prints the variables and the cases of the SPSS file on standard input.

use whyclust_spss::{Config, Reader, Result};

fn main() -> Result<()> {
    let reader = Reader::new(std::io::stdin().lock(), &Config::default())?;
    for variable in reader.variables() {
        println!("{variable:?}");
    }
    for case in reader {
        println!("{:?}", case?);
    }
    Ok(())
}
