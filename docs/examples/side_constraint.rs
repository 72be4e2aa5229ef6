//! Adds a constraint of your own to the encoding: no two queens are a knight's move apart.
//!
//! `cargo run --example side_constraint`

use queensat::sat::{Backend, Encoding, Stop, Varisat, Verdict};
use queensat::{AtMostOne, Cardinality, Error, Problem, Square};

fn superqueens(n: usize) -> Result<Option<Vec<Square>>, Error> {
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
    Ok(match Varisat::default().solve(&encoding, &Stop::default())? {
        Verdict::Solved(model) => Some(problem.check(&encoding.decode(&model))?.squares().to_vec()),
        Verdict::Impossible | Verdict::Unknown => None,
    })
}

fn main() -> Result<(), Error> {
    println!("{:?}", superqueens(10)?);
    Ok(())
}

/// OEIS A051223: past n=1, the first board with a solution is n=10.
#[test]
fn superqueens_need_ten_rows() -> Result<(), Error> {
    assert_eq!(superqueens(9)?, None);
    let queens = superqueens(10)?.unwrap();
    let leap = |a: &Square, b: &Square| a.row.abs_diff(b.row) * a.col.abs_diff(b.col) == 2;
    assert!(queens.iter().all(|a| !queens.iter().any(|b| leap(a, b))));
    main()
}
