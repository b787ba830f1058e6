//! Holds the `Environment` of the scene's `WorldEnvironment` while it is driven.

use std::collections::BTreeMap;

use godot::classes::{Environment, WorldEnvironment};
use godot::prelude::*;

use super::environment_loans::EnvironmentLoans;
use crate::engine::convert::alive;
use crate::engine::is_editor;
use crate::engine::lock::Lock;
use crate::loans::{Loan, restore_copy};

/// Each `Environment` that is being driven, and its node.
static DRIVEN: Lock<BTreeMap<InstanceId, InstanceId>> = Lock::new(BTreeMap::new());

pub struct EnvironmentDriver {
    node: Gd<WorldEnvironment>,
    pub loans: EnvironmentLoans,
    /// While the node has a copy, because a director in another world drives its own `Environment`.
    _copy: Option<Loan<WorldEnvironment>>,
}

impl EnvironmentDriver {
    pub fn new(mut node: Gd<WorldEnvironment>) -> Self {
        let mut environment = node.get_environment().unwrap_or_else(|| {
            let environment = Environment::new_gd();
            node.set_environment(&environment);
            environment
        });
        let holder = *DRIVEN.lock().entry(environment.instance_id()).or_insert(node.instance_id());
        let mut copy = (holder != node.instance_id()).then(|| Loan::new(&node, &["environment"], None)).flatten();
        if let Some(loan) = &mut copy {
            environment = environment.duplicate_resource();
            loan.write(|node| node.set_environment(&environment));
        }
        restore_copy(&mut environment.clone().upcast());
        Self { node, loans: EnvironmentLoans::new(environment), _copy: copy }
    }

    /// The node for a scene that has none.
    pub fn make_node() -> Gd<WorldEnvironment> {
        let mut node = WorldEnvironment::new_alloc();
        node.set_name("Environment");
        node.set_environment(&Environment::new_gd());
        node
    }

    /// An empty node is given an `Environment` for good, which the editor would save.
    pub fn suits(node: &Gd<WorldEnvironment>) -> bool {
        node.get_environment().is_some() || !is_editor()
    }

    pub fn node(&self) -> &Gd<WorldEnvironment> {
        &self.node
    }

    pub fn drives(&self, node: &Gd<WorldEnvironment>) -> bool {
        self.node.instance_id_unchecked() == node.instance_id() && !self.is_replaced()
    }

    /// Whether the game has given the node another `Environment`.
    pub fn is_replaced(&self) -> bool {
        self.node.get_environment().as_ref() != Some(self.loans.environment())
    }
}

impl Drop for EnvironmentDriver {
    fn drop(&mut self) {
        DRIVEN.lock().remove(&self.loans.environment().instance_id());
        // The game may have put a copy in the node, as Make Unique does.
        if let Some(present) = alive(&self.node).and_then(|node| node.get_environment()) {
            restore_copy(&mut present.upcast());
        }
    }
}
