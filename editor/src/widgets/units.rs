//! Numbers as text: their units, and how they are read and written.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Unit {
    /// A count, a weight or a difficulty.
    #[default]
    None,
    Metres,
    Degrees,
    Seconds,
    MetresPerSecond,
    MetresPerSecondSquared,
    Percent,
    /// A scale factor.
    Times,
    Chunks,
    /// A frequency in space.
    PerMetre,
    PerHectare,
}

impl Unit {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Metres => " m",
            Self::Degrees => "°",
            Self::Seconds => " s",
            Self::MetresPerSecond => " m/s",
            Self::MetresPerSecondSquared => " m/s²",
            Self::Percent => " %",
            Self::Times => "×",
            Self::Chunks => " chunks",
            Self::PerMetre => "/m",
            Self::PerHectare => "/ha",
        }
    }

    pub(super) fn speed(self) -> f64 {
        match self {
            Self::Degrees | Self::Percent => 0.5,
            Self::Seconds | Self::Times | Self::MetresPerSecondSquared => 0.01,
            _ => 0.05,
        }
    }

    /// Reads a finite number as people type it: with its unit, a decimal comma, or in kilometres.
    pub(super) fn parse(self, typed: &str) -> Result<f64, String> {
        let text: String = typed.to_lowercase().replace('−', "-").split_whitespace().collect();
        let (digits, scale) = match text.strip_suffix("km").filter(|_| self == Self::Metres) {
            Some(digits) => (digits, 1000.0),
            None => (text.strip_suffix(self.suffix().trim()).unwrap_or(&text), 1.0),
        };
        crate::words::read_number(digits, typed).map(|number| (number * scale).clamp(f64::MIN, f64::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_type_them() {
        for (text, metres) in [("1,5", 1.5), (" 12 m", 12.0), ("1.5 KM", 1500.0), ("1,000.5", 1000.5), ("0,125", 0.125)]
        {
            assert_eq!(Unit::Metres.parse(text), Ok(metres), "{text}");
        }
        for text in ["", "nan", "inf", "1e999", "ten", "1,2,3", "1.000,5"] {
            assert_eq!(Unit::Metres.parse(text), Err(format!("“{text}” is not a number.")));
        }
    }

    #[test]
    fn a_comma_that_could_be_either_mark_is_asked_about() {
        assert_eq!(Unit::Metres.parse("1,125 m"), Err("Is “1,125” 1125 or 1.125?".to_owned()));
        assert_eq!(
            ["1,125,000", "1234,125", "1,1250"].map(|text| Unit::None.parse(text).unwrap()),
            [1.125e6, 1234.125, 1.125]
        );
    }
}
