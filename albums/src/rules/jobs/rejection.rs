//! Why the rules refuse what a worker or an operator asks for.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rejection {
    /// A field of the request, and what is wrong with it.
    Invalid(&'static str, String),
    /// The kind of thing that does not exist.
    NotFound(&'static str),
    /// The request is sound, but things are not as it expects.
    Conflict(String),
}

impl Rejection {
    pub(crate) fn conflict(why: impl Into<String>) -> Self {
        Self::Conflict(why.into())
    }
}
