//! Characters that find their own way.

use bevy_adapter::nav_core::News;
use bevy_adapter::player_fsm::settings::Modifier;

use crate::stage::*;

impl Stage {
    /// Sends the hero to a `goal`, and returns what came of that.
    fn errand(&mut self, goal: Vec3) -> News {
        let mut follower = Follower::default();
        follower.go_to(goal);
        self.add(self.hero, follower);
        self.listen::<FollowerNews>();
        self.until(60.0, |it| !it.heard::<FollowerNews>().is_empty());
        self.heard::<FollowerNews>()[0].news
    }
}

#[rstest]
fn it_climbs_what_it_can_reach(#[values(2.6, 9.0)] height: f32) {
    let mut stage = Stage::bare(());
    stage.wall([-3.0, -1.0, -8.0], [3.0, 0.0, 3.0]);
    stage.wall([-3.0, 0.0, -8.0], [3.0, height, -3.0]);
    let goal = vec3(0.0, height, -6.0);
    let has_arrived = stage.errand(goal) == News::Arrived;
    assert_eq!([has_arrived, stage.feet().distance(goal) < 0.4], [height < 3.0; 2]);
}

#[test]
fn it_goes_round_a_hazard() {
    let mut stage = Stage::on_floor(());
    stage.listen::<Hurt>();
    stage.spawn((Sensor, Hazard::deadly(), block([-2.0, 0.0, -5.0], [2.0, 4.0, -3.0])));
    assert_eq!(stage.errand(Vec3::NEG_Z * 8.0), News::Arrived);
    assert_eq!(stage.heard::<Hurt>(), []);
}

#[test]
fn it_waits_for_a_ferry() {
    let mut stage = Stage::bare(());
    stage.wall([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
    stage.wall([18.0, -1.0, -2.0], [22.0, 0.0, 2.0]);
    stage.spawn((
        PlatformMover::through([Vec3::X * -12.8], 4.0),
        block([14.9, -0.3, -1.5], [17.9, 0.0, 1.5]),
    ));
    assert_eq!(stage.errand(Vec3::X * 20.0), News::Arrived);
    at(stage.feet(), Vec3::X * 20.0, 0.4);
}

#[test]
fn it_notices_a_wall_that_has_come() {
    let mut stage = Stage::on_floor(());
    assert_eq!(stage.errand(Vec3::X * 8.0), News::Arrived);
    stage.wall([3.0, 0.0, -3.0], [4.0, 9.0, 3.0]);
    assert_eq!(stage.errand(Vec3::ZERO), News::Arrived);
    at(stage.feet(), Vec3::ZERO, 0.4);
}

#[test]
fn a_companion_keeps_up() {
    let mut stage = Stage::on_floor(());
    let companion =
        stage.spawn((Follower::companion(stage.hero), Transform::from_xyz(0.0, 0.0, 3.0)));
    stage.walk(Vec3::X);
    stage.run(4.0);
    stage.walk(Vec3::ZERO);
    stage.run(5.0);
    near(stage.place(companion).distance(stage.feet()), 2.0, 1.0);
}

#[test]
fn a_change_that_no_walk_depends_on_leaves_it_its_map() {
    let mut stage = Stage::on_floor(Follower::default());
    stage.app.world_mut().resource_mut::<Routes>().budget = 5;
    stage.wall([3.0, 0.0, -3.0], [4.0, 9.0, 3.0]);
    let [first, again] = [1.5, 2.0].map(|factor| {
        let (hero, mut ticks) = (stage.hero, 0);
        let mut character = stage.edit::<Character>(hero);
        character.teleport(Vec3::ZERO, Vec3::X);
        character.add_modifier(Modifier::scale(|it| &mut it.swim.speed, factor));
        stage.run(0.5);
        stage.edit::<Follower>(hero).go_to(Vec3::X * 8.0);
        stage.until(600.0, |it| {
            ticks += 1;
            it.feet().length() > 0.5
        });
        stage.until(600.0, |it| it.feet().distance(Vec3::X * 8.0) < 0.4);
        stage.run(1.0);
        ticks
    });
    assert!(again < first / 2, "it waited {first} ticks, and then {again}");
}
