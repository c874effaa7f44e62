use dokulab_engine::{
    Abilities, Answer, Budget, Digits, Grid, Puzzle, Request, Rng, Shape, Status, Strategy,
    Symmetry,
};
use dokulab_strategies::{Entry, Registry, conformance};

fn check(spec: &str) {
    conformance::check(&Registry::standard(), spec).unwrap();
}

#[test]
fn every_registered_strategy_conforms() {
    let registry = Registry::standard();
    let faults: Vec<String> = registry
        .entries()
        .iter()
        // Those that run an outside program are checked where the tests have one.
        .filter(|e| e.settings.iter().all(|setting| setting.name != "cmd"))
        // At its usual baud rate the emulator would spend seconds on moving cells.
        .map(|entry| if entry.name == "board" { "board:baud=0" } else { entry.name })
        .filter_map(|spec| conformance::check(&registry, spec).err())
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn propagate_conforms_with_any_rules() {
    for rules in 0..8 {
        let [naked, hidden, locked] =
            [1, 2, 4].map(|bit| if rules & bit == 0 { "off" } else { "on" });
        check(&format!("propagate:naked={naked},hidden={hidden},locked={locked}"));
    }
}

#[test]
fn each_rule_of_propagate_saves_guesses() {
    let puzzle =
        "..6.79...1......3.....1.8...5.....1...9...5.6.2..6..9..6...5..33.2..4.....82..6.."
            .parse()
            .unwrap();
    let guesses = |rules: &str| {
        let mut strategy = Registry::standard().build(&format!("propagate:{rules}")).unwrap();
        strategy.solve(&puzzle, &Request::new(2)).counters.get("guesses").unwrap()
    };
    let none = guesses("naked=off,hidden=off,locked=off");
    for rules in ["hidden=off,locked=off", "naked=off,locked=off", "naked=off,hidden=off"] {
        assert!(guesses(rules) < none, "{rules}");
    }
}

#[test]
fn sat_conforms_with_any_encoding() {
    for encoding in ["minimal", "extended"] {
        for amo in ["pairwise", "sequential", "commander", "product"] {
            check(&format!("sat:encoding={encoding},amo={amo}"));
        }
    }
    check("sat:reduce=off,amo=product");
}

#[test]
fn an_encoding_too_large_is_refused() {
    let empty = Puzzle::new(Grid::empty(Shape::of_order(10).unwrap()));
    let mut budget = Budget::default();
    budget.memory = Some(50 << 20);
    for spec in ["sat:amo=pairwise", "dlx"] {
        let answer = Registry::standard()
            .build(spec)
            .unwrap()
            .solve(&empty, &Request::new(1).with_budget(budget.clone()));
        assert_eq!(answer.status, Status::Memory, "{spec}");
    }
}

#[test]
fn a_work_limit_gives_a_timeout_that_reproduces() {
    let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
    let request = Request::new(u64::MAX).with_budget(Budget::of_work(20_000));
    for spec in ["backtrack", "propagate", "dlx", "sat", "auto"] {
        let mut strategy = Registry::standard().build(spec).unwrap();
        let [first, second] = [(); 2].map(|()| strategy.solve(&empty, &request));
        assert_eq!(first.status, Status::Timeout, "{spec}");
        assert!(first.solutions > 0, "{spec}");
        assert_eq!(
            (first.solutions, first.solution, first.counters),
            (second.solutions, second.solution, second.counters),
            "{spec}"
        );
    }
}

/// `propagate`, with its answers tampered with.
struct Tampered(fn(&mut Answer));

impl Strategy for Tampered {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut answer = Registry::standard().build("propagate").unwrap().solve(puzzle, request);
        self.0(&mut answer);
        answer
    }
}

#[test]
fn the_suite_catches_false_answers() {
    let liars = [
        Entry::new("liar", "", &[], |_| {
            Ok(Box::new(Tampered(|a| a.solutions = a.solutions.min(1))))
        }),
        Entry::new("liar", "", &[], |_| {
            Ok(Box::new(Tampered(|a| a.solution.iter_mut().for_each(|g| g.set(5, 1)))))
        }),
        Entry::new("liar", "", &[], |_| {
            Ok(Box::new(Tampered(|a| {
                if a.status == Status::Timeout {
                    *a = Answer::counted(0, None);
                }
            })))
        }),
    ];
    for liar in liars {
        assert!(conformance::check(&Registry::standard().with(liar), "liar").is_err());
    }
}

#[test]
fn auto_soon_refutes_what_plain_search_repeats_for_ever() {
    // Four cells of the last row share three digits, and guesses elsewhere look more promising.
    let mut candidates = vec![Digits::all(9); 81];
    [72, 75, 78, 79].into_iter().for_each(|cell| candidates[cell] = Digits::all(3));
    (0..9).for_each(|cell| {
        candidates[cell] = [cell as u8 + 1, (cell as u8 + 1) % 9 + 1].into_iter().collect()
    });
    let pigeons = Puzzle::from_candidates(Shape::CLASSIC, candidates).unwrap();
    // Norvig's puzzle with no solution, from "Solving Every Sudoku Puzzle".
    let norvig =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let mut auto = Registry::standard().build("auto").unwrap();
    let mut rng = Rng::new(1);
    let mut rescued = 0;
    for puzzle in [pigeons, norvig.parse().unwrap()] {
        for _ in 0..20 {
            let image = Symmetry::random(Shape::CLASSIC, &mut rng).puzzle(&puzzle);
            let answer =
                auto.solve(&image, &Request::new(2).with_budget(Budget::of_work(1_000_000)));
            assert_eq!(answer.status, Status::Unsolvable, "{image}");
            rescued += usize::from(answer.counters.get("conflicts").is_some());
        }
    }
    assert!(rescued > 0);
}
