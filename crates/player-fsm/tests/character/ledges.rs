//! Grabbing, hanging, shimmying, climbing and letting go, on a plain wall.

use crate::harness::*;

const WIDE: [f32; 2] = [-12.0, 12.0];

#[rstest]
fn it_catches_a_lip_at_any_speed_and_angle(
    #[values(0.5, 120.0)] drop: f32,
    #[values(0.0, 55.0)] yaw: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.wall(WIDE);
        sim.place(vec3(0.0, HANGING.y + drop, 0.05));
        sim.character = Character::new(yawed(yaw) * Vec3::Z);
        sim.hang();
        near_point(sim.feet().with_x(0.0), HANGING, 0.002);
        near_point(sim.character.heading(), Vec3::Z, 0.002);
        for (hand, side) in sim.hands().into_iter().zip([0.22, -0.22]) {
            near_point(hand, vec3(sim.feet().x + side, TOP, FACE + 0.035), 0.002);
        }
        assert_eq!(sim.events, [Event::Grabbed]);
    });
}

#[test]
fn one_long_tick_neither_misses_a_lip_nor_overruns_its_end() {
    let mut sim = Sim::dropped(USUAL);
    sim.tune(|settings| settings.corners.enabled = false);
    sim.wall([-0.6, 5.0]);
    sim.tick_for(0.5);
    assert_eq!(sim.state(), State::Hang);
    sim.input.shimmy = 1.0;
    sim.tick_for(0.5);
    near(sim.feet().x, -0.6 + 0.22, 0.06);
    sim.tap(|input| &mut input.climb);
    sim.tick_for(0.5);
    sim.tick_for(0.5);
    assert_eq!(sim.state(), State::Idle);
    near(sim.feet().y, TOP, 0.002);
}

#[rstest]
#[case::a_near_miss_is_helped(0.1, true)]
#[case::a_clear_miss_is_not(0.2, false)]
fn a_lip_just_above_the_crown(#[case] short: f32, #[case] catches: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-5.0, 0.0, FACE], [5.0, 1.2 + HEIGHT + short, 4.0]);
        sim.input.jump = true;
        sim.run(1.0);
        assert_eq!(sim.state() == State::Hang, catches);
    });
}

fn tagged_wall(sim: &mut Sim, tag: u128) {
    sim.add(sim.box_between([-5.0, 0.0, FACE], [5.0, TOP, 4.0]).user_data(tag));
}

fn volume(sim: &mut Sim, tag: u128) {
    sim.wall(WIDE);
    sim.add(
        ColliderBuilder::cuboid(2.0, 1.0, 1.0)
            .translation(Vec3::Y * TOP)
            .sensor(true)
            .user_data(tag),
    );
}

fn on_layer_two(sim: &mut Sim) {
    let wall = sim.wall(WIDE);
    sim.scene.colliders[wall]
        .set_collision_groups(InteractionGroups::all().with_memberships(Group::GROUP_2));
}

#[rstest]
#[case::switched_off(|sim: &mut Sim| { sim.wall(WIDE); sim.tune(|it| it.hang.enabled = false) }, "")]
#[case::full_hands(|sim: &mut Sim| { sim.wall(WIDE); sim.input.holding = true }, "")]
#[case::back_turned(|sim: &mut Sim| { sim.wall(WIDE); sim.character = Character::new(Vec3::NEG_Z) }, "within the reach")]
#[case::out_of_reach(|sim: &mut Sim| { sim.block([-5.0, 0.0, 0.52], [5.0, TOP, 4.0]); }, "within the reach")]
#[case::marked(|sim: &mut Sim| tagged_wall(sim, NO_HOLD), "rule out hanging")]
#[case::in_a_marked_volume(|sim: &mut Sim| volume(sim, NO_HOLD), "rule out hanging")]
#[case::off_the_hang_layers(|sim: &mut Sim| { on_layer_two(sim); sim.tune(|it| it.layers.hang = 1) }, "rule out hanging")]
#[case::another_character(|sim: &mut Sim| tagged_wall(sim, CHARACTER), "loose body or a character")]
#[case::a_seam(|sim: &mut Sim| { sim.wall(WIDE); sim.block([-5.0, TOP, FACE], [5.0, 9.0, 4.0]); }, "fingers need")]
#[case::a_steep_roof(|sim: &mut Sim| { sim.prism(&[[FACE, 0.0], [FACE, TOP], [FACE + 2.0, TOP + 2.0 * 3f32.sqrt()], [FACE + 2.0, 0.0]]); }, "slopes by 60°")]
#[case::a_ball(|sim: &mut Sim| { sim.add(ColliderBuilder::ball(0.2).translation(vec3(0.0, TOP, 0.55))); }, "sphere or a capsule")]
#[case::a_pole(|sim: &mut Sim| { sim.block([-0.04, 0.0, FACE], [0.04, TOP, 0.5]); }, "free for the hands")]
#[case::feet_on_the_floor(|sim: &mut Sim| { sim.wall(WIDE); sim.block([-5.0, 0.0, -5.0], [5.0, TOP - 1.7, FACE]); }, "a hang needs")]
fn it_says_why_it_does_not_grab(#[case] build: fn(&mut Sim), #[case] reason: &str) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        build(&mut sim);
        sim.until(State::Idle);
        assert_eq!(sim.count(Event::Grabbed), 0);
        let refusal =
            sim.character.refusal().map(|refusal| refusal.to_string()).unwrap_or_default();
        assert!(refusal.contains(reason) && refusal.is_empty() == reason.is_empty(), "{refusal}");
    });
}

