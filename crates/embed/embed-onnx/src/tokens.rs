//! From a text to tokens, and from tokens to windows.

use std::ops::Range;
use std::path::Path;

use tokenizers::normalizers::{Lowercase, Sequence};

use crate::error::Error;
use crate::settings;

/// The tokenizer needs about a hundred times its input in memory, so it gets a long text in chunks.
const CHUNK_BYTES: usize = 1 << 14;

pub(crate) struct Token {
    pub id: u32,
    pub bytes: Range<usize>,
    starts_word: bool,
}

/// A text as the model reads it, without special tokens.
pub(crate) struct Tokens {
    /// The prompt's ids. They can depend on how the text starts, since a token can hold the space before it.
    pub prompt: Vec<u32>,
    pub text: Vec<Token>,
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
        // `from_file` is generic, and would have the library's whole parser compiled again here.
        let json = std::fs::read_to_string(&path).map_err(|error| Error::file(&path, error))?;
        let mut inner: tokenizers::Tokenizer = json.parse().map_err(damaged)?;
        inner.with_padding(None).with_truncation(None).map_err(damaged)?;
        // A text that spells "[SEP]" means those five characters.
        inner.set_encode_special_tokens(true);
        if settings::lower_case(folder)? {
            let steps = [Lowercase.into()].into_iter().chain(inner.get_normalizer().cloned()).collect();
            inner.with_normalizer(Some(Sequence::new(steps))).map_err(damaged)?;
        }
        // What the tokenizer puts around one word, it puts around every text.
        let probe = inner.encode("a", true).map_err(damaged)?;
        let is_special = probe.get_special_tokens_mask();
        let text_start = is_special.iter().position(|&flag| flag == 0).unwrap_or(0);
        let text_end = is_special.iter().rposition(|&flag| flag == 0).map_or(0, |last| last + 1);
        let opening = probe.get_ids()[..text_start].to_vec();
        let closing = probe.get_ids()[text_end..].to_vec();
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

    pub(crate) fn id(&self, token: &str) -> Option<u32> {
        self.inner.token_to_id(token)
    }

    /// The known tokens of one word alone.
    pub fn ids(&self, word: &str) -> Result<Vec<u32>, Error> {
        let tokens = self.all_tokens(word)?;
        Ok(tokens.into_iter().filter(|token| self.is_known(token)).map(|token| token.id).collect())
    }

    /// Whether it has tokens for all of a word.
    pub fn knows(&self, word: &str) -> bool {
        let Ok(tokens) = self.all_tokens(word) else { return false };
        !tokens.is_empty() && tokens.iter().all(|token| self.is_known(token))
    }

    fn is_known(&self, token: &Token) -> bool {
        Some(token.id) != self.unknown
    }

    /// Reads the prompt and the text as one string. A token that reaches into the text is the text's.
    pub(crate) fn tokenize(&self, text: &str) -> Result<Tokens, Error> {
        let text_start = self.prompt.len();
        let mut tokens = self.all_tokens(&[&self.prompt, text].concat())?;
        let in_prompt = tokens
            .iter()
            .take_while(|token| token.bytes.start < text_start && token.bytes.end <= text_start)
            .count();
        let prompt: Vec<u32> = tokens.drain(..in_prompt).map(|token| token.id).collect();
        for Token { bytes, .. } in &mut tokens {
            *bytes = bytes.start.saturating_sub(text_start)..bytes.end.saturating_sub(text_start);
        }
        if self.window <= self.opening.len() + prompt.len() + self.closing.len() {
            return Err(Error::LongPrompt);
        }
        Ok(Tokens { prompt, text: tokens })
    }

    fn all_tokens(&self, text: &str) -> Result<Vec<Token>, Error> {
        let mut tokens = Vec::new();
        let mut start = 0;
        while start < text.len() {
            let end = start + chunk_length(&text[start..]);
            let chunk = self
                .inner
                .encode(&text[start..end], false)
                .map_err(|error| Error::Tokenizer(error.to_string()))?;
            let words = chunk.get_word_ids();
            tokens.reserve(chunk.len());
            for (index, (&id, &(from, to))) in chunk.get_ids().iter().zip(chunk.get_offsets()).enumerate() {
                let starts_word = index == 0 || words[index] != words[index - 1];
                tokens.push(Token { id, bytes: start + from..start + to, starts_word });
            }
            start = end;
        }
        Ok(tokens)
    }

    /// Cuts tokens into windows of about equal length, between words where that is possible.
    /// No tokens make one empty window.
    pub(crate) fn windows(&self, tokens: &Tokens) -> Vec<Range<usize>> {
        let room = self.window - self.opening.len() - tokens.prompt.len() - self.closing.len();
        let tokens = &tokens.text;
        let mut windows = Vec::new();
        let mut start = 0;
        while tokens.len() - start > room {
            let tokens_left = tokens.len() - start;
            let windows_left = tokens_left.div_ceil(room);
            let even_cut = start + tokens_left.div_ceil(windows_left);
            let later_cuts = even_cut..=start + room;
            let earlier_cuts = ((start + even_cut).div_ceil(2)..even_cut).rev();
            let end = later_cuts.chain(earlier_cuts).find(|&cut| tokens[cut].starts_word).unwrap_or(even_cut);
            windows.push(start..end);
            start = end;
        }
        windows.push(start..tokens.len());
        windows
    }
}

/// A chunk ends before a run of spaces, where a cut changes no token.
fn chunk_length(text: &str) -> usize {
    if text.len() <= CHUNK_BYTES {
        return text.len();
    }
    let longest = &text[..text.floor_char_boundary(CHUNK_BYTES)];
    let before_spaces = longest.rfind(' ').map(|space| longest[..space].trim_end().len());
    before_spaces.filter(|&length| length > 0).unwrap_or(longest.len())
}
