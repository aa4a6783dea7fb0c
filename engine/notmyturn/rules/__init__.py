"""The rule sheet: scenarios, states, legal turns and what they do."""
