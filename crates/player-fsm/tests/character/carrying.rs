//! Picking up, carrying, putting down and throwing.

use player_fsm::ledge_core::Pose;

use crate::harness::*;

const HALF: f32 = 0.25;
/// From the soles to the centre of the crate that is carried.
const HELD: Vec3 = vec3(0.0, 0.58 * HEIGHT, RADIUS + 0.06 + HALF);

fn before(mut sim: Sim, load: ColliderBuilder) -> (Sim, RigidBodyHandle) {
    sim.tune(|settings| settings.carry.enabled = true);
    let height = load.shape.compute_local_aabb().maxs.y;
    let load = sim.loose(vec3(0.0, height, 0.6 + height), load);
    sim.run(0.2);
    sim.tap(|input| &mut input.carry);
    (sim, load)
}

fn carrying(sim: Sim) -> (Sim, RigidBodyHandle) {
    let (mut sim, load) = before(sim, ColliderBuilder::cuboid(HALF, HALF, HALF).mass(10.0));
    sim.run(0.8);
    (sim, load)
}

#[test]
fn a_snapshot_that_was_taken_in_the_stoop_still_waits_for_the_hands() {
    let (mut sim, load) =
        before(Sim::new(USUAL), ColliderBuilder::cuboid(HALF, HALF, HALF).mass(10.0));
    let stored = serde_json::from_str(include_str!("../fixtures/stooping.0.3.json")).unwrap();
    sim.character = Character::restore(&stored).unwrap();
    sim.run(0.1);
    near(sim.place_of(load).y, HALF, 0.01);
    sim.run(0.7);
    near(sim.place_of(load).y, HELD.y, 0.01);
}

#[test]
fn a_teleport_drops_the_load_and_says_so() {
    let (mut sim, load) = carrying(Sim::new(USUAL));
    let collider = sim.character.load().unwrap();
    sim.place(Vec3::X * 9.0);
    sim.character.teleport(Vec3::Z);
    sim.character.launch(vec3(10.0, 5.0, 0.0));
    assert_eq!(sim.character.load(), None);
    sim.run(1.0);
    assert_eq!(sim.count(Event::Dropped(collider)), 1);
    near_point(sim.place_of(load), HELD.with_y(HALF), 0.05);
}

#[test]
fn a_load_stays_before_the_chest_through_a_walk_a_turn_and_a_jump() {
    everywhere(|conditions| {
        let (mut sim, load) = carrying(Sim::new(conditions));
        (sim.input.movement, sim.input.jump) = (Vec3::NEG_X, true);
        sim.watch(1.5, |sim| {
            let heading = sim.character.heading();
            near_point(sim.place_of(load), sim.feet() + heading * HELD.z + Vec3::Y * HELD.y, 0.06);
        });
        near(sim.pace(0.5).x, -5.0 * 0.75, 0.01);
        let [left, right] = sim.command.as_ref().unwrap().load.unwrap().hands.unwrap();
        near_point((left.point - right.point) / conditions.scale, Vec3::Z * 2.0 * HALF, 0.02);
    });
}

#[test]
fn it_is_put_down_at_rest_and_can_be_stood_on() {
    everywhere(|conditions| {
        let (mut sim, load) = carrying(Sim::new(conditions));
        sim.tap(|input| &mut input.carry);
        sim.run(1.0);
        near_point(sim.place_of(load), HELD.with_y(HALF), 0.03);
        assert_eq!(sim.told(&["picked_up", "put_down", "dropped"]), ["picked_up", "put_down"]);
        sim.place(HELD.with_y(2.0));
        sim.run(1.0);
        near(sim.feet().y, 2.0 * HALF, 0.03);
    });
}

#[test]
fn a_throw_has_its_speed_on_top_of_the_carrier_s() {
    let (mut sim, load) = carrying(Sim::new(USUAL));
    sim.input.movement = Vec3::Z;
    sim.run(0.5);
    sim.tap(|input| &mut input.throw);
    let thrown = Vec3::Z * 3.75 + vec3(0.0, 0.4, 1.0).normalize() * 8.0;
    near_point(sim.scene.bodies[load].linvel(), thrown, 0.2);
    assert_eq!((sim.character.load(), sim.told(&["threw"]).len()), (None, 1));
}

#[rstest]
fn it_never_goes_through_a_sheet(
    #[values(0.0, 30.0, 70.0)] degrees: f32,
    #[values(false, true)] throws: bool,
) {
    everywhere(|conditions| {
        let (mut sim, load) = carrying(Sim::new(conditions));
        sim.block([-40.0, 0.0, 3.0], [40.0, 9.0, 3.001]);
        (sim.input.movement, sim.input.run) = (yawed(degrees) * Vec3::Z, true);
        sim.allowed_overlap = 0.05;
        sim.watch(2.0, |sim| {
            assert!(sim.place_of(load).z < 3.0 - HALF + 0.03, "{}", sim.place_of(load))
        });
        assert!(sim.character.load().is_some());
        (sim.input.throw, sim.input.movement) = (throws, Vec3::NEG_X);
        sim.watch(1.5, |sim| assert!(sim.place_of(load).z < 3.0));
    });
}

