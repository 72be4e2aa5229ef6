//! Reads the statistics that SAT solvers print when they end. These are from CaDiCaL or Kissat,
//! from MiniSat, and from CryptoMiniSat, which rounds large numbers:
//!
//! ```text
//! c conflicts:                  6020     29488.70    per second
//! decisions             : 642            (0.00 % random) (25581 /sec)
//! c propagations             : 48K         (3208K     props/s)
//! ```

use crate::result::Effort;

/// CaDiCaL's statistics start with this, and leave out every figure that is 0.
const CADICAL_HEADING: &str = "c --- [ statistics ]";

/// The effort that a solver's `log` tells of. Of a figure that comes several times, the last is the
/// total.
pub fn read(log: &str) -> Effort {
    let mut effort = Effort::default();
    for line in log.lines() {
        if line.starts_with(CADICAL_HEADING) {
            let zero = Some(0);
            effort = Effort { conflicts: zero, decisions: zero, propagations: zero, learned: zero };
        }
        if line.contains("checker statistics") {
            break;
        }
        // An indented figure is a part of the one above it, such as the conflicts of CaDiCaL's
        // warm-up.
        let Some((name, value)) = line.trim_start_matches("c ").split_once(':') else { continue };
        let figure = match name.trim_end().to_ascii_lowercase().as_str() {
            "conflicts" => &mut effort.conflicts,
            "decisions" => &mut effort.decisions,
            "propagations" => &mut effort.propagations,
            "learned" => &mut effort.learned,
            _ => continue,
        };
        let number = value.split_whitespace().next().unwrap_or_default();
        *figure = number.replace('K', "000").replace('M', "000000").parse().ok().or(*figure);
    }
    effort
}

#[test]
fn reads_each_solver_s_figures() {
    for (log, figures) in [
        (
            "c --- [ statistics ] ---\nc learned_lits: 9\nc propagations:     1    0.01 M  per second",
            "0 conflicts, 0 decisions, 1 propagations, 0 learned clauses",
        ),
        ("c ---- [ statistics ] ---\nc conflicts:   653    4520.60 per second", "653 conflicts"),
        (
            "conflicts   : 133  (5299 /sec)\nconflict literals : 18450 (0.61 % deleted)",
            "133 conflicts",
        ),
        (
            "c decisions : 3\nc decisions : 21M\nc propagations : 48K (3208K props/s)\nc decisions/conflicts : 5",
            "21000000 decisions, 48000 propagations",
        ),
        (
            "c conflicts: 653\nc warmup: 2\nc   conflicts: 0\nc --- [ checker statistics ]\nc decisions: 1",
            "653 conflicts",
        ),
        ("s SATISFIABLE\nc conflicts: many", ""),
    ] {
        assert_eq!(read(log).to_string(), figures);
    }
}
