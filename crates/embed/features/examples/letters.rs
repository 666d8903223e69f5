//! An embedder of one's own: a word is the count of each of its letters.

use whyclust_features::{Context, Embedded, Embedder, Embedding, Features, Input, Parts, Result};
use whyclust_texts::Corpus;

struct Letters;

impl Embedder for Letters {
    fn name(&self) -> String {
        "letters, version 1".into()
    }

    fn embed(&mut self, texts: &[Input], _: &Context) -> Result<Vec<Embedded>> {
        let embed = |text: &Input| {
            // The last part is the rest of the text, which counts for nothing here.
            let mut parts = ndarray::Array2::zeros((text.words.len() + 1, 26));
            for (part, word) in text.words.iter().enumerate() {
                for letter in text.text[word.clone()].bytes().filter(u8::is_ascii_alphabetic) {
                    parts[[part, usize::from(letter.to_ascii_lowercase() - b'a')]] += 1.0;
                }
            }
            Parts::dense(parts, vec![1.0; text.words.len() + 1]).into()
        };
        Ok(texts.iter().map(embed).collect())
    }
}

fn main() -> Result<()> {
    let corpus = Corpus::from_texts(["listen", "silent", "parcel"]);
    let context = Context::default();
    let texts: Vec<_> = corpus.texts().collect();
    let mut features = Features::learn(&Embedding::default(), Some(Box::new(Letters)), &texts, &context)?;
    let vectors = features.vectors(&texts, "embedding", &context)?;
    let cosines = vectors.dense_block().dot(&vectors.dense_block().t());
    println!("{:?}\n{cosines:.2}", texts.iter().map(|text| text.text).collect::<Vec<_>>());
    Ok(())
}
