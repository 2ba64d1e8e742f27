//! Looking after one collider.

use fyrox::scene::rigidbody::RigidBodyType;

use super::baked::Baked;
use super::watch::{self, Change, Watch};
use super::{Tools, fit};
use crate::engine::{self, Fitted};
use crate::piece::Piece;
use crate::prelude::*;
use crate::solid::{self, Phase};
use crate::{Solid, bake_again, import, world};

/// Physics makes a collider up to this many ticks after its node, and sends its own offset a tick after
/// a write.
const TICKS_TO_TELL: u8 = 3;

/// What has happened to a collider's body in this tick.
#[derive(Clone, Copy)]
pub(super) struct BodyNews {
    pub change: Change,
    pub is_rescaled: bool,
}

#[derive(Default)]
pub(super) struct Care {
    is_known: bool,
    baked: Option<Baked>,
    /// The nodes that decide which meshes a level has.
    level: Vec<Handle<Node>>,
    /// For how many more ticks physics is told the offset.
    telling: u8,
}

impl Care {
    /// Whether physics is still to be told the collider's offset.
    pub(super) fn has_news(&self) -> bool {
        self.telling > 0
    }

    /// Whether `collider` is a primitive with no script that has not changed, and so needs nothing unless its body has news.
    #[inline]
    pub(super) fn is_idle(&self, collider: &Collider, watch: &mut Watch) -> bool {
        let change = watch.look(collider);
        self.is_known
            && !(self.has_news() || change.has_moved || change.is_switched)
            && collider.script_count() == 0
            && self.baked.is_none()
            && !world::is_baked(collider.shape())
    }

    /// Gives a level the meshes that it should have now.
    pub(super) fn refresh_level(
        &mut self,
        graph: &mut Graph,
        watch: &mut Watch,
        collider: Handle<Collider>,
        grown: &[Handle<Node>],
    ) {
        if !self.is_known {
            solid::adopt(graph, collider);
        }
        let Some(solid) = graph[collider].try_get_script::<Solid>() else { return };
        let (model, is_new) = (*solid.model, self.level.is_empty());
        let has_grown = grown.iter().any(|it| self.level.contains(it));
        if !(is_new || has_grown || watch.any(graph, &self.level).is_switched) {
            return;
        }
        let nodes = solid.candidates(graph).into_iter().chain([collider.to_base()]);
        self.level = watch::between(graph, nodes, graph[collider].parent());
        if is_new && graph.is_valid_handle(model) {
            import::hide_collision_meshes(graph, model);
        }
        watch.any(graph, &self.level);
        Solid::refresh(
            graph,
            collider,
            if self.is_known { Phase::Running } else { Phase::Starting },
        );
        if !self.is_known {
            Piece::cut_up(graph, collider);
        }
    }

    /// Keeps `collider` solid where it is drawn. That may remove it, if it is a piece.
    pub(super) fn update(
        &mut self,
        graph: &mut Graph,
        tools: &mut Tools,
        collider: Handle<Collider>,
        news: BodyNews,
    ) {
        Piece::keep_up(graph, collider);
        let Ok(node) = graph.try_get(collider) else { return };
        let own = tools.watch.own(graph, collider.to_base());
        let is_new = !std::mem::replace(&mut self.is_known, true);
        // Physics makes a collider anew, from its node, whenever it is switched on or linked.
        let is_remade = is_new || own.is_switched || news.change.is_enabled_again;
        let must_tell = match node.shape() {
            shape if world::is_baked(shape) => {
                let has_moved = own.has_moved || news.is_rescaled;
                self.update_baked(
                    graph,
                    tools,
                    collider,
                    is_new || (own | news.change).is_enabled_again,
                    has_moved,
                )
            }
            shape => {
                self.baked = None;
                let is_reshaped =
                    node.try_get_script().is_some_and(|it: &Fitted| it.is_outdated_by(shape));
                (is_remade || own.has_moved || news.is_rescaled || is_reshaped)
                    && fit::primitive(graph, collider, is_new)
            }
        };
        self.telling = if must_tell { TICKS_TO_TELL } else { self.telling.saturating_sub(1) };
        if self.telling > 0
            && let Ok(node) = graph.try_get(collider)
        {
            let offset = engine::collider_offset(node);
            tools.direct.place_collider(graph, collider, &offset);
        }
    }

    /// Returns whether physics must be told the offset.
    fn update_baked(
        &mut self,
        graph: &mut Graph,
        tools: &mut Tools,
        collider: Handle<Collider>,
        is_remade: bool,
        has_moved: bool,
    ) -> bool {
        let body = graph.try_get_of_type::<RigidBody>(graph[collider].parent());
        // A loose body keeps its shape however its picture wobbles.
        let is_loose = body.is_ok_and(|it| it.body_type() == RigidBodyType::Dynamic);
        if let Some(baked) =
            self.baked.as_mut().filter(|it| !is_remade && it.is_of(&graph[collider]))
        {
            let has_moved = baked.has_moved(graph, &mut tools.watch) | has_moved;
            if baked.is_edited(graph, collider) {
                bake_again(graph, collider);
            } else {
                let must_tell = has_moved && fit::baked(graph, collider, baked.shift);
                let may_be_stale = std::mem::replace(&mut baked.is_moving, has_moved) || has_moved;
                if !(may_be_stale && !is_loose && baked.follow(graph, &mut tools.watch, collider)) {
                    return must_tell;
                }
            }
        }
        if !graph.is_valid_handle(collider) {
            return false;
        }
        tools.unbaked.push(collider);
        let baked = self.baked.insert(Baked::new(graph, &mut tools.watch, collider));
        fit::baked(graph, collider, baked.shift)
    }
}