#[rstest]
#[case::unmarked(0, false)]
#[case::marked(CLIMBABLE, true)]
fn a_loose_body_is_a_ledge_only_if_marked(#[case] tag: u128, #[case] catches: bool) {
    let mut sim = Sim::dropped(USUAL);
    sim.loose(
        vec3(0.0, TOP / 2.0, FACE + 2.0),
        ColliderBuilder::cuboid(2.0, TOP / 2.0, 2.0).user_data(tag),
    );
    sim.run(1.0);
    assert_eq!(sim.state() == State::Hang, catches);
}

#[rstest]
#[case::against_a_wall(0.0, true)]
#[case::from_a_shelf(TOP - 0.03, false)]
fn a_hang_is_braced_where_there_is_wall(#[case] bottom: f32, #[case] is_braced: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.block([-5.0, bottom, FACE], [5.0, TOP, 4.0]);
        sim.hang();
        let feet = sim.command.as_ref().unwrap().braced_feet;
        assert_eq!(feet.is_some(), is_braced);
        feet.iter().flatten().for_each(|foot| near(foot.point.z / conditions.scale, FACE, 0.001));
    });
}

#[rstest]
fn it_shimmies_at_its_speed_and_rests_at_the_end(#[values(1.0, -1.0)] side: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::hanging(conditions, [-2.0, 2.0]);
        sim.tune(|settings| settings.corners.enabled = false);
        sim.input.shimmy = side;
        sim.stay(State::Hang, 0.8);
        near_point(sim.velocity(), Vec3::NEG_X * side * 1.5, 0.01);
        sim.stay(State::Hang, 1.2);
        let end = sim.feet();
        near(-side * end.x, 2.0 - 0.22, 0.06);
        sim.watch(0.5, |sim| near_point(sim.feet(), end, 0.001));
    });
}

#[rstest]
#[case::a_deep_top(4.0, RADIUS)]
#[case::a_fence(0.2, 0.1)]
fn it_climbs_in_its_set_time_to_where_it_can_stand(#[case] depth: f32, #[case] inset: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.block([-5.0, 0.0, FACE], [5.0, TOP, FACE + depth]);
        sim.hang();
        sim.input.climb = true;
        sim.stay(State::Climb, 0.5);
        near_point(sim.feet(), HANGING.with_y(TOP), 0.002);
        sim.stay(State::Climb, 0.5);
        sim.stay(State::Idle, 0.5);
        near_point(sim.feet(), vec3(0.0, TOP, FACE + inset), 0.02);
        assert_eq!(sim.events, [Event::Grabbed, Event::Climbing, Event::Climbed]);
    });
}

#[rstest]
#[case::switched_off(|sim: &mut Sim| { sim.wall(WIDE); sim.tune(|it| it.climb.enabled = false) }, "")]
#[case::marked(|sim: &mut Sim| tagged_wall(sim, HANG_ONLY), "rule out climbing")]
#[case::in_a_marked_volume(|sim: &mut Sim| volume(sim, HANG_ONLY), "rule out climbing")]
#[case::off_the_climb_layers(|sim: &mut Sim| { on_layer_two(sim); sim.tune(|it| it.layers.climb = 1) }, "rule out climbing")]
#[case::a_low_roof(|sim: &mut Sim| { sim.wall(WIDE); sim.block([-5.0, TOP + 1.5, FACE], [5.0, 9.0, 4.0]); }, "the way is clear for")]
#[case::an_overhang(|sim: &mut Sim| { sim.wall(WIDE); sim.block([-5.0, TOP + 1.0, -3.0], [5.0, 9.0, FACE]); }, "the way is clear for")]
#[case::a_sill(|sim: &mut Sim| { sim.wall(WIDE); sim.block([-5.0, TOP, FACE + 0.25], [5.0, 9.0, 4.0]); }, "the way is clear for")]
fn it_says_why_it_does_not_climb(#[case] build: fn(&mut Sim), #[case] reason: &str) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        build(&mut sim);
        sim.hang();
        sim.input.climb = true;
        sim.stay(State::Hang, 0.5);
        let refusal =
            sim.character.refusal().map(|refusal| refusal.to_string()).unwrap_or_default();
        assert!(refusal.contains(reason) && refusal.is_empty() == reason.is_empty(), "{refusal}");
    });
}

