//! Numbers as people read them, in the window and in messages.

/// At most that many decimals, and no trailing zeros.
pub fn short(value: f64, decimals: usize) -> String {
    if decimals == 0 {
        return format!("{:.0}", value.round() + 0.0);
    }
    if value != 0.0 && !(0.1_f64.powi(decimals as i32) / 2.0..1e10).contains(&value.abs()) {
        return format!("{value:.0e}");
    }
    format!("{:.decimals$}", value + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A number as a field shows it.
pub fn number_text(value: f64) -> String {
    short(value, 2)
}

/// Reads a finite number, also with a decimal comma or with commas between thousands. A lone comma before three digits
/// could be either mark, so that is asked about. `typed` is what an error calls the text.
pub fn read_number(digits: &str, typed: &str) -> Result<f64, String> {
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    let whole = digits.split('.').next().unwrap_or_default().trim_start_matches(['-', '+']);
    let could_group = whole.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(is_group)
    });
    let [grouped, decimal] = ["", "."].map(|comma| digits.replace(',', comma));
    let number = match (grouped.parse::<f64>(), decimal.parse::<f64>()) {
        (Ok(_), Ok(_)) if could_group => return Err(format!("Is “{digits}” {grouped} or {decimal}?")),
        (grouped, decimal) => {
            if could_group {
                grouped
            } else {
                decimal
            }
        }
    };
    number.ok().filter(|number| number.is_finite()).ok_or_else(|| format!("“{typed}” is not a number."))
}

/// A distance along a run, in metres or, from 10 km on, in kilometres.
pub fn distance_text(metres: f64) -> String {
    if metres.abs() < 10_000.0 {
        format!("{:.0} m", metres.round() + 0.0)
    } else {
        format!("{} km", short(metres / 1000.0, 2))
    }
}

/// What to call a band.
pub fn band_name(band: &chunkwright_core::project::Band) -> String {
    if band.name.trim().is_empty() { format!("From {}", distance_text(band.from)) } else { band.name.clone() }
}

/// A share from 0 to 1. Only none at all reads as 0 %.
pub fn percent_text(share: f64) -> String {
    if share > 0.0 && share < 0.0005 {
        "< 0.1 %".to_owned()
    } else {
        format!("{} %", short((share * 1000.0).round() / 10.0, 1))
    }
}

/// A count with its noun, which takes an "s" unless there is one.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_show_without_trailing_zeros_and_never_as_a_false_zero() {
        assert_eq!([100.0, 0.0, -0.0, 1.25, 0.0001].map(|value| short(value, 3)), ["100", "0", "0", "1.25", "1e-4"]);
    }
}
