//! Water, ladders, poles, lines, gliding, stomps, loads and crawl spaces. The stage checks on every
//! tick that no joint snaps, bends wrongly or enters a solid.

use player_fsm::Settings;
use pose_core::ledge_core::rapier::Labels;
use pose_core::ledge_core::rapier::rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, RigidBodyBuilder,
};
use pose_core::ledge_core::{
    ColliderState, Handholds, MaterialId, Polyline, Rail, Surface, Volume,
};

use crate::stage::*;

/// What every collider of a scene is.
#[derive(Default)]
pub struct Notes {
    pub handholds: Option<Handholds>,
    material: MaterialId,
    volume: Option<Volume>,
    line: Option<([Vec3; 2], bool)>,
}

impl Labels for Notes {
    fn surface(&self, _: ColliderHandle, _: &Collider, surface: &mut Surface) {
        surface.marks.handholds = self.handholds;
    }

    fn collider_state(&self, _: ColliderHandle, _: &Collider, state: &mut ColliderState) {
        state.material = self.material;
    }

    fn volume(&self, _: ColliderHandle, _: &Collider) -> Option<Volume> {
        self.volume
    }

    fn rail(&self, _: ColliderHandle, _: &Collider) -> Option<Rail<'_>> {
        self.line
            .as_ref()
            .map(|(points, by_hands)| Rail::new(Polyline::new(points, false), *by_hands))
    }
}

fn each_rate(scenario: impl Fn(Stage)) {
    for hz in [30.0, 60.0, 120.0] {
        scenario(Stage::new(USUAL, hz));
    }
}

/// The angle of the spine forward from upright, in degrees.
fn lean(stage: &Stage) -> f32 {
    let spine = stage.joint(Joint::Head) - stage.joint(Joint::Hips);
    spine.z.atan2(spine.y).to_degrees()
}

#[test]
fn it_treads_water_strokes_dives_and_climbs_out() {
    each_rate(|mut stage| {
        stage.notes.volume = Some(Volume::water());
        stage.add(ColliderBuilder::cuboid(30.0, 6.0, 30.0).sensor(true));
        stage.block([-9.0, 0.0, 16.0], [9.0, 6.4, 30.0]);
        stage.place(Vec3::Y * 4.6);
        stage.run(1.0);
        stage.watch(1.0, |stage| {
            assert!(stage.joint(Joint::Head).y > 6.0 && lean(stage).abs() < 20.0)
        });
        stage.input.movement = Vec3::Z;
        stage.run(1.0);
        stage.watch(1.0, |stage| {
            assert!(stage.joint(Joint::Head).y > 5.95 && lean(stage) > 50.0, "{}", lean(stage))
        });
        stage.input.crouch = true;
        stage.run(1.0);
        assert!(lean(&stage) > 100.0);
        (stage.input.crouch, stage.input.climb) = (false, true);
        stage.until(State::Climb);
        stage.until(State::Walk);
    });
}

#[rstest]
#[case::a_ladder(Handholds::Ladder, 0.0, 1.0)]
#[case::across_a_wall(Handholds::Wall, 1.0, 0.0)]
#[case::a_pole(Handholds::Pole, 0.0, 1.0)]
fn a_hand_always_holds_on(#[case] kind: Handholds, #[case] shimmy: f32, #[case] ascend: f32) {
    each_rate(|mut stage| {
        stage.notes.handholds = Some(kind);
        let half = if kind == Handholds::Pole { 0.06 } else { 9.0 };
        stage.block([-half, 0.0, FACE], [half, 12.0, FACE + 0.12]);
        (stage.input.movement, stage.input.ascend) = (Vec3::Z, 1.0);
        stage.run(0.8);
        (stage.input.shimmy, stage.input.ascend) = (shimmy, ascend);
        stage.run(0.5);
        let holds = |stage: &Stage, side| {
            stage.is_still(Joint::Wrist(side))
                && stage.clearance(stage.joint(Joint::Wrist(side))) < 0.13
        };
        let share = stage.share(2.0, |stage| Side::BOTH.into_iter().any(|side| holds(stage, side)));
        assert!(share > 0.8, "{share} at {} Hz", stage.hz);
        stage.tap(|input| &mut input.jump);
        stage.run(0.5);
    });
}

