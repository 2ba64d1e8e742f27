//! Holding a character to a plane or a path.

use fyrox::script::ScriptDeinitContext;
use ledge_core::Polyline;
use nav_core::Confines;
use player_fsm::Lane;

use crate::prelude::*;
use crate::report::Once;
use crate::saved::Seat;
use crate::{Character, engine};

/// Holds a character to a plane, or to a path as seen from above. Put it on or under the character,
/// and give the camera a [`SideCamera`](crate::SideCamera).
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b9ef59cd-f722-4685-9513-f25f2e5ec455")]
#[visit(optional)]
#[non_exhaustive]
pub struct SideScroller {
    /// Whether it holds the character. Switch it off for a part of the level that is in the round.
    pub enabled: InheritableVariable<bool>,
    /// Without a path, the way to the right of the screen. The plane passes through the character,
    /// and follows a teleport of more than a metre from it.
    pub along: InheritableVariable<Vector3<f32>>,
    /// Points in the world, from the left of the screen to the right. At most 4096 count.
    pub path: InheritableVariable<Vec<Vector3<f32>>>,
    /// It goes on from the last point to the first.
    pub is_loop: InheritableVariable<bool>,
    /// A point of the plane, while it holds.
    #[reflect(hidden)]
    origin: Option<Vector3<f32>>,
    /// The body that it holds.
    #[reflect(hidden)]
    held: Handle<Node>,
    #[reflect(hidden)]
    seat: Seat,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

#[derive(Clone, Debug, Default)]
struct Live {
    points: Vec<Vec3>,
    fault: Once,
}

impl Default for SideScroller {
    fn default() -> Self {
        Self {
            enabled: true.into(),
            along: Vector3::x().into(),
            path: Vec::new().into(),
            is_loop: false.into(),
            origin: None,
            held: Handle::NONE,
            seat: Seat::default(),
            live: Live::default(),
        }
    }
}

impl SideScroller {
    /// One that holds the character to the path through `points`.
    pub fn through(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self {
            path: points.into_iter().map(Vector3::from).collect::<Vec<_>>().into(),
            ..Self::default()
        }
    }

    /// The part of the path that is nearest to `feet`.
    fn on_path(&mut self, feet: Vec3, up: Vec3) -> Option<Lane> {
        self.live.points.clear();
        self.live
            .points
            .extend(self.path.iter().take(Polyline::MOST_POINTS).map(|&it| Vec3::from(it)));
        Lane::on_path(&mut self.live.points, *self.is_loop, feet, up)
    }

    /// What holds the `character` on `body`, whether this script or the game.
    pub(crate) fn confines(graph: &Graph, body: Handle<Node>, character: &Character) -> Confines {
        let Some(lane) = character.lane() else { return Confines::Free };
        let mut scripts = graph.traverse_iter(body).filter_map(|it| it.1.try_get_script::<Self>());
        scripts.find(|it| *it.enabled && it.path.len() > 1).map_or(Confines::Plane(lane), |it| {
            Confines::Path {
                points: it.path.iter().map(|&point| point.into()).collect(),
                is_loop: *it.is_loop,
            }
        })
    }

    fn let_go(&mut self, graph: &mut Graph) {
        if let Ok(character) =
            graph.try_get_script_of_mut::<Character>(std::mem::take(&mut self.held))
        {
            character.set_lane(None);
        }
        self.origin = None;
    }
}

impl ScriptTrait for SideScroller {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        // A copy has a plane of its own.
        if self.seat.is_new(context.handle) {
            (self.origin, self.held) = Default::default();
        }
        let found = self.live.fault.check(Character::served(graph, Handle::NONE, context.handle));
        let Some((body, character)) = found.filter(|_| *self.enabled) else {
            self.let_go(graph);
            return Ok(());
        };
        if character.is_resuming(context.elapsed_time) && character.lane().is_some() {
            return Ok(());
        }
        let (feet, up) = (engine::world_position(graph, body), character.present_up());
        let mut plane = Lane::new(self.origin.map_or(feet, Vec3::from), (*self.along).into());
        if character.was_teleported() {
            plane = plane.after_teleport(feet, up);
        }
        (self.origin, self.held) = (Some(plane.point.into()), body);
        graph
            .try_get_script_of_mut::<Character>(body)?
            .set_lane(self.on_path(feet, up).or(Some(plane)));
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.let_go(&mut context.scene.graph);
        Ok(())
    }
}
