//! The ways in which programs print a placement.

use itertools::Itertools;
use queensat::{Problem, Square};

use super::all_squares;

/// Every way to write `queens`, which include the fixed ones, as a whole board.
pub fn forms(problem: &Problem, queens: &[Square], base: usize) -> Vec<String> {
    let n = problem.n();
    let pairs = |form: &dyn Fn(usize, usize) -> String, between| {
        queens.iter().map(|queen| form(queen.row + base, queen.col + base)).join(between)
    };
    let grid = |[queen, free]: [&str; 2], between, [left, right]: [&str; 2]| {
        let row = |row| {
            (0..n)
                .map(|col| if queens.contains(&Square::new(row, col)) { queen } else { free })
                .join(between)
        };
        (0..n).map(|i| format!("{left}{}{right}", row(i))).collect_vec()
    };
    let valued = |form: &dyn Fn(usize, usize, bool) -> String| {
        all_squares(n).map(|at| form(at.row + base, at.col + base, queens.contains(&at))).join("\n")
    };
    let rule = format!("\n{}\n", "-".repeat(4 * n + 1));
    let added = queens.iter().filter(|queen| !problem.queens().contains(queen));
    let mut forms = vec![
        format!("[{}]", pairs(&|row, col| format!("({row}, {col})"), ", ")),
        format!("[{}]", pairs(&|row, col| format!("[{row},{col}]"), ",\n ")),
        pairs(&|row, col| format!("({row},{col})"), " "),
        pairs(&|row, col| format!("{row},{col}"), " "),
        pairs(&|row, col| format!("{row}\t{col}"), "\r\n"),
        pairs(&|row, col| format!("{row}.0,{col}.0"), "\n"),
        pairs(&|row, col| format!("Queen at row {row}, column {col}"), "\n"),
        format!("{n}\n{}", pairs(&|row, col| format!("{row} {col}"), "\n")),
        format!("{}\n{}", queens.len(), pairs(&|row, col| format!("{row} {col}"), "\n")),
        format!("col,row\n{}", pairs(&|row, col| format!("{col},{row}"), "\n")),
        format!(
            "Solving...\nAnswer: 1\nrow(1) {}\nSATISFIABLE\n\nModels : 1+\nTime : 0.01s (Solving: 0.00s)",
            pairs(&|row, col| format!("queen({row},{col})"), " ")
        ),
        queens
            .iter()
            .map(|queen| format!("{}{}", char::from(b'a' + queen.col as u8), n - queen.row))
            .join(", "),
        format!("{{{}}}", added.flat_map(|queen| [queen.row + base, queen.col + base]).join(", ")),
        grid(["1", "0"], " ", ["", ""]).join("\n"),
        grid(["1", "0"], "", ["", ""]).join("\n"),
        format!("[{}]", grid(["1.", "0."], " ", ["[", "]"]).join("\n ")),
        format!("array([{}])", grid(["1", "0"], ", ", ["[", "]"]).join(",\n")),
        grid(["1", "-"], " ", ["", ""]).join("\n"),
        grid(["1", "."], " ", ["", ""]).join("\n"),
        grid(["Q", "0"], " ", ["", ""]).join("\n"),
        grid(["Q1", "."], " ", ["", ""]).join("\n"),
        format!("[{}]", grid(["True", "False"], " ", ["[", "]"]).join("\n ")),
        format!(
            "  {}\n{}",
            (0..n).join(" "),
            grid(["1", "0"], " ", ["", ""])
                .iter()
                .enumerate()
                .map(|(i, row)| format!("{i} {row}"))
                .join("\n")
        ),
        pairs(&|row, col| format!("q[{row}] = {col}"), "\n"),
        pairs(&|row, col| format!("{row} -> {col}"), "\n"),
        format!("Solution 1:\n{}", grid(["Q", "."], " ", ["", ""]).join("\n")),
        format!("{rule}{}{rule}", grid(["Q", " "], " | ", ["| ", " |"]).join(&rule)),
        grid(["[Q]", "[ ]"], "", ["", ""]).join("\n"),
        format!("[{}]", grid(["Q", "."], "", ["\"", "\""]).join(", ")),
        format!("Queens (col, row): {}", pairs(&|row, col| format!("({col}, {row})"), " ")),
        format!("[{}]", pairs(&|row, col| format!(r#"{{"row": {row}, "col": {col}}}"#), ", ")),
        format!(
            r#"{{"n": {n}, "answer": [{}]}}"#,
            pairs(&|row, col| format!("[{row}, {col}]"), ", ")
        ),
        valued(&|row, col, bit| format!("x[{row},{col}] = {}", u8::from(bit))),
        valued(&|row, col, bit| format!("x_{row}_{col}   {}.0", u8::from(bit))),
        valued(&|row, col, bit| format!("(define-fun x_{row}_{col} () Bool\n  {bit})")),
        format!(
            "row,col,value\n{}",
            valued(&|row, col, bit| format!("{row},{col},{}", u8::from(bit)))
        ),
    ];
    if queens.iter().map(|queen| queen.row).eq(0..n) {
        let columns = |between| queens.iter().map(|queen| queen.col + base).join(between);
        forms.extend([
            columns(" "),
            columns(""),
            format!("[{}]", pairs(&|row, col| format!("Q_{row} = {col}"), ", ")),
            format!("S = [{}] .", pairs(&|row, col| format!("{row}/{col}"), ", ")),
            format!("{{{}}}", pairs(&|row, col| format!("{row}: {col}"), ", ")),
            columns(" -> "),
            format!("[1] {}", columns(" ")),
            format!("List({})", columns(", ")),
            format!("queens[] = {{{}}}", columns(", ")),
            format!("SOLN COLUMN\n # {}\n\n 1   {}", (base..n + base).join(" "), columns(" ")),
            columns("\n"),
            format!("[{}]", columns(", ")),
            format!("({})", columns(",")),
            format!("{{{}}}", columns(", ")),
            format!("{n}\n{}", columns(" ")),
            format!("Solution 1: {}\nFound 1 solution in 0.2 s", columns(" ")),
            format!("q = [{}];\n----------\n==========", columns(", ")),
            format!("[np.int64({})]", columns("), np.int64(")),
            format!("{}\n{}", columns(" "), grid(["Q", "."], " ", ["", ""]).join("\n")),
        ]);
    }
    forms
}

/// The ways to write `queens` that have no base to choose: SAT models, FEN and our own JSON.
pub fn fixed_forms(n: usize, queens: &[Square]) -> Vec<String> {
    let literal =
        |at: Square| (at.row * n + at.col + 1) as i64 * if queens.contains(&at) { 1 } else { -1 };
    let model = all_squares(n).map(literal).collect_vec();
    let rank = |row| {
        let squares = (0..n).map(|col| queens.contains(&Square::new(row, col))).dedup_with_count();
        squares
            .map(|(count, is_queen)| if is_queen { "Q".repeat(count) } else { count.to_string() })
            .join("")
    };
    let added = queens.iter().map(|queen| [queen.row, queen.col]).collect_vec();
    vec![
        format!("c a solver\ns SATISFIABLE\nv {} 0", model.iter().join(" ")),
        format!("SAT\n{} 0", model.iter().join(" ")),
        format!("{model:?}"),
        format!("{} w - - 0 1", (0..n).map(rank).join("/")),
        format!(r#"{{"status":"solved","n":{n},"added":{added:?}}}"#),
    ]
}
