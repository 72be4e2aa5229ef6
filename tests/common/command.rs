//! Running the command.

use std::path::Path;

use itertools::Itertools;

/// What a run of the command gave.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The value of `key` in each line of JSON.
    pub fn column(&self, key: &str) -> Vec<serde_json::Value> {
        let value = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()[key].take();
        self.out.lines().map(value).collect()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Checks that the run's one verdict is "unreadable", and gives its cause.
    pub fn unreadable(self) -> String {
        assert!(self.code == Some(2) && self.out.starts_with("unreadable: "), "{self:?}");
        self.out
    }

    /// Checks that the run failed as bad input does, and gives its message.
    pub fn error(self) -> String {
        assert_eq!((self.code, self.out.as_str()), (Some(2), ""), "{self:?}");
        self.err
    }
}

/// Runs the command in `directory`, with `arguments` split as a shell would.
/// Leading `NAME=value` words set variables. The variable `QUEENSAT` may name another build of the
/// command, as it does in `.ci/release`.
pub fn run_in(directory: &Path, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let words = shlex::split(arguments).unwrap();
    let variables = words.iter().map_while(|word| word.split_once('=')).collect_vec();
    let program = std::env::var_os("QUEENSAT").unwrap_or(env!("CARGO_BIN_EXE_queensat").into());
    let output = assert_cmd::Command::new(program)
        .current_dir(directory)
        .args(&words[variables.len()..])
        .envs(variables)
        .write_stdin(input.as_ref())
        .timeout(std::time::Duration::from_secs(120))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}

/// Runs of the command, as a terminal would show them.
pub fn transcript(runs: &[(&str, &str)]) -> String {
    let show = |&(arguments, input): &(&str, &str)| {
        let Ran { code, out, err } = run(arguments, input);
        let input = input.lines().map(|line| format!("< {line}\n")).join("");
        format!("$ queensat {arguments}\n{input}{out}{err}[exit {}]\n", code.unwrap())
    };
    runs.iter().map(show).join("\n")
}

/// Makes a test for each instruction set, which calls `$check` with its name.
///
/// `QUEENSAT_SIMD` is only an upper limit, so a run with it would pass on a processor that lacks
/// the set. These tests fail there instead. They are ignored by default, and `.ci/run` runs those
/// that its processor can.
#[macro_export]
macro_rules! for_each_instruction_set {
    ($check:ident) => {
        #[test]
        fn with_portable_code() {
            $check("portable");
        }

        #[cfg(target_arch = "x86_64")]
        #[test]
        #[ignore = "needs AVX2"]
        fn with_avx2() {
            assert!(is_x86_feature_detected!("avx2"));
            $check("avx2");
        }

        #[cfg(target_arch = "x86_64")]
        #[test]
        #[ignore = "needs AVX-512"]
        fn with_avx512() {
            assert!(is_x86_feature_detected!("avx512bw"));
            $check("avx512");
        }
    };
}
