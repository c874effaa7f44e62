//! Steps in words.

use crate::step::sorted;
use crate::{Candidate, Chain, Inference, Reason, Step, Technique};
use dokulab_engine::Shape;
use std::fmt::Display;

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Where to look.
    Where,
    /// What to look for.
    Technique,
    /// The move, and why it is right.
    Move,
}

impl Step {
    /// One grade of a hint for this step. Each grade adds to those before it.
    pub fn hint(&self, shape: Shape, grade: Grade) -> String {
        match grade {
            Grade::Where => {
                let first = self.placed.iter().chain(&self.accents).chain(&self.pattern).next();
                let own_box = first.map(|candidate| shape.houses_of(candidate.cell)[2]);
                let house = self.houses.first().copied().or(own_box).unwrap_or_default();
                format!("Look at {}.", shape.house_name(house))
            }
            Grade::Technique => format!("Technique: {}.", self.title()),
            Grade::Move => format!("{} So {}.", self.reasoning(shape), self.result(shape)),
        }
    }

    /// The technique with its type, such as `Unique rectangle, type 2`.
    pub fn title(&self) -> String {
        let title = self.technique.title();
        self.variant.map_or_else(|| title.to_owned(), |variant| format!("{title}, type {variant}"))
    }

    /// What the step changes, such as `r1c2 is 5` or `strike 3 from r1c2 and r1c3`.
    pub fn result(&self, shape: Shape) -> String {
        if let Some(placed) = self.placed {
            return format!("{} is {}", shape.cell_name(placed.cell), placed.digit);
        }
        let from = |digit: u8| {
            let cells = self.struck.iter().filter(|struck| struck.digit == digit);
            format!("{digit} from {}", cell_list(shape, cells))
        };
        let parts: Vec<String> = digits_of(&self.struck).into_iter().map(from).collect();
        format!("strike {}", parts.join("; "))
    }

    /// Why the step is right, in a sentence or two. A chain's links are in [`Step::proof`].
    pub fn reasoning(&self, shape: Shape) -> String {
        if let Some(chain) = &self.chain {
            return chain_summary(self, chain, shape);
        }
        let words = Words {
            digits: list(self.digits()),
            cells: cell_list(shape, &self.pattern),
            accents: cell_list(shape, &self.accents),
            houses: self.houses.iter().map(|&house| shape.house_name(house)).collect(),
        };
        basic_reasoning(self, &words, shape)
            .or_else(|| uniqueness_reasoning(self, &words))
            .unwrap_or_else(|| pattern_reasoning(self, &words))
    }

    /// The lines of a chain's proof: a few for a plain chain, and one for each inference of a net.
    /// Inner chains are indented.
    pub fn proof(&self, shape: Shape) -> Vec<String> {
        let Some(chain) = &self.chain else { return Vec::new() };
        let inferences: Vec<&Inference> = chain.inferences().collect();
        let is_path = |at: usize| {
            !matches!(inferences[at].reason, Reason::Step(_))
                && chain.premises(at).all(|p| p + 1 == at)
        };
        if (0..inferences.len()).all(is_path) {
            let branches = inferences.chunk_by(|_, next| !matches!(next.reason, Reason::Assumed));
            let labels =
                |branch: &[&Inference]| branch.iter().map(|i| i.label(shape)).collect::<Vec<_>>();
            return branches.map(|branch| format!("If {}", labels(branch).join(" → "))).collect();
        }
        let mut lines = Vec::new();
        for (at, inference) in inferences.iter().enumerate() {
            let from = list(sorted(chain.premises(at)).iter().map(|premise| premise + 1));
            let why = match &inference.reason {
                Reason::Assumed => "supposed".to_owned(),
                Reason::Excluded => format!("by {from}"),
                Reason::LastDigit => format!("the cell's last digit, by {from}"),
                Reason::LastPlace(house) => {
                    format!("last place in {}, by {from}", shape.house_name(*house))
                }
                Reason::Step(step) => {
                    format!("by {from}. {}: {}", step.title(), step.reasoning(shape))
                }
            };
            lines.push(format!("({}) {}: {why}", at + 1, inference.label(shape)));
            if let Reason::Step(step) = &inference.reason {
                lines.extend(step.proof(shape).iter().map(|line| format!("    {line}")));
            }
        }
        lines
    }
}

