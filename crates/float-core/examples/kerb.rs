//! A body glides onto a 30 cm kerb under each lift law.

use float_core::{BodySize, Lift, LiftStep};

fn main() {
    let capsule = BodySize::new(1.8, 0.3).capsule();
    println!("The collider spans {:.2} m to {:.2} m.", capsule.underside(), capsule.crown());

    let kerb = 0.3;
    for lift in [Lift::default(), Lift::Spring { frequency: 3.0, damping_ratio: 0.5 }] {
        print!("{lift:?}\n  soles at");
        let (mut soles, mut step) = (0.0, LiftStep::default());
        for _ in 0..12 {
            step = lift.step(kerb - soles, step.speed, 1.0 / 30.0);
            soles += step.rise;
            print!(" {soles:.2}");
        }
        println!();
    }
}
