//! The fractions of a tape measure: `1/2`, `4 1/2`, `1-1/2` and `2½`.

/// Other ratios, such as the `10/20` of an aggregate or the `30/37` of a class, are no numbers.
const DENOMINATORS: [u8; 7] = [2, 3, 4, 8, 16, 32, 64];

/// The fractions that are one letter.
const LETTERS: [(char, &str); 9] = [
    ('½', "1/2"),
    ('⅓', "1/3"),
    ('⅔', "2/3"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅛', "1/8"),
    ('⅜', "3/8"),
    ('⅝', "5/8"),
    ('⅞', "7/8"),
];

/// The value of a fraction in its lowest terms, with the whole number before it if there is one.
pub(super) fn value(text: &str) -> Option<f64> {
    let joints = [' ', '-', '\u{a0}'];
    let one_letter = LETTERS.iter().find_map(|&(letter, fraction)| {
        Some((text.strip_suffix(letter)?.trim_end_matches(joints), fraction))
    });
    let (whole, fraction) = match one_letter {
        Some(parts) => parts,
        None => text.rsplit_once(joints).unwrap_or(("", text)),
    };
    let whole = match whole.trim_end_matches(joints) {
        "" if !text.starts_with('-') => 0,
        digits => digits.parse::<u16>().ok()?,
    };
    let (above, below) = fraction.split_once(['/', '⁄'])?;
    let (above, below) = (above.parse::<u8>().ok()?, below.parse::<u8>().ok()?);
    let in_lowest_terms = (1..below).contains(&above) && (above % 2 == 1 || below % 2 == 1);
    (in_lowest_terms && DENOMINATORS.contains(&below))
        .then(|| f64::from(whole) + f64::from(above) / f64::from(below))
}
