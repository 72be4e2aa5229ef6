//! The independent check, on wrong answers.

use queensat::format::{Input, ReadOptions};
use queensat::{Fault, Problem, Square};

fn squares(pairs: &[(usize, usize)]) -> Vec<Square> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

#[test]
fn rejects_each_kind_of_wrong_answer() {
    let draft = Problem::builder(6).queens([(0, 1)]).blocked([(2, 0)]).excluded_sums([9]);
    let problem = draft.to_add(2).build().unwrap();
    for (added, message) in [
        (&[(1, 3), (0, 4)][..], "queens 0,1 and 0,4 attack each other on row 0"),
        (&[(1, 3), (4, 3)], "queens 1,3 and 4,3 attack each other on column 3"),
        (&[(1, 3), (4, 0)], "queens 1,3 and 4,0 attack each other on the diagonal row+col=4"),
        (&[(1, 3), (2, 4)], "queens 1,3 and 2,4 attack each other on the diagonal row-col=-2"),
        (&[(1, 3), (1, 3)], "queen 1,3 is listed twice"),
        (&[(1, 3), (2, 0)], "queen 2,0 is on a blocked square"),
        (&[(1, 3), (5, 4)], "queen 5,4 is on the diagonal row+col=9, which is excluded"),
        (&[(1, 3)], "expected 2 queens, found 1"),
    ] {
        assert_eq!(problem.check(&squares(added)).unwrap_err().to_string(), message);
    }
    let far = Square::new(usize::MAX, usize::MAX);
    assert_eq!(problem.check(&[far]), Err(Fault::OffBoard { square: far, shape: problem.shape() }));
    let valid = problem.check(&squares(&[(3, 0), (1, 3)])).unwrap();
    assert_eq!(valid.squares(), squares(&[(1, 3), (3, 0)]));
}

#[test]
fn names_the_item_at_fault() {
    for (rest, item) in [
        ("0", "{"),
        ("50000001", "{"),
        (r#"4,"queens":[[0,0],[1,1],[4,0]]"#, "[4,0]"),
        (r#"4,"blocked":[[0,0],[0,4]]"#, "[0,4]"),
        (r#"4,"excluded_sums":[6,7]"#, "7"),
        (r#"4,"excluded_differences":[-4]"#, "-4"),
    ] {
        let text = format!("{{\"n\":{rest}}}");
        let error = Input::new("p", &text).problems(&ReadOptions::default()).remove(0).unwrap_err();
        assert!(
            error.to_string().starts_with(&format!("p:1:{}: ", text.find(item).unwrap() + 1)),
            "{error}"
        );
    }
}
