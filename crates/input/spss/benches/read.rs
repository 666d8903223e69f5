//! Reading the same small survey in each of the three packings.

use whyclust_spss::{Config, Reader};

#[divan::bench(args = ["staff.sav", "staff-coded.sav", "staff.zsav"])]
fn read(bencher: divan::Bencher, name: &str) {
    let file =
        std::fs::read(format!("{}/../../../fixtures/exports/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    bencher.bench(|| Reader::new(&file[..], &Config::default()).unwrap().count());
}

fn main() {
    divan::main();
}
