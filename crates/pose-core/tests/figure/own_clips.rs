//! What a model with no figure is given: limb IK over its own clips, and a count of its steps.

use player_fsm::Controller;
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use pose_core::ledge_core::World;
use pose_core::ledge_core::rapier::{Sandbox, collider_id};
use pose_core::{Footstep, LimbFit, LimbIk, Pace, Pedometer, Stance, TwoBones};

use crate::stage::*;

const DT: f32 = 1.0 / 60.0;

struct Yard {
    scene: Sandbox,
    hero: RapierCharacter,
}

impl Yard {
    /// A character that faces +Z, so that its left is +X.
    fn new(feet: Vec3, blocks: &[[[f32; 3]; 2]]) -> Self {
        let mut scene = Sandbox::default();
        for &[min, max] in blocks {
            scene.add_block(min, max);
        }
        let controller = Controller::new(feet, Vec3::Z, Default::default());
        let (bodies, colliders) = (&mut scene.bodies, &mut scene.colliders);
        let hero = RapierCharacter::new(controller, ProxyKind::Dynamic, bodies, colliders);
        scene.step(DT);
        Self { scene, hero }
    }

    fn tick(&mut self, input: &Input) {
        self.hero.step(input, &self.scene.queries(), &(), DT);
        self.hero.apply(&mut self.scene.bodies, &mut self.scene.colliders);
        self.scene.step(DT);
    }

    /// After two seconds at rest: how far the hips are moved, and the joints of a `limb` that a clip holds about the soles.
    fn bent(&mut self, name: (Extremity, Side), limb: [Vec3; 3]) -> (Vec3, [Vec3; 3]) {
        let mut ik = LimbIk::default();
        let picture = |_| {
            self.tick(&Input::default());
            let (controller, world) =
                (&self.hero.controller, self.hero.world(&self.scene.queries(), &()));
            let feet = controller.feet();
            let stance = Stance {
                command: controller.command().unwrap(),
                body: controller.tuning().body(),
                feet,
                ankles: [0.2, -0.2].map(|x| feet + vec3(x, 0.1, 0.0)),
                fit: LimbFit::default(),
                dt: DT,
            };
            let drawn = |id| world.collider_state(id).map(|it| it.pose);
            let shift = ik.aim(&stance, &world, drawn);
            let joints @ [root, middle, end] = limb.map(|it| it + feet + shift);
            let [upper, lower, _] =
                ik.bend(&stance, name, &TwoBones { joints }).unwrap_or_default();
            let bent = root + upper * (middle - root);
            (shift, [root, bent, bent + lower * upper * (end - middle)])
        };
        (0..120).map(picture).last().unwrap()
    }

    fn steps(&mut self, input: &Input, seconds: f32) -> Vec<Footstep> {
        let mut pedometer = Pedometer::default();
        let step = |_| {
            self.tick(input);
            let world = self.hero.world(&self.scene.queries(), &());
            pedometer.count(&self.hero.controller, Pace::Stride(1.0), &world, DT)
        };
        (0..(seconds / DT) as u32).filter_map(step).collect()
    }
}

const FLOOR: [[f32; 3]; 2] = [[-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]];

fn leg(x: f32) -> [Vec3; 3] {
    [vec3(x, 0.9, 0.0), vec3(x, 0.5, 0.1), vec3(x, 0.1, 0.0)]
}

#[rstest]
#[case::on_the_kerb(Side::Left, 0.2, 0.3)]
#[case::beside_it(Side::Right, -0.2, 0.1)]
fn the_hips_sink_so_that_each_foot_is_on_its_own_ground(
    #[case] side: Side,
    #[case] x: f32,
    #[case] ankle_height: f32,
) {
    let mut yard = Yard::new(Vec3::Y * 0.2, &[FLOOR, [[-0.1, 0.0, -1.0], [1.0, 0.2, 1.0]]]);
    let (shift, [_, knee, ankle]) = yard.bent((Extremity::Foot, side), leg(x));
    near(shift.y, -0.2, 1e-3);
    near(ankle.distance(vec3(x, ankle_height, 0.0)), 0.0, 1e-3);
    assert!(knee.z > 0.09, "{knee}");
}

#[test]
fn on_level_ground_a_leg_stays_as_its_clip_has_it() {
    let (shift, joints) =
        Yard::new(Vec3::ZERO, &[FLOOR]).bent((Extremity::Foot, Side::Left), leg(0.2));
    assert_eq!(shift, Vec3::ZERO);
    near(joints[1].distance(leg(0.2)[1]), 0.0, 1e-4);
}

#[rstest]
#[case::within_reach(1.5, true)]
#[case::too_short_an_arm(0.8, false)]
fn a_wrist_goes_to_the_lip_if_the_arm_reaches(#[case] shoulder: f32, #[case] holds: bool) {
    let mut yard = Yard::new(Vec3::Y * (TOP - 1.7), &[[[-2.0, 0.0, FACE], [2.0, TOP, 2.0]]]);
    let arm = [0.0, 0.3, 0.6].map(|down| vec3(0.2, shoulder - down, 0.0));
    let (_, [_, _, wrist]) = yard.bent((Extremity::Hand, Side::Left), arm);
    let hand = yard.hero.controller.command().unwrap().hands.unwrap()[0].point;
    let LimbFit { wrist_height, wrist_setback, .. } = LimbFit::default();
    let place = match holds {
        true => hand.with_y(TOP + wrist_height) - Vec3::Z * wrist_setback,
        false => yard.hero.controller.feet() + arm[2],
    };
    near(wrist.distance(place), 0.0, 1e-3);
}

#[rstest]
fn steps_are_a_stride_apart_at_any_time_scale(#[values(1.0, 0.5)] time_scale: f32) {
    let mut yard = Yard::new(Vec3::ZERO, &[FLOOR]);
    yard.hero.controller.set_time_scale(time_scale);
    let steps = yard.steps(&Input::moving(Vec3::Z), 3.0);
    let longest_tick = yard.hero.controller.tuning().walk_speed() * DT;
    assert!(steps.len() > 4);
    // The first is its landing at the start.
    for (number, step) in (0..).zip(steps) {
        near(step.point.z, number as f32, longest_tick);
    }
}

#[rstest]
#[case::soft(0.1, false)]
#[case::hard(2.0, true)]
fn a_fall_ends_in_one_step_on_the_floor(#[case] height: f32, #[case] is_landing: bool) {
    let mut yard = Yard::new(Vec3::Y * height, &[FLOOR]);
    let floor = yard.scene.colliders.iter().find(|it| it.1.parent().is_none()).unwrap().0;
    let steps = yard.steps(&Input::default(), 1.0);
    let told = Vec::from_iter(steps.iter().map(|it| (it.collider, it.is_landing)));
    assert_eq!(told, [(collider_id(floor), is_landing)]);
}
