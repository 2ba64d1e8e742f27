//! Each kind of link, where it is the only way.

use crate::stage::*;
use nav_core::ledges::{Climber, LedgeSurvey, Piece, Verdict};

const NEAR: [f32; 2] = [-1.5, 1.5];

#[rstest]
#[case::a_step(0.4, LinkKind::Walk)]
#[case::a_jump(1.2, LinkKind::Jump)]
#[case::a_mantle(1.85, LinkKind::Mantle)]
#[case::a_hang(3.0, LinkKind::Climb)]
#[case::a_drop(-5.0, LinkKind::Drop)]
fn it_gets_to_a_floor_at_any_height_in_reach(#[case] top: f32, #[case] link_kind: LinkKind) {
    everywhere(
        |it| it.lower.enabled = false,
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], NEAR);
            stage.block(NEAR, [-9.0, top], [1.5, 5.0]);
            assert!(stage.arrives(Vec3::ZERO, vec3(0.3, top, 4.0), 4.0).contains(&link_kind));
        },
    );
}

#[rstest]
#[case::a_jump(2.5, |_: &mut Settings| {}, LinkKind::Jump)]
#[case::a_running_jump(5.2, |_: &mut Settings| {}, LinkKind::RunningJump)]
#[case::an_air_jump(5.5, |it: &mut Settings| (it.air_jump.enabled, it.run.enabled) = (true, false), LinkKind::Jump)]
#[case::a_spin_and_a_dash(8.0, |it: &mut Settings| (it.spin.enabled, it.dash.enabled, it.run.enabled) = (true, true, false), LinkKind::Jump)]
#[case::a_glide(9.0, |it: &mut Settings| it.glide.enabled = true, LinkKind::Glide)]
fn it_crosses_a_gap(
    #[case] gap: f32,
    #[case] tune: fn(&mut Settings),
    #[case] link_kind: LinkKind,
) {
    everywhere(tune, |stage| {
        stage.block(NEAR, [-9.0, 0.0], NEAR);
        stage.block(NEAR, [-9.0, 0.0], [1.5 + gap, 4.5 + gap]);
        assert!(stage.arrives(Vec3::ZERO, Vec3::Z * (3.5 + gap), 6.0).contains(&link_kind));
    });
}

#[test]
fn it_shimmies_round_a_corner() {
    everywhere(
        |it| it.run.enabled = false,
        |stage| {
            stage.block([-1.0, 7.0], [-9.0, 2.6], [1.5, 9.0]);
            stage.block([-1.0, 6.8], [2.6, 12.0], [1.7, 9.0]);
            stage.block([-1.0, 1.0], [-9.0, 0.0], [-1.0, 1.5]);
            stage.block([7.0, 9.0], [-9.0, 0.0], [7.0, 9.0]);
            assert!(
                stage.arrives(Vec3::ZERO, vec3(8.2, 0.0, 8.0), 16.0).contains(&LinkKind::Shimmy)
            );
        },
    );
}

#[test]
fn it_hops_up_shelves() {
    everywhere(
        |it| it.hops.enabled = true,
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], NEAR);
            stage.block(NEAR, [-9.0, 5.6], [1.5, 4.0]);
            for top in [3.0, 4.3] {
                stage.block(NEAR, [top - 0.15, top], [1.35, 1.5]);
            }
            assert!(stage.arrives(Vec3::ZERO, vec3(0.0, 5.6, 3.0), 8.0).contains(&LinkKind::Hop));
        },
    );
}

#[test]
fn it_kicks_up_a_chimney() {
    everywhere(
        |it| (it.wall_slide.enabled, it.wall_jump.enabled) = (true, true),
        |stage| {
            stage.block([-3.0, 3.0], [-9.0, 0.0], [-1.3, 1.3]);
            for z in [[1.3, 4.0], [-4.0, -1.3]] {
                stage.block([-3.0, 3.0], [-9.0, 7.0], z);
            }
            assert!(
                stage.arrives(Vec3::ZERO, vec3(0.0, 7.0, 3.0), 10.0).contains(&LinkKind::WallJump)
            );
        },
    );
}

#[test]
fn it_crouches_through_a_tunnel() {
    everywhere(
        |_| {},
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], [-1.5, 7.0]);
            stage.block([-9.0, 9.0], [1.25, 9.0], [2.0, 5.0]);
            assert!(stage.arrives(Vec3::ZERO, Vec3::Z * 6.0, 5.0).contains(&LinkKind::Crouch));
        },
    );
}

