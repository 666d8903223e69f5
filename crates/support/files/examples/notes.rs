//! Publishes a table twice. The notes that someone added in between are kept.

use whyclust_files::{Folder, Inputs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scratch = tempfile::tempdir()?;
    let mut folder = Folder::create(scratch.path(), Inputs::default())?;
    for table in ["topic\n1\n", "topic\n2\n"] {
        let staging = folder.stage()?;
        staging.write("table.csv", |file| file.write_all(table.as_bytes()))?;
        for kept in staging.publish()? {
            println!("{kept}");
        }
        std::fs::write(scratch.path().join("table.csv"), "topic,note\n1,call back\n")?;
    }
    Ok(())
}