#[test]
fn a_climb_gives_up_when_its_way_closes() {
    everywhere(|conditions| {
        let mut sim = Sim::hanging(conditions, WIDE);
        sim.tap(|input| &mut input.climb);
        sim.block([-5.0, TOP + 1.0, -3.0], [5.0, 9.0, 3.0]);
        sim.until(State::Fall);
        sim.hang();
        near_point(sim.feet(), HANGING, 0.002);
    });
}

#[test]
fn a_climb_pressed_just_before_the_grab_is_kept() {
    let mut sim = Sim::dropped(USUAL);
    sim.wall(WIDE);
    sim.tap(|input| &mut input.climb);
    sim.until(State::Climb);
}

#[rstest]
fn release_drops_and_catches_only_a_lower_lip(#[values(true, false)] faces_away: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.tune(|settings| settings.hang.face_away_on_release = faces_away);
        for top in [TOP, TOP - 0.8] {
            sim.block([-5.0, top - 0.1, FACE], [5.0, top, 4.0]);
        }
        sim.hang();
        sim.tap(|input| &mut input.release);
        near(sim.character.heading().z, if faces_away { -1.0 } else { 1.0 }, 0.001);
        sim.run(1.0);
        near(sim.feet().y, if faces_away { 0.0 } else { HANGING.y - 0.8 }, 0.002);
    });
}

#[rstest]
#[case::release_first([true, true, true, false], Event::Released(ReleaseCause::Input))]
#[case::then_jump([false, true, true, false], Event::Jumped(JumpKind::Ledge))]
#[case::then_climb([false, false, true, false], Event::Climbing)]
#[case::full_hands([false, true, true, true], Event::Released(ReleaseCause::HandsFull))]
fn buttons_on_a_ledge_have_an_order(#[case] down: [bool; 4], #[case] event: Event) {
    let mut sim = Sim::hanging(USUAL, WIDE);
    [sim.input.release, sim.input.jump, sim.input.climb, sim.input.holding] = down;
    sim.tick();
    assert_eq!(sim.events, [Event::Grabbed, event]);
}

#[test]
fn a_jump_from_a_hang_is_full_even_if_tapped() {
    everywhere(|conditions| {
        let mut sim = Sim::hanging(conditions, WIDE);
        sim.tap(|input| &mut input.jump);
        near(sim.peak(0.5), HANGING.y + 1.2, 0.01);
    });
}

#[rstest]
#[case::in_time(0.1, 1)]
#[case::too_late(0.25, 0)]
fn a_late_jump_from_a_lost_ledge_still_counts(#[case] late: f32, #[case] jumps: usize) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        let wall = sim.wall(WIDE);
        sim.hang();
        sim.scene.remove(wall);
        sim.stay(State::Fall, late);
        sim.tap(|input| &mut input.jump);
        assert_eq!(sim.count(Event::Released(ReleaseCause::Lost)), 1);
        assert_eq!(sim.count(Event::Jumped(JumpKind::Ground)), jumps);
    });
}

#[rstest]
#[case::too_far_to_miss(20.0, false)]
#[case::near_but_told(0.5, true)]
fn a_teleport_clears_all_transient_state(#[case] far: f32, #[case] is_told: bool) {
    let mut sim = Sim::hanging(USUAL, WIDE);
    sim.tap(|input| &mut input.climb);
    sim.run(0.2);
    let place = sim.feet() - Vec3::Z * far;
    sim.place(place);
    if is_told {
        sim.character.teleport(Vec3::Z);
    }
    sim.stay(State::Fall, 0.2);
    near_point(sim.feet(), place - Vec3::Y * GRAVITY * 0.2 * 0.2 / 2.0, 0.001);
    assert_eq!(sim.character.parent(), None);
}

#[rstest]
fn a_climb_passes_over_a_crack_behind_the_lip(
    #[values(0.1, 0.15, 0.2)] middle: f32,
    #[values(0.002, 0.04)] width: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.block([-5.0, 0.0, FACE], [5.0, TOP, FACE + middle - width / 2.0]);
        sim.block([-5.0, 0.0, FACE + middle + width / 2.0], [5.0, TOP, FACE + 3.0]);
        sim.hang();
        sim.input.climb = true;
        sim.run(1.5);
        near_point(sim.feet(), vec3(0.0, TOP, FACE + 0.3), 0.02);
    });
}

#[rstest]
fn a_climb_into_a_window_stops_short_of_what_stands_on_the_sill(#[values(0.26, 0.4)] behind: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::hanging(conditions, [-5.0, 5.0]);
        // There is room to stand on the sill, but not on the window's frame.
        sim.block([-5.0, TOP + HEIGHT + 0.15, FACE], [5.0, 9.0, 4.0]);
        sim.block([-5.0, TOP, FACE + behind], [5.0, TOP + 0.3, FACE + behind + 0.1]);
        sim.tick();
        sim.input.climb = true;
        sim.until(State::Idle);
        sim.stay(State::Idle, 0.5);
        near(sim.feet().y, TOP, 0.002);
        assert!((FACE + 0.05..FACE + behind).contains(&sim.feet().z), "{}", sim.feet());
    });
}
