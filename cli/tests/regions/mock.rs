//! A server and a client as a learner might write them: one request for each connection.

use serde_json::Value;
use socket2::{Domain, Socket, Type};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::time::Duration;

/// A port of our own, which refuses connections until it is opened.
pub struct Port {
    socket: Socket,
    pub url: String,
}

/// A status and a body; none to hang up without a word.
pub type Reply = Option<(u16, String)>;

impl Port {
    pub fn reserve() -> Port {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
        let url = format!("http://{}", socket.local_addr().unwrap().as_socket().unwrap());
        Port { socket, url }
    }

    /// Lets `answer` reply to each method, route and body, one at a time.
    pub fn open(self, mut answer: impl FnMut(&str, &str, &str) -> Reply + Send + 'static) {
        self.socket.listen(128).unwrap();
        let listener = TcpListener::from(self.socket);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Some((first_line, body)) = read_message(&stream) else { continue };
                let words: Vec<&str> = first_line.split(' ').collect();
                if let Some((status, body)) = answer(words[0], words[1], &body) {
                    let head = format!("HTTP/1.0 {status} -\r\nContent-Length: {}", body.len());
                    let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
                }
            }
        });
    }

    /// Takes everything, and keeps it.
    pub fn record(self) -> Inbox {
        let (keep, kept) = mpsc::channel();
        self.open(move |_, route, body| {
            keep.send((route.to_owned(), serde_json::from_str(body).unwrap())).ok()?;
            Some((200, String::new()))
        });
        Inbox(kept)
    }
}

pub struct Inbox(mpsc::Receiver<(String, Value)>);

impl Inbox {
    /// The next request's route and body.
    pub fn next(&self) -> (String, Value) {
        self.0.recv_timeout(Duration::from_secs(120)).expect("a message")
    }
}

pub fn request(url: &str, method: &str, route: &str, body: &str) -> (u16, String) {
    request_with(url, &format!("{method} {route} HTTP/1.1"), body)
}

/// `head` is the request line, and any further headers.
pub fn request_with(url: &str, head: &str, body: &str) -> (u16, String) {
    let host = url.strip_prefix("http://").unwrap();
    let mut stream = TcpStream::connect(host).unwrap();
    let text = format!("{head}\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(text.as_bytes()).unwrap();
    let (first_line, body) = read_message(&stream).unwrap();
    (first_line.split(' ').nth(1).unwrap().parse().unwrap(), body)
}

pub fn get(url: &str, route: &str) -> Value {
    serde_json::from_str(&request(url, "GET", route, "").1).unwrap()
}

fn read_message(stream: &TcpStream) -> Option<(String, String)> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length = |line: &String| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok();
    let mut body = String::new();
    reader.take(head.iter().find_map(length).unwrap_or(0)).read_to_string(&mut body).ok()?;
    Some((head.into_iter().next()?, body))
}
