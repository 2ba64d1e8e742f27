//! Presets as assets.

use crate::stage::*;

#[test]
fn a_preset_that_is_saved_again_takes_effect() {
    let (folder, mut stage) = (tempfile::tempdir().unwrap(), Stage::on_floor(()));
    let file = folder.path().join("hero.clamber");
    let save = |speed: f32| {
        std::fs::write(&file, format!("format = 1\n[walk]\nspeed = {speed:?}\n")).unwrap()
    };
    save(2.0);
    let preset = headless::load::<Preset>(&mut stage.app, &file).unwrap();
    stage.add(stage.hero, UsePreset(preset.clone()));
    stage.walk(Vec3::X);
    stage.run(1.0);
    near(stage.get::<LinearVelocity>(stage.hero).x, 2.0, 0.01);

    save(3.0);
    stage.app.world().resource::<AssetServer>().reload(preset.path().unwrap());
    headless::wait(&mut stage.app, |it| {
        it.resource::<Assets<Preset>>().get(&preset).unwrap().settings.walk.speed != 2.0
    });
    stage.run(1.0);
    near(stage.get::<LinearVelocity>(stage.hero).x, 3.0, 0.01);
}

#[test]
fn a_camera_takes_its_own_table() {
    let mut stage = Stage::on_floor(());
    let preset = UsePreset(headless::load(&mut stage.app, &data("camera-close.clamber")).unwrap());
    let camera = stage.spawn((OrbitCamera::new(stage.hero), preset));
    stage.edit::<OrbitCamera>(camera).reduce_motion = true;
    stage.run(0.1);
    let settings = stage.get::<OrbitCamera>(camera).effective_settings();
    assert_eq!((settings.distance, settings.reduce_motion), (3.2, true));
    stage.edit::<OrbitCamera>(camera).reduce_motion = false;
    assert!(!stage.get::<OrbitCamera>(camera).effective_settings().reduce_motion);
}

#[test]
fn a_misspelt_setting_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hero.clamber");
    std::fs::write(&file, "format = 1\n[walk]\nsped = 2.0\n").unwrap();
    let failure = headless::load::<Preset>(&mut headless::app(HZ.into()), &file).unwrap_err();
    assert!(failure.to_string().contains("sped"), "{failure}");
}
