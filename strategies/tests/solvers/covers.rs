//! Every strategy that takes exact covers, against brute force and against each other.

use crate::programs::{build, command, patient};
use dokulab_encoders::exact_cover::ExactCover;
use dokulab_encoders::text::{cover_text, parse_cover};
use dokulab_engine::{
    BigUint, Bounds, Budget, Cover, ItemUse, Request, Rng, Selection, Shape, Status, verify_cover,
};
use dokulab_strategies::CountEstimate;
use dokulab_testing::program;
use std::num::NonZeroU8;

const SEARCHES: [&str; 6] = [
    "auto",
    "cells",
    "cells:branching=weighted,prune=on",
    "bits",
    "bits:path=portable,branching=weighted",
    "bits:prune=on",
];

/// The seed chooses whether it has colours and multiplicities. Each option has about `length` items.
fn random_cover(primaries: usize, options: usize, length: usize, seed: u64) -> Cover {
    let mut rng = Rng::new(seed);
    let mut builder = Cover::builder();
    for item in 0..primaries {
        let lower = rng.below(3) as u32;
        let loose = Bounds { lower, upper: (lower + rng.below(2) as u32).max(1) };
        builder
            .primary(
                &format!("p{item}"),
                if seed % 4 >= 2 && rng.below(3) == 0 { loose } else { Bounds::ONCE },
            )
            .unwrap();
    }
    let items = primaries + rng.below(4);
    (primaries..items).for_each(|item| _ = builder.secondary(&format!("s{item}")).unwrap());
    for _ in 0..options {
        let chosen = rng.permutation(items).into_iter().take(1 + rng.below(2 * length - 1));
        let mut colour = |item| {
            NonZeroU8::new([0, b'a', b'a', b':'][rng.below(4)])
                .filter(|_| item >= primaries && seed % 2 == 1)
        };
        builder
            .option(chosen.map(|item| ItemUse { item: item as u32, colour: colour(item) }))
            .unwrap();
    }
    builder.finish()
}

fn by_brute_force(cover: &Cover) -> Vec<Selection> {
    let options = cover.option_count() as u32;
    let subsets = (0..1u32 << options).map(|bits| {
        Selection::new((0..options).filter(|option| bits >> option & 1 == 1).collect())
    });
    let mut solutions: Vec<Selection> =
        subsets.filter(|subset| verify_cover(cover, subset).is_ok()).collect();
    solutions.sort();
    solutions
}

#[track_caller]
fn total(spec: &str, cover: &Cover, request: &Request) -> BigUint {
    let mut answer = build(spec).solve_cover(cover, request);
    answer.verify_against(cover);
    assert!(
        answer.exact && answer.status.is_decided(),
        "{spec}: {answer:?}\n{}",
        cover_text(cover)
    );
    answer.total()
}

fn dominoes(side: usize) -> Cover {
    let cells: Vec<String> = (0..side * side).map(|cell| cell.to_string()).collect();
    let across = (0..side * side)
        .filter(|cell| (cell + 1) % side != 0)
        .map(|cell| format!("{cell} {}\n", cell + 1));
    let down = (side..side * side).map(|cell| format!("{} {cell}\n", cell - side));
    parse_cover("dominoes", cells.join(" ") + "\n" + &across.chain(down).collect::<String>())
        .unwrap()
}

#[test]
fn small_random_covers_have_the_solutions_that_brute_force_finds() {
    let mut solvable = 0;
    for seed in 0..400 {
        let cover = random_cover(1 + seed as usize % 5, seed as usize % 11, 2, seed);
        let truth = by_brute_force(&cover);
        solvable += usize::from(truth.len() > 1);
        for spec in SEARCHES.into_iter().chain([
            "backtrack",
            "cdcl",
            "sat",
            "sat:amo=commander",
            "memo",
            "dlx",
        ]) {
            if spec == "dlx" && cover.has_multiplicities() {
                assert_eq!(
                    build(spec).solve_cover(&cover, &patient(1)).status,
                    Status::Unsupported
                );
                continue;
            }
            for limit in [1, 2, Request::ALL] {
                assert_eq!(
                    total(spec, &cover, &patient(limit)),
                    limit.min(truth.len() as u64).into(),
                    "{spec}, seed {seed}"
                );
            }
            let mut listed = Vec::new();
            let answer = build(spec).list_cover(&cover, &patient(Request::ALL), &mut |found| {
                listed.push(found.clone());
                true
            });
            listed.sort();
            assert!(
                listed == truth || (spec, answer.status) == ("memo", Status::Unsupported),
                "{spec}, seed {seed}"
            );
        }
    }
    assert!(solvable > 100, "{solvable}");
}

/// These are wide enough for the bit search to renumber, and long enough for threads to share.
#[test]
fn larger_random_covers_get_one_count_from_every_method_and_any_threads() {
    let mut long = 0;
    for seed in 0..24 {
        let mut cover = random_cover(20, 1200, 7, seed);
        cover = cover.with_options(
            (0..1200).filter(|&option| cover.option(option).len() > 3 + usize::from(seed % 4 >= 2)),
        );
        let reference = build("cells").solve_cover(&cover, &patient(Request::ALL));
        long +=
            usize::from(reference.counters.get("nodes") > Some(3000) && reference.solutions > 0);
        for (spec, threads) in SEARCHES
            .into_iter()
            .chain(["memo", "backtrack"])
            .zip([1, 3].into_iter().cycle().skip(seed as usize / 4))
        {
            assert_eq!(
                total(spec, &cover, &patient(Request::ALL).with_threads(threads)),
                reference.total(),
                "{spec}, seed {seed}"
            );
        }
    }
    assert!(long >= 6, "{long}");
}

