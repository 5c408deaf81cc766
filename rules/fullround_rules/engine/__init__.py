"""Plain d20 combat, played on a `Scene`, with stages that house-rule systems fill in."""
