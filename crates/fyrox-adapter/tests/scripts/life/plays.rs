//! Short plays that between them take every script through each of its phases.

use fyrox::gui::message::KeyCode;
use fyrox::scene::animation::AnimationPlayer;
use fyrox::scene::animation::absm::prelude as absm;
use fyrox::script::ScriptTrait;

use crate::puppet::*;
use crate::stage::*;

/// A stage, and what the game does to it before some of its ticks.
pub struct Play {
    pub stage: Stage,
    pub ticks: u32,
    pub cues: Vec<(u32, Cue)>,
}

type Cue = fn(&mut Stage);

pub const ALL: &[fn() -> Play] = &[
    climb,
    limbs,
    plates,
    hazard,
    spring,
    falling,
    ferry,
    rail,
    rope,
    pool,
    lunge,
    orders,
    patrol,
    side_on,
    first_person,
    zone,
    floating,
    level,
];

/// `player` on a floor, in a puppet that can lunge, with an input that holds.
fn play(player: PlayerBuilder, input: Input, ticks: u32) -> Play {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let (_, model) = (floor(graph), puppet(graph));
    add_lunge(graph, model);
    let player = player.with_humanoid(model).build(graph);
    let mut stage = Stage { game: Headless::new(scene), player };
    if let Ok(keys) = stage.graph().try_get_script_of_mut::<PlayerInput>(player.body) {
        *keys.enabled = false;
    }
    *stage.input() = input;
    Play { stage, ticks, cues: Vec::new() }
}

fn walk(ticks: u32) -> Play {
    play(npc(), Input::moving(Vec3::Z), ticks)
}

impl Play {
    fn with(mut self, script: impl ScriptTrait) -> Self {
        self.stage.game.graph_mut()[self.stage.player.body].add_script(script);
        self
    }

    /// A box across the way along +Z.
    fn ahead(
        mut self,
        is_sensor: bool,
        [near, far]: [f32; 2],
        height: f32,
        script: impl ScriptTrait,
    ) -> Self {
        self.stage.prop(is_sensor, [-3.0, 0.0, near], [3.0, height, far], script);
        self
    }

    fn cue(mut self, tick: u32, act: fn(&mut Stage)) -> Self {
        self.cues.push((tick, act));
        self
    }
}

pub fn climb() -> Play {
    let mut play = play(PlayerBuilder::new().at(HANGING + Vec3::Y * 0.4), Input::default(), 150);
    wall(play.stage.graph(), Stuff::Mesh);
    play.cue(5, |it| it.script::<OrbitCamera>(it.player.camera).aim(vec3(1.0, 0.0, 1.0), 30.0))
        .cue(70, |it| it.input().climb = true)
}

pub fn limbs() -> Play {
    let (mut play, mut limbs, mut machine) = (climb(), LimbIk::default(), absm::Machine::new());
    let (stage, layer) = (&mut play.stage, &mut machine.layers_mut()[0]);
    let blend = layer
        .add_node(absm::PoseNode::make_blend_animations_by_index("state".to_owned(), Vec::new()));
    let state = layer.add_state(absm::State::new("Any", blend));
    layer.add_transition(absm::Transition::new("Grab", state, state, 0.1, "on_grabbed"));
    let Player { body, skin, .. } = stage.player;
    let machine = absm::AnimationBlendingStateMachineBuilder::new(BaseBuilder::new())
        .with_machine(machine)
        .build(stage.graph());
    stage.graph().link_nodes(machine, skin);
    (*limbs.left_wrist, *limbs.right_wrist) = (stage.named("hand.l"), stage.named("hand.r"));
    stage.graph()[body].remove_script(2);
    let clips = stage.graph().find_component::<AnimationPlayer>(body).unwrap().0;
    stage.graph().remove_node(clips);
    *stage.character().hang_offset = vec3(0.0, 0.14, 0.08).into();
    play.with(limbs).with(Animator::default())
}

pub fn plates() -> Play {
    let mut play = walk(120).with(Footsteps::default());
    let far: Handle<Node> =
        PivotBuilder::new(BaseBuilder::new()).build(play.stage.graph()).to_base();
    play.stage.graph()[far].set_position_xyz(9.0, 0.0, 0.0);
    play.ahead(true, [1.0, 2.5], 0.2, Trigger::sending("sensor"))
        .ahead(false, [3.0, 4.5], 0.1, Trigger::sending("plate"))
        .ahead(true, [5.0, 6.0], 1.0, Checkpoint::default())
        .ahead(true, [7.0, 8.0], 1.0, Teleporter::to(far))
        .cue(115, |it| it.character().respawn())
}

pub fn hazard() -> Play {
    let mut hazard = Hazard::default();
    (*hazard.knockback_speed, *hazard.lift_speed) = (0.5, 3.0);
    walk(110).ahead(true, [1.0, 9.0], 3.0, hazard)
}

pub fn spring() -> Play {
    walk(80).ahead(true, [1.0, 2.0], 0.2, Spring::default())
}

pub fn falling() -> Play {
    let (mut play, mut slab) =
        (play(npc().at(Vec3::Y * 6.0), Input::default(), 130), FallingPlatform::default());
    (*slab.hold_seconds, *slab.fall_seconds, *slab.gone_seconds) = (0.4, 0.6, 0.6);
    play.stage.prop(false, [-1.0, 5.5, -1.0], [1.0, 6.0, 1.0], slab);
    play
}

