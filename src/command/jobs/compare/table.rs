//! Writes the results of a comparison as a table, CSV or JSON, a row at a time.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::job::compare::{By, Group, Row, Summary};
use crate::text::printable;
use crate::write::formats::csv::spreadsheet_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A table
    #[value(alias = "table")]
    Text,
    /// A row for each run; the summary goes to standard error
    Csv,
    /// A line for each run, then one for the summary
    Json,
}

/// Which of the optional columns the text format has. It leaves out those that no contestant could
/// fill.
#[derive(Clone, Copy)]
pub struct Columns {
    pub seed: bool,
    pub nodes: bool,
    /// The figures that only an external solver tells.
    pub external: bool,
}

pub struct Table {
    format: Format,
    problem_width: usize,
    contestant_width: usize,
    shown: Columns,
    started: bool,
}

impl Table {
    pub fn new<'a>(
        format: Format,
        problems: impl Iterator<Item = &'a str>,
        contestants: impl Iterator<Item = &'a str>,
        shown: Columns,
    ) -> Self {
        let width = |name: &str| printable(name).chars().count().min(60);
        Self {
            format,
            problem_width: problems.chain(["problem"]).map(width).max().unwrap_or(0),
            contestant_width: contestants.chain(["contestant"]).map(width).max().unwrap_or(0),
            shown,
            started: false,
        }
    }

    /// Writes one run. The text format shows its `result`, which is its status or its count.
    pub fn row(&mut self, out: &mut impl Write, record: Row<'_>, result: &str) -> io::Result<()> {
        match self.format {
            Format::Text => self.table_row(out, &record, result)?,
            Format::Json => write_json(out, &record)?,
            Format::Csv => {
                let problem = &spreadsheet_text(record.problem);
                let contestant = &spreadsheet_text(record.contestant);
                let error = record.error.map(spreadsheet_text);
                let mut csv =
                    csv::WriterBuilder::new().has_headers(!self.started).from_writer(&mut *out);
                let mut record = record;
                record.problem = problem;
                record.contestant = contestant;
                record.error = error.as_deref();
                csv.serialize(record)?;
                csv.flush()?;
            }
        }
        self.started = true;
        out.flush()
    }

    fn table_row(&self, out: &mut impl Write, record: &Row<'_>, result: &str) -> io::Result<()> {
        let whole = |value: Option<u64>| value.map_or("-".to_owned(), |value| value.to_string());
        let p = self.problem_width;
        let c = self.contestant_width;
        let names = |problem: &str, n: &str, contestant: &str, result: &str| {
            format!("{problem:p$} {n:>5}  {contestant:c$}  {result:10}")
        };
        // Each figure has its heading, its width, whether it is shown, and its value.
        let figures = [
            ("seed", 5, self.shown.seed, whole(record.seed)),
            ("variables", 9, true, whole(record.variables)),
            ("clauses", 9, true, whole(record.clauses)),
            ("nodes", 11, self.shown.nodes, whole(record.nodes)),
            ("conflicts", 10, self.shown.external, whole(record.conflicts)),
            ("decisions", 10, self.shown.external, whole(record.decisions)),
            ("propagations", 12, self.shown.external, whole(record.propagations)),
            ("learned", 9, true, whole(record.learned)),
            ("encode s", 10, true, decimal(record.encode_seconds, 6)),
            ("solve s", 10, true, decimal(record.solve_seconds, 6)),
        ];
        let mut headings = names("problem", "n", "contestant", "result");
        let mut cells = names(
            &printable(record.problem),
            &record.n.to_string(),
            &printable(record.contestant),
            result,
        );
        for (heading, width, _, value) in
            figures.into_iter().filter(|&(_, _, is_shown, _)| is_shown)
        {
            headings += &format!(" {heading:>width$}");
            cells += &format!(" {value:>width$}");
        }
        if !self.started {
            writeln!(out, "{headings}")?;
        }
        writeln!(out, "{cells}")
    }

    /// Writes the summary: as one line of JSON if that is the format, and otherwise as a table.
    pub fn summary(&self, out: &mut impl Write, summary: &[Summary]) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            summary: &'a [Summary],
        }
        if self.format == Format::Json {
            return write_json(out, &Json { summary });
        }
        if let Some(Group { by, .. }) = summary.first().and_then(|first| first.group) {
            return self.groups(out, by, summary);
        }
        let width = self.contestant_width;
        let baseline = printable(summary.first().map_or("", |first| &first.baseline));
        writeln!(
            out,
            "\n{:width$}  {:>9} {:>12} {:>12}  PAR-2 of {baseline} over own",
            "contestant", "decided", "total s", "PAR-2 s"
        )?;
        for row in summary {
            let name = printable(&row.contestant);
            let decided = format!("{}/{}", row.decided, row.problems);
            let total = decimal((row.decided > 0).then_some(row.total_seconds), 6);
            let par2 = decimal(row.par2_seconds, 6);
            let ratio = decimal(row.ratio, if row.ratio < Some(0.1) { 4 } else { 2 });
            writeln!(out, "{name:width$}  {decided:>9} {total:>12} {par2:>12}  {ratio}")?;
        }
        Ok(())
    }

    fn groups(&self, out: &mut impl Write, by: By, summary: &[Summary]) -> io::Result<()> {
        let width = self.contestant_width;
        let mut line = |[n, number, solvable, contestant, decided, seconds, effort]: [&str; 7]| {
            let number = if by == By::N { String::new() } else { format!(" {number:>9}") };
            writeln!(
                out,
                "{n:>5}{number} {solvable:>9}  {contestant:width$} {decided:>9} {seconds:>11}  \
                 {effort}"
            )
        };
        line([
            "\n    n",
            &by.key(),
            "solvable",
            "contestant",
            "decided",
            "median s",
            "median effort",
        ])?;
        for (row, group) in summary.iter().filter_map(|row| Some((row, row.group?))) {
            let shares = [row.least_solvable, row.most_solvable];
            let percent = shares.iter().dedup().map(|share| format!("{:.0}", 100.0 * share));
            let effort = row.effort().map(|(median, name)| format!("{median} {name}"));
            line([
                &group.n.to_string(),
                &group.number.to_string(),
                &format!("{}%", percent.format("-")),
                &printable(&row.contestant),
                &format!("{}/{}", row.decided, row.problems),
                &decimal(row.median_seconds, 6),
                effort.as_deref().unwrap_or("-"),
            ])?;
        }
        Ok(())
    }
}

fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(value)?)
}

fn decimal(value: Option<f64>, places: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.places$}"))
}
