"""The ways of asking a child something, one in each file. docs/architecture.md says how to add one."""
