//! Numbers as people type and read them.

use serde::{Deserialize, Serialize};

/// What parts a number's whole from its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// Reads a finite number with a decimal point or a decimal comma, or says what is wrong with it.
///
/// `1,2` is 1.2 and `0,167` is 0.167, but `165,000` could be read two ways and is queried.
pub fn parse(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let value = match plain(text) {
        Some(value) => value,
        None if text.is_empty() => return Err("Enter a number.".into()),
        None if is_beyond_numbers(text) => f64::NAN,
        None => {
            plain(&plain_form(text)?).ok_or_else(|| format!("{} is not a number.", quoted(text)))?
        }
    };
    if value.is_finite() {
        Ok(value)
    } else {
        Err(format!("{} is not a finite number.", quoted(text)))
    }
}

/// Like [`parse`], but a known `decimal` mark settles what `1,234` and `1.234` mean.
pub fn parse_with(text: &str, decimal: Option<Decimal>) -> Result<f64, String> {
    match (doubtful_mark(text), decimal) {
        (Some(','), Some(Decimal::Comma)) => parse(&text.replace(',', ".")),
        (Some(mark @ ','), Some(Decimal::Point)) | (Some(mark @ '.'), Some(Decimal::Comma)) => {
            parse(&text.replace(mark, ""))
        }
        _ => parse(text),
    }
}

/// The mark in a number such as `1,234`, which may part either thousands or decimals.
pub(crate) fn doubtful_mark(text: &str) -> Option<char> {
    let digits = text.trim_start_matches(['+', '-', '−']).as_bytes();
    let (whole, [mark, fraction @ ..]) = digits.split_last_chunk::<4>()?;
    let plain = (1..=3).contains(&whole.len())
        && whole[0] != b'0'
        && whole.iter().chain(fraction).all(u8::is_ascii_digit);
    (plain && b".,".contains(mark)).then_some(char::from(*mark))
}

/// `text` without its thousands separators, and with a decimal point.
fn plain_form(text: &str) -> Result<String, String> {
    let text = text.replace('−', "-");
    let once = |mark: char| text.matches(mark).count() == 1;
    let (whole, fraction) = match text.rfind(['.', ',']) {
        Some(at) if once(char::from(text.as_bytes()[at])) => (&text[..at], &text[at + 1..]),
        _ => (text.as_str(), ""),
    };
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads =
        |group: &str| (1..=3).contains(&group.len()) && digits(group) && !group.starts_with('0');
    let groups: Vec<&str> = whole
        .trim_start_matches(['+', '-'])
        .split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'])
        .collect();
    match groups[..] {
        [only] if once(',') && leads(only) && fraction.len() == 3 && digits(fraction) => {
            let readings = format!("{whole}.{fraction} or {whole}{fraction}");
            Err(format!("{} could mean {readings}. Write the one that you mean.", quoted(&text)))
        }
        [_] => Ok(format!("{whole}.{fraction}")),
        [first, ..]
            if leads(first)
                && groups[1..].iter().all(|group| group.len() == 3 && digits(group)) =>
        {
            Ok(format!(
                "{}{}.{fraction}",
                if whole.starts_with('-') { "-" } else { "" },
                groups.concat()
            ))
        }
        _ => Ok(text),
    }
}

/// A user's text in quotation marks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

fn is_beyond_numbers(text: &str) -> bool {
    let word = text.trim_start_matches(['+', '-']);
    ["inf", "infinity", "nan"].iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// Reads digits with a sign, a point and an exponent, exactly as `str::parse` does.
///
/// It goes by way of JSON, whose reader the page has anyway: the standard library's would add 13 KB
/// to the first download.
pub fn plain(text: &str) -> Option<f64> {
    let are_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let power = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    let is_complete = whole.len() + fraction.len() > 0 && !power.is_empty();
    if !(is_complete && [whole, fraction, power].into_iter().all(are_digits)) {
        return None;
    }
    let as_json = |text: &str| serde_json::from_slice::<f64>(text.as_bytes()).ok();
    // JSON wants a digit on both sides of a point, and no zero in front of another digit.
    let respelled = || {
        let whole = Some(whole.trim_start_matches('0')).filter(|it| !it.is_empty()).unwrap_or("0");
        as_json(&format!("{whole}.{fraction}0e{exponent}"))
    };
    let size = as_json(unsigned).or_else(respelled).unwrap_or(f64::INFINITY);
    Some(if text.starts_with('-') { -size } else { size })
}

/// `value` rounded to `digits` significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    plain(&format!("{value:.*e}", digits.saturating_sub(1))).unwrap_or(value)
}

/// `value` written to at most `digits` significant digits.
pub fn significant(value: f64, digits: usize) -> String {
    let value = rounded(value, digits) + 0.0;
    if value == 0.0 || (1e-6..1e12).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// A share from 0 to 1, in percent.
pub fn percent(share: f64) -> String {
    format!("{:.1} %", 100.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_and_points_agree() {
        for (text, value) in [
            ("1,2", 1.2),
            (" 1.2 ", 1.2),
            ("0,167", 0.167),
            (",5", 0.5),
            ("12,", 12.0),
            ("1,2e3", 1200.0),
            ("1234,567", 1234.567),
            ("1.234,5", 1234.5),
            ("1,234.5", 1234.5),
            ("1,234,567", 1_234_567.0),
            ("1 234", 1234.0),
            ("−3", -3.0),
        ] {
            assert_eq!(parse(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn plain_numbers_are_read_as_the_standard_library_reads_them() {
        let mut rng = crate::numerics::Rng::new(1);
        let mut numbers = 0;
        for turn in 0..50_000 {
            let letters = b"00011223456789..eE+- ";
            let letter = |_| char::from(letters[rng.below(letters.len())]);
            let text: String = (0..1 + turn % 24).map(letter).collect();
            let expected = text.parse::<f64>().ok();
            assert_eq!(plain(&text).map(f64::to_bits), expected.map(f64::to_bits), "{text}");
            numbers += usize::from(expected.is_some());
        }
        assert!(numbers > 2000);
    }

    #[test]
    fn doubtful_text_is_refused_with_its_cause() {
        assert!(parse("165,000").unwrap_err().contains("165.000 or 165000"));
        assert!(parse("1e999").unwrap_err().contains("finite"));
        for text in ["", "abc", "NaN", "inf", "1,2,3", "1.2.3", "1 2", ",", "-", "3 mm"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn rounding_keeps_significant_digits() {
        assert_eq!(
            [26.3714, 198_000.0, 0.000_123_456, -0.0].map(|v| significant(v, 3)),
            ["26.4", "198000", "0.000123", "0"]
        );
    }
}