/// The parts of a pattern, by name.
struct Words {
    digits: String,
    cells: String,
    accents: String,
    houses: Vec<String>,
}

fn basic_reasoning(step: &Step, words: &Words, shape: Shape) -> Option<String> {
    use Technique::*;
    let Words { digits, cells, accents, houses } = words;
    let (bases, covers) = houses.split_at(houses.len() / 2);
    Some(match (step.technique, &houses[..]) {
        (FullHouse, [house]) => format!("{cells} is the last empty cell of {house}."),
        (HiddenSingle, [house]) => format!("In {house}, {digits} has only one place."),
        (NakedSingle, _) => format!("{digits} is the only digit left for {cells}."),
        (Pointing | Claiming, [base, cover]) => format!("In {base}, {digits} must be in {cover}."),
        (DirectPointing | DirectClaiming, [base, cover, third]) => {
            format!("In {base}, {digits} must be in {cover}, which leaves it one place in {third}.")
        }
        (LockedPair | LockedTriple | NakedPair | NakedTriple | NakedQuad, _) => {
            format!("In {}, {cells} can hold only {digits}, and so use them up.", list(houses))
        }
        (HiddenPair | HiddenTriple | HiddenQuad, [house]) => {
            format!("In {house}, {digits} fit only in {cells}, and so fill them.")
        }
        (DirectHiddenPair | DirectHiddenTriple, [house]) => {
            let digit = step.placed?.digit;
            format!("In {house}, {digits} fill {cells}, which leaves one place for {digit}.")
        }
        (XWing | Swordfish | Jellyfish, _) => {
            format!("In {}, {digits} must be in {}.", list(bases), list(covers))
        }
        (FinnedXWing | FinnedSwordfish | FinnedJellyfish, _)
        | (SashimiXWing | SashimiSwordfish | SashimiJellyfish, _) => {
            let digit = step.accents.first()?.digit;
            let bases = list(bases);
            let covers = list(covers);
            format!("In {bases}, {digit} must be in {covers}, unless it is in a fin: {accents}.")
        }
        (Skyscraper | Kite | TurbotFish, _) => format!(
            "{digits} has two places in each of {}. {accents} cannot both hold it, so {} does.",
            list(houses),
            joined(step.pattern.iter().map(|end| shape.cell_name(end.cell)), "or")
        ),
        _ => return None,
    })
}

fn uniqueness_reasoning(step: &Step, words: &Words) -> Option<String> {
    let Words { digits, cells, accents, houses } = words;
    let house = houses.first().map_or("", String::as_str);
    let start = match step.technique {
        Technique::Bug => format!(
            "Without their extra {digits} in {cells}, all cells would have two candidates, and \
             solutions would come in pairs."
        ),
        technique if technique.assumes_one_solution() => {
            format!("If {cells} held only {digits}, these could swap and give a second solution.")
        }
        _ => return None,
    };
    let end = match (step.technique, step.variant) {
        (Technique::HiddenRectangle, _) => {
            "One digit has no other place in a corner's row and column, so the other digit in \
             that corner would force this."
                .to_owned()
        }
        (_, Some(1)) => "Only one cell can prevent that.".to_owned(),
        (_, Some(3)) => {
            format!("An extra digit is true, which makes a naked subset in {house} with {accents}.")
        }
        (_, Some(4)) => format!(
            "In {house}, one digit is bound to two of these cells; the other needs an extra."
        ),
        (_, Some(6)) => {
            "One digit forms an X-Wing on them, and must avoid the extras' diagonal.".to_owned()
        }
        _ => "The extra digit must be in one of them.".to_owned(),
    };
    Some(format!("{start} {end}"))
}

