//! Adds clauses of your own to the encoding, so that no two queens are a knight's move apart, and
//! lists the solutions.
//!
//! `cargo run --example side_constraint`

use std::ops::ControlFlow;

use queensat::sat::{Backend, Encoding, Stop, Varisat};
use queensat::{AtMostOne, Cardinality, Error, Placement, Problem, Square};

fn superqueens(n: usize) -> Result<Vec<Placement>, Error> {
    let problem = Problem::builder(n).build()?;
    let mut encoding = Encoding::new(&problem, AtMostOne::Auto, Cardinality::Auto)?;
    for from in encoding.squares().to_vec() {
        for (down, across) in [(1, -2), (1, 2), (2, -1), (2, 1)] {
            let to = Square::new(from.row + down, from.col.wrapping_add_signed(across));
            // A square that is off the board, or is not free, has no literal.
            if let (Some(a), Some(b)) = (encoding.literal(from), encoding.literal(to)) {
                encoding.add_clause([!a, !b]);
            }
        }
    }
    let mut found = Vec::new();
    Varisat::default().list(&encoding, &Stop::default(), &mut |model| {
        found.push(encoding.decode(model));
        ControlFlow::Continue(())
    })?;
    found.iter().map(|queens| Ok(problem.check(queens)?)).collect()
}

fn main() -> Result<(), Error> {
    for placement in superqueens(10)? {
        println!("{:?}", placement.squares());
    }
    Ok(())
}

/// OEIS A051223: past n=1, the first board with any solution is n=10, which has 4.
#[test]
fn superqueens_need_ten_rows() -> Result<(), Error> {
    assert_eq!([superqueens(9)?.len(), superqueens(10)?.len()], [0, 4]);
    main()
}