#[test]
fn full_hands_hold_no_ledge() {
    let (mut sim, _) = carrying(Sim::new(USUAL));
    sim.block([-5.0, 2.0, 1.5], [5.0, 2.6, 5.0]);
    (sim.input.movement, sim.input.jump) = (Vec3::Z, true);
    sim.run(1.5);
    assert_eq!(sim.count(Event::Grabbed), 0);
    assert!(sim.character.load().is_some());
}

#[rstest]
#[case(ColliderBuilder::cuboid(HALF, HALF, HALF).mass(50.0), Some(Refusal::TooHeavy { measured: 50.0, allowed: 40.0 }))]
#[case(ColliderBuilder::cuboid(1.0, HALF, HALF), Some(Refusal::TooLarge { measured: 2.0, allowed: 1.3 }))]
#[case(ColliderBuilder::ball(HALF).user_data(BOLTED_DOWN), Some(Refusal::NotPortable))]
#[case(ColliderBuilder::cuboid(1.0, HALF, HALF).mass(50.0).user_data(PORTABLE), None)]
#[case(ColliderBuilder::ball(0.06), None)]
fn it_says_why_it_picks_nothing_up(
    #[case] load: ColliderBuilder,
    #[case] refusal: Option<Refusal>,
) {
    let (sim, _) = before(Sim::new(USUAL), load);
    assert_eq!(sim.character.refusal().map(|it| it.to_string()), refusal.map(|it| it.to_string()));
    assert_eq!(sim.character.load().is_some(), refusal.is_none());
}

#[test]
fn a_knockback_deep_water_and_a_load_that_goes_all_drop_it() {
    let changes: [fn(&mut Sim, RigidBodyHandle); 3] = [
        |sim, _| sim.character.knock_back(vec3(0.0, 3.0, -4.0)),
        |sim, _| _ = sim.volume([-9.0; 3], [9.0; 3], crate::places::Volume::water()),
        |sim, load| sim.scene.remove(sim.scene.bodies[load].colliders()[0]),
    ];
    for change in changes {
        let (mut sim, load) = carrying(Sim::new(USUAL));
        change(&mut sim, load);
        sim.run(0.2);
        assert_eq!((sim.character.load(), sim.told(&["dropped"]).len()), (None, 1));
    }
}

#[test]
fn it_is_carried_and_put_down_aboard_a_ship() {
    let mut sim = Sim::empty(USUAL);
    let ship = |t: f32| Pose {
        position: Vec3::X * (t - 1.0).clamp(0.0, 2.0).powi(2) * 2.0
            + Vec3::X * 8.0 * (t - 3.0).max(0.0),
        ..Pose::default()
    };
    sim.platform(Drive::Velocity, sim.box_between([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]), ship);
    let (mut sim, load) = carrying(sim);
    sim.watch(3.0, |sim| near_point(sim.place_of(load), sim.feet() + HELD, 0.02));
    sim.tap(|input| &mut input.carry);
    sim.run(1.0);
    near_point(sim.place_of(load), sim.feet() + HELD.with_y(HALF), 0.03);
}

#[test]
fn a_load_slides_along_a_wall_that_it_meets_at_a_slant() {
    everywhere(|conditions| {
        let (mut sim, _) = carrying(Sim::new(conditions));
        sim.block([-30.0, 0.0, 2.5], [30.0, 4.0, 3.0]);
        sim.input.movement = vec3(0.866, 0.0, 0.5);
        sim.run(2.0);
        near_point(sim.pace(0.5), Vec3::X * 5.0 * 0.75 * 0.866, 0.4);
    });
}

fn with_a_cube(conditions: Conditions, side: f32) -> (Sim, RigidBodyHandle) {
    let half = side / 2.0;
    let (mut sim, load) =
        before(Sim::new(conditions), ColliderBuilder::cuboid(half, half, half).mass(10.0));
    sim.run(0.6);
    (sim, load)
}

