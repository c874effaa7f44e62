//! `regions serve` and `regions display`, against the letter of the protocol.

use crate::Running;
use crate::common::Scratch;
use crate::mock::{Port, get, request, request_with};
use serde_json::{Value, json};

/// Region C, and its outputs north, east, south, west and to the display, not yet open.
fn region_c(flags: &str) -> (Running, String, [Port; 5]) {
    let ports = [(); 5].map(|()| Port::reserve());
    let [north, east, south, west, display] = ports.each_ref().map(|port| &port.url);
    let words = format!(
        "regions serve --name C --listen 0 --north {north} --east {east} --south {south} \
         --west {west} --display {display} {flags}"
    );
    let mut region = Running::start(&Scratch::new(), &words);
    let url = region.output_line();
    assert!(url.starts_with("http://127.0.0.1:"), "{url}");
    (region, url, ports)
}

fn seven_from_f() -> Value {
    json!({"path": ["F"], "row": 1, "column": 1, "value": 7, "uuid": "any", "nb-of-msg": 0})
}

fn changed(mut message: Value, field: &str, value: Value) -> Value {
    message[field] = value;
    message
}

fn post(url: &str, route: &str, body: &Value) {
    assert_eq!(request(url, "POST", route, &body.to_string()), (200, String::new()));
}

#[test]
fn a_message_strikes_its_column_and_goes_on_once() {
    let (_region, url, ports) = region_c("");
    let [north, ..] = ports.map(Port::record);
    post(&url, "/input/south", &seven_from_f());
    let onward = json!({"path": ["F", "C"], "row": 1, "column": 1, "value": 7, "uuid": "any", "nb-of-msg": 1});
    assert_eq!(north.next(), ("/input/south".to_owned(), onward));
    let cells = get(&url, "/status")["cells"].clone();
    assert_eq!(cells[6], json!([1, 2, 3, 4, 5, 6, 8, 9]));
    assert_eq!(cells[1], json!([1, 2, 3, 4, 5, 6, 7, 8, 9]));

    post(&url, "/input/south", &seven_from_f());
    let status = get(&url, "/status");
    assert_eq!((&status["cells"], &status["sent"]), (&cells, &json!(1)));

    post(&url, "/reset", &json!({}));
    let status = get(&url, "/status");
    assert_eq!((&status["cells"][6], &status["received"]), (&cells[1], &json!(0)));
}

#[test]
fn a_given_goes_to_every_output_and_ends_when_it_returns() {
    let (_region, url, ports) = region_c("");
    let inboxes = ports.map(Port::record);
    post(&url, "/init/", &json!({"row": 2, "column": 3, "value": 5}));
    let sent = inboxes.each_ref().map(|inbox| inbox.next());
    let routes = sent.each_ref().map(|(route, _)| route);
    assert_eq!(routes, ["/input/south", "/input/west", "/input/north", "/input/east", "/show"]);
    let uuid = sent[0].1["uuid"].as_str().unwrap();
    let expected =
        json!({"row": 2, "column": 3, "value": 5, "uuid": uuid, "nb-of-msg": 1, "path": ["C"]});
    assert!(sent.iter().all(|(_, body)| *body == expected), "{sent:?}");

    post(&url, "/input/south", &changed(expected, "path", json!(["F"])));
    let status = get(&url, "/status");
    assert_eq!((&status["cells"][5], &status["sent"]), (&json!([5]), &json!(5)));
}

#[test]
fn a_bad_request_gets_its_reason_and_changes_nothing() {
    let (_region, url, _ports) = region_c("");
    let with = |field, value| changed(seven_from_f(), field, value).to_string();
    for (route, body, status, reason) in [
        ("/init/", "{\"row\":".to_owned(), 400, "EOF"),
        ("/init/", "[1,1,7]".to_owned(), 400, "JSON object"),
        ("/init/", String::new(), 400, "missing field `row`"),
        ("/init/", r#"{"row":0,"column":1,"value":7}"#.to_owned(), 400, "row must be"),
        ("/input/east", with("column", json!(4)), 400, "column must be a whole number from 1 to 3"),
        ("/input/east", with("value", json!(263)), 400, "from 1 to 9, not 263"),
        ("/input/east", with("value", json!("7")), 400, "value must be"),
        ("/input/east", with("nb-of-msg", json!(-1)), 400, "-1"),
        ("/input/east", with("extra", json!(1)), 400, "unknown field `extra`"),
        ("/input/east", with("uuid", json!("u".repeat(8 << 20))), 413, "longer than"),
        ("/input/up", String::new(), 404, "no such route"),
        ("/status", String::new(), 405, "another method"),
    ] {
        let reply = request(&url, "POST", route, &body);
        assert!(reply.0 == status && reply.1.contains(reason), "{reason}: {reply:?}");
    }
    let from_a_page = format!("POST /input/east HTTP/1.1\r\nOrigin: {url}");
    assert_eq!(request_with(&url, &from_a_page, &seven_from_f().to_string()).0, 403);
    assert_eq!(get(&url, "/status")["received"], 0);
    post(&url, "/input/east", &seven_from_f());
}

#[test]
fn a_neighbour_that_stays_away_is_named_and_misses_nothing_if_it_comes() {
    let (mut region, url, [north, ..]) = region_c("--patience 200ms");
    // Both are answered although the first cannot be passed on.
    post(&url, "/input/south", &seven_from_f());
    post(&url, "/input/south", &changed(seven_from_f(), "value", json!(8)));
    assert!(region.remark_after("error: region I (north of C) at ").starts_with(&north.url));
    let status = get(&url, "/status");
    assert!(status["error"].as_str().unwrap().contains("region I"));
    assert_eq!((&status["sent"], &status["delivered"]), (&json!(2), &json!(0)));

    let north = north.record();
    let mut values = std::iter::repeat_with(|| north.next().1["value"].clone());
    assert_eq!(values.next(), Some(json!(7)));
    // So little patience may repeat a message on a busy machine.
    assert_eq!(values.find(|value| value != 7), Some(json!(8)));
}

#[test]
fn the_display_places_a_digit_by_the_start_of_its_path() {
    let mut display = Running::start(&Scratch::new(), "regions display --listen 0");
    let url = display.output_line();
    post(&url, "/show", &changed(seven_from_f(), "path", json!(["F", "C"])));
    for path in [json!([]), json!(["Z"])] {
        let reply =
            request(&url, "POST", "/show", &changed(seven_from_f(), "path", path).to_string());
        assert!(reply.0 == 400 && reply.1.contains("A to I"), "{reply:?}");
    }
    assert_eq!(get(&url, "/state")["grid"], format!("{}7{}", ".".repeat(33), ".".repeat(47)));

    let taken = url.strip_prefix("http://").unwrap();
    Scratch::new()
        .run(&["regions", "display", "--listen", taken])
        .exits(2)
        .says(taken)
        .says("--listen");
}
