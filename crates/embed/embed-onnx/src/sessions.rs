//! Single-threaded ONNX Runtime sessions: as many as have been needed at once.

use std::error::Error as _;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use ndarray::Array3;
use ort::LoadDynamicError;
use ort::environment::Environment;
use ort::logging::LogLevel;
use ort::session::Session;
use ort::session::builder::GraphOptimizationLevel;
use ort::value::Tensor;

use crate::config::Kernels;
use crate::error::Error;
use crate::operators;

/// The names that exports give their token vectors.
const OUTPUTS: [&str; 2] = ["last_hidden_state", "token_embeddings"];

/// The first session with our operators adds their domain to a table of the whole process, which the runtime does not guard.
/// So a graph's first session starts alone, and later ones only read the table.
static DOMAINS: RwLock<()> = RwLock::new(());

pub(crate) struct Sessions {
    environment: Environment,
    graph: PathBuf,
    kernels: Kernels,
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
    let builder = ort::init_from(runtime).map_err(|error| match &error {
        // Only the source says what the system objected to.
        LoadDynamicError::Dlopen { error, .. } => {
            load_failure(runtime, error.source().unwrap_or(error).to_string(), cfg!(windows))
        }
        other => failed(other.to_string()),
    })?;
    let environment = builder.with_telemetry(false).build().map_err(|error| failed(error.to_string()))?;
    // Failures come back as errors; the runtime need not print them too.
    environment.set_log_level(LogLevel::Fatal);
    Ok(slot.insert(environment).clone())
}

/// When a library that exists does not load on Windows, these codes mean that a library which it needs is
/// missing (126), lacks a function (127) or fails to start (1114). All but Visual C++'s come with Windows.
fn load_failure(runtime: &Path, cause: String, is_windows: bool) -> Error {
    let is_about_dependency =
        [126, 127, 1114].iter().any(|code| cause.ends_with(&format!("(os error {code})")));
    let path = runtime.to_owned();
    if is_windows && is_about_dependency && path.is_file() {
        Error::VisualCpp { path }
    } else {
        Error::Runtime { path, cause }
    }
}

impl Sessions {
    /// Opens the first session, so that a bad graph is found at once.
    pub fn open(runtime: &Path, graph: &Path, kernels: Kernels) -> Result<Self, Error> {
        let sessions = Self {
            environment: environment(runtime)?,
            graph: graph.to_owned(),
            kernels,
            idle: Mutex::default(),
        };
        let _alone = DOMAINS.write().unwrap_or_else(PoisonError::into_inner);
        let first = sessions.start()?;
        lock(&sessions.idle).push(first);
        Ok(sessions)
    }

    fn start(&self) -> Result<Session, Error> {
        let start = || -> ort::Result<Session> {
            let mut builder = Session::builder(&self.environment)?
                .with_optimization_level(GraphOptimizationLevel::Level2)?
                .with_intra_threads(1)?
                .with_log_level(LogLevel::Fatal)?
                // A plan for each batch shape would be kept for ever.
                .with_memory_pattern(false)?;
            if self.kernels == Kernels::Fused {
                builder = builder.with_operators(operators::domain()?)?;
            }
            builder.commit_from_file(&self.graph)
        };
        start().map_err(|error| Error::file(&self.graph, error))
    }

    pub fn count(&self) -> usize {
        lock(&self.idle).len()
    }

    /// Token vectors, (texts, tokens, dimensions), for `texts` rows of ids of one length.
    pub fn run(&self, ids: &[i64], texts: usize) -> Result<Array3<f32>, Error> {
        let idle = lock(&self.idle).pop();
        let mut session = match idle {
            Some(session) => session,
            None => {
                let _reading = DOMAINS.read().unwrap_or_else(PoisonError::into_inner);
                self.start()?
            }
        };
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
    // Unlike `all`, this fold has no early exit, so it is vectorised.
    let is_finite = values.iter().fold(true, |is_finite, value| is_finite & value.is_finite());
    if values.is_empty() || !is_finite {
        return Err(ort::Error::new("its output is not numbers"));
    }
    let [texts, tokens] = shape;
    Array3::from_shape_vec((texts, tokens, values.len() / ids.len()), values.to_vec())
        .map_err(|_| ort::Error::new("its output is not one vector for each token"))
}

#[test]
fn windows_is_told_to_install_visual_cpp_only_when_that_can_help() {
    let library = tempfile::NamedTempFile::new().unwrap();
    let advises = |path: &Path, code, is_windows| {
        let cause = std::io::Error::from_raw_os_error(code).to_string();
        load_failure(path, cause, is_windows).to_string().contains("vc_redist.x64.exe")
    };
    assert!([126, 127, 1114].into_iter().all(|code| advises(library.path(), code, true)));
    // 193 is a file that is no library for this processor.
    assert!(!advises(library.path(), 193, true));
    assert!(!advises(library.path(), 126, false));
    assert!(!advises(&library.path().join("missing"), 126, true));
}