#[test]
fn clause_learning_counts_through_restarts_and_long_items() {
    let mut conflicts = 0;
    for seed in 0..12 {
        let cover = random_cover(20, 140, 4, seed);
        let answer = build("cdcl").solve_cover(&cover, &patient(Request::ALL));
        conflicts = conflicts.max(answer.counters.get("conflicts").unwrap_or(0));
        assert_eq!(answer.total(), total("cells", &cover, &patient(Request::ALL)), "seed {seed}");
    }
    assert!(conflicts > 200, "{conflicts}");
    let long_item = parse_cover("long", format!("a b\n{}b\n", "a\n".repeat(257))).unwrap();
    assert_eq!(total("cdcl", &long_item, &patient(Request::ALL)), 257u32.into());
}

#[test]
fn counts_do_not_wrap() {
    let names: Vec<String> = (0..200).map(|item| format!("i{item}")).collect();
    let cover = parse_cover(
        "pairs",
        format!("{}\n{}", names.join(" "), (names.join("\n") + "\n").repeat(2)),
    )
    .unwrap();
    for (spec, threads) in [("memo", 1), ("memo", 2), ("auto", 1)] {
        assert_eq!(
            total(spec, &cover, &patient(Request::ALL).with_threads(threads)),
            BigUint::from(1u8) << 200
        );
    }
    assert_eq!(total("memo", &cover, &patient(u64::MAX - 1)), (u64::MAX - 1).into());
}

#[test]
fn a_full_memo_table_costs_states_and_not_the_count() {
    let cover = dominoes(10).shuffled(&mut Rng::new(1));
    let [roomy, cramped] = [None, Some(200_000)].map(|memory| {
        let mut request = patient(Request::ALL);
        request.budget.memory = memory;
        build("memo").solve_cover(&cover, &request)
    });
    assert_eq!(
        [roomy.count(Request::ALL), cramped.count(Request::ALL)],
        [Some(258_584_046_368); 2]
    );
    assert!(
        cramped.counters.get("states") > roomy.counters.get("states"),
        "{:?}",
        cramped.counters
    );
}

#[test]
fn a_count_that_runs_out_of_work_keeps_a_lower_bound_and_reproduces() {
    let cover = dominoes(30);
    let request = Request::new(Request::ALL).with_budget(Budget::of_work(300_000));
    for spec in ["auto", "backtrack", "bits", "cells", "cdcl", "dlx", "memo"] {
        let [first, second] = [(); 2].map(|()| build(spec).solve_cover(&cover, &request));
        assert_eq!((first.status, first.exact), (Status::Timeout, false), "{spec}");
        assert_eq!(verify_cover(&cover, first.solution.as_ref().expect(spec)), Ok(()));
        assert_eq!((first.total(), first.counters), (second.total(), second.counters), "{spec}");
    }
}

#[test]
fn estimates_lie_within_their_errors() {
    let sudoku = ExactCover::full(Shape::new(2, 3).unwrap()).to_cover();
    let subsets = parse_cover("subsets", format!("2:9|a\n{}", "a\n".repeat(10))).unwrap();
    for (cover, truth) in [(dominoes(8), 12_988_816.0), (sudoku, 28_200_960.0), (subsets, 1012.0)] {
        let is_close = |seed: u64| {
            let estimate = CountEstimate::of(&cover, seed, &Budget::of_work(400_000)).unwrap();
            assert!(!estimate.is_rough && estimate.relative_error < 0.2, "{estimate:?}");
            (truth / 10f64.powf(estimate.log10) - 1.0f64).abs() < 2.0 * estimate.relative_error
        };
        assert!((0..20).filter(|&seed| is_close(seed)).count() >= 16);
    }
    assert_eq!(CountEstimate::of(&dominoes(5), 0, &Budget::of_work(10_000)), None);
}

#[test]
fn outside_solvers_take_covers() {
    let (Some(_), Some(_)) = (program("python3"), program("cadical")) else { return };
    let example = |name: &str| {
        format!(
            "exec:{}",
            command(&["python3", &format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"))])
        )
    };
    let mut contenders =
        [build(&example("example_cover_solver.py")), build("dimacs:cmd=cadical -q")];
    for seed in 0..40 {
        let cover = random_cover(3, 7, 2, seed);
        for strategy in &mut contenders {
            let mut answer = strategy.solve_cover(&cover, &patient(Request::ALL));
            answer.verify_against(&cover);
            if answer.status != Status::Unsupported
                || !(cover.has_colours() || cover.has_multiplicities())
            {
                assert_eq!(
                    answer.count(Request::ALL),
                    Some(by_brute_force(&cover).len() as u64),
                    "seed {seed}"
                );
            }
        }
    }
    let answer = build(&example("example_solver.py")).solve_cover(&dominoes(2), &patient(1));
    assert_eq!(answer.status, Status::Unsupported);
}
