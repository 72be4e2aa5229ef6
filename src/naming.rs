//! What each client calls the options, and the errors that name them.

use crate::error::Error;
use crate::setting::Setting;

/// How messages name an option, for a program whose users know the options by names of its own.
///
/// The function is given the option's name in this library, such as `Options::jobs`, `Run::shard`
/// or `ReadOptions::size`. By default, that name is used as it is.
///
/// ```
/// use queensat::{Job, Naming, Options};
///
/// let flags = Naming::new(|option| option.replace("Options::", "--"));
/// let error = Options::default().naming(flags).jobs(0).check(Job::Solve).unwrap_err();
/// assert_eq!(error.to_string(), "--jobs must be from 1 to 1024");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Naming(Style);

#[derive(Clone, Copy, Debug)]
enum Style {
    Paths(fn(&str) -> String),
    Flags,
    Keywords,
}

impl Naming {
    /// Names each option by its flag in the command, such as `--queen-char`.
    pub(crate) const FLAGS: Self = Self(Style::Flags);
    /// Names each option by its keyword in Python, such as `queen_char`.
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    pub(crate) const KEYWORDS: Self = Self(Style::Keywords);

    /// Names each option by calling `name`.
    pub const fn new(name: fn(&str) -> String) -> Self {
        Self(Style::Paths(name))
    }

    pub(crate) fn of(self, setting: Setting) -> String {
        match (self.0, setting) {
            (Style::Paths(name), _) => name(&setting.path()),
            (Style::Flags, Setting::Size) => "-n".to_owned(),
            (Style::Flags, _) => format!("--{}", setting.words("-")),
            (Style::Keywords, Setting::Size) => "n".to_owned(),
            (Style::Keywords, _) => setting.words("_"),
        }
    }

    /// The error that `setting` cannot be followed. The message is its name, and then `complaint`.
    pub(crate) fn refuse(self, setting: Setting, complaint: &str) -> Error {
        Error::setting(setting, format!("{} {complaint}", self.of(setting)))
    }

    /// Refuses the first of `settings` that is given, with this `complaint`.
    pub(crate) fn refuse_any(
        self,
        settings: &[(Setting, bool)],
        complaint: &str,
    ) -> Result<(), Error> {
        let given = settings.iter().find(|&&(_, is_given)| is_given);
        given.map_or(Ok(()), |&(setting, _)| Err(self.refuse(setting, complaint)))
    }

    /// If `setting` is given, refuses any of `others` that is given too.
    pub(crate) fn keep_apart(
        self,
        (setting, is_given): (Setting, bool),
        others: &[(Setting, bool)],
    ) -> Result<(), Error> {
        match others.iter().find(|&&(_, is_other_given)| is_given && is_other_given) {
            Some(&(other, _)) => {
                Err(self.refuse(setting, &format!("cannot be combined with {}", self.of(other))))
            }
            None => Ok(()),
        }
    }
}

impl Default for Naming {
    fn default() -> Self {
        Self::new(str::to_owned)
    }
}