#[rstest]
fn a_load_goes_up_and_down_whatever_can_be_walked(
    #[values(0.4, 0.9, 1.25)] side: f32,
    #[values(false, true)] are_stairs: bool,
) {
    everywhere(|conditions| {
        let (mut sim, _) = with_a_cube(conditions, side);
        let run = 0.25 / 40f32.to_radians().tan();
        match are_stairs {
            true => (0..12u8).map(f32::from).for_each(|it| {
                _ = sim.block([-3.0, 0.0, 3.0 + run * it], [3.0, 0.25 * (it + 1.0), 30.0])
            }),
            false => sim.ramp(3.0, 40.0, 3.0),
        }
        for (way, height) in [(1.0, 3.0), (-1.0, 0.0)] {
            sim.input.movement = Vec3::Z * way;
            sim.run(3.5);
            near(sim.feet().y, height, 0.01);
        }
        assert!(sim.character.load().is_some());
    });
}

#[rstest]
#[case::crouched(0.9, 1.2, true)]
#[case::upright(1.25, 1.83, false)]
fn a_load_dips_under_a_low_roof(#[case] side: f32, #[case] roof: f32, #[case] crouch: bool) {
    everywhere(|conditions| {
        let (mut sim, _) = with_a_cube(conditions, side);
        sim.block([-5.0, roof, 3.0], [5.0, 4.0, 5.0]);
        (sim.input.movement, sim.input.crouch) = (Vec3::Z, crouch);
        sim.run(4.5);
        assert!(sim.feet().z > 6.0 && sim.character.load().is_some(), "{}", sim.feet());
    });
}

#[test]
fn a_load_passes_a_door_that_is_just_wider() {
    everywhere(|conditions| {
        let (mut sim, _) = with_a_cube(conditions, 0.9);
        sim.block([-5.0, 0.0, 3.0], [-0.48, 4.0, 3.3]);
        sim.block([0.48, 0.0, 3.0], [5.0, 4.0, 3.3]);
        sim.input.movement = Vec3::Z;
        sim.run(0.3);
        sim.watch(1.5, |sim| near_point(sim.velocity(), Vec3::Z * 3.75, 0.05));
    });
}

#[rstest]
fn a_dash_takes_the_load_round_and_goes_as_far_as_any(#[values(90.0, 180.0)] degrees: f32) {
    everywhere(|conditions| {
        let ends = [false, true].map(|is_loaded| {
            let (mut sim, load) = with_a_cube(conditions, 0.8);
            sim.tune(|it| {
                (it.carry.enabled, it.dash.enabled, it.carry.speed_factor) = (is_loaded, true, 1.0)
            });
            if !is_loaded {
                sim.scene.remove(sim.scene.bodies[load].colliders()[0]);
            }
            (sim.input.movement, sim.input.dash) = (yawed(degrees) * Vec3::Z, true);
            sim.run(1.0);
            assert_eq!(sim.character.load().is_some(), is_loaded);
            sim.feet()
        });
        near_point(ends[1], ends[0], 0.01);
    });
}

#[test]
fn with_no_room_to_turn_it_backs_out_and_turns_then() {
    everywhere(|conditions| {
        let (mut sim, load) = with_a_cube(conditions, 0.8);
        for x in [-0.55, 0.5] {
            sim.block([x, 0.0, -3.0], [x + 0.05, 4.0, 3.0]);
        }
        sim.input.movement = Vec3::NEG_Z;
        sim.run(2.5);
        near_point(sim.place_of(load) - sim.feet(), vec3(0.0, HELD.y, -RADIUS - 0.06 - 0.4), 0.03);
    });
}

#[test]
fn a_load_that_is_turned_into_a_wall_pushes_nobody_off_a_ledge() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.block([-0.3, -1.0, -5.0], [0.3, 0.0, 5.0]);
        sim.block([0.32, 0.0, -5.0], [1.0, 4.0, 5.0]);
        let (mut sim, _) = carrying(sim);
        sim.input.face = Some(Vec3::X);
        sim.stay(State::Idle, 1.0);
    });
}

#[rstest]
fn a_crate_is_as_long_as_its_sides_however_it_is_turned_in_its_body(
    #[values(Stuff::Boxes, Stuff::Hulls, Stuff::Meshes)] stuff: Stuff,
) {
    let corners = (0..8).map(|it| {
        vec3(0.6, 0.3, 0.4)
            * Vec3::from([1, 2, 4].map(|bit| if it & bit == 0 { -1.0 } else { 1.0 }))
    });
    let shape = match stuff {
        Stuff::Boxes => ColliderBuilder::cuboid(0.6, 0.3, 0.4).rotation(Vec3::Y * 0.7),
        _ => hull(stuff, &Vec::from_iter(corners.map(|it| Quat::from_rotation_y(0.7) * it))),
    };
    let mut sim = Sim::new(USUAL);
    let body = sim.loose(vec3(3.0, 0.3, 0.0), shape);
    let mut sides = sim.scene.loose_body(body).unwrap().bulk.half_extents.to_array();
    sides.sort_by(f32::total_cmp);
    near_point(sides.into(), vec3(0.3, 0.4, 0.6), 1e-4);
}