#[test]
fn it_vaults_a_fence_when_it_cannot_jump() {
    everywhere(
        |it| (it.vault.enabled, it.jump.height) = (true, 0.0),
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], [-1.5, 7.0]);
            stage.block([-9.0, 9.0], [0.0, 1.0], [2.0, 2.2]);
            assert!(stage.arrives(Vec3::ZERO, Vec3::Z * 6.0, 4.0).contains(&LinkKind::Vault));
        },
    );
}

#[rstest]
fn it_takes_a_ladder_both_ways(#[values(false, true)] descends: bool) {
    everywhere(
        |_| {},
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], NEAR);
            stage.block(NEAR, [-9.0, 16.0], [1.5, 4.0]);
            let ladder = stage.block([-0.35, 0.35], [0.0, 16.0], [1.42, 1.5]);
            stage.scene.colliders[ladder].user_data = LADDER;
            let ends = [vec3(1.0, 0.0, 0.0), vec3(1.0, 16.0, 3.0)];
            assert!(
                stage
                    .arrives(ends[usize::from(descends)], ends[usize::from(!descends)], 12.0)
                    .contains(&LinkKind::Ladder)
            );
        },
    );
}

#[test]
fn it_swims_a_moat() {
    everywhere(
        |_| {},
        |stage| {
            for z in [[-1.5, 1.5], [12.0, 15.0]] {
                stage.block(NEAR, [-9.0, 0.0], z);
            }
            stage.block(NEAR, [-9.0, -4.0], [1.5, 12.0]);
            let water = stage.block([-2.0, 2.0], [-5.0, -0.5], [1.5, 12.0]);
            stage.scene.colliders[water].set_sensor(true);
            stage.scene.colliders[water].user_data = WATER;
            stage.arrives(Vec3::ZERO, Vec3::Z * 14.0, 8.0);
        },
    );
}

#[rstest]
fn it_walks_over_a_crack_or_else_jumps_it(#[values(0.5, 0.55, 0.6, 0.65, 0.7, 0.75)] gap: f32) {
    everywhere(
        |_| {},
        |stage| {
            stage.block(NEAR, [-0.3, 0.0], NEAR);
            stage.block(NEAR, [-0.3, 0.0], [1.5 + gap, 6.0]);
            stage.arrives(Vec3::ZERO, Vec3::Z * 5.0, 2.5);
        },
    );
}

#[test]
fn it_crawls_in_over_a_sill() {
    everywhere(
        |it| it.crawl.enabled = true,
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], NEAR);
            stage.block(NEAR, [-9.0, 2.8], [1.5, 7.0]);
            stage.block([-9.0, 9.0], [4.05, 12.0], [1.5, 4.0]);
            assert!(stage.arrives(Vec3::ZERO, vec3(0.0, 2.8, 6.0), 7.0).contains(&LinkKind::Climb));
        },
    );
}

#[test]
fn it_jumps_from_a_pole_to_a_balcony() {
    everywhere(
        |_| {},
        |stage| {
            stage.block([-3.0, 3.0], [-9.0, 0.0], [-3.0, 3.0]);
            let pole = stage.block([-0.08, 0.08], [0.0, 10.0], [-0.08, 0.08]);
            stage.scene.colliders[pole].user_data = POLE;
            stage.block([1.5, 4.0], [6.7, 7.0], NEAR);
            assert!(
                stage.arrives(Vec3::Z * -2.0, vec3(3.0, 7.0, 0.0), 10.0).contains(&LinkKind::Pole)
            );
        },
    );
}

#[rstest]
#[case::a_rail([vec3(0.0, 0.4, 0.5), vec3(0.0, -2.6, 19.0)], false)]
#[case::a_zip_line([vec3(0.0, 2.8, 0.0), vec3(0.0, -0.8, 19.0)], true)]
fn it_rides_over_a_chasm(#[case] ends: [Vec3; 2], #[case] by_hands: bool) {
    everywhere(
        |_| {},
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], NEAR);
            stage.block([-3.0, 3.0], [-9.0, -3.0], [17.0, 30.0]);
            let sensor = stage.block([-1.0, 1.0], [-4.0, 4.0], [-20.0, 20.0]);
            stage.scene.colliders[sensor].set_sensor(true);
            stage.notes.rail = Some((ends.map(|it| it * stage.scale), by_hands));
            assert!(
                stage
                    .arrives(Vec3::Z * -1.0, vec3(1.0, -3.0, 25.0), 12.0)
                    .contains(&LinkKind::Rail)
            );
        },
    );
}

