//! The section solver, against thin slices and hand arithmetic. All beams are computed.

use bondline::numerics::Rng;
use bondline::sections::{Bars, Concrete, Frp, Outline, STEEL_MODULUS, Section};

const FY: f64 = 450.0;

/// Anything from a slab with a thread of FRP to a thin web choked with steel.
fn random_section(rng: &mut Rng) -> Section {
    let (web, height) = (rng.between(100.0, 1000.0), rng.between(120.0, 1200.0));
    let tee = rng.uniform() < 0.5;
    let steel = web * height * libm::exp(rng.between(-7.5, -2.5));
    Section {
        outline: Outline {
            web,
            overhang: if tee { web * rng.between(0.2, 8.0) } else { 0.0 },
            flange: if tee { height * rng.between(0.03, 0.4) } else { 0.0 },
        },
        bottom: Bars { area: steel, depth: height * rng.between(0.6, 0.97) },
        top: Bars { area: steel * rng.between(-1.0, 1.0).max(0.0), depth: 0.1 * height },
        frp: Frp {
            stiffness: web * libm::exp(rng.between(4.0, 14.0)),
            depth: height,
            initial_strain: rng.between(0.0, 0.002),
            limit: rng.between(0.001, 0.02),
        },
    }
}

fn parabola(strength: f64, exponent: f64) -> Concrete {
    Concrete::Parabola { strength, peak: 0.002, crushing: 0.0035, exponent }
}

fn laws(strength: f64) -> [Concrete; 3] {
    let peak = 1.7 * strength.sqrt() / 4700.0;
    [parabola(strength, 2.0), parabola(strength, 1.4), Concrete::Aci440 { strength, peak }]
}

fn moment(section: &Section, concrete: &Concrete) -> f64 {
    let state = section.ultimate(concrete, FY);
    state.steel_moment(section) + state.frp_moment(section)
}

/// The force and its depth, from thin slices of the flange and of the web.
fn sliced(outline: &Outline, axis: f64, stress: impl Fn(f64) -> f64) -> (f64, f64) {
    let (mut force, mut moment) = (0.0, 0.0);
    for (width, depth) in [(outline.web, axis), (outline.overhang, axis.min(outline.flange))] {
        for slice in 0..2000 {
            let y = (f64::from(slice) + 0.5) * depth / 2000.0;
            let part = stress(axis - y) * width * depth / 2000.0;
            (force, moment) = (force + part, moment + part * y);
        }
    }
    (force, moment / force)
}

#[test]
fn every_section_ends_in_equilibrium_at_one_of_its_limits() {
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let section = random_section(&mut rng);
        for concrete in laws(rng.between(5.0, 120.0)) {
            let state = section.ultimate(&concrete, FY);
            let tension = state.bottom + state.top + state.frp;
            assert!((tension / state.concrete.force - 1.0).abs() < 1e-8, "{section:?}");
            let frp = section.frp;
            let crushed = state.curvature * state.axis / concrete.crushing();
            let stretched =
                state.curvature * (frp.depth - state.axis) / (frp.limit + frp.initial_strain);
            assert!((crushed.max(stretched) - 1.0).abs() < 1e-9, "{section:?}");
        }
    }
}

#[test]
fn the_parabola_equals_its_thin_slices() {
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let (section, exponent) = (random_section(&mut rng), [2.0, 1.4][rng.below(2)]);
        let state = section.ultimate(&parabola(30.0, exponent), FY);
        let (force, depth) = sliced(&section.outline, state.axis, |height| {
            30.0 * (1.0 - libm::pow((1.0 - state.curvature * height / 0.002).max(0.0), exponent))
        });
        assert!((state.concrete.force / force - 1.0).abs() < 1e-5);
        assert!((state.concrete.depth / depth - 1.0).abs() < 1e-5);
    }
}

#[test]
fn the_concrete_force_never_falls_with_depth_or_strain_so_the_equilibrium_is_the_only_one() {
    let mut rng = Rng::new(3);
    for _ in 0..3000 {
        let outline = random_section(&mut rng).outline;
        let (axis, strain) = (rng.between(5.0, 500.0), rng.between(1e-4, 0.0035));
        for concrete in laws(rng.between(5.0, 120.0)) {
            let force =
                |axis: f64, strain: f64| concrete.compression(&outline, axis, strain / axis).force;
            let here = force(axis, strain) * (1.0 - 1e-12);
            assert!(force(1.01 * axis, strain) >= here && force(axis, 1.01 * strain) >= here);
        }
    }
}

#[test]
fn the_moment_has_no_jump_between_debonding_and_crushing() {
    let mut rng = Rng::new(4);
    for _ in 0..40 {
        let mut section = random_section(&mut rng);
        for concrete in laws(rng.between(12.0, 70.0)) {
            section.frp.limit = 0.001;
            let mut last = moment(&section, &concrete);
            while section.frp.limit < 0.05 {
                section.frp.limit *= 1.005;
                let next = moment(&section, &concrete);
                assert!((next / last - 1.0).abs() < 0.006, "{section:?}");
                last = next;
            }
        }
    }
}

#[test]
fn a_plain_t_beam_matches_hand_arithmetic() {
    let section = Section {
        outline: Outline { web: 250.0, overhang: 500.0, flange: 80.0 },
        bottom: Bars { area: 4000.0, depth: 600.0 },
        top: Bars { area: 0.0, depth: 50.0 },
        frp: Frp { stiffness: 0.0, depth: 660.0, initial_strain: 0.0, limit: 1.0 },
    };
    // The overhangs carry 0.85 × 25 × 500 × 80 = 850 kN, and the web the other 950 kN.
    let block = 950e3 / (0.85 * 25.0 * 250.0);
    let by_hand = 850e3 * (600.0 - 40.0) + 950e3 * (600.0 - block / 2.0);
    assert!((moment(&section, &Concrete::Aci318 { strength: 25.0 }) / by_hand - 1.0).abs() < 1e-9);
}

#[test]
fn the_cracked_section_balances_and_carries_its_moment() {
    let mut rng = Rng::new(5);
    for _ in 0..100 {
        let section = random_section(&mut rng);
        let cracked = section.cracked(30_000.0);
        // At a curvature of 1.
        let (force, depth) = sliced(&section.outline, cracked.axis, |height| 30_000.0 * height);
        let (mut tension, mut moment) = (0.0, 0.0);
        for (stiffness, at) in [
            (section.bottom.area * STEEL_MODULUS, section.bottom.depth),
            (section.top.area * STEEL_MODULUS, section.top.depth),
            (section.frp.stiffness, section.frp.depth),
        ] {
            tension += stiffness * (at - cracked.axis);
            moment += stiffness * (at - cracked.axis) * (at - depth);
        }
        assert!((tension / force - 1.0).abs() < 1e-6);
        assert!((moment / (30_000.0 * cracked.inertia) - 1.0).abs() < 1e-6);
    }
}
