//! Lowering, hopping and vaulting.

use crate::harness::*;

#[rstest]
fn it_lowers_into_a_hang_facing_any_way(#[values(0.0, 90.0, 150.0)] yaw: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.wall([-5.0, 5.0]);
        sim.place(vec3(0.0, TOP, FACE + 0.3));
        sim.character = Character::new(yawed(yaw) * Vec3::Z);
        sim.until(State::Idle);
        sim.input.release = true;
        near(sim.until(State::Hang), 0.7, 0.001);
        sim.stay(State::Hang, 0.5);
        near_point(sim.feet().with_x(0.0), HANGING, 0.002);
        near_point(sim.character.heading(), Vec3::Z, 0.001);
        assert_eq!(sim.count(Event::Lowering), 1);
    });
}

#[rstest]
fn it_takes_no_seam_in_a_top_for_an_edge(
    #[values(Stuff::Boxes, Stuff::Meshes)] stuff: Stuff,
    #[values(0.2, 0.35, 0.5)] inside: f32,
) {
    for yaw in (0..72u8).map(|turn| 5.0 * f32::from(turn)) {
        let mut sim = Sim::new(Conditions { stuff, ..USUAL });
        for (column, row) in (-4..4i8).flat_map(|it| (0..8i8).map(move |row| (it, row))) {
            let (x, z) = (0.6 * f32::from(column), FACE + 0.3 * f32::from(row));
            sim.block([x, TOP - 0.5, z], [x + 0.6, TOP, z + 0.3]);
        }
        sim.place(vec3(0.3, TOP, FACE + inside));
        sim.character = Character::new(yawed(yaw) * Vec3::Z);
        sim.until(State::Idle);
        sim.input.release = true;
        sim.hang();
        assert!(sim.hands().iter().all(|it| it.z < FACE + 0.05), "{yaw}: {:?}", sim.hands());
    }
}

#[rstest]
#[case::far_from_the_edge(TOP, 2.0)]
#[case::too_low_to_hang(1.5, 0.3)]
fn it_does_not_lower(#[case] top: f32, #[case] inset: f32) {
    let mut sim = Sim::new(USUAL);
    sim.block([-5.0, 0.0, 0.0], [5.0, top, 5.0]);
    sim.place(vec3(0.0, top, inset));
    sim.until(State::Idle);
    sim.input.release = true;
    sim.stay(State::Idle, 0.2);
}

#[rstest]
#[case::above([-1.0, TOP + 1.3, FACE], [1.0, TOP + 1.45, 3.0], 0.0, 0.0, vec3(0.0, 1.45, 0.0))]
#[case::beside([-5.0, 0.0, FACE], [-1.7, TOP + 0.3, 3.0], 1.0, 0.0, vec3(-2.2, 0.3, 0.0))]
#[case::behind([-2.0, 0.0, -5.0], [2.0, TOP - 0.3, -2.0], 0.0, -1.0, vec3(0.0, -0.3, -1.68 - HANGING.z))]
fn it_hops_to_the_ledge_that_it_aims_at(
    #[case] min: [f32; 3],
    #[case] max: [f32; 3],
    #[case] shimmy: f32,
    #[case] forward: f32,
    #[case] offset: Vec3,
) {
    everywhere(|conditions| {
        let mut sim = Sim::hanging(conditions, [-0.3, 0.3]);
        sim.tune(|settings| (settings.hops.enabled, settings.corners.enabled) = (true, false));
        sim.block(min, max);
        sim.tick();
        (sim.input.shimmy, sim.input.movement) = (shimmy, Vec3::Z * forward);
        sim.tap(|input| &mut input.jump);
        assert_eq!(sim.state(), State::Hop);
        sim.input = Input::default();
        sim.hang();
        near_point(sim.feet(), HANGING + offset, 0.01);
        assert_eq!(sim.events, [Event::Grabbed, Event::Hopped, Event::Grabbed]);
    });
}