#[rstest]
#[case::straight_up(vec3(0.0, 20.0, 0.0), 6.0, 3.0)]
#[case::across(vec3(0.0, 16.0, 12.0), 0.0, 13.0)]
fn a_launch_pad_throws_it(#[case] launch: Vec3, #[case] top: f32, #[case] near_side: f32) {
    everywhere(
        |_| {},
        |stage| {
            stage.block([-3.0, 3.0], [-9.0, 0.0], [-3.0, 3.0]);
            let pad = stage.block([-0.6, 0.6], [0.0, 0.1], [0.4, 1.6]);
            stage.notes.carriers.push((pad, [Vec3::ZERO, launch * stage.scale]));
            stage.block([-3.0, 3.0], [-9.0, top], [near_side, near_side + 5.0]);
            assert!(
                stage
                    .arrives(Vec3::Z * -2.0, vec3(0.0, top, near_side + 3.0), 6.0)
                    .contains(&LinkKind::Launch)
            );
        },
    );
}

#[rstest]
fn it_keeps_its_line_on_a_conveyor(
    #[values(Vec3::NEG_Z * 3.5, Vec3::Z * 3.5, Vec3::X * 2.5)] belt: Vec3,
) {
    everywhere(
        |_| {},
        |stage| {
            for z in [[-1.5, 1.5], [11.5, 14.5]] {
                stage.block(NEAR, [-9.0, 0.0], z);
            }
            let conveyor = stage.block(NEAR, [-0.5, 0.0], [1.5, 11.5]);
            stage.notes.carriers.push((conveyor, [belt * stage.scale, Vec3::ZERO]));
            stage.arrives(Vec3::ZERO, Vec3::Z * 13.0, 10.0);
        },
    );
}

#[test]
fn it_leaps_from_one_pillar_s_sill_to_the_next_shore() {
    everywhere(
        |it| it.air_jump.enabled = true,
        |stage| {
            stage.block(NEAR, [-9.0, 0.0], NEAR);
            stage.block([-0.9, 0.9], [-9.0, 1.5], [8.0, 9.8]);
            stage.block([-0.77, 0.77], [1.5, 9.0], [8.13, 9.67]);
            stage.block(NEAR, [-9.0, 0.0], [17.0, 20.0]);
            assert!(stage.arrives(Vec3::ZERO, Vec3::Z * 19.0, 12.0).contains(&LinkKind::Shimmy));
        },
    );
}

#[rstest]
#[case::in_time(1.2, News::Arrived)]
#[case::too_frail(0.3, News::NoWay(NoWay::NotFound))]
fn it_crosses_frail_stones_only_if_they_hold(#[case] holds: f32, #[case] news: News) {
    everywhere(
        |_| {},
        |stage| {
            for z in [[-1.5, 1.5], [13.0, 16.0]] {
                stage.block(NEAR, [-9.0, 0.0], z);
            }
            let stones =
                [4.0, 8.5].map(|z| (z, stage.block([-1.0, 1.0], [-0.5, 0.0], [z, z + 2.0])));
            for (_, it) in &stones {
                stage.map.mark(ledge_core::rapier::collider_id(*it), Some(Mark::Frail(holds)));
            }
            stage.send(Vec3::ZERO, Vec3::Z * 15.0);
            stage.run(6.0);
            let Walker { trail, news: told, .. } = &stage.walkers[0];
            assert_eq!(told, &[news]);
            for (z, _) in stones {
                let ticks_on = trail
                    .iter()
                    .filter(|it| it.y.abs() < 0.05 && (z..z + 2.0).contains(&it.z))
                    .count();
                assert!(6.0 * ticks_on as f32 / (trail.len() as f32) < holds);
            }
        },
    );
}

#[rstest]
fn the_ledge_map_knows_who_crawls_in_over_a_sill(#[values(false, true)] crawls: bool) {
    let (mut stage, mut settings) =
        (Stage::new(60.0, 1.0, |_| {}), player_fsm::Settings::default());
    stage.block(NEAR, [-9.0, 2.8], [1.5, 7.0]);
    stage.block([-9.0, 9.0], [4.05, 12.0], [1.5, 4.0]);
    stage.scene.step(0.0);
    settings.crawl.enabled = crawls;
    let mut survey = LedgeSurvey::new(Climber::new(&settings, 1.0, Vec3::Y));
    survey.add([[vec3(-1.0, 2.8, 1.5), vec3(0.0, 2.8, 3.0), vec3(1.0, 2.8, 1.5)]].into_iter());
    while !survey.is_done() {
        survey.work(&mut stage.scene.world(None, &()));
    }
    let climbs = |piece: &Piece| matches!(piece.verdict, Verdict::Climbable(_));
    assert!(survey.pieces().iter().any(|it| it.verdict.hold().is_some()));
    assert_eq!(survey.pieces().iter().any(climbs), crawls);
}
