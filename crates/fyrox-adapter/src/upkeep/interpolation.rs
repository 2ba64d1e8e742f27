//! Drawing a scene between its last two ticks, so that motion is smooth at any frame rate.
//!
//! Fyrox draws each node where the latest tick left it. So just before a frame is drawn, each node that has moved is
//! shown part of the way back, and before anything else runs it is put right again. No local transform is touched, so
//! neither physics nor a saved game can tell.

use fyrox::core::algebra::Vector2;
use fyrox::core::instant::Instant;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::camera::Camera;
use glam::Mat4;

use crate::engine;
use crate::prelude::*;

/// A node has been teleported if it moves this many metres more in a tick than twice as far as in the one before.
const LONGEST_LEAP: f32 = 1.0;

/// Where a node was as the latest tick began.
#[derive(Clone, Copy, Default)]
struct Seen {
    node: Handle<Node>,
    matrix: Mat4,
    /// How far it had come in the tick before.
    stride: f32,
}

struct Motion {
    node: Handle<Node>,
    from: Mat4,
    to: Mat4,
}

/// The latest tick, as the executor's clock had it.
#[derive(Clone, Copy)]
struct Tick {
    dt: f32,
    /// The time that has passed beyond its end, and that no tick has covered yet.
    backlog: f32,
}

#[derive(Default)]
pub(super) struct Interpolation {
    /// By the index of each node.
    seen: Vec<Seen>,
    /// What moved in the latest tick, once a frame has needed that.
    motions: Option<Vec<Motion>>,
    /// The nodes that are now shown elsewhere, each `from` its true place `to` that.
    displaced: Vec<Motion>,
    tick: Option<Tick>,
    last_loop: Option<Instant>,
}

impl Interpolation {
    /// Notes that a tick of `dt` begins, which the executor takes with this much `lag`.
    pub(super) fn note_tick(&mut self, graph: &Graph, dt: f32, lag: f32) {
        self.motions = None;
        // The executor has no lag left when it hands out all its backlog as one tick. That one is drawn as it is.
        self.tick = (lag >= dt && dt > 0.0).then_some(Tick { dt, backlog: lag - dt });
        if self.tick.is_none() {
            return self.seen.clear();
        }
        self.seen.resize(graph.capacity() as usize, Seen::default());
        for (node, now) in graph.pair_iter() {
            let (seen, matrix) =
                (&mut self.seen[node.index() as usize], Mat4::from(now.global_transform()));
            let stride =
                if seen.node == node { matrix.w_axis.distance(seen.matrix.w_axis) } else { 0.0 };
            *seen = Seen { node, matrix, stride };
        }
    }

    /// Keeps time with the executor, which is about to take the ticks that are due `now`.
    pub(super) fn note_loop(&mut self, now: Instant) {
        if let (Some(before), Some(tick)) = (self.last_loop.replace(now), &mut self.tick) {
            tick.backlog += (now - before).as_secs_f32();
        }
    }

    /// Shows all that moves where it was one tick ago by the clock. A frame is of this `size`.
    pub(super) fn show(&mut self, graph: &mut Graph, size: Vector2<f32>) {
        let Some(share) = self.tick.map(|it| it.backlog / it.dt).filter(|&it| it < 1.0) else {
            return;
        };
        for motion in self.motions.get_or_insert_with(|| motions(&self.seen, graph)) {
            let Ok(node) = graph.try_get_node_mut(motion.node) else { continue };
            if let Some(matrix) = between(&motion.from, &motion.to, share) {
                self.displaced.push(Motion {
                    node: motion.node,
                    from: node.global_transform().into(),
                    to: matrix,
                });
                place(node, matrix, size);
            }
        }
    }

    /// Puts right what [`Interpolation::show`] has moved.
    pub(super) fn put_back(&mut self, graph: &mut Graph, size: Vector2<f32>) {
        for Motion { node, from, to } in self.displaced.drain(..) {
            // One that the game has updated meanwhile is right already.
            if let Ok(node) = graph.try_get_node_mut(node)
                && Mat4::from(node.global_transform()) == to
            {
                place(node, from, size);
            }
        }
    }
}

/// The nodes that have moved since they were `seen`, other than by a teleport.
fn motions(seen: &[Seen], graph: &Graph) -> Vec<Motion> {
    let motion = |seen: &Seen| {
        let (from, to) =
            (seen.matrix, Mat4::from(graph.try_get_node(seen.node).ok()?.global_transform()));
        let is_smooth = to.w_axis.distance(from.w_axis) < LONGEST_LEAP + 2.0 * seen.stride;
        (from != to && is_smooth).then_some(Motion { node: seen.node, from, to })
    };
    seen.iter().filter_map(motion).collect()
}

fn place(node: &mut Node, matrix: Mat4, frame_size: Vector2<f32>) {
    engine::set_global_transform(node, matrix.into());
    // A camera works out its view once in each tick, for the texture that it draws to if it has one.
    if let Some(camera) = node.cast_mut::<Camera>() {
        camera.calculate_matrices(target_size(camera.render_target()).unwrap_or(frame_size));
    }
}

/// The size of the texture that a scene or a camera draws to, if it has one.
pub(super) fn target_size(target: Option<&TextureResource>) -> Option<Vector2<f32>> {
    Some(target?.state().data_ref()?.kind().rectangle_size()?.cast())
}

