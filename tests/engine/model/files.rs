use bondline::Error;

use super::*;

/// `bytes` with a checksum that fits them again.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn a_saved_model_gives_the_same_answers_and_version() {
    let trained = train(&EBR.recipe("gpr").unwrap(), &computed(6, true));
    let loaded = Model::from_bytes(&trained.to_bytes().unwrap()).unwrap();
    assert_eq!(loaded.predict(&joint(&[])), trained.predict(&joint(&[])));
    assert_eq!(loaded.explain(&joint(&[]), None), trained.explain(&joint(&[]), None));
    assert_eq!((loaded.version(), loaded.card()), (trained.version(), trained.card()));
}

#[test]
fn a_cut_or_altered_file_is_an_error() {
    let (bytes, mut rng) = (EBR.shipped[0].weights, Rng::new(1));
    for length in (0..20).chain((0..200).map(|_| rng.below(bytes.len()))).collect::<Vec<_>>() {
        assert!(matches!(Model::from_bytes(&bytes[..length]), Err(Error::Damaged(_))));
        let mut altered = bytes.to_vec();
        altered[length] ^= 1 << rng.below(8);
        assert!(matches!(Model::from_bytes(&altered), Err(Error::Damaged(_))));
    }
}

#[test]
fn an_altered_file_with_a_fitting_checksum_never_panics() {
    let (mut rng, mut refused) = (Rng::new(2), 0);
    for shipped in &EBR.shipped {
        for _ in 0..150 {
            let mut bytes = shipped.weights.to_vec();
            for _ in 0..=rng.below(3) {
                let at = rng.below(bytes.len());
                bytes[at] = [b'0', b'9', b'-', 0, 0xff, rng.below(256) as u8][rng.below(6)];
            }
            let used = Model::from_bytes(&resealed(bytes)).and_then(|model| {
                assert!(
                    model.predict(&joint(&[]))?.estimate > 0.0 && !model.card_markdown().is_empty()
                );
                model.explain(&joint(&[]), None)
            });
            refused += usize::from(used.is_err());
        }
    }
    assert!(refused > 0);
}

#[test]
fn a_later_format_asks_for_an_update() {
    let mut bytes = EBR.shipped[0].weights.to_vec();
    bytes[8] = 3;
    assert!(
        Model::from_bytes(&resealed(bytes)).unwrap_err().to_string().contains("format version 3")
    );
}