pub fn ferry() -> Play {
    let (mut play, mut ferry) = (
        play(npc().at(vec3(0.5, 1.0, 0.0)), Input::default(), 100),
        PlatformMover::through([vec3(2.0, 1.0, 0.0)], 3.0),
    );
    (*ferry.wait_seconds, *ferry.spin) = (0.3, (Vec3::Y * 40.0).into());
    play.stage.prop(false, [-2.0, 0.5, -2.0], [2.0, 1.0, 2.0], ferry);
    play
}

pub fn rail() -> Play {
    let mut play = play(npc().at(Vec3::Y * 6.3), Input::default(), 120);
    let (graph, points) =
        (play.stage.graph(), [0.0, 1.0, 2.0, 3.0].map(|it| vec3(0.0, 6.2 - it, 4.0 * it - 1.0)));
    let line = block(graph, Stuff::Box, [-0.1; 3], [0.1; 3]);
    graph[line.collider].add_script(Rail::through(points));
    play
}

pub fn rope() -> Play {
    let mut play = walk(130);
    crate::parkour::rope(play.stage.graph(), vec3(0.0, 7.0, 2.5), 5.0);
    crate::parkour::link(play.stage.graph(), [Vec3::ZERO, Vec3::Z * 6.0], "swing");
    play.cue(15, |it| it.input().jump = true).cue(100, |it| it.input().release = true)
}

pub fn pool() -> Play {
    walk(130)
        .ahead(true, [1.0, 9.0], 2.5, Volume::water())
        .ahead(false, [3.0, 4.0], 6.0, SurfaceMarker::with_climbing(Climbing::Ladder))
        .cue(0, |it| it.input().ascend = 1.0)
}

pub fn lunge() -> Play {
    play(npc(), Input::default(), 90)
        .with(RootMotion::new("Lunge", CustomState(7)))
        .cue(14, |it| it.script::<RootMotion>(it.player.body).play())
}

pub fn orders() -> Play {
    let slow = |it: &mut Stage| it.script::<DebugOverlay>(it.player.body).feed_key(KeyCode::F7);
    let mut overlay = DebugOverlay::default();
    *overlay.shown = true;
    walk(100)
        .with(overlay)
        .cue(10, |it| {
            _ = it
                .character()
                .add_modifier(Modifier::scale(|it| &mut it.walk.speed, 0.5).lasting(0.6))
        })
        .cue(20, |it| it.character().teleport(Vec3::X * 9.0, Vec3::X))
        .cue(20, |it| it.character().launch(Vec3::Y * 6.0))
        .cue(60, slow)
        .cue(85, slow)
}

pub fn patrol() -> Play {
    let mut follower = Follower::default();
    (*follower.patrol, *follower.budget) = (vec![(Vec3::Z * 3.0).into()], u32::MAX);
    play(npc().with_follower(follower), Input::default(), 70)
}

pub fn side_on() -> Play {
    play(PlayerBuilder::new().side_scroller(), Input::moving(vec3(0.6, 0.0, 0.8)), 60)
        .cue(30, |it| it.input().jump = true)
}

pub fn first_person() -> Play {
    play(PlayerBuilder::new().first_person(), Input::moving(Vec3::X), 40)
        .cue(5, |it| it.script::<FirstPersonCamera>(it.player.camera).aim(Vec3::NEG_X, -20.0))
}

pub fn zone() -> Play {
    let mut play = play(PlayerBuilder::new(), Input::moving(Vec3::Z), 130);
    crate::cameras::add_zone(play.stage.graph(), ZoneView::Tracking, 0);
    play.cue(20, |it| it.script::<OrbitCamera>(it.player.camera).shake(1.0))
}

pub fn floating() -> Play {
    let mut play = play(npc(), Input::default(), 40);
    let graph = play.stage.graph();
    let body = npc().at(vec3(5.0, 0.0, 0.0)).build(graph).body;
    graph[body].remove_all_scripts();
    graph[body].add_script(FloatingBody::default());
    graph[body].as_rigid_body_mut().set_gravity_scale(1.0);
    play
}

/// A solid model whose part is raised under the character, and a box that is scaled.
pub fn level() -> Play {
    let mut play = walk(90).with(Network::default());
    let graph = play.stage.graph();
    let [still, raised] = [2.0, 5.0].map(|z| {
        let step = cube(graph, vec3(4.0, 0.4, 2.0));
        graph[step].set_position_xyz(0.0, 0.0, z);
        step
    });
    graph[raised].set_name("Raised");
    let model =
        PivotBuilder::new(BaseBuilder::new().with_child(still).with_child(raised)).build(graph);
    make_solid(graph, model.to_base()).unwrap();
    let scaled = block(graph, Stuff::Box, [-1.0, 0.0, 3.5], [1.0, 0.1, 5.0]).body;
    graph[scaled].set_uniform_scale(2.0);
    play.cue(15, |it| {
        let raised = it.named("Raised");
        it.graph()[raised].set_position_xyz(0.0, 0.15, 5.0);
    })
}
