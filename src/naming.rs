//! What messages call the options.

/// How messages name an option, for a program whose users know the options by names of its own.
///
/// The function is given the option's name in this library, such as `Options::jobs`, `Run::shard` or
/// `ReadOptions::size`. By default, that name is used as it is.
///
/// ```
/// use queensat::{Job, Naming, Options};
///
/// let flags = Naming::new(|option| option.replace("Options::", "--"));
/// let error = Options::default().naming(flags).jobs(0).check(Job::Solve).unwrap_err();
/// assert_eq!(error.to_string(), "--jobs must be from 1 to 1024");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Naming(fn(&str) -> String);

impl Naming {
    /// Names each option by calling `name`.
    pub const fn new(name: fn(&str) -> String) -> Self {
        Self(name)
    }

    pub(crate) fn of(self, option: &'static str) -> String {
        self.0(option)
    }
}

impl Default for Naming {
    fn default() -> Self {
        Self(str::to_owned)
    }
}
