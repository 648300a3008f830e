//! Tables for spreadsheets.

/// A designer's words, which a spreadsheet must not take for a formula.
pub fn text(words: &str) -> String {
    let is_formula = words.starts_with(['\t', '\r']) || words.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{words}") } else { words.to_owned() }
}

/// The lines must be equally long.
pub fn table(lines: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<[u8]>>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    lines.into_iter().for_each(|line| writer.write_record(line).expect("the lines are equally long"));
    writer.into_inner().expect("memory takes any write")
}
