//! Letting the solver pass through what the sweeps pass through.
//!
//! Physics must have the user's collision filter and `layers.solid` together, and the node must
//! keep the user's own. Physics only reads the node, so the node shows the two together for one
//! step, and gets its own value back unseen.

use fyrox::scene::collider::{BitMask, InteractionGroups};
use ledge_core::{Body, Bounds};

use crate::prelude::*;
use crate::{engine, world};

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct SolidFilter {
    /// The user's filter, during that step. It is saved, in case the scene is just then.
    own: Option<u32>,
    /// The filter that physics was last given, if it was narrower than the user's.
    given: Option<u32>,
}

impl SolidFilter {
    /// Gives the node its own filter back, unless the user has set another meanwhile.
    pub(super) fn restore(&mut self, graph: &mut Graph, collider: Handle<Collider>) {
        let Some(own) = self.own.take() else { return };
        let groups = graph[collider].collision_groups();
        if self.given == Some(groups.filter.0) {
            let groups = InteractionGroups::new(groups.memberships, BitMask(own));
            engine::show_groups(&mut graph[collider], groups);
        }
    }

    /// Narrows the filter that physics has for `collider` to what is solid to `body`.
    pub(super) fn narrow(&mut self, graph: &mut Graph, collider: Handle<Collider>, body: &Body) {
        let (groups, solid) = (graph[collider].collision_groups(), body.layers.solid);
        let (own, both) = (groups.filter.0, groups.filter.0 & solid);
        let wanted = (both != own).then_some(both);
        // Physics takes the node's value again whenever it is set or its collider is made anew.
        let has_widened = || {
            let feet = engine::collider_pose(graph, collider).position;
            let around = Bounds::at(feet).inflated(body.crown);
            world::physics_filter_meets(graph, collider, &around, own & !solid)
        };
        if self.given != wanted || (wanted.is_some() && has_widened()) {
            (self.own, self.given) = (wanted.map(|_| own), wanted);
            let groups = InteractionGroups::new(groups.memberships, BitMask(both));
            engine::show_groups(&mut graph[collider], groups);
            engine::resend_groups(&mut graph[collider]);
        }
    }
}