#[test]
fn a_hop_with_no_clear_way_is_a_jump() {
    everywhere(|conditions| {
        let mut sim = Sim::hanging(conditions, [-0.3, 0.3]);
        sim.tune(|settings| settings.hops.enabled = true);
        sim.block([-5.0, 0.0, FACE], [-1.7, TOP, 3.0]);
        sim.block([-1.1, 0.0, -5.0], [-1.0, 12.0, 5.0]);
        sim.tick();
        (sim.input.shimmy, sim.input.jump) = (1.0, true);
        sim.tick();
        assert_eq!(sim.state(), State::Jump);
    });
}

#[rstest]
#[case::onto_a_crate(1.0, 30.0, 1.0)]
#[case::onto_a_high_one(1.8, 30.0, 1.8)]
#[case::over_a_fence(1.0, 0.15, 0.0)]
fn it_vaults(#[case] height: f32, #[case] depth: f32, #[case] ends_at: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| settings.vault.enabled = true);
        sim.block([-9.0, 0.0, 2.0], [9.0, height, 2.0 + depth]);
        sim.input.movement = yawed(20.0) * Vec3::Z;
        sim.run(2.0);
        assert_eq!((sim.state(), sim.count(Event::Vaulting)), (State::Walk, 1));
        near(sim.feet().y, ends_at, 0.002);
        assert!(sim.feet().z > 4.0);
    });
}

#[rstest]
#[case::high_enough_to_hang(2.1, true, false, 0)]
#[case::not_asked(1.0, false, false, 0)]
#[case::asked(1.0, false, true, 1)]
fn a_vault_has_limits(
    #[case] height: f32,
    #[case] automatic: bool,
    #[case] climb: bool,
    #[case] vaults: usize,
) {
    let mut sim = Sim::new(USUAL);
    sim.tune(|settings| (settings.vault.enabled, settings.vault.automatic) = (true, automatic));
    sim.block([-9.0, 0.0, 2.0], [9.0, height, 30.0]);
    (sim.input.movement, sim.input.climb) = (Vec3::Z, climb);
    sim.run(2.0);
    assert_eq!(sim.count(Event::Vaulting), vaults);
}

#[test]
fn it_lowers_from_a_crouch() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.tune(|settings| settings.crouch.enabled = true);
        sim.wall([-5.0, 5.0]);
        sim.place(vec3(0.0, TOP, FACE + 0.3));
        sim.input.crouch = true;
        sim.until(State::Crouch);
        sim.input.release = true;
        sim.hang();
        near_point(sim.feet().with_x(0.0), HANGING, 0.002);
    });
}

/// A character that walks at a block 1 m high.
fn at_a_vault(conditions: Conditions) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.tune(|settings| (settings.vault.enabled, settings.crouch.enabled) = (true, true));
    sim.block([-5.0, 0.0, 1.0], [5.0, 1.0, 40.0]);
    sim.input.movement = Vec3::Z;
    sim
}

#[test]
fn it_vaults_from_a_crouch() {
    everywhere(|conditions| {
        let mut sim = at_a_vault(conditions);
        sim.input.crouch = true;
        sim.until(State::Vault);
        sim.until(State::Crouch);
        near(sim.feet().y, 1.0, 0.002);
    });
}

#[test]
fn a_knockback_in_a_vault_releases_nothing_as_nothing_was_grabbed() {
    let mut sim = at_a_vault(USUAL);
    sim.until(State::Vault);
    sim.events.clear();
    sim.character.knock_back(vec3(0.0, 3.0, -4.0));
    sim.tick();
    assert_eq!(sim.events, [Event::KnockedBack]);
}

#[rstest]
fn a_thin_slab_that_tilts_is_climbed(#[values(-10.0, -5.0, 5.0, 10.0)] degrees: f32) {
    everywhere(|conditions| {
        let (mut sim, slope) = (Sim::dropped(conditions), degrees.to_radians());
        let (along, under) = (4.0 * slope.tan(), [0.2 * slope.sin(), -0.2 * slope.cos()]);
        let top = [[FACE, TOP], [FACE + 4.0, TOP + along]];
        sim.prism(&[top, top.map(|[z, y]| [z + under[0], y + under[1]])].concat());
        sim.hang();
        sim.tap(|input| &mut input.climb);
        sim.until(State::Idle);
        near(sim.feet().y, TOP + (sim.feet().z - FACE) * slope.tan(), 0.01);
    });
}
