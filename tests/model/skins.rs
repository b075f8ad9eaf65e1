use pocketblit::model::{Figure, Material, Model, Skin};

use crate::common::{clx, pixels};
use crate::writer::Iqm;

fn model_with_meshes(names: impl Iterator<Item = String>) -> Model {
    let meshes = names.map(|name| (name, String::new(), 0, 0)).collect();
    Model::parse(&Iqm { meshes, ..Iqm::arm() }.bytes()).unwrap()
}

#[test]
fn a_skin_reads_as_people_save_it() {
    let model = model_with_meshes(["Head", "u torso", "", "legs"].map(String::from).into_iter());
    let text = "\u{FEFF}HEAD,a//Face.TGA // eyes\r\n\r\n// note\r\ntag_head,\r\nTAG_weapon\r\n\t\"u torso\" ,\t\"my coat.png\"\r\n#2,*off";
    let skin = Skin::parse(text.as_bytes()).unwrap();
    let textures = [0, 1, 2, 3, 4].map(|mesh| skin.texture(&model, mesh));
    assert_eq!(textures, [Some("a//Face.TGA"), Some("my coat.png"), Some("*off"), None, None]);
    assert_eq!(
        ["*off", "textures/common/NODRAW", "nodraws.png"].map(Skin::hides),
        [true, true, false]
    );
    assert!(Skin::parse(b"a,b\nhead face.png").unwrap_err().to_string().starts_with("line 2:"));
}

#[test]
fn a_skins_lines_end_in_any_way() {
    let model = model_with_meshes(["head", "legs"].map(String::from).into_iter());
    for end in ["\n", "\r\n", "\r"] {
        let text = ["// note", "head,a.png", "", "legs,b.png // worn", ""].join(end);
        let skin = Skin::parse(text.as_bytes()).unwrap();
        assert_eq!([0, 1].map(|mesh| skin.texture(&model, mesh)), [Some("a.png"), Some("b.png")]);
        let error = Skin::parse(format!("{text}junk").as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with("line 5:"), "{error}");
    }
}

#[test]
fn a_skin_holds_a_thousand_surfaces() {
    let model = model_with_meshes((0..1000).map(|index| format!("mesh{index}")));
    let text: String = (0..1000).map(|index| format!("mesh{index},{index}.png\n")).collect();
    let skin = Skin::parse(text.as_bytes()).unwrap();
    assert!((0..1000).all(|mesh| skin.texture(&model, mesh) == Some(&format!("{mesh}.png"))));
}

/// Reads a figure from a folder in which `name` holds `bytes`, or is missing.
fn figure_with(name: &str, bytes: Option<&[u8]>) -> Result<Figure, String> {
    let mut read = |asked: &str| match asked.strip_prefix("art.d/").unwrap() {
        asked if asked == name => bytes.map(Vec::from).ok_or_else(|| "not found".to_string()),
        "arm.iqm" => Ok(Iqm::arm().bytes()),
        "arm.skin" => Ok(b"body,hide.clx".into()),
        "arm.pal" => Ok(vec![7; 768]),
        "arm.ramp" => Ok(vec![0; 512]),
        _ => Ok(clx(&[pixels(&["ab", "cd"])])),
    };
    Figure::read("art.d/arm.iqm", &mut read).map_err(|error| error.to_string())
}

#[test]
fn a_figure_reads_the_files_beside_its_model() {
    let figure = figure_with("", None).unwrap();
    assert!(
        matches!(&figure.materials[..], [Material::Texture(texture)] if texture.size().area() == 4)
    );
    assert_eq!((figure.ramp.trns().len(), figure.palette[9].r), (2, 7));
    let plain = figure_with("hide.clx", Some(&clx(&[pixels(&["x"])]))).unwrap();
    assert!(matches!(plain.materials[..], [Material::Color(b'x')]));
}

#[test]
fn a_figures_missing_or_damaged_file_is_named() {
    for name in ["arm.iqm", "arm.skin", "arm.pal", "arm.ramp", "hide.clx"] {
        for bytes in [None, Some(&b"junk"[..])] {
            let error = figure_with(name, bytes).unwrap_err();
            assert!(error.starts_with(&format!("art.d/{name}: ")), "{error}");
        }
    }
}
