//! "These literals come no later in lexicographic order than those", where true comes before false.
//! It breaks a symmetry when the second list is the image of the first. The clauses are those of Jo
//! Devriendt, Bart Bogaerts, Maurice Bruynooghe and Marc Denecker, "Improved Static Symmetry
//! Breaking for SAT" (2016).
//!
//! Each pair but the last gets a new variable, which is true if the two lists are equal up to
//! there. As long as they are, the next pair must not be false and true. For example, 1 0 0 may
//! stand before 0 1 1, and not the other way round.

use std::io;

use super::{Builder, Lit, Size};

/// The variables and clauses that [`encode`] adds for so many pairs.
pub fn size(pairs: usize) -> Size {
    let m = pairs as u64;
    Size::new(m.saturating_sub(1), (3 * m).saturating_sub(2))
}

/// Each pair has a literal of the first list, and the literal at the same position of the second.
pub fn encode(cnf: &mut Builder<'_>, pairs: &[[Lit; 2]]) -> io::Result<()> {
    let mut differed: Option<Lit> = None;
    for (number, &[first, second]) in (1..).zip(pairs) {
        let while_equal = |clause: [Lit; 2]| [differed.as_slice(), &clause].concat();
        cnf.clause(&while_equal([first, !second]))?;
        if number < pairs.len() {
            let equal = cnf.fresh();
            cnf.clause(&while_equal([first, equal]))?;
            cnf.clause(&while_equal([!second, equal]))?;
            differed = Some(!equal);
        }
    }
    Ok(())
}

#[test]
fn matches_the_truth_table_and_the_size_formula() {
    use itertools::Itertools;

    for m in 0..=5 {
        let mut constraint = super::truth_table::Constraint::new(2 * m, |cnf, inputs| {
            encode(cnf, &(0..m).map(|i| [inputs[i], inputs[m + i]]).collect_vec())
        });
        assert_eq!(constraint.size, size(m));
        for chosen in (0..2 * m).powerset() {
            let bits = (0..2 * m).map(|i| chosen.contains(&i)).collect_vec();
            assert_eq!(constraint.allows(&chosen), bits[..m] >= bits[m..], "{bits:?}");
        }
    }
}
