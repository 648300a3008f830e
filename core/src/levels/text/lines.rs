//! The lines of a level's text, and the names that lead them.

use super::cells::{MARKS, has_digit, is_quote, thread_named};
use crate::project::Thread;

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// From 1, as an editor shows it.
    pub number: usize,
    pub text: &'a str,
}

/// The lines without comments and rules. Bracketed lists that share a line get one each.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let numbered = text.lines().enumerate().filter(|(_, text)| !is_decoration(text));
    numbered.flat_map(|(index, text)| {
        let text = text.split_once("//").or_else(|| text.split_once(" # ")).map_or(text, |(codes, _)| codes);
        let is_lists = text.contains(']') && text.matches(']').count() > 1;
        let parts = text.split_inclusive(move |character| is_lists && character == ']');
        let lists = parts.enumerate().filter(move |(_, part)| !is_lists || part.contains('['));
        let lists = lists.map(|(position, part)| if position > 0 { part.trim_start_matches([',', ' ']) } else { part });
        lists.chain(text.is_empty().then_some("")).map(move |text| Line { number: index + 1, text })
    })
}

fn is_decoration(text: &str) -> bool {
    let text = text.trim();
    // A spreadsheet's errors start with # too, as in #DIV/0!, #N/A and ###, and stand for a code.
    let is_remark = |rest: &str| rest.starts_with(' ') || rest.chars().take(2).any(char::is_lowercase);
    let is_comment = (text.starts_with('#') && is_remark(text.trim_start_matches('#'))) || text.starts_with("//");
    let is_rule = (text.contains("---") || text.contains("===")) && text.chars().all(|mark| "-=|:+ ".contains(mark));
    let lone = text.trim_end_matches([',', ';']);
    let is_bracket = lone.len() == 1 && (lone.starts_with(OPENING) || lone.starts_with(CLOSING));
    let is_hint = text.trim_start_matches('"').get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="));
    is_comment || is_rule || is_bracket || is_hint || text.starts_with("```")
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || MARKS.contains(&character)
}

impl<'a> Line<'a> {
    /// Whether it holds nothing but separators, quotes and brackets.
    pub fn is_empty(&self) -> bool {
        self.text
            .chars()
            .all(|mark| is_padding(mark) || is_quote(mark) || OPENING.contains(&mark) || CLOSING.contains(&mark))
    }

    /// Its first word, and what follows that.
    pub fn first_word(&self) -> (&'a str, &'a str) {
        let text = self
            .text
            .trim_start_matches(|mark| is_padding(mark) || is_quote(mark) || OPENING.contains(&mark) || mark == '*');
        let is_letter = |character: char| character.is_alphabetic() || matches!(character, '-' | '_' | '#');
        text.split_at(text.find(|character| !is_letter(character)).unwrap_or(text.len()))
    }

    /// The thread whose name leads it, and what follows the name and its colon.
    pub fn named(&self) -> Option<(Thread, &'a str)> {
        let (word, rest) = self.first_word();
        let rest = rest.trim_start_matches(|mark| is_quote(mark) || mark == '*');
        let after_colon = rest.trim_start_matches(' ').strip_prefix([':', '=']);
        // "Obstacle course" is a title.
        let is_phrase =
            after_colon.is_none() && rest.trim_start_matches(' ').starts_with(char::is_alphabetic) && !has_digit(rest);
        let closes_quote =
            |rest: &&str| rest.strip_prefix('"').is_some_and(|rest| rest.is_empty() || rest.starts_with(MARKS));
        let padded = Some(rest.trim_start_matches(' ')).filter(|rest| rest.starts_with(MARKS)).unwrap_or(rest);
        let rest = after_colon.map_or(padded, |rest| if closes_quote(&rest) { &rest[1..] } else { rest });
        thread_named(word).filter(|_| !is_phrase).map(|thread| (thread, rest))
    }
}

/// A list of codes without what surrounds it: brackets, quotes around the whole, and trailing separators.
pub(super) fn unwrapped(text: &str) -> &str {
    let text = text.trim_end_matches(is_padding);
    let inner = text.trim_start_matches(is_padding);
    if inner.starts_with(OPENING) || inner.ends_with(CLOSING) {
        let inner = inner.trim_start_matches(|mark| OPENING.contains(&mark) || mark == ' ');
        return inner.trim_end_matches(|mark| CLOSING.contains(&mark) || is_padding(mark));
    }
    let quotes = inner.matches('"').take(3).count();
    let is_one_cell = inner.ends_with('"') && (quotes == 1 || (quotes == 2 && inner.starts_with('"')));
    if is_one_cell && inner.trim_matches('"').contains(is_padding) { unwrapped(inner.trim_matches('"')) } else { text }
}
