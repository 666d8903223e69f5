//! Gives a text its topic from a saved model, and explains it: `predict run/model.whyclust "my parcel is late"`.

use whyclust_model::Model;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/run-v1/model.whyclust");
    let argument = |number: usize, usual: &str| std::env::args().nth(number).unwrap_or(usual.into());
    let model = Model::load(argument(1, saved).as_ref())?;
    let document = model.predict(&[&argument(2, "my parcel is late")])?.remove(0);
    print!("{}", model.explanation(document, false, None));
    Ok(())
}
