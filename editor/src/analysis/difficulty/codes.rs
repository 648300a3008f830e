//! Finds repro codes in a text of any length, however they are wrapped.

use std::io::{self, BufRead, BufReader, Read};

use chunkwright_core::analysis::{ReproCode, ReproError};
use encoding_rs_io::DecodeReaderBytes;

/// A longer word is no code. One with the longest script has about a third of this.
const LONGEST_WORD: usize = 1 << 18;

/// Each word of a text that starts like a code, whatever stands around it. `None`: it is damaged.
pub struct Codes<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    word: Vec<u8>,
}

impl<R: Read> Codes<R> {
    pub fn new(log: R) -> Self {
        Self { text: BufReader::new(DecodeReaderBytes::new(log)), word: Vec::new() }
    }

    /// False at the end of the text.
    fn next_word(&mut self) -> io::Result<bool> {
        self.word.clear();
        loop {
            let bytes = self.text.fill_buf()?;
            let end = bytes.iter().position(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'-');
            let (length, is_over) = (end.unwrap_or(bytes.len()), bytes.is_empty());
            self.word.extend(&bytes[..length.min(LONGEST_WORD - self.word.len())]);
            self.text.consume(length + usize::from(end.is_some()));
            if end.is_some() || is_over {
                return Ok(!is_over || !self.word.is_empty());
            }
        }
    }
}

impl<R: Read> Iterator for Codes<R> {
    type Item = io::Result<Option<ReproCode>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_word() {
                Ok(true) if !self.word.windows(2).any(|pair| pair.eq_ignore_ascii_case(b"cw")) => {}
                Ok(true) => match String::from_utf8_lossy(&self.word).parse() {
                    Err(ReproError::Missing) => {}
                    code => return Some(Ok(code.ok())),
                },
                ended => return ended.err().map(Err),
            }
        }
    }
}
