//! A hub on the loopback interface, with one model. It also answers as a proxy for any other host.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use sha2::Digest;

pub const NAME: &str = "owner/model";
pub const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// A way to answer one request other than with its page.
#[derive(Clone)]
pub enum Answer {
    /// A status with these header lines, and no body.
    Status(u16, String),
    /// The page, with these header lines too.
    With(String),
    /// Closes the connection without a word.
    HangUp,
    /// Closes the connection after so many bytes of the body.
    Cut(usize),
    /// As `Cut`, from a server that does not say how long the body is.
    CutUnannounced(usize),
    IgnoreRange,
}

/// A file of the model.
#[derive(Clone, Copy)]
pub struct ModelFile<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
}

pub const fn file<'a>(path: &'a str, bytes: &'a [u8]) -> ModelFile<'a> {
    ModelFile { path, bytes }
}

pub struct Request {
    /// A path, or for a proxy a whole address.
    pub target: String,
    pub headers: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Hub {
    pub url: String,
    /// The body for each path.
    pub pages: Mutex<BTreeMap<String, Vec<u8>>>,
    answers: Mutex<BTreeMap<String, VecDeque<Answer>>>,
    requests: Mutex<Vec<Request>>,
}

pub fn page(path: &str) -> String {
    format!("/{NAME}/resolve/{COMMIT}/{path}")
}

pub fn tree() -> String {
    format!("/api/models/{NAME}/tree/{COMMIT}?recursive=true")
}

pub fn main_branch() -> String {
    format!("/api/models/{NAME}/revision/main")
}

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", sha2::Sha256::digest(bytes))
}

pub fn git_blob(bytes: &[u8]) -> String {
    format!("{:x}", sha1::Sha1::digest([format!("blob {}\0", bytes.len()).as_bytes(), bytes].concat()))
}

pub fn listing(files: &[ModelFile]) -> Vec<u8> {
    let entries = files.iter().map(|ModelFile { path, bytes }| {
        let lfs = (bytes.len() > 1000).then(|| json!({"oid": sha256(bytes)}));
        json!({"path": path, "size": bytes.len(), "oid": git_blob(bytes), "lfs": lfs})
    });
    entries.collect::<Value>().to_string().into()
}

impl Hub {
    pub fn serve(files: &[ModelFile]) -> Arc<Self> {
        let mut pages: BTreeMap<_, _> =
            files.iter().map(|ModelFile { path, bytes }| (page(path), bytes.to_vec())).collect();
        pages.insert(tree(), listing(files));
        pages.insert(main_branch(), json!({"sha": COMMIT}).to_string().into());

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let hub = Arc::new(Self { url, pages: pages.into(), ..Self::default() });
        let server = Arc::clone(&hub);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                server.answer(stream);
            }
        });
        hub
    }

    /// Sets the answers to the next requests for a path.
    pub fn plan(&self, path: &str, answers: impl IntoIterator<Item = Answer>) {
        self.answers.lock().unwrap().insert(path.into(), answers.into_iter().collect());
    }

    /// The requests since the last call of this or the next two.
    pub fn take(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    pub fn take_requests(&self) -> Vec<String> {
        self.take().into_iter().map(|request| request.target).collect()
    }

    /// The byte from which each request for a path asked.
    pub fn take_starts(&self, path: &str) -> Vec<usize> {
        self.take().iter().filter(|request| request.target == path).map(Request::start).collect()
    }

    fn answer(&self, mut stream: TcpStream) {
        let Some(request) = Request::read(&stream) else { return };
        let planned = self.answers.lock().unwrap().get_mut(request.path()).and_then(VecDeque::pop_front);
        let page = self.pages.lock().unwrap().get(request.path()).cloned();
        let start = if matches!(planned, Some(Answer::IgnoreRange)) { 0 } else { request.start() };
        self.requests.lock().unwrap().push(request);

        let (status, mut head, mut body) = match (&planned, page) {
            (Some(Answer::HangUp), _) => return,
            (Some(Answer::Status(status, head)), _) => (*status, head.clone(), Vec::new()),
            (_, None) => (404, String::new(), Vec::new()),
            (_, Some(page)) if start == 0 => (200, String::new(), page),
            (_, Some(page)) => {
                let range = format!("Content-Range: bytes {start}-{}/{}\r\n", page.len() - 1, page.len());
                (206, range, page[start..].into())
            }
        };
        if !matches!(planned, Some(Answer::CutUnannounced(_))) {
            head += &format!("Content-Length: {}\r\n", body.len());
        }
        match planned {
            Some(Answer::Cut(bytes) | Answer::CutUnannounced(bytes)) => body.truncate(bytes),
            Some(Answer::With(lines)) => head += &lines,
            _ => {}
        }
        let head = format!("HTTP/1.1 {status} Mock\r\n{head}Connection: close\r\n\r\n");
        let _ = stream.write_all(&[head.as_bytes(), &body].concat());
    }
}

impl Request {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut lines =
            BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let target = lines.next()?.split(' ').nth(1)?.to_owned();
        let mut headers = BTreeMap::new();
        for line in lines {
            if let Some((name, value)) = line.split_once(": ") {
                headers.insert(name.to_lowercase(), value.to_owned());
            }
        }
        Some(Self { target, headers })
    }

    /// The target without any scheme and host.
    fn path(&self) -> &str {
        match self.target.strip_prefix("http://") {
            Some(address) => &address[address.find('/').unwrap()..],
            None => &self.target,
        }
    }

    /// The byte from which it asks.
    fn start(&self) -> usize {
        let range =
            self.headers.get("range").and_then(|range| range.strip_prefix("bytes=")?.strip_suffix('-'));
        range.map_or(0, |start| start.parse().unwrap())
    }
}

pub fn status(code: u16) -> Answer {
    Answer::Status(code, String::new())
}

pub fn redirect(to: &str) -> Answer {
    Answer::Status(302, format!("Location: {to}\r\n"))
}
