//! What a game does to a character from outside.

mod bodies;
mod cutscenes;
mod snapshots;
mod time_scale;

use pose_core::{Joint, Side};

use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

const GRAVITY: f32 = 25.0;

/// A character that has ridden a slanted lift for a second.
fn on_a_lift(player: PlayerBuilder, speed: f32) -> (Stage, Handle<Node>) {
    let (mut stage, lift) = Stage::new(player, |graph| {
        let mut mover = PlatformMover::default();
        (*mover.waypoints, *mover.speed, *mover.eased, *mover.wait_seconds) =
            (vec![vec3(30.0, 40.0, 0.0).into()], speed, false, 0.0);
        let lift = block(graph, Stuff::Box, [-3.0, -0.3, -3.0], [3.0, 0.0, 3.0]).body;
        graph[lift].add_script(mover);
        lift
    });
    stage.run(1.0);
    stage.landing_speeds();
    (stage, lift)
}

/// The usual wall on a deck that travels and turns, with a character that starts at `feet`.
fn aboard(player: PlayerBuilder, feet: Vec3) -> (Stage, Handle<Node>) {
    let (mut stage, deck) = Stage::new(player.at(feet), |graph| {
        let (deck, wall) = (floor(graph), wall(graph, Stuff::Box));
        graph.link_nodes(wall.collider, deck.body);
        let mut mover = PlatformMover::default();
        (*mover.waypoints, *mover.speed, *mover.spin) =
            (vec![(Vec3::X * 900.0).into()], 3.0, (Vec3::Y * 40.0).into());
        (*mover.eased, *mover.wait_seconds) = (false, 0.0);
        graph[deck.body].add_script(mover);
        deck.body
    });
    stage.run(1.5);
    (stage, deck)
}

impl Stage {
    fn joints(&mut self) -> [Vec3; 4] {
        [Joint::Head, Joint::Wrist(Side::Left), Joint::Ankle(Side::Left), Joint::Ankle(Side::Right)]
            .map(|joint| {
                let bone = self.script::<Humanoid>(self.player.body).bone(joint).unwrap();
                self.place(bone)
            })
    }

    fn landing_speeds(&mut self) -> Vec<f32> {
        let speed =
            |event| if let Event::Landed { speed, .. } = event { Some(speed) } else { None };
        self.character().take_events().filter_map(speed).collect()
    }

    /// Moves and turns `node` evenly for a second, as a cutscene would.
    fn direct(&mut self, node: Handle<Node>, travel: Vec3, turn: f32) {
        let (start, mut share) = (world_pose(self.game.graph(), node), 0.0);
        self.watch(1.0, |stage| {
            share += DT;
            let (position, rotation) = (
                start.position + travel * share,
                Quat::from_rotation_y(turn * share) * start.rotation,
            );
            engine::set_world_pose(stage.graph(), node, &Pose { position, rotation });
        });
    }

    /// Where the model is drawn, from where `deck` is.
    fn drawn_on(&self, deck: Handle<Node>) -> Vec3 {
        let graph = self.game.graph();
        (graph[self.player.skin].global_position() - graph[deck].global_position()).into()
    }

    /// Where `node` is in the space of a `deck`.
    fn pose_on(&self, deck: Handle<Node>, node: Handle<Node>) -> Pose {
        world_pose(self.game.graph(), deck).inverse().place(&world_pose(self.game.graph(), node))
    }
}
