//! Prints the default settings.

use whyclust_settings::Settings;

fn main() -> serde_json::Result<()> {
    println!("{}", serde_json::to_string_pretty(&Settings::default())?);
    Ok(())
}
