//! Coding many texts: in batches, a few at once, and none twice.

use std::sync::{Mutex, PoisonError};

use whyclust_context::Context;
use whyclust_llm::{Client, Error, Progress, Prompt, Result};

use crate::journal::Journal;
use crate::scheme::{Scheme, Text};

/// A batch has at most so many texts, and so many bytes unless one text has more. It then fits a small model's context.
const BATCH_TEXTS: usize = 10;
const BATCH_BYTES: usize = 6000;
/// After so many requests in a row that brought nothing, the model is taken to be of no use.
const PATIENCE: usize = 8;

/// Some texts that a model is to code.
pub struct Coding<'a> {
    client: &'a Client,
    scheme: Scheme,
    texts: Vec<Text<'a>>,
    /// A hash of the model, and of all that it is told besides the texts.
    setting: blake3::Hasher,
}

/// What a coding has come to.
#[derive(Debug)]
pub struct Coded {
    /// For each text, the positions of its codes in the scheme, if it has got an answer.
    pub answers: Vec<Option<Vec<usize>>>,
    /// The last reason why one has not.
    pub trouble: Option<Error>,
}

/// What the threads of a coding share.
struct Shared<'a> {
    journal: &'a mut Journal,
    /// The requests since the last that brought an answer.
    fruitless: usize,
    trouble: Option<Error>,
    /// What ends the job. Requests that are under way are still waited for, since they are paid for.
    failure: Option<Error>,
}

fn batches<'a>(texts: Vec<Text<'a>>, most_texts: usize) -> Vec<Vec<Text<'a>>> {
    let mut batches = Vec::<Vec<Text>>::new();
    for text in texts {
        let has_room = |batch: &&mut Vec<Text>| {
            let bytes: usize = batch.iter().chain([&text]).map(|text| text.text.len()).sum();
            batch.len() < most_texts && bytes <= BATCH_BYTES
        };
        match batches.last_mut().filter(has_room) {
            Some(batch) => batch.push(text),
            None => batches.push(vec![text]),
        }
    }
    batches
}

impl<'a> Coding<'a> {
    /// Prepares one. Nothing is sent.
    pub fn new(client: &'a Client, scheme: Scheme, texts: Vec<Text<'a>>) -> Self {
        let mut setting = blake3::Hasher::new();
        let Prompt { instructions, data, .. } = scheme.prompt(&[]);
        setting.update(serde_json::json!([client.model(), instructions, data]).to_string().as_bytes());
        Self { client, scheme, texts, setting }
    }

    fn key(&self, text: &Text) -> String {
        self.setting.clone().update(text.text.as_bytes()).finalize().to_string()
    }

    /// The texts that a journal has no answer on.
    pub fn unanswered(&self, journal: &Journal) -> Vec<Text<'a>> {
        self.texts.iter().copied().filter(|text| journal.get(&self.key(text)).is_none()).collect()
    }

    /// What is sent for those, if all goes well.
    pub fn prompts(&self, journal: &Journal) -> Vec<Prompt> {
        batches(self.unanswered(journal), BATCH_TEXTS).iter().map(|batch| self.scheme.prompt(batch)).collect()
    }

    /// Asks for what the journal lacks, with so many requests at once. A text that gets no answer in its batch is asked
    /// for once more, alone, so that one bad text spoils no other.
    pub fn run(&self, journal: &mut Journal, at_once: usize, context: &Context) -> Result<Coded> {
        journal.keep(Vec::new())?;
        let progress = Progress::new(context, "coding by the language model", Some(self.texts.len()));
        progress.advance(self.texts.len() - self.unanswered(journal).len());
        let mut shared = Shared { journal, fruitless: 0, trouble: None, failure: None };
        for most_texts in [BATCH_TEXTS, 1] {
            let queue = batches(self.unanswered(shared.journal), most_texts).into_iter();
            let work = Mutex::new((queue, &mut shared));
            std::thread::scope(|scope| {
                for _ in 0..at_once.max(1) {
                    scope.spawn(|| self.work_off(&work, &progress));
                }
            });
        }
        let Shared { journal, mut trouble, failure, .. } = shared;
        if journal.is_empty() {
            journal.discard();
        }
        let answers: Vec<_> = self.texts.iter().map(|text| journal.get(&self.key(text)).cloned()).collect();
        match failure.or_else(|| trouble.take_if(|_| answers.iter().all(Option::is_none))) {
            Some(error) => Err(error),
            None => Ok(Coded { answers, trouble }),
        }
    }

    /// One thread's part: it takes batches until none is left, or the job has ended.
    fn work_off(
        &self,
        work: &Mutex<(impl Iterator<Item = Vec<Text<'a>>>, &mut Shared)>,
        progress: &Progress,
    ) {
        let lock = || work.lock().unwrap_or_else(PoisonError::into_inner);
        let next_batch = || {
            let (queue, shared) = &mut *lock();
            queue.next().filter(|_| shared.failure.is_none() && shared.fruitless < PATIENCE)
        };
        while let Some(batch) = next_batch() {
            let reply = self.client.ask(&self.scheme.prompt(&batch), progress);
            let (_, shared) = &mut *lock();
            match reply.and_then(|reply| self.take_in(&reply, &batch, shared)) {
                Ok(answered) => progress.advance(answered),
                Err(error @ Error::Request(_)) => {
                    shared.fruitless += 1;
                    shared.trouble = Some(error);
                }
                Err(error) => _ = shared.failure.get_or_insert(error),
            }
        }
    }

    /// Keeps the answers in a reply, and returns how many there are.
    fn take_in(&self, reply: &str, batch: &[Text], shared: &mut Shared) -> Result<usize> {
        let lacking = || Error::Request("the reply did not give each row codes of the frame".into());
        let on_texts = batch.iter().zip(self.scheme.read(reply, batch));
        let answers: Vec<_> = on_texts.filter_map(|(text, codes)| Some((self.key(text), codes?))).collect();
        let answered = answers.len();
        if answered == 0 {
            return Err(lacking());
        }
        if answered < batch.len() {
            shared.trouble = Some(lacking());
        }
        shared.journal.keep(answers)?;
        shared.fruitless = 0;
        Ok(answered)
    }
}

#[test]
fn a_long_text_goes_whole_and_alone() {
    let long = "a".repeat(BATCH_BYTES);
    let text_of = |row: usize| Text { row, text: if row == 12 { &long } else { "short" } };
    let batches = batches((0..15).map(text_of).collect(), BATCH_TEXTS);
    assert_eq!(batches.iter().map(Vec::len).collect::<Vec<_>>(), [10, 2, 1, 2]);
}
