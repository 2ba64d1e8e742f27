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
    sim.run(0.6);
    (sim, load)
}

fn place_of(sim: &Sim, body: RigidBodyHandle) -> Vec3 {
    sim.scene.bodies[body].translation() / sim.conditions.scale
}

#[test]
fn a_teleport_drops_the_load_and_says_so() {
    let (mut sim, load) = carrying(Sim::new(USUAL));
    let frame = sim.character.load().unwrap();
    sim.place(Vec3::X * 9.0);
    sim.character.teleport(Vec3::Z);
    assert_eq!(sim.character.load(), None);
    sim.run(1.0);
    assert_eq!(sim.count(Event::Dropped(frame)), 1);
    near_point(place_of(&sim, load), HELD.with_y(HALF), 0.05);
}

#[test]
fn a_load_stays_before_the_chest_through_a_walk_a_turn_and_a_jump() {
    everywhere(|conditions| {
        let (mut sim, load) = carrying(Sim::new(conditions));
        (sim.input.movement, sim.input.jump) = (Vec3::NEG_X, true);
        sim.watch(1.5, |sim| {
            let heading = sim.character.heading();
            near_point(place_of(sim, load), sim.feet() + heading * HELD.z + Vec3::Y * HELD.y, 0.06);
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
        near_point(place_of(&sim, load), HELD.with_y(HALF), 0.03);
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
            assert!(place_of(sim, load).z < 3.0 - HALF + 0.03, "{}", place_of(sim, load))
        });
        assert!(sim.character.load().is_some());
        (sim.input.throw, sim.input.movement) = (throws, Vec3::NEG_X);
        sim.watch(1.5, |sim| assert!(place_of(sim, load).z < 3.0));
    });
}

#[test]
fn full_hands_hold_no_ledge_and_the_game_s_input_is_its_own() {
    let (mut sim, _) = carrying(Sim::new(USUAL));
    sim.block([-5.0, 2.0, 1.5], [5.0, 2.6, 5.0]);
    (sim.input.movement, sim.input.jump) = (Vec3::Z, true);
    sim.run(1.5);
    assert_eq!((sim.count(Event::Grabbed), sim.input.holding), (0, false));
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
    sim.watch(3.0, |sim| near_point(place_of(sim, load), sim.feet() + HELD, 0.02));
    sim.tap(|input| &mut input.carry);
    sim.run(1.0);
    near_point(place_of(&sim, load), sim.feet() + HELD.with_y(HALF), 0.03);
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
