//! Makes the catalogue into a sorted table, and fails the build if a sentence lacks its translation.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

/// The one blank that a translation may leave out. It is a detail, and often a library's own English words.
const CAUSE: &str = "cause";

fn blanks(text: &str) -> BTreeSet<&str> {
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).filter(is_name).collect()
}

fn row(key: &str, texts: &[String]) -> Result<String, String> {
    match texts {
        [english, spanish] if english.is_empty() == spanish.is_empty() => {
            let (wanted, given) = (blanks(english), blanks(spanish));
            if wanted.symmetric_difference(&given).any(|&blank| blank != CAUSE || given.contains(CAUSE)) {
                return Err(format!("{key} has the blanks {wanted:?} in English, and {given:?} in Spanish"));
            }
            Ok(format!("Sentence {{ key: {key:?}, texts: {texts:?}, blanks: &{:?} }},\n", Vec::from_iter(wanted)))
        }
        _ => Err(format!("{key} needs two texts, one in English and one in Spanish")),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=catalogue");
    let (index, mut rows) = (fs::read_to_string("catalogue/index.js")?, BTreeMap::new());
    for name in index.split('"').filter_map(|quoted| quoted.strip_prefix("./")) {
        let module = fs::read_to_string(Path::new("catalogue").join(name))?;
        let data = module.replacen("export default ", "", 1);
        let sentences: BTreeMap<String, Vec<String>> =
            json5::from_str(data.trim_end().trim_end_matches(';')).map_err(|why| format!("{name}: {why}"))?;
        for (key, texts) in sentences {
            if rows.insert(key.clone(), row(&key, &texts).map_err(|why| format!("{name}: {why}"))?).is_some() {
                return Err(format!("{name}: {key} is in another file too").into());
            }
        }
    }
    let table = format!("&[{}]", rows.into_values().collect::<String>());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("sentences.rs"), table)?)
}