fn pattern_reasoning(step: &Step, words: &Words) -> String {
    use Technique::*;
    let Words { digits, cells, accents, houses } = words;
    let struck = list(digits_of(&step.struck));
    match (step.technique, &houses[..]) {
        (EmptyRectangle, [block, line]) => format!(
            "In {block}, {digits} lies on one row and one column, and in {line} only in {accents}. \
             Either of those rules out the same cell."
        ),
        (XyWing, _) => format!("Whichever digit {accents} holds, one of {cells} is {struck}."),
        (XyzWing, _) => format!("Unless {accents} is {struck}, one of {cells} is."),
        (WWing, [house]) => format!(
            "{cells} hold only {digits}. If neither were {struck}, their other digit would lose both \
             its places in {house}, {accents}."
        ),
        (RemotePair, _) => format!("{cells} hold one of {digits}, and {accents} hold the other."),
        (Colouring, _) if step.variant == Some(2) => {
            format!(
                "Either all of {cells} or all of {accents} are {digits}, and two of the first see each other."
            )
        }
        (Colouring, _) => format!("Either all of {cells} or all of {accents} are {digits}."),
        (SueDeCoq, [line, block]) => format!(
            "{cells}, where {line} meets {block}, and {accents} use up all their digits between them."
        ),
        (AlignedPair | AlignedTriple, _) => {
            format!("Some ways to fill {cells} would leave no digit for one of {accents}.")
        }
        (AlsXz, _) => format!(
            "The sets {cells}, and {accents}, each have one digit to spare, and share {}.",
            if step.variant == Some(2) {
                "two that only one set can hold"
            } else {
                "one that only one set can hold"
            }
        ),
        _ => format!(
            "The set {accents} has one digit to spare, so it takes one from a set among {cells}, \
             which then holds {struck}."
        ),
    }
}

fn chain_summary(step: &Step, chain: &Chain, shape: Shape) -> String {
    use Technique::*;
    let roots: Vec<&Inference> =
        chain.inferences().filter(|i| matches!(i.reason, Reason::Assumed)).collect();
    let (Some(&root), Some(end)) = (roots.first(), chain.inferences().last()) else {
        return String::new();
    };
    let negated = |inference: &Inference| {
        Inference { holds: !inference.holds, ..inference.clone() }.label(shape)
    };
    let start = root.label(shape);
    let finish = end.label(shape);
    match step.technique {
        XCycle | YCycle | MixedCycle | ContinuousLoop | GroupedLoop => {
            format!(
                "The chain from {start} closes into a loop, so one end of each of its links is true."
            )
        }
        _ if roots.len() > 1 => {
            format!(
                "Each case of {} leads to {finish}.",
                joined(roots.iter().map(|r| r.label(shape)), "or")
            )
        }
        _ if negated(root) == finish => {
            format!("Supposing {start} leads to {finish}, its opposite.")
        }
        XChain | XyChain | Aic | NiceLoop | GroupedAic | GroupedNiceLoop => {
            format!("A chain shows that {} or {finish}.", negated(root))
        }
        _ => format!("Supposing {start} leads to both {} and {finish}.", negated(end)),
    }
}

fn digits_of(candidates: &[Candidate]) -> Vec<u8> {
    sorted(candidates.iter().map(|candidate| candidate.digit))
}

fn cell_list<'a>(shape: Shape, candidates: impl IntoIterator<Item = &'a Candidate>) -> String {
    let cells = sorted(candidates.into_iter().map(|candidate| candidate.cell));
    list(cells.into_iter().map(|cell| shape.cell_name(cell)))
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "and")
}

fn joined(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [before @ .., last] if !before.is_empty() => {
            format!("{} {conjunction} {last}", before.join(", "))
        }
        _ => items.concat(),
    }
}
