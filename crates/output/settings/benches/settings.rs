//! Reading and checking the settings of a run.

use whyclust_settings::Settings;

#[divan::bench]
fn read(bencher: divan::Bencher) {
    let saved = serde_json::to_string(&Settings::default()).expect("settings are plain data");
    bencher.bench(|| serde_json::from_str::<Settings>(&saved).map(|settings| settings.options()));
}

fn main() {
    divan::main();
}