/// A blend that keeps each axis its length, and any shear. There is none for a turn of a quarter or more, which is a cut.
fn between(from: &Mat4, to: &Mat4, share: f32) -> Option<Mat4> {
    let axis = |index: usize| {
        let (from, to) = (from.col(index), to.col(index));
        let length = from.length() + (to.length() - from.length()) * share;
        (from.dot(to) > 0.0).then(|| from.lerp(to, share).normalize() * length)
    };
    Some(Mat4::from_cols(axis(0)?, axis(1)?, axis(2)?, from.w_axis.lerp(to.w_axis, share)))
        .filter(Mat4::is_finite)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use fyrox::scene::Scene;
    use fyrox::scene::base::BaseBuilder;
    use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
    use fyrox::scene::rigidbody::RigidBodyBuilder;
    use rstest::rstest;

    use super::*;
    use crate::engine::Headless;
    use crate::{Character, PlatformMover, Player, PlayerBuilder};

    const DT: f32 = 1.0 / 60.0;
    const SPEED: f32 = 3.0;
    const SIZE: Vector2<f32> = Vector2::new(16.0, 9.0);

    /// A player who rides a deck along +X, in a loop like the executor's.
    struct Ride {
        game: Headless,
        player: Player,
        deck: Handle<Node>,
        interpolation: Interpolation,
        clock: Instant,
        lag: f32,
    }

    impl Ride {
        fn new() -> Self {
            let mut scene = Scene::new();
            let graph = &mut scene.graph;
            let slab = ColliderBuilder::new(BaseBuilder::new())
                .with_shape(ColliderShape::cuboid(9.0, 0.1, 9.0))
                .build(graph);
            let mut mover = PlatformMover::default();
            (*mover.waypoints, *mover.speed, *mover.eased, *mover.wait_seconds) =
                (vec![Vector3::x() * 900.0], SPEED, false, 0.0);
            let deck =
                RigidBodyBuilder::new(BaseBuilder::new().with_child(slab).with_script(mover))
                    .build(graph)
                    .to_base();
            let player = PlayerBuilder::new().at(Vec3::Y * 0.1).build(graph);
            let mut game = Headless::new(scene);
            (0..240).for_each(|_| game.step(DT));
            Self {
                game,
                player,
                deck,
                interpolation: Interpolation::default(),
                clock: Instant::now(),
                lag: 0.0,
            }
        }

        /// Where a frame that takes `seconds` has the deck, the model and the camera's eye.
        fn frame(&mut self, seconds: f32) -> [Vec3; 3] {
            (self.clock, self.lag) =
                (self.clock + Duration::from_secs_f32(seconds), self.lag + seconds);
            self.interpolation.put_back(self.game.graph_mut(), SIZE);
            self.interpolation.note_loop(self.clock);
            while self.lag >= DT {
                self.interpolation.note_tick(self.game.graph(), DT, self.lag);
                self.game.step(DT);
                self.lag -= DT;
            }
            self.interpolation.show(self.game.graph_mut(), SIZE);
            let graph = self.game.graph();
            let view = Mat4::from(graph[self.player.camera].as_camera().view_matrix());
            let [deck, model] =
                [self.deck, self.player.skin].map(|it| graph[it].global_position().into());
            [deck, model, view.inverse().w_axis.truncate()]
        }
    }

    #[rstest]
    fn the_deck_the_model_and_the_camera_move_evenly(
        #[values(144.0, 61.0, 25.0)] frames_per_second: f32,
    ) {
        let mut ride = Ride::new();
        let mut last = (0..9).map(|_| ride.frame(1.0 / frames_per_second)).last().unwrap();
        for _ in 0..144 {
            let before = std::mem::replace(&mut last, ride.frame(1.0 / frames_per_second));
            for (from, to) in before.into_iter().zip(last) {
                assert!(
                    (to - from).abs_diff_eq(Vec3::X * SPEED / frames_per_second, 2e-4),
                    "{}",
                    to - from
                );
            }
        }
    }

    #[test]
    fn the_picture_is_one_tick_behind_the_clock() {
        let mut ride = Ride::new();
        let start = ride.game.graph()[ride.deck].global_position().x;
        let [deck, ..] = ride.frame(2.25 * DT);
        assert!((deck.x - start - SPEED * 1.25 * DT).abs() < 1e-4, "{}", deck.x - start);
    }

    #[test]
    fn the_game_goes_as_if_nothing_were_drawn() {
        let (mut drawn, mut unseen) = (Ride::new(), Ride::new());
        (0..121).for_each(|_| _ = drawn.frame(1.0 / 144.0));
        (0..50).for_each(|_| unseen.game.step(DT));
        drawn.interpolation.put_back(drawn.game.graph_mut(), SIZE);
        let matrices = |it: &Ride| {
            Vec::from_iter(it.game.graph().linear_iter().map(|node| node.global_transform()))
        };
        assert_eq!(matrices(&drawn), matrices(&unseen));
    }

    #[test]
    fn no_frame_shows_the_middle_of_a_teleport() {
        let mut ride = Ride::new();
        let [_, start, _] = (0..9).map(|_| ride.frame(1.0 / 144.0)).last().unwrap();
        let character =
            ride.game.graph_mut().try_get_script_of_mut::<Character>(ride.player.body).unwrap();
        character.teleport(start + Vec3::Z * 5.0, Vec3::Z);
        let sides = Vec::from_iter((0..20).map(|_| ride.frame(1.0 / 144.0)[1].z));
        assert!(
            sides.iter().all(|it| it.abs() < 1e-3 || (it - 5.0).abs() < 1e-3) && sides[19] > 4.0,
            "{sides:?}"
        );
    }
}
