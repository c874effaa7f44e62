//! JSON as any document of `check`, and other text as the unpacked log of a replay.
//!
//! Whatever can be rewound must be sound afterwards.

#![no_main]

use dokulab_marks::{Colours, Request, check};
use std::time::Duration;

/// A 4x4 grid with a given, the setter's marks, fog and a line solution.
const PUZZLE: &str = "{ce:[[{centremarks:[1,2]},{pencilMarks:[2]},,],[,,,],[,,,],[,,,{v:1}]],\
    re:[[[0,0],[0,1],[1,0],[1,1]]],foglight:[[0,0]],\
    metadata:{solution:'1234341221434321',dokulablines:'r1c1 r1c4'}}";

fn request(document: String) -> Request {
    let mut request = Request::new(document);
    request.colours = Some(Colours::Auto);
    request.timeout = Duration::from_millis(50);
    request
}

fn replay_of(log: &str) -> String {
    let data = lz_str::compress_to_base64(log);
    let replay = format!(r#"{{"type": "clzw", "rows": 4, "cols": 4, "data": "{data}"}}"#);
    format!(r#"{{"puzzle": "{PUZZLE}", "replay": {replay}}}"#)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = if text.starts_with('{') { text.to_owned() } else { replay_of(text) };
    let Ok(report) = check(&request(document)) else { return };
    let _ = (report.to_string(), report.to_json(), report.drawing(), report.mistake());
    if let Ok(rewound) = report.rewound_replay() {
        assert!(check(&request(rewound)).unwrap().is_sound());
    }
});