#[rstest]
#[case::a_rail(false, Joint::Ankle as fn(Side) -> Joint)]
#[case::a_zip_line(true, Joint::Wrist)]
fn feet_or_hands_are_on_the_line(#[case] by_hands: bool, #[case] joint: fn(Side) -> Joint) {
    each_rate(|mut stage| {
        let ends = [vec3(0.0, 9.0, -1.0), vec3(0.0, 4.0, 24.0)];
        stage.notes.line = Some((ends, by_hands));
        stage.add(ColliderBuilder::cuboid(30.0, 30.0, 30.0).sensor(true));
        stage.place(Vec3::Y * if by_hands { 7.3 } else { 9.3 });
        stage.run(0.9);
        stage.watch(1.5, |stage| {
            for place in Side::BOTH.map(|side| stage.joint(joint(side))) {
                let off = (place - ends[0]).reject_from(ends[1] - ends[0]).length();
                assert!(off < 0.13, "{off}");
            }
        });
        stage.until(State::Fall);
        stage.run(1.5);
    });
}

#[test]
fn a_glide_sweeps_the_arms_back_and_a_stomp_tucks_the_knees() {
    each_rate(|mut stage| {
        stage.tune(|it: &mut Settings| (it.glide.enabled, it.stomp.enabled) = (true, true));
        stage.place(Vec3::Y * 9.0);
        (stage.input.movement, stage.input.glide) = (Vec3::Z, true);
        stage.run(1.5);
        let [left, right] = Side::BOTH.map(|side| stage.joint(Joint::Wrist(side)));
        assert!(
            left.x - right.x > 1.0 && left.z < stage.joint(Joint::Chest).z && lean(&stage) > 50.0
        );
        stage.tap(|input| &mut input.stomp);
        stage.run(0.15);
        assert!(stage.joint(Joint::Ankle(Side::Left)).y > stage.feet().y + 0.4);
        stage.until(State::Idle);
        stage.run(0.5);
    });
}

#[test]
fn hands_hold_a_load_by_its_sides_in_a_walk() {
    each_rate(|mut stage| {
        stage.tune(|it| it.carry.enabled = true);
        let load = stage
            .scene
            .add_body(
                RigidBodyBuilder::dynamic().translation(vec3(0.0, 0.2, 0.7)),
                ColliderBuilder::cuboid(0.2, 0.2, 0.2),
            )
            .0;
        stage.run(0.2);
        stage.tap(|input| &mut input.carry);
        stage.input.movement = Vec3::Z * 0.5;
        stage.run(1.0);
        stage.watch(1.0, |stage| {
            for (side, left) in [(Side::Left, 0.23), (Side::Right, -0.23)] {
                let offset =
                    stage.joint(Joint::Wrist(side)) - stage.scene.bodies[load].translation();
                assert!(
                    (offset.x - left).abs() < 0.04 && offset.y.abs() < 0.2 && offset.z > -0.27,
                    "{offset}"
                );
            }
        });
        stage.tap(|input| &mut input.throw);
        stage.run(1.0);
    });
}

#[test]
fn a_crawl_keeps_the_head_under_the_roof() {
    each_rate(|mut stage| {
        stage.tune(|it| it.crawl.enabled = true);
        stage.block([-3.0, 0.0, FACE], [3.0, TOP, FACE + 4.0]);
        stage.block([-3.0, TOP + 1.25, FACE], [3.0, TOP + 2.0, FACE + 4.0]);
        stage.hang();
        stage.input.climb = true;
        stage.watch(2.0, |stage| assert!(stage.joint(Joint::Head).y < TOP + 1.1));
        assert_eq!(stage.character.state(), State::Crouch);
    });
}

#[test]
fn a_step_tells_its_material() {
    let mut stage = Stage::new(USUAL, 60.0);
    (stage.notes.material, stage.input.movement) = (MaterialId::named("gravel"), Vec3::Z);
    stage.run(1.0);
    assert!(
        stage.plants.len() > 1
            && stage.plants.iter().all(|it| it.material == MaterialId::named("gravel"))
    );
}
