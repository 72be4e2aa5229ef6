//! The flags of `compare` that name its contestants.

use clap::ValueEnum;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use queensat::compare::{Entrant, Lineup};
use queensat::sat::External;
use queensat::{AtMostOne, Cardinality, Counter, Engine};

fn entrants() -> impl TypedValueParser<Value = Entrant> {
    let narrowed =
        PossibleValue::new("narrowed").help("varisat, first on a few squares of a roomy board");
    let engines = Engine::value_variants().iter().filter_map(Engine::to_possible_value);
    PossibleValuesParser::new(engines.chain([narrowed]))
        .map(|name| Engine::from_str(&name, false).map_or(Entrant::Narrowed, Entrant::Engine))
}

// What the user asked to have compared. This is not a doc comment, as clap would show one in place of the command's
// own description.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Contestants (each flag may be repeated, and all but --solver take a,b,c)"
)]
pub struct LineupArgs {
    /// The engines to race; sat always gets the exact formula
    #[arg(long, value_delimiter = ',', value_parser = entrants())]
    engine: Vec<Entrant>,
    /// The encodings of "at most one queen on a line" to try with each SAT solver
    #[arg(long, value_name = "ENCODING", value_delimiter = ',')]
    amo: Vec<AtMostOne>,
    /// What each SAT solver's formula counts, to get the number of queens
    #[arg(long, value_name = "ENCODING", value_delimiter = ',')]
    cardinality: Vec<Cardinality>,
    /// The encodings of a bound above one to try with each SAT solver
    #[arg(long, value_name = "ENCODING", value_delimiter = ',')]
    counter: Vec<Counter>,
    /// Break symmetries in each SAT solver's formula; --break-symmetry=no,yes tries both ways
    #[arg(
        long, value_name = "no,yes", value_delimiter = ',', value_parser = BoolishValueParser::new(),
        num_args = 0..=1, require_equals = true, default_missing_value = "yes", hide_possible_values = true
    )]
    break_symmetry: Vec<bool>,
    /// An external SAT solver, as for `solve`
    #[arg(long, value_name = "CMD", value_parser = |command: &str| command.parse().map(|solver: External| (command.trim().to_owned(), solver)))]
    solver: Vec<(String, External)>,
}

impl LineupArgs {
    pub fn lineup(&self, jobs: Option<usize>) -> Lineup {
        let mut lineup = Lineup::default();
        (lineup.engines, lineup.solvers, lineup.jobs) =
            (self.engine.clone(), self.solver.clone(), jobs);
        (lineup.amo, lineup.cardinality) = (self.amo.clone(), self.cardinality.clone());
        (lineup.counter, lineup.break_symmetry) =
            (self.counter.clone(), self.break_symmetry.clone());
        lineup
    }
}
