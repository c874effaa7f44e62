use crate::common::Scratch;
use crate::{BROKEN, SOLUTION, link, replay, variant};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::Child;

const APP: &str = "Origin: https://sudokupad.app";

struct Server {
    child: Child,
    address: SocketAddr,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(scratch: &Scratch, options: &[&str]) -> Server {
        let mut child =
            scratch.command(&[&["serve", "--port", "0"], options].concat()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { child, address: url.strip_prefix("http://").unwrap().parse().unwrap() }
    }

    /// Sends a request with exactly these headers, apart from those that frame it.
    fn send(&self, line: &str, headers: &[&str], body: &str) -> Reply {
        let framing = format!("Connection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        let head: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(format!("{line} HTTP/1.1\r\n{head}{framing}{body}").as_bytes()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn host(&self) -> String {
        format!("Host: {}", self.address)
    }

    fn check(&self, body: &str) -> (u16, Value) {
        let reply = self.send("POST /v1/check", &[&self.host(), APP], body);
        assert!(reply.head.contains("access-control-allow-origin: https://sudokupad.app"));
        (reply.status, serde_json::from_str(&reply.body).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_answers_as_the_command_does() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let game = replay(&link(Some(SOLUTION)), BROKEN);
    let printed = scratch.run_with_input(&["check", "--to", "json", "--colours", "auto"], &game);
    let printed = serde_json::from_str(&printed.exits(1).stdout).unwrap();
    let body = json!({"document": game, "colours": "auto"});
    assert_eq!(server.check(&body.to_string()), (200, printed));
}

#[test]
fn only_its_own_host_and_known_origins_are_answered() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--allow-origin", "http://mine.test:8000/"]);
    assert_eq!(server.address.ip(), Ipv4Addr::LOCALHOST);
    let host = server.host();
    let port = server.address.port();
    for (headers, status) in [
        (&[&*host][..], 200),
        (&[&format!("Host: localhost:{port}"), APP], 200),
        (&[&host, "Origin: http://mine.test:8000"], 200),
        (&[], 403),
        (&[&format!("Host: other.test:{port}")], 403),
        (&["Host: 127.0.0.1"], 403),
        (&[&host, "Origin: https://sudokupad.app.other.test"], 403),
        (&[&host, "Origin: http://sudokupad.app"], 403),
        (&[&host, "Origin: null"], 403),
    ] {
        let reply = server.send("GET /", headers, "");
        assert_eq!(reply.status, status, "{headers:?}");
        assert!(status == 200 || !reply.head.contains("access-control"), "{headers:?}");
    }
    let preflight = server.send("OPTIONS /v1/check", &[&host, APP], "");
    assert!(preflight.status == 204 && preflight.head.contains("allow-private-network: true"));
}

#[test]
fn bad_requests_get_their_cause() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    for (body, status, cause) in [
        (" ".repeat((4 << 20) + 1), 413, "4194304 bytes"),
        ("[".repeat(100_000), 400, "in the request"),
        (json!({"document": "", "colours": "red"}).to_string(), 400, "parity"),
        (json!({"document": variant()}).to_string(), 422, "antiknight"),
    ] {
        let (found, reply) = server.check(&body);
        assert!(found == status && reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn the_userscript_is_set_up_for_this_server() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--allow-origin", "http://mine.test"]);
    let script = server.send("GET /dokulab.user.js", &[&server.host()], "").body;
    assert!(script.contains(&format!("const PORT = {};", server.address.port())));
    assert!(script.contains(&format!("DEFAULT_PORT = {};", dokulab_marks::Server::DEFAULT_PORT)));
    assert!(script.contains("@include      http://mine.test/*"));
}

#[test]
fn a_taken_port_or_a_wildcard_origin_is_refused() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Scratch::new().run(&["serve", "--port", &port]).exits(2).says("--port");
    Scratch::new().run(&["serve", "--port", "0", "--allow-origin", "*"]).exits(2).says("no origin");
}
