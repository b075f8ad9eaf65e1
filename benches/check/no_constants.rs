//! Stands in for `constants` on other CPUs.

pub fn measure() -> Result<String, Box<dyn std::error::Error>> {
    Err("the model's constants are measured only on MIPS".into())
}
