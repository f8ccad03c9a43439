//! Cores and pull-off tests, against hand arithmetic. The strengths are made up.

use bondline::calculator::Status;
use bondline::numerics::Rng;
use bondline::site_data::{CoreShape, Cores, PullOffs, Volume};
use bondline::units::Unit::{Megapascals, Psi};

fn long_cores(text: &str, volume: Volume) -> Cores {
    Cores::read(text, Megapascals, CoreShape::Long, volume).unwrap()
}

fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 0.01, "{value} is not {expected}");
}

#[test]
fn eight_cores_give_the_statistical_strength() {
    // Mean 40, s = √(8 · 36 / 7) = 6.414, kn = 1.8946 · √1.125 = 2.0095.
    let cores = long_cores("34 46 34 46 34 46 34 46", Volume::Large);
    assert_near(cores.series.deviation, 6.414);
    assert_near(cores.characteristic.value, 27.11);
    assert_near(cores.for_eurocode.value, 35.11);
    // 0.9 · 40 · (1 − 1.28 √((1.10 · 0.16036)² / 8 + 0.0015))
    assert_near(cores.equivalent.value, 32.62);
    assert_near(cores.for_aci.value, 35.11);
    assert_eq!((cores.characteristic.status, cores.warning), (Status::OneSource, None));
    let working = cores.working(&cores.for_aci);
    assert_eq!(working.last().unwrap().value, Some(cores.for_aci.value));
}

#[test]
fn the_least_deviation_the_lowest_core_and_the_mean_each_limit() {
    let alike = long_cores(&"30 ".repeat(8), Volume::Large);
    assert_near(alike.characteristic.value, 30.0 - 2.0095 * 2.4);
    assert_near(alike.for_eurocode.value, 30.0);
    let one_weak = long_cores(&format!("17 {}", "40 ".repeat(29)), Volume::Large);
    assert_near(one_weak.characteristic.value, 17.0 + 3.0);
    let short = Cores::read(&"50 ".repeat(8), Megapascals, CoreShape::Short, Volume::Large);
    assert_near(short.unwrap().characteristic.value, 41.0 * (1.0 - 2.0095 * 0.08));
}

#[test]
fn few_cores_give_their_lowest_only_for_a_small_and_even_volume() {
    assert_near(long_cores("28 30 32", Volume::Small).characteristic.value, 28.0);
    // kn = 2.920 · √(4/3) = 3.372
    for (text, volume, deviation) in
        [("28 30 32", Volume::Large, 2.4), ("27 30 33", Volume::Small, 3.0)]
    {
        let cores = long_cores(text, volume);
        assert_near(cores.characteristic.value, 30.0 - 3.372 * deviation);
        assert!(cores.warning.is_some() && cores.characteristic.status == Status::Unchecked);
    }
}

#[test]
fn no_rule_lifts_a_check_above_the_mean_or_its_characteristic_strength() {
    let mut rng = Rng::new(3);
    for _ in 0..200 {
        let base = 20 + rng.below(60);
        let list: String =
            (0..3 + rng.below(12)).map(|_| format!("{} ", base + rng.below(6))).collect();
        let cores = long_cores(&list, [Volume::Large, Volume::Small][rng.below(2)]);
        assert!(cores.for_eurocode.value <= cores.series.mean);
        assert!(cores.for_eurocode.value - 8.0 <= cores.characteristic.value + 1e-9);
        assert!(cores.for_aci.value <= cores.for_eurocode.value.min(cores.equivalent.value + 8.0));
    }
}

#[test]
fn a_list_is_read_as_people_type_it() {
    let clean = PullOffs::read("1.8 2.25 1.3", Megapascals).unwrap();
    for text in ["1,8; 2,25; 1,3", "1.8,2.25,1.3", "1.8, 2.25,\r\n\r\n1.3 MPa", "1,8\t2,25\t1,3"] {
        assert_eq!(PullOffs::read(text, Megapascals), Ok(clean), "{text}");
    }
    assert_eq!(clean.for_aci(), 1.3);
    assert_near(clean.for_eurocode(), 1.783);
    assert_eq!(PullOffs::read("3 3 0.9", Megapascals).unwrap().for_eurocode(), 0.9);
    assert_eq!(clean.minima().map(|minimum| minimum.is_met()), [false, true, true]);
    let in_psi = Cores::read("4,000 4000 4,000", Psi, CoreShape::Long, Volume::Small).unwrap();
    assert_near(in_psi.characteristic.value, 27.58);
}

#[test]
fn a_list_that_gives_no_strength_says_why() {
    for (text, cause) in [
        ("30 31", "at least three"),
        ("30 C2 31", "Result 2"),
        ("30,31,32", "Put spaces"),
        ("4000 4100 4200", "Did you mean 4000 psi?"),
        ("8 30 60", "too scattered"),
        (&"30 ".repeat(1001), "limited to 1000"),
    ] {
        let error = Cores::read(text, Megapascals, CoreShape::Long, Volume::Large).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
