//! From a text to tokens, and from tokens to windows.

use std::ops::Range;
use std::path::Path;

use tokenizers::normalizers::{Lowercase, Sequence};

use crate::error::Error;
use crate::settings;

/// The tokenizer needs about a hundred times its input in memory, so it gets a long text in pieces.
const PIECE_BYTES: usize = 1 << 14;

pub(crate) struct Token {
    pub id: u32,
    pub bytes: Range<usize>,
    starts_word: bool,
}

/// A text as the model reads it, without special tokens.
pub(crate) struct Tokens {
    /// The prompt's ids. They can depend on how the text starts, since a token can hold the space before it.
    pub prompt: Vec<u32>,
    pub own: Vec<Token>,
}

/// A checkpoint's tokenizer.
pub struct Tokenizer {
    inner: tokenizers::Tokenizer,
    /// The special tokens before and after each window.
    pub(crate) opening: Vec<u32>,
    pub(crate) closing: Vec<u32>,
    pub(crate) unknown: Option<u32>,
    pub(crate) window: usize,
    prompt: String,
    /// How many tokens at the start of a window are left out of the pooling.
    pub(crate) unpooled: usize,
}

impl Tokenizer {
    /// Loads the tokenizer of a checkpoint's folder. `prompt` goes before each text.
    pub fn load(folder: &Path, prompt: &str) -> Result<Self, Error> {
        let path = folder.join("tokenizer.json");
        let damaged = |error| Error::file(&path, error);
        let mut inner = tokenizers::Tokenizer::from_file(&path).map_err(damaged)?;
        inner.with_padding(None).with_truncation(None).map_err(damaged)?;
        // A text that spells "[SEP]" means those five characters.
        inner.set_encode_special_tokens(true);
        if settings::lower_case(folder)? {
            let steps = [Lowercase.into()].into_iter().chain(inner.get_normalizer().cloned()).collect();
            inner.with_normalizer(Some(Sequence::new(steps))).map_err(damaged)?;
        }
        let probe = inner.encode("a", true).map_err(damaged)?;
        let (ids, special) = (probe.get_ids(), probe.get_special_tokens_mask());
        let first = special.iter().position(|&flag| flag == 0).unwrap_or(0);
        let end = special.iter().rposition(|&flag| flag == 0).map_or(0, |last| last + 1);
        let (opening, closing) = (ids[..first].to_vec(), ids[end..].to_vec());
        let window = settings::window(folder)?;
        if opening.is_empty() && closing.is_empty() {
            return Err(Error::file(&path, "it adds no special tokens, as an encoder's tokenizer does"));
        }
        if window <= opening.len() + closing.len() {
            return Err(Error::file(&folder.join("config.json"), "the model's window has no room for text"));
        }
        let unknown = inner.token_to_id("[UNK]").or(inner.token_to_id("<unk>"));
        let before_text = opening.len() + inner.encode(prompt, false).map_err(damaged)?.len();
        if window <= before_text + closing.len() {
            return Err(Error::LongPrompt);
        }
        // As in sentence-transformers, the prompt is measured alone, and the opening tokens go with it.
        let unpooled = if prompt.is_empty() || settings::pools_prompt(folder)? { 0 } else { before_text };
        Ok(Self { inner, opening, closing, unknown, window, prompt: prompt.into(), unpooled })
    }

    /// Number of tokens in the vocabulary.
    pub fn size(&self) -> usize {
        self.inner.get_vocab_size(true)
    }

    /// The known tokens of one word alone.
    pub fn ids(&self, word: &str) -> Result<Vec<u32>, Error> {
        Ok(self
            .all_tokens(word)?
            .into_iter()
            .map(|token| token.id)
            .filter(|&id| Some(id) != self.unknown)
            .collect())
    }

    /// Whether it has tokens for all of a word.
    pub fn knows(&self, word: &str) -> bool {
        self.all_tokens(word).is_ok_and(|tokens| {
            !tokens.is_empty() && tokens.iter().all(|token| Some(token.id) != self.unknown)
        })
    }

    /// Reads the prompt and the text as one string. A token that reaches into the text is the text's.
    pub(crate) fn tokenize(&self, text: &str) -> Result<Tokens, Error> {
        let before = self.prompt.len();
        let mut own = self.all_tokens(&[&self.prompt, text].concat())?;
        let in_prompt =
            own.iter().take_while(|token| token.bytes.start < before && token.bytes.end <= before).count();
        let prompt: Vec<u32> = own.drain(..in_prompt).map(|token| token.id).collect();
        for Token { bytes, .. } in &mut own {
            *bytes = bytes.start.saturating_sub(before)..bytes.end.saturating_sub(before);
        }
        if self.window <= self.opening.len() + prompt.len() + self.closing.len() {
            return Err(Error::LongPrompt);
        }
        Ok(Tokens { prompt, own })
    }

    fn all_tokens(&self, text: &str) -> Result<Vec<Token>, Error> {
        let (mut tokens, mut start) = (Vec::new(), 0);
        while start < text.len() {
            let end = start + piece_length(&text[start..]);
            let piece =
                self.inner.encode(&text[start..end], false).map_err(|e| Error::Tokenizer(e.to_string()))?;
            let words = piece.get_word_ids();
            tokens.extend(piece.get_ids().iter().zip(piece.get_offsets()).enumerate().map(
                |(i, (&id, &(from, to)))| Token {
                    id,
                    bytes: start + from..start + to,
                    starts_word: i == 0 || words[i] != words[i - 1],
                },
            ));
            start = end;
        }
        Ok(tokens)
    }

    /// Cuts tokens into windows of about equal length, between words where that is possible.
    /// No tokens make one empty window.
    pub(crate) fn windows(&self, Tokens { prompt, own: tokens }: &Tokens) -> Vec<Range<usize>> {
        let room = self.window - self.opening.len() - prompt.len() - self.closing.len();
        let (mut windows, mut start) = (Vec::new(), 0);
        while tokens.len() - start > room {
            let left = tokens.len() - start;
            let even = start + left.div_ceil(left.div_ceil(room));
            let mut nearby = (even..=start + room).chain(((start + even).div_ceil(2)..even).rev());
            let end = nearby.find(|&cut| tokens[cut].starts_word).unwrap_or(even);
            windows.push(start..end);
            start = end;
        }
        windows.push(start..tokens.len());
        windows
    }
}

/// A piece ends before a run of spaces, where a cut changes no token.
fn piece_length(text: &str) -> usize {
    if text.len() <= PIECE_BYTES {
        return text.len();
    }
    let most = &text[..text.floor_char_boundary(PIECE_BYTES)];
    most.rfind(' ').map(|space| most[..space].trim_end().len()).filter(|&end| end > 0).unwrap_or(most.len())
}
