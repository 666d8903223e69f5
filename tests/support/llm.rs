//! A language model's server on this machine, which answers as it is told to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    /// The first line and the headers, in lower case.
    pub head: String,
    pub body: Value,
}

impl Request {
    fn read(stream: &TcpStream) -> Self {
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let head = head.join("\n").to_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        reader.read_exact(&mut body).unwrap();
        Self { head, body: serde_json::from_slice(&body).unwrap() }
    }

    /// The JSON in its last message.
    pub fn data(&self) -> Value {
        let last = self.body["messages"].as_array().unwrap().last().unwrap();
        assert_eq!(last["role"], "user");
        serde_json::from_str(last["content"].as_str().unwrap()).unwrap()
    }
}

pub struct Server {
    pub endpoint: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// `answer` gets the number of each request, from 0, and gives the whole response.
    pub fn start(answer: impl Fn(usize) -> String + Send + Sync + 'static) -> Self {
        Self::reading(move |number, _| answer(number))
    }

    /// The same, but `answer` gets the request too. It may take its time, while others are answered.
    pub fn reading(answer: impl Fn(usize, &Request) -> String + Send + Sync + 'static) -> Self {
        let answer = Arc::new(answer);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}/v1", listener.local_addr().unwrap());
        let server = Self { endpoint, requests: Arc::default() };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            for (number, stream) in listener.incoming().enumerate() {
                let mut stream = stream.unwrap();
                let request = Request::read(&stream);
                requests.lock().unwrap().push(request.clone());
                let answer = answer.clone();
                // The client hangs up on an answer that is too long, or too late.
                std::thread::spawn(move || stream.write_all(answer(number, &request).as_bytes()));
            }
        });
        server
    }

    /// All that it has been sent.
    pub fn heard(&self) -> String {
        self.requests().iter().map(|request| request.body.to_string()).collect()
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

pub fn response(status: u16, headers: &str, body: impl ToString) -> String {
    let body = body.to_string();
    let length = body.len();
    format!("HTTP/1.1 {status} X\r\nconnection: close\r\n{headers}content-length: {length}\r\n\r\n{body}")
}

pub fn completion(content: &Value, finish_reason: &str) -> String {
    let choice =
        json!({"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason});
    response(200, "", json!({"choices": [choice]}))
}

pub fn reply(content: &str) -> String {
    completion(&content.into(), "stop")
}

/// A good answer, whose name tells which request it was for.
pub fn label(number: usize) -> String {
    reply(&format!("Subject {number}\nAll about subject {number}."))
}

pub fn refusal(status: u16, message: &str) -> String {
    response(status, "", json!({"error": {"message": message}}))
}
