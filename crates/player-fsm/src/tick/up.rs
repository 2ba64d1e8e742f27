//! Following a changing "up".

use glam::{Quat, Vec3};

use crate::character::Memory;
use crate::{Moment, Tuning};

/// The up that `moment` asks for. One that is no direction keeps the last.
#[inline]
pub(super) fn wanted(me: &Memory, moment: &Moment) -> Vec3 {
    moment
        .up
        .try_normalize()
        .or_else(|| me.up.try_normalize())
        .unwrap_or(me.heading.any_orthonormal_vector())
}

/// Turns the body toward the wanted up. Returns where that leaves the soles, and that up.
#[inline]
pub(super) fn turn(me: &mut Memory, moment: &Moment, tuning: &Tuning) -> (Vec3, Vec3) {
    if me.last.is_some() && moment.up == me.up {
        return (moment.feet, me.up);
    }
    let goal = wanted(me, moment);
    let mut feet = moment.feet;
    if me.last.is_none() || !me.up.is_normalized() {
        me.up = goal;
    } else if goal != me.up {
        let (axis, sine) = me.up.cross(goal).normalize_and_length();
        let angle = sine.atan2(me.up.dot(goal));
        let most = tuning.settings.body.up_turn_speed.to_radians() * moment.dt;
        // Straight over, it rolls about its heading, so that it still faces the same way.
        let turn =
            Quat::from_axis_angle(if sine > 1e-6 { axis } else { me.heading }, angle.min(most));
        let up = if angle <= most { goal } else { (turn * me.up).normalize_or(goal) };
        if me.mode.standing().is_some() && angle <= most {
            // Walking round a planet: the soles stay put and the speed follows the ground.
            me.velocity = turn * me.velocity;
        } else {
            // Turning about the capsule's centre keeps it from swinging into things.
            feet += (me.up - up) * tuning.posture(me.crouched).capsule.centre;
        }
        (me.up, me.heading) = (up, turn * me.heading);
    }
    me.heading =
        me.heading.reject_from_normalized(me.up).normalize_or(me.up.any_orthonormal_vector());
    (feet, goal)
}
