//! A hub on the loopback interface, with one model.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::json;
use sha2::Digest;

pub const NAME: &str = "owner/model";
pub const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

#[derive(Default)]
pub struct Hub {
    pub url: String,
    /// The body for each path.
    pub pages: Mutex<BTreeMap<String, Vec<u8>>>,
    pub requests: Mutex<Vec<String>>,
}

pub fn page(file: &str) -> String {
    format!("/{NAME}/resolve/{COMMIT}/{file}")
}

impl Hub {
    pub fn serve(files: &[(&str, &[u8])]) -> Arc<Self> {
        let listing = files.iter().map(|(path, bytes)| {
            let blob = sha1::Sha1::digest([format!("blob {}\0", bytes.len()).as_bytes(), bytes].concat());
            let lfs =
                (bytes.len() > 1000).then(|| json!({"oid": format!("{:x}", sha2::Sha256::digest(bytes))}));
            json!({"path": path, "size": bytes.len(), "oid": format!("{blob:x}"), "lfs": lfs})
        });
        let mut pages: BTreeMap<_, _> =
            files.iter().map(|(path, bytes)| (page(path), bytes.to_vec())).collect();
        let tree = format!("/api/models/{NAME}/tree/{COMMIT}?recursive=true");
        pages.insert(tree, json!(listing.collect::<Vec<_>>()).to_string().into());
        pages.insert(format!("/api/models/{NAME}/revision/main"), json!({"sha": COMMIT}).to_string().into());

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let hub = Arc::new(Self { url, pages: pages.into(), ..Self::default() });
        let server = Arc::clone(&hub);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head[0].split(' ').nth(1).unwrap();
                server.requests.lock().unwrap().push(path.into());
                let body = server.pages.lock().unwrap().get(path).cloned();
                let (status, body) = body.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
                let head = format!(
                    "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                    body.len()
                );
                let _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
        });
        hub
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}
