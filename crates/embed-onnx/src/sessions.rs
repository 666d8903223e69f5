//! Single-threaded ONNX Runtime sessions: as many as have been needed at once.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ndarray::Array3;
use ort::environment::Environment;
use ort::logging::LogLevel;
use ort::session::Session;
use ort::session::builder::GraphOptimizationLevel;
use ort::value::Tensor;

use crate::Error;

/// The names that exports give their token vectors.
const OUTPUTS: [&str; 2] = ["last_hidden_state", "token_embeddings"];

pub(crate) struct Sessions {
    environment: Environment,
    graph: PathBuf,
    idle: Mutex<Vec<Session>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A process has one environment, made from the first library that loads.
fn environment(runtime: &Path) -> Result<Environment, Error> {
    static ENVIRONMENT: Mutex<Option<Environment>> = Mutex::new(None);
    let mut slot = lock(&ENVIRONMENT);
    if let Some(environment) = &*slot {
        return Ok(environment.clone());
    }
    let failed = |cause: String| Error::Runtime { path: runtime.to_owned(), cause };
    let builder = ort::init_from(runtime).map_err(|error| failed(error.to_string()))?;
    let environment = builder.with_telemetry(false).build().map_err(|error| failed(error.to_string()))?;
    // Failures come back as errors; the runtime need not print them too.
    environment.set_log_level(LogLevel::Fatal);
    Ok(slot.insert(environment).clone())
}

impl Sessions {
    /// Opens the first session, so that a bad graph is found at once.
    pub fn open(runtime: &Path, graph: &Path) -> Result<Self, Error> {
        let sessions =
            Self { environment: environment(runtime)?, graph: graph.to_owned(), idle: Mutex::default() };
        let first = sessions.start()?;
        lock(&sessions.idle).push(first);
        Ok(sessions)
    }

    fn start(&self) -> Result<Session, Error> {
        let start = || -> ort::Result<Session> {
            Session::builder(&self.environment)?
                .with_optimization_level(GraphOptimizationLevel::Level2)?
                .with_intra_threads(1)?
                .with_log_level(LogLevel::Fatal)?
                // A plan for each batch shape would be kept for ever.
                .with_memory_pattern(false)?
                .commit_from_file(&self.graph)
        };
        start().map_err(|error| Error::file(&self.graph, error))
    }

    pub fn count(&self) -> usize {
        lock(&self.idle).len()
    }

    /// Token vectors, (texts, tokens, dimensions), for `texts` rows of ids of one length.
    pub fn run(&self, ids: &[i64], texts: usize) -> Result<Array3<f32>, Error> {
        let idle = lock(&self.idle).pop();
        let mut session = idle.map_or_else(|| self.start(), Ok)?;
        let states = run(&mut session, ids, [texts, ids.len() / texts]);
        lock(&self.idle).push(session);
        states.map_err(|error| Error::Inference(error.to_string()))
    }
}

fn run(session: &mut Session, ids: &[i64], shape: [usize; 2]) -> ort::Result<Array3<f32>> {
    let mut inputs = Vec::new();
    for input in session.inputs() {
        let values = match input.name() {
            "input_ids" => ids.to_vec(),
            "attention_mask" => vec![1; ids.len()],
            "token_type_ids" => vec![0; ids.len()],
            other => return Err(ort::Error::new(format!("it wants the unknown input {other:?}"))),
        };
        inputs.push((input.name().to_owned(), Tensor::from_array((shape, values))?));
    }
    let outputs = session.run(inputs)?;
    let output = OUTPUTS.iter().find_map(|name| outputs.get(name));
    let output = output.ok_or_else(|| ort::Error::new("it has no last_hidden_state output"))?;
    let (_, values) = output.try_extract_tensor::<f32>()?;
    if values.is_empty() || !values.iter().fold(true, |finite, value| finite & value.is_finite()) {
        return Err(ort::Error::new("its output is not numbers"));
    }
    Array3::from_shape_vec((shape[0], shape[1], values.len() / ids.len()), values.to_vec())
        .map_err(|_| ort::Error::new("its output is not one vector for each token"))
}
