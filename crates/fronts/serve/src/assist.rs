//! Tasks for the language model. Their tables go to the page, which brings them back as it would any other.

use serde_json::{Value, json};
use whyclust::Context;
use whyclust_assist::{Filled, Plan, Task, USUAL_AT_ONCE};

use crate::desk::Desk;
use crate::error::{Error, Result};

impl Desk {
    fn plan_of(&self, task: Task, context: &Context) -> Result<Plan<'_>> {
        let client =
            self.llm.as_ref().ok_or(Error::Refused("the workbench was started with no language model"))?;
        Ok(Plan::new(&self.open()?.run, client, task, None, context)?)
    }

    /// What would go where, and the first request.
    pub(crate) fn notice(&self, task: Task, context: &Context) -> Result<Value> {
        let plan = self.plan_of(task, context)?;
        Ok(json!({"notice": plan.notice(), "request": plan.requests().first()}))
    }

    /// The answers stay in the run's store, since the tab may be closed before they are learnt.
    pub(crate) fn send(&self, task: Task, context: &Context) -> Result<Value> {
        let Filled { sheet, contents, .. } =
            self.plan_of(task, context)?.carry_out(USUAL_AT_ONCE, context)?;
        Ok(json!({"contents": contents, "lines": sheet.into_texts()}))
    }
}
