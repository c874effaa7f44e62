use super::*;
use crate::{Colours, Grouping};
use dokulab_engine::Rng;

fn game(actions: &str) -> Request {
    played(&pad_puzzle(json!({"solution": SOLUTION, "dokulablines": "r1c1 r1c4"})), actions)
}

fn rewound(request: &Request) -> (usize, String) {
    let report = check(request).unwrap();
    (report.undos().unwrap(), report.mistake().unwrap_or_default())
}

/// The written replay with more actions after it.
fn continued(file: &str, actions: &[Action]) -> Request {
    let mut replay = Replay::read(file).unwrap();
    replay
        .records
        .extend(actions.iter().map(|action| TimedAction { action: action.clone(), delay: 0 }));
    Request::new(replay.to_file())
}

#[test]
fn the_breaking_move_is_named() {
    for (actions, undos, mistake) in [
        ("sl:r1c1 vl:1", 0, ""),
        ("sl:r1c1/20 vl:1/20 vl:2/1200 ds sl:r1c2 vl:2", 2, "entering 2 in r1c1, at 1:02"),
        (
            "up:400/400 sl:r1c1 cd:1 cd:2 cd:1/40 vl:2",
            2,
            "removing centre mark 1 from r1c1, at 0:02",
        ),
        ("sl:r1c2r2c2 pm:1/72000", 1, "adding corner mark 1 to r1c2 r2c2, at 1:00:00"),
        ("gs sl:r1c1 pe:1 pe:2 ds ge", 1, "drawing from r1c1, at 0:00"),
    ] {
        assert_eq!(rewound(&game(actions)), (undos, mistake.to_owned()), "{actions}");
    }
}

#[test]
fn mistakes_that_were_undone_or_mended_are_passed_over() {
    let actions = "sl:r1c1 vl:2 ud vl:3 vl:1 ds sl:r1c2 vl:4";
    assert_eq!(rewound(&game(actions)), (1, "entering 4 in r1c2, at 0:00".to_owned()));
}

#[test]
fn one_grouping_holds_throughout() {
    let request = game("sl:r1c1r1c3 co:1 ds sl:r2c1 co:2");
    let undos =
        |grouping| rewound(&Request { colours: Some(Colours::By(grouping)), ..request.clone() }).0;
    assert_eq!((undos(Grouping::Parity), undos(Grouping::Clones), rewound(&request).0), (1, 2, 0));
}

#[test]
fn single_colour_mode_replaces_colours() {
    let request = Request { colours: Some(Colours::Auto), ..game("sl:r1c1r2c3 co:1 ds:r1c1 co:2") };
    assert!(check(&request).unwrap().is_sound());
    assert!(!check(&Request { single_colour: true, ..request }).unwrap().is_sound());
}

#[test]
fn a_live_state_is_believed_over_the_replay() {
    let live = |first: &str| {
        let mut cells = [""; 16];
        cells[0] = first;
        let live_state = Some(json!({"cells": cells}).to_string());
        check(&Request { live_state, ..game("sl:r1c1 vl:2") }).unwrap()
    };
    assert_eq!(live("2////1").undos().unwrap(), 1);
    assert_eq!(faults(&live("/3")), "centre r1c1");
    assert!(live("/3").undos().is_err());
}

#[test]
fn a_pause_does_not_hide_the_only_undo_from_the_app() {
    let file = check(&game("sl:r1c1 vl:2 up:9")).unwrap().rewound_replay().unwrap();
    let actions: Vec<Action> =
        Replay::read(&file).unwrap().records.into_iter().map(|r| r.action).collect();
    assert_eq!(actions[3..], [Action::Undo, Action::Redo, Action::Undo]);
    assert!(check(&Request::new(file)).unwrap().is_sound());
}

#[test]
fn random_games_rewind_to_the_first_sound_state_with_redo_intact() {
    let mut rng = Rng::new(8);
    let mut broken_games = 0;
    for _ in 0..150 {
        let mut action = |_| match (rng.below(10), 1 + rng.below(4), 1 + rng.below(4)) {
            (0..3, row, col) => format!("ds sl:r{row}c{col} "),
            (3..8, kind, digit) => format!("{}:{digit} ", ["vl", "cd", "pm", "cl"][kind - 1]),
            (8, ..) => "ud ".to_owned(),
            _ => "rd ".to_owned(),
        };
        let request = game(&(0..200).map(&mut action).collect::<String>());
        let report = check(&request).unwrap();
        let Some(fewer) = report.undos().unwrap().checked_sub(1) else { continue };
        broken_games += 1;
        let is_sound =
            |file, actions: &[Action]| check(&continued(file, actions)).unwrap().is_sound();
        let file = report.rewound_replay().unwrap();
        assert!(is_sound(&file, &[]) && !is_sound(&file, &[Action::Redo]));
        assert!(!is_sound(&request.document, &vec![Action::Undo; fewer]));
    }
    assert!(broken_games > 100);
}

#[test]
fn endless_work_is_refused() {
    let side = 256;
    let puzzle =
        json!({"cells": vec![vec![json!({}); side]; side], "solution": "1".repeat(side * side)});
    let mut replay = Replay::read(&played(&puzzle, "").document).unwrap();
    let toggles = std::iter::repeat_n(Action::Toggle(Layer::Digit, "1".into()), 100);
    let actions = [Action::Select((0..side * side).collect())].into_iter().chain(toggles);
    replay.records = actions.map(|action| TimedAction { action, delay: 0 }).collect();
    assert!(refusal(&Request::new(replay.to_file())).contains("too long"));
}
