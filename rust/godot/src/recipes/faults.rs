//! Finds the mistakes in a recipe that can be detected before it plays.

use godot::prelude::*;

use super::ImpactRecipe;
use super::compiler::{MAX_DEPTH, MAX_EFFECTS};
use crate::convert::object_in;
use crate::effects::as_effect;
use crate::effects::group::ImpactGroup;
use crate::names;

/// Returns one sentence for each mistake, which names the effect and the fix. With no `target`, paths aren't checked.
pub fn faults(recipe: &Gd<Resource>, target: Option<&Gd<Node>>) -> Vec<String> {
    let mut walk = Walk::default();
    walk.visit(recipe, target);
    walk.faults
}

#[derive(Default)]
struct Walk {
    faults: Vec<String>,
    above: Vec<InstanceId>,
    count: usize,
}

impl Walk {
    fn visit(&mut self, resource: &Gd<Resource>, target: Option<&Gd<Node>>) {
        self.count += 1;
        if let Err(fault) = self.check(resource, target) {
            self.faults.push(format!("{}: {fault}.", resource.get_class()));
        }
    }

    fn check(&mut self, resource: &Gd<Resource>, target: Option<&Gd<Node>>) -> Result<(), String> {
        let (effects, target) = match_class! { resource.clone(),
            recipe @ ImpactRecipe => (recipe.bind().effects.0.clone(), target.cloned()),
            group @ ImpactGroup => {
                let (group, path) = (group.bind(), group.bind().path());
                if !group.enabled {
                    return Ok(());
                }
                self.faults.extend(names::fault_of_style(&group.style).map(|fault| format!("ImpactGroup: {fault}")));
                (group.effects.0.clone(), path.find(target.filter(|_| !path.is_from_source))?)
            },
            other => return as_effect(&other.to_variant()).map_or(Ok(()), |effect| effect.dyn_bind().check(target)),
        };
        if self.above.contains(&resource.instance_id()) || self.above.len() > MAX_DEPTH {
            return Err(format!(
                "it holds itself, or is over {MAX_DEPTH} groups deep. To loop, set a group's repeat to 0"
            ));
        }
        self.above.push(resource.instance_id());
        for effect in effects.iter_shared().filter_map(|slot| object_in::<Resource>(&slot)) {
            if self.count <= MAX_EFFECTS {
                self.visit(&effect, target.as_ref());
            }
        }
        self.above.pop();
        Ok(())
    }
}
