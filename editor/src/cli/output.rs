//! Results on standard output, messages on standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::process::ExitCode;

use serde::Serialize;

/// Why a command ended early.
#[derive(Debug)]
pub enum Failure {
    /// The input has a fault, which the message names.
    Fault(String),
    /// The input has a fault, which the results have already named.
    Reported,
    /// Whoever read the results has seen enough.
    ClosedPipe,
}

impl Failure {
    pub fn fault(message: impl Display) -> Self {
        Self::Fault(message.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Fault(format!("the results cannot be written: {error}.")),
        }
    }
}

pub struct Output(BufWriter<Stdout>);

impl Output {
    pub fn new() -> Self {
        Self(BufWriter::with_capacity(1 << 16, io::stdout()))
    }

    /// A line of results for people.
    pub fn line(&mut self, text: impl Display) -> Result<(), Failure> {
        Ok(writeln!(self.0, "{text}")?)
    }

    /// A line of results for programs.
    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        serde_json::to_writer(&mut self.0, value).map_err(io::Error::from)?;
        Ok(self.0.write_all(b"\n")?)
    }

    /// A message. Unlike `eprintln!`, it does not panic where nobody listens.
    pub fn note(&self, message: impl Display) {
        _ = writeln!(io::stderr(), "{message}");
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = impl Display>) {
        warnings.into_iter().for_each(|warning| self.note(format_args!("warning: {warning}")));
    }

    pub fn finish(mut self, outcome: Result<(), Failure>) -> ExitCode {
        let flushed = self.0.flush().map_err(Failure::from);
        let (status, message) = match outcome.and(flushed) {
            Ok(()) | Err(Failure::ClosedPipe) => (0, None),
            Err(Failure::Reported) => (1, None),
            Err(Failure::Fault(message)) => (1, Some(message)),
        };
        message.into_iter().for_each(|message| self.note(format_args!("error: {message}")));
        ExitCode::from(status)
    }
}
